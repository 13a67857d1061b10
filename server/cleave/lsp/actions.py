"""Lists code actions. An action's edit is computed only once it is chosen."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lsprotocol import types as lsp

from cleave.lsp.client import Client
from cleave.lsp.diagnostics import diagnostic_of
from cleave.lsp.documents import AdvisedSnapshot
from cleave.lsp.extensions import (
    EXTRACT_COMMAND,
)
from cleave.lsp.offers import offer_of
from cleave.lsp.session import Session
from cleave.refusals import RefusalError
from cleave.workspace.advising import Advice, suppression_of
from cleave.workspace.choices import Choice
from cleave.workspace.proposing import (
    Refused,
    choices_between,
    choices_for,
    rewrites_on,
)
from cleave.workspace.text import Method

KINDS = _EXTRACT, _REWRITE, _QUICK_FIX = (
    lsp.CodeActionKind.RefactorExtract,
    lsp.CodeActionKind.RefactorRewrite,
    lsp.CodeActionKind.QuickFix,
)


async def code_actions(
    session: Session, params: lsp.CodeActionParams
) -> Sequence[lsp.CodeAction | lsp.Command]:
    uri = params.text_document.uri
    if (advised := await session.advised_as_asked(uri)) is None:
        return []
    start, end = advised.snapshot.offsets(params.range)
    only = params.context.only
    kinds = [k for k in KINDS if not only or any(f"{k.value}.".startswith(f"{o}.") for o in only)]
    refused = session.buffers[uri].refused
    listing = _Listing(session.client, advised, refused, kinds, start, end)
    actions = await asyncio.to_thread(listing.actions) if kinds else []
    if session.client.can("text_document.code_action.code_action_literal_support"):
        return actions
    return [action.command or action for action in actions]


@dataclass(frozen=True, slots=True)
class _Listing:
    client: Client
    advised: AdvisedSnapshot
    refused: Refused
    kinds: list[lsp.CodeActionKind]
    start: int
    end: int

    def actions(self) -> list[lsp.CodeAction]:
        found = list(self._for_selection()) if _EXTRACT in self.kinds else []
        if _REWRITE in self.kinds:
            found += self._rewrites()
        for advice in reversed(self.advised.flagged):
            if self._is_on_header(advice.method):
                found += self._for_finding(advice)
            elif _EXTRACT in self.kinds and advice.method.start < self.start < advice.method.end:
                found += self._for_cursor(advice.method)
        unique: dict[str, lsp.CodeAction] = {}
        for action in found:  # A selection may be one of the suggestions.
            unique.setdefault(action.title, action)
        return sorted(unique.values(), key=lambda action: action.disabled is not None)

    def _is_on_header(self, method: Method) -> bool:
        source = method.source
        last = source.line_at(method.name_start)
        return method.first_line <= source.line_at(self.start) <= last

    def _for_selection(self) -> Iterator[lsp.CodeAction]:
        file = self.advised.file
        is_header = any(m.start <= self.start and self.end <= m.name_end for m in file.methods)
        if is_header or not file.source.data[self.start : self.end].strip():
            return
        try:
            method, choices = choices_between(self.advised, self.start, self.end)
        except RefusalError as refusal:
            yield from self._disabled(str(refusal))
            return
        for choice in choices:
            if reason := self.refused.reason(choice, method):
                yield from self._disabled(reason)
            else:
                yield self._action(choice, method)

    def _rewrites(self) -> Iterator[lsp.CodeAction]:
        line = self.advised.file.source.line_at(self.start)
        for method, choice in rewrites_on(self.advised, line):
            if not self.refused.reason(choice, method):
                yield self._action(choice, method)

    def _disabled(self, reason: str) -> Iterator[lsp.CodeAction]:
        if self.client.can("text_document.code_action.disabled_support"):
            disabled = lsp.CodeActionDisabled(f"Cannot extract the selection: {reason}.")
            yield lsp.CodeAction("Extract selection with Cleave", _EXTRACT, disabled=disabled)

    def _for_finding(self, advice: Advice) -> Iterator[lsp.CodeAction]:
        snapshot = self.advised.snapshot
        diagnostics = [diagnostic_of(advice, snapshot)]
        # VS Code puts quick fixes first, and the suppression must not be the first or only one.
        is_quick_fix = _QUICK_FIX in self.kinds and (
            self.client.is_companion or _EXTRACT not in self.kinds
        )
        for choice in choices_for(self.advised, advice.method, self.refused).distinct:
            action = self._action(choice, advice.method)
            action.kind, action.diagnostics = (
                _QUICK_FIX if is_quick_fix else action.kind,
                diagnostics,
            )
            if action.kind in self.kinds:
                yield action
        if _QUICK_FIX in self.kinds:
            title = f"Suppress this finding on {advice.method.name}"
            edits = snapshot.text_edits([suppression_of(advice)])
            edit = self.client.workspace_edit(snapshot.uri, snapshot.version, edits)
            yield lsp.CodeAction(title, _QUICK_FIX, diagnostics, edit=edit)

    def _for_cursor(self, method: Method) -> Iterator[lsp.CodeAction]:
        source = method.source
        for choice in choices_for(self.advised, method, self.refused).distinct:
            lines = (each.lines(source) for each in choice.proposals)
            if choice.extractions and any(
                first <= source.line_at(self.start) <= last for first, last in lines
            ):
                yield self._action(choice, method)

    def _action(self, choice: Choice, method: Method) -> lsp.CodeAction:
        offer = offer_of(choice, method, self.advised.snapshot)
        action = lsp.CodeAction(offer.label, _EXTRACT if choice.extractions else _REWRITE)
        resolvable = self.client.can("text_document.code_action.resolve_support.properties") or ()
        if "edit" in resolvable and not self.client.is_companion:
            action.data = offer
        else:
            action.command = lsp.Command(offer.label, EXTRACT_COMMAND, arguments=[offer])
        return action
