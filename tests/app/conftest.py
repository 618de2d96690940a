from itertools import count

import pytest

from tests.app.desk import TWINS, WAR, Desk


@pytest.fixture
def desk_for(tmp_path):
    numbers = count(1)

    def open_desk(text, **options):
        file = tmp_path / f"campaign-{next(numbers)}.toml"
        file.write_text(text, encoding="utf-8")
        desk = Desk(file, **options)
        desk.session.reseed(7)
        return desk

    return open_desk


@pytest.fixture
def war(desk_for):
    return desk_for(WAR).press("s enter")


@pytest.fixture
def twins(desk_for):
    return desk_for(TWINS).press("s enter")
