"""After any sequence of edits, the advice is that of a fresh analysis."""

import random
import re

import pytest

from cleave.project.settings import Settings
from cleave.workspace import advising
from tests.lsp.editor import INVOICE, LEDGER

FRAGMENTS = [
    *("\n", "\r\n", "\r", "\f", "\t", "/* 🧾 */", "// é\u2028\n", "{", "}", "(", ";", '"', "/*"),
    *("if (strict) {", "int spare = 0;", "for (;;) break;", "// cleave:ignore\n"),
]
MEMBERS = [
    "record Pair(int a) {}",
    "final int outliers = 0;",
    "String audit(int a, int b, int c) { return null; }",
    "private void one_two() {} private void three_four() {} private void five_six() {}",
]


def mutate(buffer, rng, names):
    """Gives the splice that undoes it."""
    text = buffer.text
    lines = [found.end() for found in re.finditer("\n", text)]
    start = end = rng.choice(lines[:-1])
    match rng.randrange(6):
        case 0:
            end, new = lines[lines.index(start) + 1], ""
        case 1:
            new = text[start : lines[lines.index(start) + 1]]
        case 2:
            start = end = text.rindex("}")
            new = rng.choice([*MEMBERS, *(f"void {name}() {{}}" for name in names)]) + "\n"
        case 3:
            start = rng.randrange(len(text))
            end, new = min(start + rng.randrange(4), len(text)), rng.choice(FRAGMENTS)
        case _:
            new = rng.choice(FRAGMENTS)
    edited = text[:start] + new + text[end:]
    # No editor can point between the two halves of a line end.
    cuts = [(text, start), (text, end), (edited, start), (edited, start + len(new))]
    if any(whole[max(index - 1, 0) : index + 1] == "\r\n" for whole, index in cuts):
        return mutate(buffer, rng, names)
    buffer.splice(start, end, new)
    return start, start + len(new), text[start:end]


async def advice(buffer):
    diagnostics, lenses = await buffer.diagnostics(), await buffer.lenses()
    found = [diagnostics, [(lens.range, lens.command.title) for lens in lenses]]
    for lens in lenses:
        offers = await buffer.editor.request("cleave/offers", lens.command.arguments[0])
        found += [(offer["title"], offer["gain"], offer["cuts"]) for offer in offers]
    return found


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("seed", range(6))
async def test_replayed_edits_end_in_the_advice_of_a_fresh_analysis(modern, seed):
    rng = random.Random(seed)
    buffer = modern.open(f"untitled:edited-{seed}", [LEDGER, INVOICE][seed % 2])
    undo, names, advised = [], [], 0
    for _ in range(40):
        for _ in range(rng.randint(1, 3)):
            if undo and rng.random() < (0.45 if names else 0.9):
                buffer.splice(*undo.pop())
            else:
                undo.append(mutate(buffer, rng, names))
        fresh = modern.open("untitled:fresh", buffer.text)
        outcome = await advice(buffer)
        assert outcome == await advice(fresh), buffer.text
        fresh.close()
        names = [name for _, _, cuts in outcome[2:] for cut in cuts for name in cut["names"][:1]]
        advised += bool(names)
    assert advised >= 10


def test_only_a_changed_method_is_assessed_again(monkeypatch):
    def analyse(text, previous):
        assessed.clear()
        return advising.AdvisedFile(text, Settings(), previous)

    def spy(methods, *arguments):
        assessed.extend(method.name for method in methods)
        return assess(methods, *arguments)

    assessed, assess = [], advising.assess
    monkeypatch.setattr(advising, "assess", spy)
    first = analyse(LEDGER, None)
    assert len(assessed) == 5
    moved = analyse(LEDGER.replace("500, true));", "500,\n true));"), first)
    assert assessed == ["main"]
    assert moved.flagged[0].method.first_line == first.flagged[0].method.first_line + 1


def test_names_are_chosen_anew_only_when_the_words_around_them_change():
    def suggestions_after(edited):
        later = advising.AdvisedFile(edited, Settings(), first)
        return later.details(later.flagged[0].method).suggestions

    first = advising.AdvisedFile(LEDGER, Settings())
    known = first.details(first.flagged[0].method).suggestions
    assert suggestions_after(LEDGER.replace("500, true));", "500,\n true));")) is known
    assert suggestions_after(LEDGER.replace("500, true));", "limit, true));")) is not known
