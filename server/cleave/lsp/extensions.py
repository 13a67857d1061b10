"""Cleave's additions to LSP, which its VS Code extension and Neovim plugin use."""

from dataclasses import dataclass, field

from lsprotocol import types as lsp

COMPANION = "cleaveCompanion"
"""The experimental capability of a client that carries out the two commands itself, and answers
`CLASSPATH`."""
CREATES_FILES = "cleaveCreatesFiles"
"""That of a companion that also makes the files that an edit has `created`."""
EXTRACT_COMMAND = "cleave.extract"
CHOOSE_COMMAND = "cleave.choose"
EXPLAIN_COMMAND = "cleave.explain"

OFFERS = "cleave/offers"
REASONS = "cleave/reasons"
PREVIEW = "cleave/preview"
EXTRACT = "cleave/extract"
RENAME = "cleave/rename"
INTENTS = "cleave/intents"
WORST_METHODS = "cleave/worstMethods"
CLASSPATH = "cleave/classpath"

EXTRACTION = "extract-method"
MOVE = "extract-class"
"""Each cut of this kind is a member: its `selection` is where its name starts."""


@dataclass(frozen=True)
class OfferedCut:
    range: lsp.Range
    names: list[str]
    duplicates: list[lsp.Range]
    selection: lsp.Range | None = None
    """What the user selected, if it is no suggestion. It may take in comments."""
    kind: str = EXTRACTION
    """That of its proposal. Another kind may have no names."""
    wording: str = ""
    """Its title, with `{lines}` and `{name}` yet to be filled in."""


@dataclass(frozen=True)
class Offer:
    """All that is needed to compute an edit later, so the server keeps nothing per action."""

    uri: str
    digest: str
    """Of the text that it was made for."""
    title: str
    gain: str
    cuts: list[OfferedCut]
    review: bool = False
    """It has several parts, so the user should see it before it is made."""
    continues: bool = False
    """Its cuts are only the first steps of a whole fix."""

    @property
    def label(self) -> str:
        return f"{self.title} ({self.gain})"


@dataclass(frozen=True)
class CreatedFile:
    uri: str
    text: str


@dataclass(frozen=True)
class CheckedEdit:
    version: int
    edits: list[lsp.TextEdit]
    name: lsp.Range | None = None
    """Of the new method's name at its call, once the edits are applied; if they make one."""
    created: list[CreatedFile] = field(default_factory=list)


@dataclass(frozen=True)
class ItemAnswer:
    ticked: bool = True
    name: str = ""


@dataclass(frozen=True)
class PreviewParams:
    offer: Offer
    answers: list[ItemAnswer] = field(default_factory=list)
    """In the order of the items. An item without one stays as it was proposed."""


@dataclass(frozen=True)
class ShownItem:
    title: str
    ticked: bool
    required: bool
    names: list[str]
    """Of what it makes: first the one in use."""
    note: str


@dataclass(frozen=True)
class ShownPreview:
    items: list[ShownItem]
    message: str
    """What the edit gains and what it leaves flagged, or else why there is none."""
    edit: CheckedEdit | None = None
    code: str = ""
    """Of the refusal."""


@dataclass(frozen=True)
class IntentRanges:
    name: str
    ranges: list[lsp.Range]


@dataclass(frozen=True)
class RankingParams:
    rescan: bool = False
    """Read unchanged files again too."""


PARAMS = {
    OFFERS: lsp.TextDocumentPositionParams,
    REASONS: lsp.TextDocumentPositionParams,
    PREVIEW: PreviewParams,
    EXTRACT: Offer,
    RENAME: lsp.RenameParams,
    INTENTS: lsp.TextDocumentPositionParams,
    WORST_METHODS: RankingParams,
}
