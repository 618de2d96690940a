"""Take the READMEs' screenshots: the real app, on the Grail sample, with seeded dice."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from campaigns import library
from campaigns.session import Session
from tui.app.home import open_campaign
from tui.app.shell import Shell
from tui.config import Config
from tui.terminal.app import TerminalApp
from tui.wording import language

SIZE = (100, 33)
SEED = 11
# Start; gamble on two Exploits; the foe answers with effort 4; a Master weighs her spell.
KEYS = "s enter a tab 2 space n a 4 tab tab 1 space n a right"


async def take(code: str, folder: Path) -> str:
    language.speak(code)
    file = folder / f"{code}.toml"
    library.create(file, library.template("grail", code))
    session = Session(file)
    session.reseed(SEED)
    shell = Shell(Config())
    open_campaign(shell, session)
    app = TerminalApp(shell)
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press(*KEYS.split())
        await pilot.pause()
        return app.export_screenshot(title="fursa", simplify=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        os.environ.pop("NO_COLOR", None)
        for code, name in (("en", "screenshot.svg"), ("fr", "screenshot.fr.svg")):
            picture = asyncio.run(take(code, Path(folder)))
            # Rich links to a web font, which an image on a web page may not load.
            picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
            picture = picture.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")
            picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
            picture = picture.replace("font-size: 20px", "font-size: 20.26px")  # 12.2px a cell
            Path(__file__).with_name(name).write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
