"""Initialization, and changes of settings and workspace folders."""

import asyncio
import logging
from typing import Any

from lsprotocol import types as lsp

from cleave.lsp.options import Refusals
from cleave.lsp.session import Session
from cleave.lsp.sync import follow_up

_POLL_SECONDS = 1


def initialize(session: Session, params: lsp.InitializeParams) -> None:
    session.client.name = params.client_info.name if params.client_info else ""
    session.configuration.initial = _own_table(params.initialization_options)
    # It logs a stack trace for each cancelled or outdated request, and the client sees the rest.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    if not session.client.pulls_diagnostics:
        del session.protocol.fm.features[lsp.TEXT_DOCUMENT_DIAGNOSTIC]


def initialized(session: Session, _: lsp.InitializedParams) -> None:
    session.spawn(_watch_settings(session))


def did_change_configuration(session: Session, params: lsp.DidChangeConfigurationParams) -> None:
    settings = params.settings
    if isinstance(settings, dict) and "cleave" in settings:
        session.configuration.pushed = _own_table(settings)
    _reconfigure(session)


def did_change_folders(session: Session, _: lsp.DidChangeWorkspaceFoldersParams) -> None:
    _reconfigure(session)


async def _watch_settings(session: Session) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if session.configuration.is_outdated():
            _reconfigure(session)


def _reconfigure(session: Session) -> None:
    session.configuration.forget()
    session.scanner.forget()
    for uri, buffer in session.buffers.items():
        buffer.configured = session.spawn(session.configuration.of(uri))
        buffer.refusals = Refusals()  # A class path may have been supplied.
        follow_up(session, buffer)
    if session.buffers:
        session.refresh("code_lens", lsp.WORKSPACE_CODE_LENS_REFRESH)
        if session.client.pulls_diagnostics:
            session.refresh("diagnostics", lsp.WORKSPACE_DIAGNOSTIC_REFRESH)


def _own_table(settings: Any) -> dict[str, Any]:
    table = settings.get("cleave", settings) if isinstance(settings, dict) else None
    return table if isinstance(table, dict) else {}
