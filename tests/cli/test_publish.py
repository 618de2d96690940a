"""Names and notes stay text in Markdown and BBCode."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine.model.events import Acted, Afflicted, Noted, Started, Turn
from tests.campaigns.support import play
from tui.wording.exports import export
from tui.wording.sentences import Sentence, sentences
from tui.wording.text import line

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_[]()<>&~|#$!@-+=.:/\"' \n\ta1é龍",
    *("**", "```", "---", "1. ", "2) ", "&amp;", "<b>", "<!--", "[x](y)", "![x](y)", "[x]: y"),
    *("[b]", "[/b]", "[url=x]", "[*]", "[ b]", "[#f00]", "http://a.b", "<a@b.c>"),
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip)


def story(text):
    events = [Started(text, text), Turn("a", 1), Acted("a", "attack", ("b",), (), (text,))]
    told = sentences([*events, Afflicted("a", text), Noted(text)], lambda _: text)
    return [*told, Sentence(line(text))]


def as_read(text):
    """The words of each line as plain text has them."""
    rows = export("text", text, story(text)).splitlines()
    rows[2] = rows[2][3:-3]
    return [row.split() for row in rows if row]


@settings(max_examples=300)
@given(TEXTS.filter(bool))
def test_markdown_renders_what_was_typed(text):
    tokens = MARKDOWN.parse(export("markdown", text, story(text)))
    blocks = {token.type.removesuffix("_open").removesuffix("_close") for token in tokens}
    assert blocks == {"heading", "bullet_list", "list_item", "paragraph", "inline"}
    rows = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for row in rows for child in row} == {"text", "strong_open", "strong_close"}
    assert ["".join(child.content for child in row).split() for row in rows] == as_read(text)


@settings(max_examples=200)
@given(TEXTS.filter(bool))
def test_bbcode_has_only_our_own_tags(text):
    tag = r"\[/?[bu]\]"
    published = export("bbcode", text, story(text))
    assert re.findall(tag, published) == re.findall(tag, export("bbcode", "x", story("x")))
    rest = re.sub(tag, "", published)
    assert not re.search(r"\[[^\d\u200b]|<[^\u200b]", rest)
    assert [row.split() for row in rest.replace("\u200b", "").splitlines() if row] == as_read(text)


def test_a_roll_is_a_detail_under_its_action(fursa, loss):
    play(loss, "test might by=Anne dice=7")
    *_, first, second = fursa("log", loss, "--format", "markdown").out.splitlines()
    assert first.startswith("- **Anne** makes a test")
    assert second.startswith(r"  - Test     1d10 \[7\] + Might 8 = **15**")


def test_bbcode_folds_the_dice_and_leaves_out_empty_turns(fursa, loss):
    play(loss, "start betrayal", "next", "next", "turn Anne", "test might dice=7", "next")
    rows = fursa("log", loss, "--format", "bbcode", "--players").out.splitlines()
    assert [row for row in rows if row.startswith("▸")] == [rows[-4]]
    assert rows[-4:] == [
        "▸ Round 1 · Anne's turn",
        "[b]Anne[/b] makes a test · Might",
        "– Test · [b]success[/b]",
        "[spoiler]Anne · Test 1d10 [7] + Might 8 = [b]15[/b] against [b]15[/b][/spoiler]",
    ]
