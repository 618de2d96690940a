"""What each release saved, and what it read in that, as `scripts/pin_release.py` noted them."""

import json
import re
import shutil

import pytest

from campaigns.saves.segments import FORMAT
from campaigns.session import Session
from tests.campaigns.support import FIXTURES, rewrite

_FACTS = re.compile(r"\d+d\d+ \[.*?\]|\w+ takes \d+ damage|\w+ dies|Note: \w+")


@pytest.fixture(
    params=[(n + 1, game) for n in range(FORMAT) for game in ("grail", "loss")], ids=str
)
def file(request, tmp_path):
    format_, game = request.param
    folder = shutil.copytree(FIXTURES / f"format-{format_}" / "release", tmp_path / "old")
    return folder / f"{game}.toml"


def then(file):
    return json.loads(file.with_suffix(".json").read_text("utf-8"))


def within(now, before):
    """Later releases add keys."""
    if not isinstance(before, dict):
        return now
    return {key: within(now.get(key), each) for key, each in before.items()}


def test_the_log_has_every_die_and_wound(fursa, file):
    facts = _FACTS.findall("\n".join(then(file)["log"]))
    assert len(facts) > 5 and _FACTS.findall(fursa("log", file).out)[: len(facts)] == facts


def test_the_open_action_ends_as_it_would_have(fursa, file):
    (reply,) = fursa("run", file, "--json", "--step", typed=["finish"]).replies
    assert (
        reply["events"] and within(reply["state"], then(file)["finished"]) == then(file)["finished"]
    )


@pytest.mark.parametrize("name", ["editing.toml", "pending.toml"])
def test_a_damaged_side_file_is_dropped(fursa, file, name):
    """It is here because these tests also run on the oldest msgspec that is allowed."""
    (damaged := file.with_suffix(".play") / name).write_text("fingerprint = []", "utf-8")
    (reply,) = fursa("run", file, "--json", "--step", typed=["note on"]).replies
    assert reply["ok"] and not damaged.exists()


def test_each_undo_gives_the_same_state(fursa, file):
    states = then(file)["undone"]
    replies = fursa("run", file, "--json", typed=["show", *["undo"] * len(states)]).replies
    assert len(states) > 7 and [each["ok"] for each in replies] == [True] * len(states) + [False]
    assert [within(a["state"], b) for a, b in zip(replies, states, strict=False)] == states


def test_its_fallen_stay_down_through_an_edit_and_an_undo(fursa, file):
    fursa("run", file)
    if "grail" in file.name:
        name, fallen = "Inès", "dead"
        pattern = r'(name = "Inès"(?s:.*?)endurance = )[^,}]+'
        text = re.sub(pattern, r"\g<1>500", file.read_text("utf-8"), count=1)
    else:
        name, fallen = "Deckhand 1", "down"
        text = file.read_text("utf-8") + "\n[rules]\nminion_boxes = 50\n"
    file.write_text(text, "utf-8")
    session, statuses = Session(file), []
    while session.journal.head:
        statuses.append(session.scene().find(name).status)
        session.undo()
    assert statuses[0] == statuses[1] == fallen and statuses[-1] == "up"
    assert "✎ Edited" in fursa("log", file).out


def test_a_rename_after_the_upgrade_reaches_its_records(fursa, file):
    fursa("run", file)
    old, was = ("Priamide", "Hector") if "grail" in file.name else ("Mary", "Anne")
    health = Session(file).scene().find(old).health
    rewrite(file, f'name = "{old}"\nwas = ["{was}"]', f'name = "Zoé"\nwas = ["{was}", "{old}"]')
    assert Session(file).scene()["zoe"].health == health < 1
    assert "Zoé takes" in fursa("log", file, "--players").out
