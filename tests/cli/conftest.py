import pytest

from tests.cli.workspace import Workspace


@pytest.fixture
def workspace(tmp_path, monkeypatch, capsysbinary):
    return Workspace(tmp_path, monkeypatch, capsysbinary)
