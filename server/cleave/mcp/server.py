"""Serves the tools on standard input and output."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import getdoc
from typing import NoReturn, ParamSpec

from mcp.server import MCPServer
from mcp.types import CallToolResult, ToolAnnotations

from cleave.mcp.answers import failure
from cleave.mcp.remedies import CLASS_REMEDIES, REMEDIES
from cleave.mcp.tools import INSTRUCTIONS, Tools
from cleave.workspace.tasks import Tasks
from cleave.workspace.versions import version_of
from cleave.workspace.workers import allow_deep_threads

P = ParamSpec("P")

_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_WRITES = ToolAnnotations(
    read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=False
)


def serve(tasks: Tasks, close: Callable[[], None]) -> NoReturn:
    """Answers until the client leaves, and then ends the process.

    Meanwhile the SDK sends whatever else is printed to standard error.
    """
    allow_deep_threads()  # Tools run in threads.
    # A forked worker would inherit those threads' locks, and the pipes that the JVM depends on.
    multiprocessing.set_start_method("spawn")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or it would wait for the next line of input.
    try:
        _server(tasks).run("stdio")
    finally:
        close()
    os._exit(0)  # A plan that is still being sought is not worth waiting for.


def _server(tasks: Tasks) -> MCPServer:
    folders = ", ".join(map(str, tasks.folders.roots))
    instructions = INSTRUCTIONS.format(folders=folders).encode(errors="replace").decode()
    server: MCPServer = MCPServer(
        "cleave", instructions=instructions, version=version_of(), log_level="WARNING"
    )
    tools = Tools(tasks)

    def add(
        tool: Callable[..., CallToolResult],
        annotations: ToolAnnotations,
        remedies: Mapping[str, str] = REMEDIES,
    ) -> None:
        explained = _explained(tool, remedies)
        server.add_tool(explained, description=getdoc(tool), annotations=annotations)

    add(tools.find_worst_methods, _READS)
    add(tools.list_proposals, _READS)
    add(tools.preview_changes, _READS)
    add(tools.apply_changes, _WRITES)
    add(tools.search_methods, _READS)
    add(tools.find_tangled_classes, _READS, CLASS_REMEDIES)
    add(tools.list_class_proposals, _READS, CLASS_REMEDIES)
    add(tools.preview_class, _READS, CLASS_REMEDIES)
    add(tools.extract_class, _WRITES, CLASS_REMEDIES)
    return server


def _explained(
    tool: Callable[P, CallToolResult], remedies: Mapping[str, str]
) -> Callable[P, CallToolResult]:
    @wraps(tool)
    def run(*arguments: P.args, **named: P.kwargs) -> CallToolResult:
        try:
            return tool(*arguments, **named)
        except Exception as error:
            return failure(error, remedies)

    return run
