"""The manuals: a Markdown file for the table and one for each game, in each language.

A topic is a `##` heading, then a comment with the words that `help` finds it by: its English name,
its French name, and any others. After a semicolon come the numbers of its rules, such as T1.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_TOPIC = re.compile(
    r"^## (.+)\n<!-- help: (.+?), (.+?)((?:; .+)?) -->\n((?:(?!## ).*\n)*)", re.MULTILINE
)


class Topic(NamedTuple):
    title: str
    name: str
    synonyms: str
    rules: str
    text: str


@cache
def topics(game: str, language: str) -> list[Topic]:
    """The game's own, then the table's."""
    folder, name = Path(__file__).parent, f"manual.{language}.md"
    return [
        Topic(*(part.strip("; \n") for part in found))
        for file in (folder / game / name, folder / name)
        for found in _TOPIC.findall(file.read_text("utf-8"))
    ]
