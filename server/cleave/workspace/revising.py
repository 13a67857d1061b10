"""A change that its user goes through before it is made: unticking parts, and typing names."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cleave.analysis.metrics import measure
from cleave.analysis.moving.design import FieldError
from cleave.java.classes import Member, class_at
from cleave.java.edits import Edit, placed
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.syntax import Call, TypeDefinition
from cleave.jdt.engine import Engine
from cleave.planning.obstacles import NO_GOOD_PART, obstacle
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.project.settings import Settings
from cleave.refactorings.proposals import Proposal
from cleave.refusals import RefusalError
from cleave.rules.baseline import Baseline
from cleave.rules.model import Advice
from cleave.workspace.editing import Draft, Editing, StepRefusedError
from cleave.workspace.moving import MovedClass, extract_class
from cleave.workspace.moving import obstacle as moving_obstacle
from cleave.workspace.rounds import Improved, Rounds, key_of
from cleave.workspace.steps import Step, StepLostError, draft_of, step_for, steps_of
from cleave.workspace.wording import counted

_OF_THE_RESULT = ("would-not-compile", "would-change-meaning")


class Answer(NamedTuple):
    """What the user has said about one item."""

    is_ticked: bool = True
    name: str = ""
    """Empty leaves the name as it is."""


class Item(NamedTuple):
    """A step of a fix, or a member of a new class."""

    title: str
    is_ticked: bool | None = True
    """None if the change cannot do without it."""
    names: tuple[str, ...] = ()
    """Of what it makes: first the one in use."""
    note: str = ""


@dataclass(frozen=True)
class Revised:
    """Without edits, it has a refusal that says why."""

    items: list[Item]
    edits: list[Edit] = field(default_factory=list)
    text: str = ""
    """Afterwards."""
    created: dict[Path, str] = field(default_factory=dict)
    """The text of each new file."""
    name: range | None = None
    """Where the first new method is first called in the text."""
    summary: str = ""
    shortfall: str = ""
    """What will still be flagged."""
    refusal: RefusalError | None = None


class Revisable(ABC):
    """A change to one version of a text, which need not have been saved."""

    def __init__(self, path: Path | None, file: JavaFile, settings: Settings) -> None:
        self.path = path
        self.file = file
        self.settings = replace(settings, baseline=Baseline())  # Old debt may be paid too.

    def preview(self, engine: Engine, answers: Sequence[Answer] = ()) -> Revised:
        """Builds and checks it as answered, item by item. Raises `EngineError`."""
        made = self._built(engine, answers)
        # Some clashes, such as with an inherited method, only show in the result.
        if made.refusal and made.refusal.code in _OF_THE_RESULT and any(a.name for a in answers):
            unnamed = [each._replace(name="") for each in answers]
            if not self._built(engine, unnamed).refusal:
                return replace(made, refusal=RefusalError("name-clash", str(made.refusal)))
        return made

    @abstractmethod
    def _built(self, engine: Engine, answers: Sequence[Answer]) -> Revised: ...


class MethodChange(Revisable):
    def __init__(
        self,
        path: Path | None,
        file: JavaFile,
        settings: Settings,
        proposals: Sequence[Proposal],
        goes_on: bool = False,
    ) -> None:
        """If it `goes_on`, the proposals are only its start, and it does all that `fix` would."""
        super().__init__(path, file, settings)
        self._proposals = list(proposals)
        self._steps = [step_for(each, file.source) for each in proposals]
        self._is_planned = not goes_on

    def _built(self, engine: Engine, answers: Sequence[Answer]) -> Revised:
        with _on_disk(self.path, self.file) as path:
            return self._edited(Editing(engine, path, self.file), answers)

    def _edited(self, editing: Editing, answers: Sequence[Answer]) -> Revised:
        lost: set[int] = set()
        try:
            draft = self._revised(editing, answers, lost) if answers else self._first(editing)
        except RefusalError as refusal:
            return Revised(self._items(answers, lost, refusal), refusal=refusal)
        editing.accept(draft)
        return Revised(
            self._items(answers, lost),
            editing.edits,
            editing.text,
            name=_first_call(editing, draft.names[0]) if draft.names else None,
            summary=_summary(draft, self._target(draft)),
            shortfall=_shortfall(draft, editing.text, self.settings),
        )

    def _first(self, editing: Editing) -> Draft:
        """Settles the steps and their names, so that no answer changes another step."""
        draft = editing.draft(self._proposals) if self._is_planned else self._whole_fix(editing)
        self._proposals = [proposal for proposal, _ in draft.made]
        self._steps, self._is_planned = list(steps_of(draft, self.file)), True
        return draft

    def _whole_fix(self, editing: Editing) -> Draft:
        """Someone judges it first, so it goes past the quality floor if only that is enough."""
        method = self.file.method_at(self._proposals[0].start)
        flagged = review(self.file, self.settings, FINDINGS_ONLY, [method] if method else []).advice
        if not flagged:
            raise RefusalError("stale-step", "the method is no longer flagged")

        def improved(is_thorough: bool) -> Improved:
            return Rounds(editing, self.settings, flagged, is_thorough).improved(flagged[0])

        best = improved(is_thorough=False)
        if any(best.reasons.values()):
            thorough = improved(is_thorough=True)
            best = best if best.draft and any(thorough.reasons.values()) else thorough
        if best.draft is None:
            raise next(filter(None, best.reasons.values()))
        return best.draft

    def _revised(self, editing: Editing, answers: Sequence[Answer], lost: set[int]) -> Draft:
        """Adds to `lost` the steps that cannot do without an unticked one."""
        if not self._is_planned:
            self._first(editing)
        kept = {
            index: replace(step, name=answer.name or step.name) if step.name else step
            for index, (step, answer) in enumerate(zip(self._steps, _padded(answers), strict=False))
            if answer.is_ticked
        }
        while kept:
            try:
                return draft_of(editing, list(kept.values()))
            except StepLostError as error:
                lost.add(index := next(i for i, step in kept.items() if step is error.step))
                del kept[index]
        raise RefusalError("declined", "no step is ticked")

    def _items(
        self, answers: Sequence[Answer], lost: set[int], refusal: RefusalError | None = None
    ) -> list[Item]:
        blamed = refusal.proposal if isinstance(refusal, StepRefusedError) else None
        items = []
        for index, (proposal, step, answer) in enumerate(
            zip(self._proposals, self._steps, _padded(answers), strict=False)
        ):
            names = _with_first(answer.name, proposal.names) if proposal.names else ()
            title = replace(_on_lines(proposal, step, self.file), names=names).title(
                self.file.source
            )
            is_blamed = blamed and (blamed.kind, blamed.offsets) == (
                proposal.kind,
                proposal.offsets,
            )
            note = "needs an unticked step" if index in lost else "refused" if is_blamed else ""
            items.append(Item(title, answer.is_ticked and index not in lost, names, note))
        return items

    def _target(self, draft: Draft) -> Method:
        return self.file.method_on(self._steps[0].first_line) or draft.excerpt.hosts[0]


class ClassChange(Revisable):
    """Its first item is the new class. Then come the methods, and the fields that follow them."""

    def __init__(
        self,
        path: Path | None,
        file: JavaFile,
        settings: Settings,
        offsets: Collection[int],
        names: Sequence[str],
    ) -> None:
        """The offsets are those of the members' names."""
        super().__init__(path, file, settings)
        host = class_at(file, min(offsets))
        members = [m for m in host.members if m.name_start in offsets] if host else []
        self._members = sorted(members, key=lambda member: member.kind != "method")
        self._names = tuple(names)

    def _built(self, engine: Engine, answers: Sequence[Answer]) -> Revised:
        typed = answers[0].name if answers else ""
        said = zip(self._members, _padded(answers[1:]), strict=False)
        ticked = {member for member, answer in said if answer.is_ticked}
        moving = self._without_bound_fields(ticked)
        try:
            moved = self._moved(engine, moving, [typed] if typed else self._names)
        except RefusalError as refusal:
            return Revised(self._items(typed, ticked, moving), refusal=refusal)
        counts = (len(moved.methods), "method"), (len(moved.fields), "field")
        size = " and ".join(counted(count, noun) for count, noun in counts if count)
        return Revised(
            self._items(moved.name, ticked, moving),
            moved.edits,
            moved.text,
            {moved.new_path: moved.new_text},
            summary=f"It moves {size} from {moved.host} to {moved.new_path.name}.",
        )

    def _moved(self, engine: Engine, members: set[Member], names: Sequence[str]) -> MovedClass:
        if not members:
            raise RefusalError("declined", "no member is ticked")
        if not self.path or not self.path.is_file():
            raise RefusalError("unwritable", "save the file first, so that the class has a folder")
        return extract_class(engine, self.path, self.file, _offsets(members), names)

    def _without_bound_fields(self, members: set[Member]) -> set[Member]:
        """A field may be unable to leave a method that was unticked."""
        while isinstance(refusal := moving_obstacle(self.file, _offsets(members)), FieldError):
            bound = _offsets(refusal.fields)
            if (free := {m for m in members if m.name_start not in bound}) == members:
                break
            members = free
        return members

    def _items(self, name: str, ticked: set[Member], moving: set[Member]) -> list[Item]:
        def item(member: Member) -> Item:
            title = f"{member.name}{'()' * (member.kind == 'method')}, line {member.line}"
            note = "must stay with an unticked member" * (member in ticked - moving)
            return Item(title, member in moving, note=note)

        names = _with_first(name, self._names)
        return [Item(f"New class {''.join(names[:1])}", None, names), *map(item, self._members)]


def _offsets(members: Collection[Member]) -> set[int]:
    return {member.name_start for member in members}


def _padded(answers: Sequence[Answer]) -> Iterator[Answer]:
    """An item without an answer stays as it was proposed."""
    return chain(answers, repeat(Answer()))


def _with_first(name: str, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(filter(None, dict.fromkeys([name, *names])))


@contextmanager
def _on_disk(path: Path | None, file: JavaFile) -> Iterator[Path]:
    """JDT LS needs a file on disk, even one whose text it is then given."""
    if path and path.is_file():
        yield path
        return
    with TemporaryDirectory(prefix="cleave-") as folder:
        types = (each for each in file.syntax.children if isinstance(each, TypeDefinition))
        stand_in = Path(folder, f"{next((each.name.text for each in types), 'Main')}.java")
        stand_in.write_bytes(file.source.data)
        yield stand_in


def _on_lines(proposal: Proposal, step: Step, file: JavaFile) -> Proposal:
    """The offsets of a later step are those of a text that the user never sees."""
    start, end = map(file.source.line_start, (step.first_line, step.last_line))
    return replace(proposal, start=start, end=end)


def _first_call(editing: Editing, name: str) -> range | None:
    written = [at for _, at in placed(editing.edits)]
    for each in parse(editing.text).syntax.names(name):
        is_called = isinstance(call := each.parent, Call) and call.name == each
        if is_called and any(each.start in at for at in written):
            return range(each.start, each.end)
    return None


def _summary(draft: Draft, target: Method) -> str:
    before, after = measure(target), measure(draft.successor(target) or target)
    summary = (
        f"{target.name}: complexity {before.cognitive} → {after.cognitive}, "
        f"{before.lines} → {after.lines} lines."
    )
    # The offer of a split gives the highest complexity of all its pieces.
    pieces = [(measure(m).cognitive, m.name) for m in draft.methods if m.name in draft.names]
    highest, name = max(pieces, default=(0, ""))
    return f"{summary} {name} has complexity {highest}." if highest > after.cognitive else summary


def _shortfall(draft: Draft, text: str, settings: Settings) -> str:
    def sentence(advice: Advice) -> str:
        method, rules = advice.method, ", ".join(finding.rule for finding in advice.findings)
        [placed_method, *_] = (each for each in after.methods if key_of(each) == key_of(method))
        why = obstacle(placed_method, ())
        return f"{method.name} stays flagged ({rules})" + (
            "." if why == NO_GOOD_PART else f": in the result, {why}."
        )

    if not (flagged := review(draft.file, settings, FINDINGS_ONLY, draft.methods).advice):
        return ""
    after = parse(text)
    return " ".join(map(sentence, flagged))
