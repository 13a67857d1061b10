"""Compares cognitive complexity with PMD's: `python -m benchmarks.cognitive FOLDER`."""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks import pmd
from cleave.analysis.cognitive import NESTED, cognitive_complexity
from cleave.analysis.flow import flows
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.positions import decode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--list", action="store_true", help="print each method that differs")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.resolve().rglob("*.java"))
    theirs = pmd.complexities(paths)
    kinds: Counter[str] = Counter()
    for path in paths:
        file = parse(decode(path.read_bytes()))
        for method in file.methods:
            if method.kind in ("method", "constructor"):
                line = file.source.line_at(method.name_start)
                ours, expected = cognitive_complexity(method), theirs.get((path, line), 0)
                kind = "equal" if ours == expected else _likely_cause(method)
                kinds[kind] += 1
                if arguments.list and ours != expected:
                    print(f"{path}:{line}: {ours}, PMD {expected}: {kind}")
    for kind, count in kinds.most_common():
        print(f"{count:6} {count / kinds.total():7.2%}  {kind}")


def _likely_cause(method: Method) -> str:
    """The first construct in the method on which the two are known to differ."""
    body = method.body
    for flow in flows(method):
        block = flow.block
        in_chain = flow.parent and flow.parent.block.kind == "else-if" and "else" in block.kind
        if in_chain and any(b.kind in NESTED for b in body.branches_in(block.start, block.end)):
            return "PMD nests each branch of an else-if chain deeper than the one before"
        if block.kind == "then" and block.bare and block.statements[0].kind == "if_statement":
            return "PMD takes `if (a) if (b)` for an else-if"
    if method.tokens.count(method.name) > 1:
        return "PMD counts a recursive call"
    if any(branch.kind == "logical" for branch in body.branches):
        return "PMD orders && and || by the syntax tree, and lets a run span conditions"
    return "unexplained"


if __name__ == "__main__":
    main()
