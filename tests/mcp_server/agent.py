"""Drives `cleave mcp` with the SDK's own client."""

import json
import os
import sys
from contextlib import asynccontextmanager
from hashlib import sha256

from mcp import Client, StdioServerParameters


@asynccontextmanager
async def start_agent(folder, *arguments):
    command = ["-m", "cleave", "mcp", "--no-install", *map(str, arguments)]
    server = StdioServerParameters(
        command=sys.executable, args=command, cwd=folder, env=dict(os.environ)
    )
    async with Client(server) as client:
        yield Agent(client)


class Agent:
    def __init__(self, client):
        self.client = client
        self.texts = []
        """What followed the JSON in the last answer."""

    async def call(self, tool, is_error=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        answer, *self.texts = (block.text for block in result.content)
        assert result.is_error == is_error, answer
        return json.loads(answer)

    async def refusal(self, tool, **arguments):
        answer = await self.call(tool, is_error=True, **arguments)
        [refusal] = answer.get("refused", [answer])
        assert refusal["next"]
        return refusal


def change(path, *steps, name=None):
    """Each step is its first line, last line and name."""
    return {
        "path": name or str(path),
        "sha256": sha256(path.read_bytes()).hexdigest(),
        "steps": [dict(zip(("first_line", "last_line", "name"), s, strict=True)) for s in steps],
    }
