"""The workspace's worst methods, as they are saved."""

from cleave.lsp.extensions import RankingParams
from cleave.lsp.scans import Json
from cleave.lsp.session import Session
from cleave.project.settings import SettingsError

_MOST = 200


async def worst_methods(session: Session, params: RankingParams) -> list[Json]:
    if params.rescan:
        session.scanner.forget()
    found: dict[str, Json] = {}
    for uri, folder in session.client.folders.items():
        overrides = (await session.configuration.preferences(uri)).overrides
        try:
            methods = await session.scanner.scan(folder, overrides, session.client.encoding)
        except SettingsError as error:
            session.client.tell(f"Cannot rank the methods of {folder.name}: {error}")
        else:  # One folder may lie in another.
            found.update((str(method["location"]), method) for method in methods)
    return sorted(found.values(), key=lambda m: (-m["cognitive"], -m["lines"]))[:_MOST]
