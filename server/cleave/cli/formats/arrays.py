"""Writes a JSON array as its items arrive."""

import json
import sys
from collections.abc import Iterable
from itertools import chain


def write_array(opening: str, items: Iterable[object]) -> None:
    """One item to a line. Nothing is written until the first is ready, in case that fails."""
    lines = map(json.dumps, items)
    first = next(lines, "")
    sys.stdout.writelines(chain([opening, "[\n", first], (f",\n{line}" for line in lines), ["\n]"]))
