"""`fursa run`: plain, `--step` and `--json`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from campaigns.session import Session
from tests.campaigns.support import ROOT, rewrite, saved, standing


def test_plain_replies_show_every_die_and_term(fursa, loss):
    typed = ["# the ford", "", "add Anne init=9", "start", "attack Deckhand dice=7,2,4"]
    assert fursa("run", loss, typed=typed) == (
        0,
        "Anne joins at initiative 9\n"
        "The fight begins\n"
        "▸ Round 1 · Anne's turn\n"
        "Anne attacks Deckhand · cutlass\n"
        "  Attack   1d10 [7] + Might 8 + Melee 7 = 22 against 15 · success\n"
        "  Parry    1d10 [2] + Might 5 + Melee 4 = 11 against 15 · failure\n"
        "  Damage   1d10 [4] + cutlass 3 = 7\n"
        "  Deckhand takes 7 damage · Wounds 0 → 7\n",
        "",
    )


def test_a_refused_line_does_not_stop_a_script(fursa, loss):
    status, out, err = fursa("run", loss, typed=["atack", "x" * 5000, "damage Anne 2", "undo"])
    assert status == 1 and "did you mean attack?" in err and "4096" in err
    assert out.splitlines()[-1].startswith("Undone: Anne takes 2 damage")


def test_questions_save_nothing(fursa, loss):
    typed = ["show", "show Anne", "help", "odds attack Dolon by=Anne"]
    status, out, _ = fursa("run", loss, typed=typed)
    assert status == 0 and "cutlass" in out and "mean damage" in out
    assert saved(loss) == {}


def test_a_seed_makes_the_dice_repeatable(fursa, loss):
    twin = shutil.copy(loss, loss.with_name("twin.toml"))
    runs = [(loss, 5), (twin, 5), (loss, 5), (loss, -6)]
    rolls = [fursa("run", file, "--seed", seed, typed=["roll 9d100"]).out for file, seed in runs]
    assert rolls[0] == rolls[1] == rolls[2] != rolls[3]


def test_json_is_one_object_a_command_and_in_english(fursa, grail):
    typed = ["start betrayal", "damage Hector 3", "zut", "odds attack Dolon", "undo"]
    result = fursa("--lang", "fr", "run", grail, "--json", typed=typed)
    start, damage, refused, odds, undo = result.replies
    assert start["state"]["order"] == ["Hector", "Dolon", "Penthésilée", "Inès"]
    assert (start["state"]["round"], start["state"]["active"]) == (1, "Hector")
    assert damage["events"][0] == {
        "type": "outcome",
        "who": "Hector",
        "result": "damage",
        "number": 3,
    }
    assert damage["state"]["characters"]["Hector"]["stats"]["endurance"] == 13
    assert not refused["ok"] and refused["error"].startswith("Unknown command")
    assert refused["state"] == odds["state"] == damage["state"]
    assert 0 < odds["odds"]["kill"] < odds["odds"]["hit"] <= 1
    assert undo["state"] == start["state"]
    assert (result.status, result.err) == (1, "")


def test_step_asks_takes_real_dice_and_goes_back(fursa, loss):
    typed = ["attack Deckhand by=Anne", "dice=3", "back", "exploits=1 dice=9", "total=4", "", ""]
    status, out, _ = fursa("run", loss, "--step", typed=typed)
    assert status == 0 and out.count("  exploits= [0], 1, 2, 3, 4, 5") == 2
    assert "Anne rolls Attack 1d10 + Might 8 + Melee 7 against 15" in out
    assert out.count("[9] + Might 8") == out.count("An Exploit fells Deckhand") == 1
    assert standing(loss) == ["attack Deckhand by=Anne"]


def test_step_gives_a_cost_only_where_the_choice_changes_it(fursa, grail):
    out = fursa("run", grail, "--step", typed=["attack Rider by=Hector with=spell"]).out
    assert "  mod= −5, −3," in out and " 3 (3 res)," in out


@pytest.mark.parametrize("wrong", ["next", "dice=11", "effort=3", "exploits=99", "total=x", '"'])
def test_a_wrong_answer_leaves_the_step_open(fursa, loss, wrong):
    typed = ["attack Deckhand by=Anne", wrong, "cancel"]
    asked, refused, cancelled = fursa("run", loss, "--step", "--json", typed=typed).replies
    assert not refused["ok"] and refused["step"] == asked["step"]
    assert "step" not in cancelled and standing(loss) == []


def test_step_json_describes_the_choices_and_the_roll(fursa, loss):
    (reply,) = fursa("run", loss, "--step", "--json", typed=["test might by=Anne"]).replies
    exploits = {"key": "exploits", "who": "Anne", "value": 0, "default": 0, "options": [*range(6)]}
    assert reply["step"]["choices"][0] == exploits
    assert reply["step"]["roll"] == {
        "who": "Anne",
        "purpose": "test",
        "dice": [{"number": 1, "sides": 10}],
        "terms": [{"label": "might", "value": 8, "name": ""}],
        "difficulty": [{"label": "difficulty", "value": 15, "name": ""}],
    }


def test_step_asks_again_after_a_restart(fursa, loss):
    asked = fursa("run", loss, "--step", typed=["attack Deckhand by=Anne", "dice=9"]).out
    resumed = fursa("run", loss, "--step").out
    assert resumed.startswith("Anne attacks Deckhand") and asked.endswith(resumed)


@pytest.mark.parametrize("options", [(), ("--step",), ("--json",)])
def test_control_characters_never_reach_the_terminal(fursa, loss, options):
    rewrite(loss, "cutlass", r"cut\u001b[2Jlass\u009b")
    rewrite(loss, '"Anne"', r'"Anne\u0007\u202e"')
    rewrite(loss, "Salt", r"\u001b]0;Salt")
    typed = ["start betrayal", "note \x1b[H\x7f", "\x1b[31m", "show Anne", "attack Ching", "finish"]
    results = [
        fursa("run", loss, *options, typed=typed),
        fursa("sim", loss, "betrayal", "--runs", 1),
        *(fursa("log", loss, "--format", each) for each in ("text", "markdown", "bbcode")),
    ]
    rewrite(loss, "armour = 1", r'"\u001b[2J" = 1')
    for _, out, err in [*results, fursa("check", loss), fursa("run", loss)]:
        assert re.sub("[\n\u200b]", "", out + err).isprintable() and out + err


@pytest.mark.parametrize("name", ["Gobelin [chef]", "[/", "Jeanne d’Arc", "龍", "{who}"])
def test_an_odd_name_shows_whole(fursa, loss, name):
    typed = [
        f'add "{name}" score=9 init=1',
        "start",
        f'damage "{name}" 1',
        f'keep "{name}"',
        "show",
    ]
    status, out, _ = fursa("run", loss, typed=typed)
    assert status == 0 and out.count(name) == 6


def test_an_unexpected_error_is_one_sentence_and_a_log(fursa, loss, monkeypatch):
    fursa("run", loss, typed=["note 0"])
    monkeypatch.setattr(Session, "apply", lambda *_: 1 / 0)
    status, _, err = fursa("run", loss, typed=["note 1", "undo"])
    assert status == 3 and err.count("\n") == 1 and "Traceback" not in err
    assert "ZeroDivisionError" in Path(err.partition(" are in ")[2].strip()).read_text()
    assert standing(loss) == ["note 0", "note 1"]


@pytest.mark.parametrize("command", ["run", "roll"])
def test_textual_is_never_imported(loss, command):
    argument = str(loss) if command == "run" else "2d6"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tui", command, argument],
        input=b"\xef\xbb\xbfstart betrayal\r\nnote \xc3\xa9\r\nhelp\r\nshow Anne\r\n",
        capture_output=True,
        cwd=ROOT,
    )
    assert done.returncode == 0 and done.stdout
    assert b"engine.dice" in done.stderr and b"textual" not in done.stderr
