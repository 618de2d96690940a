"""The players' view shows what they may know, and nothing else."""

import pytest

from campaigns.session import Session
from tests.app.rig import Rig
from tests.app.samples import WAR
from tui.players.public import as_text
from tui.wording.text import plain

AMBUSH = WAR + '\n[[character]]\nname = "Shade"\nalias = "Assassin"\nhidden = true\n'


def seen(gm, size=(120, 36)):
    """Everything that a player can bring on screen, and what `--once` prints."""
    players, session = Rig(gm.file, size, watching=True), Session(gm.file)
    screens = [players.press("down").screen for _ in range(4)]
    players.close()
    return "\n".join([*screens, *map(plain, as_text(session))])


def test_players_see_their_own_in_full_and_others_in_a_word(war):
    war.command("damage Penthesilea 7").command("damage Cid 3")
    text = seen(war)
    assert "Tizona" in text and "Endurance 11/14" in text
    assert "Lancer: badly hurt" in text
    for secret in ("Penthesilea", "Achilles", "Moon Axe", "Fog on the water", "takes 7", "5/12"):
        assert secret not in text


def test_of_a_foe_s_rolls_they_get_the_grade_and_no_number(war):
    war.command("attack Cid by=Penthesilea total=777 def.total=20 damage=2")
    text = seen(war)
    assert "Grade 4 to Lancer" in text
    assert "777" not in text and "757" not in text


def test_letters_show_once_studied_and_numbers_never(war):
    assert "Agility A" not in seen(war)
    text = seen(war.command("study Penthesilea total=40 def.total=10"))
    assert "Agility A" in text
    assert "Agility A 16" not in text


@pytest.mark.parametrize("initiative", [30, 23, 1])
def test_a_hidden_combatant_leaves_no_sign_even_on_their_turn(file_for, initiative):
    opening = ("start Quay", f"add Shade init={initiative}", "condition Cid Stalked by Shade")
    gm = Session(file_for(AMBUSH, *opening, "next"))
    while gm.state.fight.active != "shade":
        gm.run("next")
    gm.undo()
    before = seen(gm)
    for line in ("next", "test agility", "note Shade waits"):
        gm.run(line)
    assert seen(gm) == before
    assert "Shade" not in before and "Assassin" not in before
    gm.run("reveal Shade")
    assert "Assassin" in seen(gm)


def test_an_improvised_foe_who_stayed_hidden_is_still_unknown_after_the_fight(war):
    war.command("add Lurker score=9 init=1").command("hide Lurker")
    war.command("condition Cid Watched by Lurker turns=9").press("f")
    assert "Watched by …" in (text := seen(war))
    assert "Lurker" not in text


def test_a_player_sees_his_roll_before_the_attack_is_over(war):
    war.press("a d 4 5 enter right")
    assert "2d6 [4 5] + Melee 16 = 25" in seen(war)
    war.press("u n a t 7 7 7 enter")
    assert "Lancer attacks Cid" in (text := seen(war))
    assert "777" not in text


def test_an_attack_on_several_is_told_without_the_hidden_one(app_for):
    gm = app_for(AMBUSH).press("s enter").command("add Shade init=1")
    gm.command("attack Shade Penthesilea total=40 def=none dice=6,6,1,1,1,2,6,6")
    text = seen(gm)
    assert "Cid attacks Lancer" in text and "Lancer is hit" in text and "[1 2]" in text
    assert "[6 6]" not in text and "Assassin" not in text


def test_each_grade_of_an_attack_on_several_names_its_target(war):
    text = seen(war.command("attack Penthesilea Oskar total=20 def=none damage=1"))
    assert "→ Lancer · Grade 2 to Cid" in text and "→ Oskar · Grade 4 to Cid" in text


def test_the_view_follows_the_fight_and_writes_nothing(war):
    players = Rig(war.file, watching=True)
    assert "Cid's turn" in players.screen
    war.press("n")
    saved = {file: file.read_bytes() for file in war.session.folder.iterdir()}
    players.poll()
    assert "Lancer's turn" in players.press("n u a").screen.split("\n")[0]
    assert {file: file.read_bytes() for file in war.session.folder.iterdir()} == saved
