"""The GM's approval in the strip (T21), and what a seat's screen offers meanwhile."""

import pytest

from campaigns.session import Session
from tests import pairs
from tests.app.forms.filling import fill
from tests.app.rig import Rig
from tests.campaigns.support import standing
from tui.players.posts import post


@pytest.fixture
def war(tmp_path):
    file = pairs.write(tmp_path / "war.toml", approve_actions=True)
    Session(file).reseed(1)
    pairs.fight(file, "main", "Camilla", "Turnus", "Medea")
    return file


def footer(rig):
    return rig.screen.splitlines()[-1]


def test_the_gm_gives_surprise_with_one_key_and_lets_it_go(war):
    east, gm = Rig(war, seat="east").command("attack Lancer with=melee").press("enter"), Rig(war)
    assert "Waiting for the GM" in east.screen and "your turn" not in east.screen
    assert "attack" not in footer(east) and "approval" in east.press("n").screen
    assert "For your approval: Camilla attacks Turnus" in gm.screen
    assert "No defence" in gm.press("down up right enter").screen
    assert (gm.session.action or next(gm.session.history())).line.endswith("def=none")


def test_dropping_it_asks_for_a_word_and_can_be_thought_better_of(war):
    east, gm = Rig(war, seat="east").press("a enter"), Rig(war)
    assert gm.press("u escape").session.action
    assert not gm.press("u").type("Too far").press("enter").session.action
    assert all(text in east.poll().screen for text in ("Too far", "dropped your", "your turn"))


def test_a_seat_ticks_several_targets_for_a_skill(war):
    Rig(war, seat="east").press("j").type("Hex").press("enter down space down space enter")
    Rig(war).press("enter")
    assert standing(war)[-1] == "use Hex Turnus Medea"


def test_a_seat_is_offered_only_what_it_can_do_and_told_why_not(war):
    Session(war).run("sever Camilla")
    east = Rig(war, seat="east", size=(120, 36))
    assert "attack" in footer(east) and "dephase" not in footer(east)
    assert "adrift" in east.press("z").screen


def test_a_list_of_one_is_no_question(war):
    Session(war).run("end")
    east = Rig(war, seat="east")
    assert "dephase" in footer(east)
    assert [east.press("z").who("Camilla").state.phase for _ in range(2)] == ["dephased", "present"]


def test_a_seat_s_arrows_pass_over_its_own_side(war):
    Session(war).run("add Livia init=0")
    east = Rig(war, seat="east").press("a")
    targets = {east.press("down").session.action.line for _press in range(4)}
    assert targets == {"attack Turnus", "attack Medea"}


def test_an_attacker_is_told_when_the_gm_drops_an_attack_that_waits_for_its_defence(war):
    east, gm = Rig(war, seat="east").command("attack Lancer with=melee").press("enter"), Rig(war)
    gm.press("enter"), east.poll(), gm.press("u")
    assert "The GM dropped your action" in east.poll().screen


def test_undo_asks_before_it_takes_back_a_post_or_passes_another_fight_s_move(war):
    post(Session(war), "text")
    gm = Rig(war)
    assert "told again by the next" in gm.press("u").screen
    gm.press("y").command("condition Camilla Wet")
    pairs.fight(war, "Dock", "Ogre", "Hound").run("damage Turnus 1")
    assert "played in another fight" in gm.poll().press("u").screen


def test_the_gm_is_asked_before_a_pact_takes_a_servant_from_their_player(war):
    gm = Rig(war).command("sever Turnus").command("damage Medea 99 take=endurance")
    west, north = Rig(war, seat="west"), Rig(war, seat="north")
    assert "Turnus changes sides. Played by:" in gm.command("pact Turnus Jason").screen
    assert gm.press("down enter").who("Turnus").sheet.seat == "west"
    assert (
        gm.press("u").command("pact Turnus Jason").press("enter").who("Turnus").sheet.seat
        == "north"
    )
    assert "You no longer play Turnus" in west.poll().screen
    assert "You now play Turnus" in north.poll().screen


def test_the_gm_mends_a_sheet_before_approving(war):
    Rig(war, seat="east").press("a enter")
    gm = fill(Rig(war).press("e"), Armour="2").press("ctrl+s")
    assert gm.who("Camilla").armour == 2 and "For your approval" in gm.screen
