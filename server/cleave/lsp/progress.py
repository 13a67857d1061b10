"""Shows what a slow step on a worker thread is doing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import uuid4

from lsprotocol import types as lsp

from cleave.lsp.client import Client
from cleave.project.build.options import Progress


@asynccontextmanager
async def shown_progress(client: Client) -> AsyncIterator[Progress]:
    """Nothing appears unless a step is reported, so quick work causes no flicker."""
    loop, steps = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def report(step: str) -> None:
        loop.call_soon_threadsafe(steps.put_nowait, step)

    relay = _as_progress if client.can("window.work_done_progress") else _as_log
    relaying = asyncio.create_task(relay(client, steps))
    try:
        yield report
    finally:
        steps.put_nowait(None)
        await asyncio.shield(relaying)


async def _as_progress(client: Client, steps: asyncio.Queue[str | None]) -> None:
    if (step := await steps.get()) is None:
        return
    token = str(uuid4())
    await client.ask(lsp.WINDOW_WORK_DONE_PROGRESS_CREATE, lsp.WorkDoneProgressCreateParams(token))
    client.report(token, lsp.WorkDoneProgressBegin("Cleave", message=step))
    while (step := await steps.get()) is not None:
        client.report(token, lsp.WorkDoneProgressReport(message=step))
    client.report(token, lsp.WorkDoneProgressEnd())


async def _as_log(client: Client, steps: asyncio.Queue[str | None]) -> None:
    while (step := await steps.get()) is not None:
        client.log(step)
