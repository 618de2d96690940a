import gc
import sys
from itertools import count

import pytest
from hypothesis import settings

from tests.lengths import FULL, QUICK
from tui.games.registry import use_any_words
from tui.wording import language

_HOMES = count()
# Those of `terminal` drive a Unix pseudo-terminal.
collect_ignore = ["terminal" if sys.platform == "win32" else "windows"]


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the random tests for longer")


def pytest_configure(config):
    most = FULL if config.option.thorough else QUICK
    seeded = {"derandomize": True, "deadline": None, "database": None}
    settings.register_profile("seeded", max_examples=most, **seeded)
    settings.load_profile("seeded")


def pytest_collection_finish():
    """As the app does: Textual makes many small objects, and the modules need no collecting."""
    gc.freeze()
    gc.set_threshold(100_000, 100)


def pytest_sessionfinish():
    gc.freeze()  # or pytest would spend seconds collecting what is about to go anyway


def pytest_generate_tests(metafunc):
    """A test that takes a `seed` gets as many as its mark `seeds(quick, thorough)` says."""
    if mark := metafunc.definition.get_closest_marker("seeds"):
        quick, thorough = mark.args
        metafunc.parametrize("seed", range(thorough if metafunc.config.option.thorough else quick))


@pytest.fixture
def share(request):
    """How much of its moves a long random test plays."""
    return 1 if request.config.option.thorough else QUICK / FULL


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's real folders, or depends on the user's locale."""
    home = tmp_path_factory.mktemp(f"home-{next(_HOMES)}", numbered=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    for name in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "VISUAL", "EDITOR", "COLORTERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("SSH_TTY", "none")  # which keeps the real clipboard out of reach
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)  # no test outlives a power cut
    language.set_language("en")
    use_any_words()
    monkeypatch.setattr("tui.app.base._POLL", 3600)  # tests call `poll`, and so heed no clock
    monkeypatch.setattr("campaigns.unsaved.kept_here", set())
    return home
