"""The advice on one version of a document. Only methods that changed are assessed again."""

from collections.abc import Hashable

from cleave.java.model import Method, Problem
from cleave.java.outline import parse
from cleave.lsp.documents import Document
from cleave.lsp.notes import Note, Option, note_of
from cleave.lsp.reuse import keys_of, newly_taken_names
from cleave.planning.review import FINDINGS_ONLY, Detail, assess, unsilenced
from cleave.project.settings import Settings
from cleave.rules.model import Advice

_BRIEF = FINDINGS_ONLY
"""Enough for diagnostics. Naming takes as long as all the rest, so it waits until asked for."""
_FULL = Detail(healthy=True)

_Verdict = Note | str | None
"""None for a healthy method, and the reason for a skipped one."""


class Analysis:
    """Making one blocks, and so does `note`: both belong on a worker thread."""

    def __init__(self, document: Document, settings: Settings, previous: "Analysis | None") -> None:
        self.document = document
        self.settings = settings
        self.file = parse(document.source.text)
        self.alternatives: dict[Method, list[Option]] = {}
        """Suggestions and their duplicates, once sought: those depend on the whole file."""
        self._keys = keys_of(self.file.methods)
        self._verdicts: dict[Hashable, _Verdict] = {}
        if previous and previous.settings == settings:
            self._inherit(previous)
        self._assess([m for m, key in self._keys.items() if key not in self._verdicts], _BRIEF)

        verdicts = [(method, self._verdicts[key]) for method, key in self._keys.items()]
        advice = (note.advice(m) for m, note in verdicts if isinstance(note, Note))
        standing = unsilenced(advice, self.file, settings)
        self.flagged: list[Advice] = [each for each in standing if each.findings]
        self.skipped = [Problem(m.first_line, why) for m, why in verdicts if isinstance(why, str)]

    def note(self, method: Method) -> Note | None:
        """In full, and of a healthy method too. None for one that lies beyond the limits."""
        known = self._verdicts[self._keys[method]]
        if known is None or (isinstance(known, Note) and known.is_brief):
            self._assess([method], _FULL)
        verdict = self._verdicts[self._keys[method]]
        return verdict if isinstance(verdict, Note) else None

    def _inherit(self, previous: "Analysis") -> None:
        if (taken := newly_taken_names(previous.file, self.file)) is None:
            return
        for key in previous._verdicts.keys() & self._keys.values():
            verdict = previous._verdicts[key]
            if not (taken and isinstance(verdict, Note) and taken & verdict.names()):
                self._verdicts[key] = verdict

    def _assess(self, methods: list[Method], detail: Detail) -> None:
        advice, problems = assess(methods, self.settings, detail)
        notes = {each.method: note_of(each, detail is _BRIEF) for each in advice}
        reasons = dict(problems)
        for method in methods:
            self._verdicts[self._keys[method]] = notes.get(method) or reasons.get(method.first_line)
