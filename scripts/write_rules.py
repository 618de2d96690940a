"""Write the rules pages from the in-app manual and the settings: `python docs/write_rules.py`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engine.rulesets import RULESETS
from engine.schema.settings import settings_of
from tui.games import table_manual
from tui.games.registry import VIEWS
from tui.games.view import Topic
from tui.wording.help import setting_text

FOLDER = Path(__file__).parent.parent / "docs"

_NOTICE = "<!-- Written by docs/write_rules.py from tui/games/{page}_manual.py: edit those. -->"
_GAMES = {
    "grail": (
        "The Holy Grail War",
        "The Holy Grail War is a forum role-playing system by Satabbadon, published at "
        "mylittlerp.forumactif.org/t188-systeme-de-jeu and set in the world of Type-Moon's Fate. "
        "Its text leaves most numbers to the table, so Fursa supplies its own.",
    ),
    "loss": (
        "Les Chants de Loss",
        "Les Chants de Loss is a role-playing game by Axelle Bouet, Alysia Lorétan and Émilie "
        "Latieule, published at loss-jdr.psychee.org. Its Fursa tokens, set out by Alysia Lorétan, "
        "give this program its name. A few numbers come from the community's Roll20 sheet.",
    ),
}
_UNOFFICIAL = (
    "Fursa is unofficial, and has no tie to the game's authors. This page explains the rules as "
    "Fursa plays them, and says which are the game's and which are ours. Turns, conditions, real "
    "dice and odds are in [The table](table.md)."
)
_TABLE = (
    "These rules run an encounter in both [the Holy Grail War](grail.md) and "
    "[Les Chants de Loss](loss.md). They are ours: Fursa is unofficial, and the pages of the two "
    "games credit their authors."
)
_IN_THE_APP = (
    "In the app, `help` and a topic's word give the same text. The numbers in brackets are "
    "Fursa's own, not the games': its code and its tests cite them."
)


def pages() -> dict[str, str]:
    """The text of each page, by its file name."""
    blocks = {"table": ["# The table", _TABLE, *_topics(table_manual.TOPICS)]}
    for game, (title, credit) in _GAMES.items():
        blocks[game] = [f"# {title}", credit, _UNOFFICIAL, *_topics(VIEWS[game].topics)]
        blocks[game] += _settings(RULESETS[game].rules)
    return {
        f"{page}.md": "\n\n".join([_NOTICE.format(page=page), *text]) + "\n"
        for page, text in blocks.items()
    }


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    top = list(headings)
    return "\n".join(f"| {' | '.join(row)} |" for row in (top, ["---"] * len(top), *rows))


def _link(title: str) -> str:
    anchor = "".join(c for c in title.lower() if c.isalnum() or c in " -").replace(" ", "-")
    return f"[{title}](#{anchor})"


def _topics(topics: Sequence[Topic]) -> Iterator[str]:
    yield _IN_THE_APP
    yield _table(("Topic", "Word"), ((_link(t.title), f"`{t.name}`") for t in topics))
    for topic in topics:
        yield f"## {topic.title}"
        yield from topic.paragraphs


def _settings(rules: type) -> Iterator[str]:
    defaults = rules()
    yield "## Settings"
    yield (
        "House rules go under `[rules]` in the campaign file, which needs only those that differ "
        "from the defaults. `help settings` shows the values in force."
    )
    yield _table(
        ("Setting", "Default", "Whose", "Meaning"),
        (
            (f"`{key}`", f"`{setting_text(getattr(defaults, key))}`", s.provenance.value, s.meaning)
            for key, s in settings_of(rules).items()
        ),
    )


if __name__ == "__main__":
    for name, page in pages().items():
        (FOLDER / name).write_text(page, encoding="utf-8", newline="\n")
