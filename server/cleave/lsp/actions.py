"""Lists code actions. An action's edit is computed only once it is chosen."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lsprotocol import types as lsp

from cleave.lsp.classes import class_offers, move_offers
from cleave.lsp.client import Client, for_editors
from cleave.lsp.diagnostics import diagnostic_of
from cleave.lsp.documents import AdvisedSnapshot
from cleave.lsp.extensions import EXPLAIN_COMMAND, EXTRACT_COMMAND, CheckedEdit, Offer
from cleave.lsp.offers import offer_of
from cleave.lsp.session import Session
from cleave.refusals import RefusalError
from cleave.workspace.advising import Advice, suppression_at
from cleave.workspace.choices import Choice
from cleave.workspace.classes import ClassMark
from cleave.workspace.proposing import (
    Refused,
    choices_between,
    offered_for,
    reasons_for,
    rewrites_on,
)
from cleave.workspace.records import Finding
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
    is_asked_for = params.context.trigger_kind == lsp.CodeActionTriggerKind.Invoked
    listing = _Listing(session.client, advised, refused, kinds, start, end, is_asked_for)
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
    is_asked_for: bool
    """By the user, and not by an editor that wants to know whether to show a light bulb."""

    def actions(self) -> list[lsp.CodeAction]:
        is_selected = _EXTRACT in self.kinds and self._has_selection
        found = list(self._for_selection()) if is_selected else []
        # Beside a selection, an offer for other lines would be taken for the one that was meant.
        is_at_cursor = _EXTRACT in self.kinds and not is_selected
        if _REWRITE in self.kinds:
            found += self._rewrites()
        for advice in reversed(self.advised.flagged):
            if self._is_on_header(advice.method):
                found += self._for_finding(advice)
            elif is_at_cursor and advice.method.start < self.start < advice.method.end:
                found += self._for_cursor(advice.method)
        found += self._for_class()
        unique: dict[str, lsp.CodeAction] = {}
        for action in found:  # A selection may be one of the suggestions.
            unique.setdefault(action.title, action)
        return sorted(unique.values(), key=lambda action: action.disabled is not None)

    @property
    def _has_selection(self) -> bool:
        """A method's name or header is none."""
        file = self.advised.file
        is_header = any(m.start <= self.start and self.end <= m.name_end for m in file.methods)
        return not is_header and bool(file.source.data[self.start : self.end].strip())

    def _is_on_header(self, method: Method) -> bool:
        source = method.source
        last = source.line_at(method.name_start)
        return method.first_line <= source.line_at(self.start) <= last

    def _for_selection(self) -> Iterator[lsp.CodeAction]:
        try:
            method, choices = choices_between(self.advised, self.start, self.end)
        except RefusalError as refusal:
            yield from self._refusal(f"Cannot extract the selection: {refusal}")
            return
        for choice in choices:
            if reason := self.refused.reason(choice, method):
                yield from self._refusal(f"Cannot extract the selection: {reason}")
            else:
                yield self._action(choice, method)

    def _rewrites(self) -> Iterator[lsp.CodeAction]:
        line = self.advised.file.source.line_at(self.start)
        for method, choice in rewrites_on(self.advised, line):
            if not self.refused.reason(choice, method):
                yield self._action(choice, method)

    def _refusal(
        self, reason: str, kind: lsp.CodeActionKind = _EXTRACT
    ) -> Iterator[lsp.CodeAction]:
        """VS Code never shows why an action is disabled, so the reason is also the title."""
        reason = for_editors(reason)
        can_disable = self.client.can("text_document.code_action.disabled_support")
        if self.is_asked_for and (self.client.is_companion or not can_disable):
            yield lsp.CodeAction(
                reason, kind, command=lsp.Command(reason, EXPLAIN_COMMAND, arguments=[reason])
            )
        elif can_disable:
            yield lsp.CodeAction(reason, kind, disabled=lsp.CodeActionDisabled(f"{reason}."))

    def _for_finding(self, advice: Advice) -> Iterator[lsp.CodeAction]:
        method, snapshot = advice.method, self.advised.snapshot
        choices = offered_for(self.advised, method, self.refused)
        offers = [offer_of(choice, method, snapshot) for choice in choices]
        reasons = reasons_for(self.advised, method, self.refused, patience=0)
        return self._fixes(method, advice.findings, offers, reasons)

    def _for_class(self) -> Iterator[lsp.CodeAction]:
        """Ranking a class's members takes a moment, so unless it is flagged the user must ask."""
        advised, source = self.advised, self.advised.file.source
        line, can_move = source.line_at(self.start), self.client.creates_files
        for mark in advised.classes.marks:
            if source.line_at(mark.name_start) == line:
                offers = class_offers(advised, mark.name_start) if can_move else []
                yield from self._fixes(mark, mark.findings, offers, [])
        if not (self.is_asked_for and can_move and _EXTRACT in self.kinds):
            return
        if advised.classes.named_at(self.start):
            yield from map(self._offering, class_offers(advised, self.start))
        elif (method := advised.file.method_on(line)) and self._is_on_header(method):
            yield from map(self._offering, move_offers(advised, method))

    def _fixes(
        self,
        flagged: Method | ClassMark,
        findings: Sequence[Finding],
        offers: list[Offer],
        reasons: list[str],
    ) -> Iterator[lsp.CodeAction]:
        snapshot = self.advised.snapshot
        diagnostics = [diagnostic_of(flagged, findings, snapshot)]
        # VS Code puts quick fixes first, and the suppression must not be the first or only one.
        is_quick_fix = _QUICK_FIX in self.kinds and (
            self.client.is_companion or _EXTRACT not in self.kinds
        )
        for action in map(self._offering, offers):
            action.kind, action.diagnostics = (
                _QUICK_FIX if is_quick_fix else action.kind,
                diagnostics,
            )
            if action.kind in self.kinds:
                yield action
        if (kind := _QUICK_FIX if is_quick_fix else _EXTRACT) in self.kinds:
            for reason in reasons:
                yield from self._refusal(reason, kind)
        if _QUICK_FIX in self.kinds:
            title = f"Suppress this finding on {flagged.name}"
            edits = snapshot.text_edits([suppression_at(snapshot.source, flagged.start, findings)])
            edit = self.client.workspace_edit(snapshot.uri, CheckedEdit(snapshot.version, edits))
            yield lsp.CodeAction(title, _QUICK_FIX, diagnostics, edit=edit)

    def _for_cursor(self, method: Method) -> Iterator[lsp.CodeAction]:
        source = method.source
        choices = offered_for(self.advised, method, self.refused)
        for choice in sorted(choices, key=lambda each: len(each.proposals)):  # The nearest first.
            lines = (each.lines(source) for each in choice.proposals)
            if choice.extractions and any(
                first <= source.line_at(self.start) <= last for first, last in lines
            ):
                yield self._action(choice, method)

    def _action(self, choice: Choice, method: Method) -> lsp.CodeAction:
        return self._offering(offer_of(choice, method, self.advised.snapshot))

    def _offering(self, offer: Offer) -> lsp.CodeAction:
        extracts = offer.continues or any(cut.names for cut in offer.cuts)
        action = lsp.CodeAction(offer.label, _EXTRACT if extracts else _REWRITE)
        resolvable = self.client.can("text_document.code_action.resolve_support.properties") or ()
        if "edit" in resolvable and not self.client.is_companion:
            action.data = offer
        else:
            action.command = lsp.Command(offer.label, EXTRACT_COMMAND, arguments=[offer])
        return action
