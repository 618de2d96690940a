"""Whatever is pressed, pasted or clicked, the app neither crashes nor draws out of its frame."""

import random

import pytest

from campaigns import library
from campaigns.session import Session
from tests.app.desk import Desk
from tui.app.keymap import DEFAULT_KEYS
from tui.wording import language

_KEYS = [
    *(key for key in DEFAULT_KEYS.values() if key not in ("", "Q")),
    *'aan1234?ydt龍é["',
    *["enter"] * 14,
    *["escape", "space", "tab", "up", "down", "right"] * 5,
    *("left", "backspace", "pageup", "pagedown", "home", "end", "ctrl+s", "f1", "delete"),
]
_PASTES = ["next\nnext", "Force : B+\nAGI: A\n???", "add Imp score=9 count=2", "\x1b[31m", ""]
_SIZES = [(80, 24), (80, 24), (120, 36), (200, 50), (40, 12), (61, 17), (20, 5)]


def monkey(desk, seed, moves):
    dice = random.Random(seed)
    for _ in range(moves):
        luck = dice.random()
        spot = dice.randrange(desk.size[0]), dice.randrange(desk.size[1])
        if luck < 0.02:
            desk.shell.paste(dice.choice(_PASTES))
        elif luck < 0.05:
            desk.shell.click(*spot)
        elif luck < 0.07:
            desk.shell.wheel(*spot, dice.choice((-1, 1)))
        elif luck < 0.09:
            desk.size = dice.choice(_SIZES)
        else:
            desk.shell.press(dice.choice(_KEYS))
        if dice.random() < 0.5:
            desk.shell.poll()
            rows = desk.shell.draw(*desk.size)
            assert len(rows) == desk.size[1]
            assert all(
                span.text.isprintable() or "\xa0" in span.text for row in rows for span in row
            )


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize("template", ["grail", "loss", "grail-starter"])
def test_random_keys_leave_on_disk_what_is_on_screen(tmp_path, template, code):
    language.speak(code)
    file = tmp_path / "campaign.toml"
    library.create(file, library.template(template, code))
    desk = Desk(file)
    session = desk.session
    session.reseed(1)
    monkey(desk.press("s enter"), f"{template}{code}", 500)
    assert Session(file).state == session.state
