"""Chooses the lexicon's words and gives each a first vector. Every model must be retrained after.

python -m model_export.corpus.lexicon CLONES DATA
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cleave.java.words import subtokens
from cleave.models import lexicon
from model_export.corpus.sources import sample_files
from model_export.repositories import Repository, find_repositories
from model_export.split import part_of

_TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
_VECTORS = "word-vectors.npy"
_FILES = 400
_IDENTIFIER = re.compile(r"[A-Za-z]+")
_LONGEST_WORD = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    spread: Counter[str] = Counter()
    for name, repository in find_repositories(arguments.clones).items():
        if part_of(name) == "training":
            spread.update(_weights(repository))
    words = sorted(spread, key=lambda word: (-spread[word], word))[: lexicon.KNOWN_WORDS]
    lexicon.PATH.write_text("\n".join(words) + "\n", "ascii")
    arguments.data.mkdir(parents=True, exist_ok=True)
    np.save(arguments.data / _VECTORS, _english_vectors(words))


def first_vectors(data: Path, width: int) -> NDArray[np.float32]:
    """A row for each number of the lexicon, with unit variance; random where no word is known."""
    known = np.load(data / _VECTORS)[:, :width]
    vectors = np.random.default_rng(0).standard_normal((lexicon.SIZE, width), np.float32)
    vectors[1 : 1 + len(known)] = known / known.std(0)
    return vectors


def _weights(repository: Repository) -> dict[str, int]:
    """Capped, so that a word of many projects beats the jargon of one."""
    files: Counter[str] = Counter()
    for _, text in sample_files(repository, _FILES, tests=0):
        files.update(set(subtokens(" ".join(set(_IDENTIFIER.findall(text))))))
    return {word: n.bit_length() for word, n in files.items() if len(word) <= _LONGEST_WORD}


def _english_vectors(words: list[str]) -> NDArray[np.float32]:
    """The teacher's, along their principal axes, so that any number of first columns will do."""
    from sentence_transformers import SentenceTransformer

    vectors = np.asarray(SentenceTransformer(_TEACHER, device="cpu").encode(words, batch_size=512))
    vectors -= vectors.mean(0)
    rotated: NDArray[np.float32] = vectors @ np.linalg.svd(vectors, full_matrices=False)[2].T
    return rotated


if __name__ == "__main__":
    main()
