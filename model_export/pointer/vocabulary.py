"""Chooses the network's words, and distils a sentence-transformer into vectors for them."""

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cleave.java.words import subtokens
from model_export.mining.cases import read_shard, shards
from model_export.split import part_of

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
_SIZE = 4_000


def common_words(mined: Path) -> list[str]:
    """Ranked by how many training repositories use them, so that no project's jargon gets in."""
    repositories: Counter[str] = Counter()
    for repository, path in shards(mined).items():
        if part_of(repository) == "training":
            used = Counter(subtokens(" ".join(case.host for case in read_shard(path))))
            repositories.update(w for w, count in used.items() if count > 1 and w.isascii())
    return sorted(repositories, key=lambda word: (-repositories[word], word))[:_SIZE]


def distilled(words: list[str], width: int) -> NDArray[np.float32]:
    """The teacher's embedding of each word, on the principal axes, with unit variance."""
    from sentence_transformers import SentenceTransformer

    vectors = np.asarray(SentenceTransformer(TEACHER).encode(words, batch_size=256))
    left, _, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    table: NDArray[np.float32] = (left[:, :width] * len(words) ** 0.5).astype(np.float32)
    return table
