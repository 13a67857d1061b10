from pathlib import Path

import pytest


@pytest.fixture
def code():
    return Path(__file__).with_name("Statement.java").read_text()
