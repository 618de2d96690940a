import pytest

from tests.terminal.duel import write_duel


@pytest.fixture
def duel(tmp_path):
    return write_duel(tmp_path)
