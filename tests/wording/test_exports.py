"""Names and notes stay text in Markdown and BBCode."""

import re
from datetime import datetime

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.session import Session
from engine.model.events import Acted, Afflicted, Noted, Started, Turn
from tests.campaigns.support import play
from tests.lengths import examples
from tui.config import Config
from tui.players import write_ups
from tui.wording import exports
from tui.wording.exports import export
from tui.wording.sentences import Sentence, sentences
from tui.wording.text import line, plain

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


@examples(300)
@given(TEXTS.filter(bool))
def test_markdown_renders_what_was_typed(text):
    tokens = MARKDOWN.parse(export("markdown", text, story(text)))
    blocks = {token.type.removesuffix("_open").removesuffix("_close") for token in tokens}
    assert blocks == {"heading", "bullet_list", "list_item", "paragraph", "inline"}
    rows = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for row in rows for child in row} == {"text", "strong_open", "strong_close"}
    shown = ("".join(child.content for child in row) for row in rows)
    assert [row.replace("@\u200b", "@").split() for row in shown] == as_read(text)


@examples(200)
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
    assert second.startswith(r"  - Test (Anne): 1d10 \[7\] + Might 8 = **15**")


def test_bbcode_folds_the_dice_and_leaves_out_empty_turns(fursa, loss):
    play(loss, "start betrayal", "next", "next", "turn Anne", "test might dice=7", "next")
    rows = fursa("log", loss, "--format", "bbcode", "--players").out.splitlines()
    assert [row for row in rows if row.startswith("▸")] == [rows[-4]]
    assert rows[-4:] == [
        "▸ Round 1 · Anne's turn",
        "[b]Anne[/b] makes a test · Might",
        "– Anne's Test: [b]success[/b]",
        "[spoiler]Test (Anne): 1d10 [7] + Might 8 = [b]15[/b] against [b]15[/b][/spoiler]",
    ]


def test_the_next_post_opens_with_what_was_corrected(fursa, loss):
    fursa("run", loss, typed=["add Anne init=1", "start", "damage Anne 2", "damage Anne 1", "post"])
    post = fursa(
        "run", loss, typed=["amend 3 damage Anne 4", "insert 2 condition Anne wet", "post"]
    ).out
    correction = post.partition("[b]Correction.[/b]")[2].partition("\n")[0]
    gone, _instead, stands = correction.partition("Instead")
    assert "No longer so: Anne takes 2 damage" in gone
    assert "Anne takes 4 damage" in stands and "gains wet" in stands


def test_the_log_since_a_date_and_of_one_evening(fursa, loss, monkeypatch):
    for day, hour, text in ((1, 20, "Old"), (8, 21, "Dusk"), (9, 1, "Dawn")):
        when = datetime(2026, 3, day, hour).timestamp()
        monkeypatch.setattr("campaigns.session.time", lambda when=when: when)
        play(loss, f"tell all {text}")
    assert fursa("log", loss, "--since", "2026-03-08").out.splitlines()[1:] == ["Dusk", "Dawn"]
    told = write_ups.evening(Session(loss), write_ups.this_evening(Session(loss)), "")
    assert [plain(each.text) for each in told] == ["Dusk", "Dawn"]
    assert "not a date" in fursa("log", loss, "--since", "8/3/2026").err


def test_a_fight_ends_with_a_summary(fursa, loss):
    blow = "attack Deckhand1 by=Anne fursa=1 total=21 def=none damage=10"
    play(
        loss,
        "add Anne init=2",
        "add Deckhand count=1 init=1",
        "start",
        "set Anne fursa 1",
        blow,
        "end",
    )
    fell, dealt = fursa("log", loss).out.splitlines()[-2:]
    assert fell == "Down: Deckhand 1"
    assert dealt.endswith(": 1 hit · 10 damage dealt · spent Fursa 1")
    assert "10 damage" not in fursa("log", loss, "--players").out


def test_a_forum_makes_no_smiley_and_needs_no_spoiler(fursa, loss):
    play(loss, "tell all Well :) 8) at 12:30", "test might by=Anne")
    Config().change(fold_dice=False)
    text = fursa("log", loss, "--format", "bbcode").out
    assert "Well :\u200b) 8\u200b) at 12:30" in text and "1d10 [" in text and "spoiler" not in text


def test_a_long_markdown_post_is_cut_between_actions():
    turns = [f"- Attack {n}\n" + "  - die\n" * 100 for n in range(5)]
    assert exports.in_parts("".join(turns)) == ["".join(turns[n : n + 2]) for n in (0, 2, 4)]
    assert [len(part) for part in exports.in_parts("x" * 2500)] == [1999, 501]


def test_a_long_row_is_cut_at_a_space_and_never_after_a_backslash():
    row = export("markdown", "", [Sentence(line("word @everyone " * 400))])
    parts = exports.in_parts(row)
    assert "".join(parts) == row and len(parts) == 4 and max(map(len, parts)) <= 2000
    assert all(part.endswith(" ") for part in parts[:-1]) and "@everyone" not in row
    stars = exports.in_parts(export("markdown", "", [Sentence(line("*" * 1500))]))
    assert (stars[0][-2:], stars[1][:2]) == ("\\*", "\\*")


def test_bbcode_leaves_an_address_whole():
    address = "https://example.org/a:b?x=D&y=8)"
    assert f"{address} :\u200b)" in export("bbcode", "", [Sentence(line(f"{address} :)"))])


def test_the_story_can_be_told_without_its_dice(fursa, loss):
    blow = "attack Deckhand1 by=Anne def=parry dice=9,2,4"
    play(loss, "add Anne", "add Deckhand count=1", "start", blow, "roll 3d6")
    story = fursa("log", loss, "--no-dice").out
    assert "1d10" in fursa("log", loss).out and not re.search(r"\dd\d|=  |against", story)
    assert all(
        each in story for each in ("Anne aims true", "Deckhand 1 fails to stop", "Deckhand 1 takes")
    )


def test_a_crowd_that_comes_or_goes_takes_one_line(fursa, loss):
    typed = ["add Deckhand count=8 together=yes dice=4", "remove Deckhand*"]
    came, left = fursa("run", loss, typed=typed).out.splitlines()
    assert re.match(r"Joining the fight: Deckhand ×8 \(\d+\) · 1d10 \[4\]", came)
    assert left == "Leaving the fight: Deckhand ×8"
