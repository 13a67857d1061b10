"""The workspace's worst methods, as they are saved."""

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from cleave.lsp.client import for_editors
from cleave.lsp.extensions import RankingParams
from cleave.lsp.scans import Json
from cleave.lsp.session import Session
from cleave.workspace.errors import SettingsError

_MOST_RANKED = 200


async def worst_methods(session: Session, params: RankingParams) -> list[Json]:
    """An empty list means that every folder was scanned, and is clean."""
    if params.rescan:
        session.scanner.forget()
    found: dict[str, Json] = {}
    problems = []
    for uri, folder in session.client.folders.items():
        overrides = (await session.settings.preferences(uri)).overrides
        try:
            methods = await session.scanner.scan(folder, overrides, session.client.encoding)
        except SettingsError as error:
            problems.append(f"Cannot rank the methods of {folder.name}: {error}")
        else:  # One folder may lie in another.
            found.update((str(method["location"]), method) for method in methods)
    if problems and not found:
        raise JsonRpcException(for_editors(problems[0]), lsp.LSPErrorCodes.RequestFailed)
    for problem in problems:
        session.client.tell(problem)
    return sorted(found.values(), key=lambda m: (-m["cognitive"], -m["lines"]))[:_MOST_RANKED]
