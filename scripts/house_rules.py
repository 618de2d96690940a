"""Write docs/house-rules.md from the games' settings: `python scripts/house_rules.py`."""

from collections.abc import Iterator
from pathlib import Path

from engine.rulesets import RULESETS
from engine.schema.settings import settings_of
from tui.games.help import setting_text
from tui.wording.words import word

PAGE = Path(__file__).parent.parent / "docs" / "house-rules.md"
_OPENING = """\
<!-- Written by scripts/house_rules.py from each game's rules.py: edit those. -->

# House rules

Neither game's text gives every number. To change one, press `b` in the app, or list it under \
`[rules]` in the campaign file. `help settings` shows the values in force.
"""


def _section(game: str, rules: type) -> Iterator[str]:
    yield f"## {word(game)}\n"
    yield f"[The manual](../tui/games/{game}/manual.en.md) explains each with its rule.\n"
    yield "| Setting | Default | Whose | Meaning |\n| --- | --- | --- | --- |"
    for key, setting in settings_of(rules).items():
        default = setting_text(getattr(rules(), key))
        yield f"| `{key}` | `{default}` | {setting.default_source.value} | {setting.meaning} |"


def page() -> str:
    sections = ("\n".join(_section(game, each.rules)) + "\n" for game, each in RULESETS.items())
    return "\n".join([_OPENING, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
