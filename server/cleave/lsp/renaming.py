"""Renames the methods that the last edit made, by making that edit again with every check."""

import re

from lsprotocol import types as lsp

from cleave.lsp.documents import Buffer
from cleave.lsp.edits import CHANGED, checked_edit
from cleave.lsp.extensions import CheckedEdit, ItemAnswer
from cleave.lsp.session import Session
from cleave.refusals import RefusalError
from cleave.workspace.errors import EngineError

_WORD = re.compile(rb"[\w$\x80-\xff]+")


def announce(session: Session) -> None:
    """Offers renaming only while there is such a method, since all others are the Java server's."""
    client, method = session.client, lsp.TEXT_DOCUMENT_RENAME
    if client.is_companion or not client.can("text_document.rename.dynamic_registration"):
        return
    is_wanted = any(buffer.can_rename for buffer in session.buffers.values())
    if is_wanted and not session.offers_renaming:
        options = {"documentSelector": [{"language": "java"}], "prepareProvider": True}
        adding = lsp.RegistrationParams([lsp.Registration(method, method, options)])
        session.spawn(client.ask(lsp.CLIENT_REGISTER_CAPABILITY, adding))
    elif session.offers_renaming and not is_wanted:
        removing = lsp.UnregistrationParams([lsp.Unregistration(method, method)])
        session.spawn(client.ask(lsp.CLIENT_UNREGISTER_CAPABILITY, removing))
    session.offers_renaming = is_wanted


def prepare(session: Session, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    buffer = session.buffers.get(params.text_document.uri)
    found = _new_name_at(buffer, params.position) if buffer else None
    return found[1] if found else None


async def rename(session: Session, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    uri = params.text_document.uri
    if (buffer := session.buffers.get(uri)) is None or not _new_name_at(buffer, params.position):
        return None
    checked = await rename_new_method(session, params)
    return session.client.workspace_edit(uri, checked) if checked else None


async def rename_new_method(session: Session, params: lsp.RenameParams) -> CheckedEdit | None:
    """The one at the position, or else the first. None once the user has been told why not."""
    buffer = session.buffers.get(params.text_document.uri)
    try:
        if buffer is None or buffer.renamable is None or not buffer.can_rename:
            raise RefusalError("file-changed", CHANGED)
        if not params.new_name.strip():
            raise RefusalError("invalid-name", "the name is empty")
        change, last = buffer.renamable
        answers = [ItemAnswer(bool(each.is_ticked), "".join(each.names[:1])) for each in last.items]
        first = next(i for i, each in enumerate(answers) if each.ticked and each.name)
        index, _ = _new_name_at(buffer, params.position) or (first, None)
        answers[index] = ItemAnswer(name=params.new_name)
        made, checked = await checked_edit(session, buffer, change, answers)
        if made.refusal:
            raise made.refusal
    except (RefusalError, EngineError) as error:
        session.client.tell(f"Cannot rename: {error}")
        return None
    return checked


def _new_name_at(buffer: Buffer, position: lsp.Position) -> tuple[int, lsp.Range] | None:
    """The index of the item that made it, and its range."""
    if buffer.renamable is None or not buffer.can_rename:
        return None
    snapshot, items = buffer.snapshot, buffer.renamable.preview.items
    source, offset = snapshot.source, snapshot.offset(position)
    line = source.line_at(offset)
    named = {each.names[0]: i for i, each in enumerate(items) if each.names and each.is_ticked}
    for word in _WORD.finditer(source.data, source.line_start(line), source.line_end(line)):
        if word.start() <= offset <= word.end() and (name := source.slice(*word.span())) in named:
            return named[name], snapshot.range(*word.span())
    return None
