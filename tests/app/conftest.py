from itertools import count

import pytest

from campaigns.session import Session
from tests.app import rig
from tests.app.forms.filling import Forms
from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR
from tests.campaigns.support import fursa

__all__ = ["fursa"]


@pytest.fixture(autouse=True)
def close_apps(monkeypatch, request):
    monkeypatch.setattr(Rig, "paints_always", request.config.option.thorough)
    yield
    for each in list(rig.OPEN):
        each.close()


@pytest.fixture
def file_for(tmp_path):
    numbers = count(1)

    def write(text, *commands):
        file = tmp_path / f"campaign-{next(numbers)}.toml"
        file.write_text(text, encoding="utf-8")
        session = Session(file)
        session.reseed(7)
        for command in commands:
            session.run(command)
        return file

    return write


@pytest.fixture
def app_for(file_for):
    return lambda text, *commands, **options: Rig(file_for(text, *commands), **options)


@pytest.fixture
def forms_for(file_for):
    return lambda text, *commands: Forms(file_for(text, *commands))


@pytest.fixture
def war(app_for):
    return app_for(WAR, "start Quay")


@pytest.fixture
def twins(app_for):
    return app_for(TWINS, "start Duel")
