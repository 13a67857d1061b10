"""Servers that several tests share, since each takes a second to start."""

import pytest_asyncio

from tests.lsp.editor import BASIC, COMPANION, MODERN, start_editor


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def basic():
    async with start_editor(BASIC) as editor:
        yield editor


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def modern():
    async with start_editor(MODERN) as editor:
        yield editor


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def companion():
    async with start_editor(COMPANION) as editor:
        yield editor
