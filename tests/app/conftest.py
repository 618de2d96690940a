from itertools import count

import pytest

from campaigns.session import Session
from tests.app import rig
from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR


@pytest.fixture(autouse=True)
def close_apps(monkeypatch):
    monkeypatch.setattr("tui.app.base._POLL", 3600)  # tests call `poll`, and so heed no clock
    yield
    for each in list(rig.OPEN):
        each.close()


@pytest.fixture
def app_for(tmp_path):
    numbers = count(1)

    def open_app(text, *commands, **options):
        file = tmp_path / f"campaign-{next(numbers)}.toml"
        file.write_text(text, encoding="utf-8")
        session = Session(file)
        session.reseed(7)
        for command in commands:
            session.run(command)
        return Rig(file, **options)

    return open_app


@pytest.fixture
def war(app_for):
    return app_for(WAR, "start Quay")


@pytest.fixture
def twins(app_for):
    return app_for(TWINS, "start Duel")
