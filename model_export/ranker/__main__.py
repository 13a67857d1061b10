"""Fits the ranker of names, and tabulates how it does on repositories that it has not seen.

python -m model_export.ranker CLONES
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from cleave.models.names.ranker import BIAS, PATH, Ranker
from cleave.naming.ranking import Ranked, ranked
from model_export.ranker.examples import Example, reviewed

_VERDICTS = ("keep", "vague", "misleading")
_FEWEST_CUTS = 6
"""In which a feature must occur."""
_FOLDS = 5
_BANDS = (0, 0.15, 0.3, 0.5, 0.7, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    clones = parser.parse_args().clones
    examples = list(reviewed(clones))
    _tabulate(list(_held_out(examples)))
    weights = sorted(_fitted(examples).weights.items())
    lines = (f"  {json.dumps(name)}: {json.dumps(pair)}" for name, pair in weights)
    PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def _fitted(examples: Sequence[Example]) -> Ranker:
    counts = Counter(name for e in examples for name in set().union(*e.features.values()))
    rows = [
        {name: float(n) for name, n in e.features[words].items() if counts[name] >= _FEWEST_CUTS}
        for e in examples
        for words in e.verdicts
    ]
    columns = DictVectorizer()
    model = LogisticRegression(C=0.2, max_iter=1000)
    model.fit(columns.fit_transform(rows), [v for e in examples for v in e.verdicts.values()])
    keep, vague, misleading = map(list(model.classes_).index, _VERDICTS)
    table = zip([BIAS, *columns.feature_names_], [model.intercept_, *model.coef_.T], strict=True)
    return Ranker(
        {
            name: (round(own[keep] - own[vague], 3), round(own[misleading] - own[vague], 3))
            for name, own in table
        }
    )


def _held_out(examples: Sequence[Example]) -> Iterator[tuple[Example, Ranked]]:
    """Each reviewed cut with the first name of a ranker that has not seen its repository."""
    repositories = sorted({example.repository for example in examples})
    for fold in range(_FOLDS):
        unseen = repositories[fold::_FOLDS]
        ranker = _fitted([each for each in examples if each.repository not in unseen])
        for example in examples:
            if example.repository in unseen:
                yield example, ranked(example.features, ranker)[0]


def _tabulate(firsts: list[tuple[Example, Ranked]]) -> None:
    def show(title: str, own: list[tuple[Example, Ranked]]) -> None:
        said = Counter(example.verdicts.get(first.words) for example, first in own)
        shares = " | ".join(f"{said[verdict] / len(own):.0%}" for verdict in (*_VERDICTS, None))
        print(f"| {title} | {len(own)} | {mean(first.kept for _, first in own):.2f} | {shares} |")

    print("| First names | Cuts | Confidence | Kept | Vague | Misleading | Without a verdict |")
    show("All", firsts)
    for low, high in pairwise(_BANDS):
        if own := [each for each in firsts if low <= each[1].kept < high]:
            show(f"Confidence {low} to {high}", own)


if __name__ == "__main__":
    main()
