"""Cleave's additions to LSP, which its VS Code extension and Neovim plugin use."""

from dataclasses import dataclass

from lsprotocol import types as lsp

COMPANION = "cleaveCompanion"
"""The experimental capability of a client that carries out the two commands itself, and answers
`CLASSPATH`."""
EXTRACT_COMMAND = "cleave.extract"
CHOOSE_COMMAND = "cleave.choose"

OFFERS = "cleave/offers"
EXTRACT = "cleave/extract"
RENAME = "cleave/rename"
INTENTS = "cleave/intents"
WORST_METHODS = "cleave/worstMethods"
CLASSPATH = "cleave/classpath"

EXTRACTION = "extract-method"


@dataclass(frozen=True)
class OfferedCut:
    range: lsp.Range
    names: list[str]
    duplicates: list[lsp.Range]
    selection: lsp.Range | None = None
    """What the user selected, if it is no suggestion. It may take in comments."""
    kind: str = EXTRACTION
    """That of its proposal. Another kind may have no names."""


@dataclass(frozen=True)
class Offer:
    """All that is needed to compute an edit later, so the server keeps nothing per action."""

    uri: str
    digest: str
    """Of the text that it was made for."""
    title: str
    gain: str
    cuts: list[OfferedCut]
    obstacle: str = ""
    """Why a plan is only partial."""

    @property
    def label(self) -> str:
        return f"{self.title} ({self.gain})"


@dataclass(frozen=True)
class CheckedEdit:
    version: int
    edits: list[lsp.TextEdit]
    name: lsp.Range | None = None
    """Of the new method's name at its call, once the edits are applied; if they make one."""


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
    EXTRACT: Offer,
    RENAME: lsp.RenameParams,
    INTENTS: lsp.TextDocumentPositionParams,
    WORST_METHODS: RankingParams,
}
