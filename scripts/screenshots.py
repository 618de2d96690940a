"""Take the READMEs' and the guide's pictures from the real app: `python scripts/screenshots.py`."""

import asyncio
import os
import re
import tempfile
from itertools import product
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from textual.events import Paste

from campaigns import library
from campaigns.file import editing
from campaigns.session import Session
from engine.play.steps import Action
from tui.app.base import BaseApp
from tui.app.gm_app import GmApp
from tui.app.player_app import PlayerApp
from tui.config import Config
from tui.viewers.gm import Gm
from tui.viewers.seat import Seat
from tui.wording import language
from tui.wording.language import _

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SIZE = (100, 30)
SEED = 11
GUIDE = FOLDER.parent / "guide"


class Picture(NamedTuple):
    sample: str
    keys: str  # `paste` pastes the example of the guide's page
    lines: tuple[str, ...] = ()  # played first. A number starts the encounter in that place
    page: str = ""  # whose example is pasted or, if it is TOML, added to the campaign
    is_a_seat: bool = False
    real_dice: bool = False


_CHASE = tuple(
    f"oppose Corvane agility by=Ysolde tally={{chase}} goal=5 total={n}" for n in (21, 9, 18)
)
PICTURES = {
    "fight": Picture("grail", "s enter a 4 space n a right"),
    "menu": Picture("grail", "s enter enter"),
    "total": Picture("loss", "G enter 9 enter", ("0", "next", "next", "next"), real_dice=True),
    "attack": Picture("grail", "s enter a right"),
    "paste": Picture("loss", "b n paste", page="prepare"),
    "mob": Picture("loss", "G", ("0", "next", "next", "next")),
    "chase": Picture("loss", "o", _CHASE, real_dice=True),
    "correction": Picture("grail", "s enter a space n n L 3 e t 3 5 enter"),
    "seat": Picture("grail", "", ("4",), is_a_seat=True),
    "war": Picture("grail", "V", ("fight Arena", "4", "fight Canal", "5", "next")),
    "power": Picture("loss", "end j enter C o r enter", page="powers"),
}


def _standalone(picture: str) -> str:
    """Rich links to a web font, which an image on a web page may not load."""
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return picture.replace("font-size: 20px", "font-size: 20.26px")  # 12.2px a cell


def _example(page: str, code: str) -> str:
    text = (GUIDE / ("" if code == "en" else code) / f"{page}.md").read_text("utf-8")
    return dedent(re.findall(r"```(?:text|toml)\n(.*?) *```", text, re.DOTALL)[0])


def _app(picture: Picture, code: str, file: Path) -> BaseApp:
    added = _example(picture.page, code) if picture.page and "paste" not in picture.keys else ""
    library.create(file, f"{library.template(picture.sample, code)}\n{added}")
    if picture.real_dice:
        rules = editing.entry(Session(file).source, "rules")
        editing.change(file, "rules", rules, {**rules, "players_roll": True})
    session = Session(file)
    session.reseed(SEED)
    encounters = list(session.campaign.encounters)
    for line in (each.format(chase=_("Chase")) for each in picture.lines):
        Gm(session).run(f"start {encounters[int(line)]}" if line.isdecimal() else line, False)
    if not picture.is_a_seat:
        return GmApp(Config(), session)
    defender = session.scene().combatants()[1]
    session.advance(Action(f"attack {defender.key}").answered())
    return PlayerApp(Config(is_player=True), Seat(Session(file), defender.sheet.seat))


async def take(name: str, code: str, scratch: Path) -> None:
    language.set_language(code)
    picture = PICTURES[name]
    app = _app(picture, code, scratch / code / f"{name}.toml")
    async with app.run_test(size=SIZE) as pilot:
        for key in picture.keys.split():
            if key == "paste":
                app.post_message(Paste(_example(picture.page, code)))
            else:
                await pilot.press(key)
            await pilot.pause()
            await app.typeahead.caught_up()
        await pilot.pause(0.3)
        svg = _standalone(app.export_screenshot(title="fursa", simplify=True))
        (FOLDER / f"{name}.{code}.svg").write_text(svg, encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_CONFIG_HOME=scratch, COLORTERM="truecolor")
        os.environ.pop("NO_COLOR", None)
        for name, code in product(PICTURES, language.LANGUAGES):
            asyncio.run(take(name, code, Path(scratch)))


if __name__ == "__main__":
    main()
