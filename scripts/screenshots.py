"""Take the READMEs' pictures from the real app: `python scripts/screenshots.py`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from campaigns import library
from campaigns.session import Session
from tui.app.gm_app import GmApp
from tui.config import Config
from tui.wording import language

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SIZE = (100, 30)
SEED = 11
# Each picture goes on from the one before.
KEYS = {"attack": "s enter a 4", "exchange": "space", "form": "1 e down down"}


def _standalone(picture: str) -> str:
    """Rich links to a web font, which an image on a web page may not load."""
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return picture.replace("font-size: 20px", "font-size: 20.26px")  # 12.2px a cell


async def take(code: str, scratch: Path) -> None:
    language.set_language(code)
    file = scratch / f"{code}.toml"
    library.create(file, library.template("grail", code))
    session = Session(file)
    session.reseed(SEED)
    app = GmApp(Config(), session)
    async with app.run_test(size=SIZE) as pilot:
        for name, keys in KEYS.items():
            await pilot.press(*keys.split())
            await app.typeahead.caught_up()
            await pilot.pause()
            picture = _standalone(app.export_screenshot(title="fursa", simplify=True))
            (FOLDER / f"{name}.{code}.svg").write_text(picture, encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_CONFIG_HOME=scratch, COLORTERM="truecolor")
        os.environ.pop("NO_COLOR", None)
        for code in language.LANGUAGES:
            asyncio.run(take(code, Path(scratch)))


if __name__ == "__main__":
    main()
