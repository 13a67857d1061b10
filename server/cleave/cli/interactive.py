"""Asks the user about each change that `fix` offers."""

import sys
from dataclasses import replace

from cleave.cli.changes import described, show_diff
from cleave.cli.terminal import tell
from cleave.refusals import RefusalError
from cleave.workspace.fixing import Offer
from cleave.workspace.steps import Step

_CHOICES = "[y]es, [n]o, [r]ename, [c]ut elsewhere, [q]uit"
_LETTERS = {word: word[0] for word in ("yes", "no", "rename", "cut", "cut elsewhere", "quit")}


class QuitError(Exception):
    """The user wants no more questions."""


def ask(offer: Offer) -> Offer | None:
    """Returns the offer as the user wants it, if at all. Raises `QuitError`."""
    shown = None
    while True:
        if offer is not shown:
            shown, change = offer, offer.change
            show_diff(change.diff.encode())
        answer = _answer(f"Apply: {described(change)}? {_CHOICES}").lower()
        answer = _LETTERS.get(answer, answer)  # A name such as yearTotal is no yes.
        if answer == "q":
            raise QuitError
        if answer in ("y", "n"):
            return offer if answer == "y" else None
        if answer in ("r", "c"):
            steps = list(map(_renamed, change.steps)) if answer == "r" else _other_cut(offer)
            try:
                offer = offer.revised(steps) if steps else offer
            except RefusalError as refusal:
                tell(("Cannot do that: ", "bold red"), f"{refusal}.")


def _renamed(step: Step) -> Step:
    if not step.name:
        return step
    names = {str(number): name for number, name in enumerate(step.other_names, 1)}
    offered = "".join(f"[{number}] {name}, " for number, name in names.items())
    answer = _answer(f"Rename {step.name}: {offered}a name of your own, or Enter to keep it")
    chosen = names.get(answer, answer) or step.name
    others = tuple(name for name in (step.name, *step.other_names) if name != chosen)
    return replace(step, name=chosen, other_names=others)


def _other_cut(offer: Offer) -> list[Step]:
    cuts = offer.other_cuts()
    for number, title in enumerate(cuts, 1):
        tell(f"  [{number}] {title}")
    answer = _answer("Cut where? A number, lines such as 14-25, or Enter to go back")
    first, _, last = answer.partition("-")
    if first.isdecimal() and last.isdecimal():
        return [Step(int(first), int(last))]
    return [step for number, step in enumerate(cuts.values(), 1) if str(number) == answer]


def _answer(question: str) -> str:
    tell((question, "bold"))
    if not (line := sys.stdin.readline()):
        raise QuitError
    return line.strip()
