"""Phrases that several views share."""

import re
import shlex
import sys

from cleave.analysis.lines import line_ranges

__all__ = ["command_line", "counted", "line_ranges", "shifted_lines"]


def command_line(*words: str) -> str:
    """Spells a command for this platform's shell. cmd.exe knows no single quotes."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)


def counted(number: int, noun: str) -> str:
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending * (number != 1)}"


def shifted_lines(message: str, by: int) -> str:
    """Changes the lines that a message names, for when its method has moved."""

    def shifted(mention: re.Match[str]) -> str:
        return re.sub("-?[0-9]+", lambda number: str(int(number[0]) + by), mention[0])

    return re.sub(r"\blines? [-0-9–]+", shifted, message)
