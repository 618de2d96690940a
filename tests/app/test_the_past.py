"""Correcting the past by keys, and files that change under the open app."""

import shutil

from campaigns.session import Session
from tests import pairs
from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR
from tests.campaigns.support import notes, saved, standing
from tui.viewers.seat import Seat
from tui.wording import language


def test_a_command_is_struck_from_the_log_after_showing_what_changes(twins):
    twins.command("damage Bobbis 7").press("n n").command("heal Bobbis 1").press("L up up up x")
    assert "Strike out “damage Bobbis 7”?" in twins.screen
    assert twins.row("Bobbis:") == "Bobbis: Wounds 6 → 0"
    assert twins.who("Bobbis").ticked == 6
    assert "✎ Struck out: damage Bobbis 7" in twins.press("y").screen
    assert twins.who("Bobbis").ticked == 0
    assert twins.press("escape u").who("Bobbis").ticked == 6


def test_damage_reopens_its_own_prompt_where_the_arrows_change_the_victim(war):
    war.command("damage Noor 1").press("n n L up up e")
    assert war.row("Damage to") == "Damage to Noor: 1"
    assert "Oskar: Endurance 6 → 1" in war.press("up 5 enter").screen
    war.press("y")
    assert [war.who(name).stat("endurance") for name in ("Noor", "Oskar")] == [8, 1]
    assert war.session.state.fight.active == "oskar"


def test_any_other_command_is_retyped(war):
    war.command("set Noor endurance 7").press("L e ctrl+w 5 enter y")
    assert war.who("Noor").stat("endurance") == 5


# Cid rolls 16 + 7 and Penthesilea 16 + 2: Grade 2. His wound roll is 16 + 8, and her soak 14 + 4.
BLOW = "attack Penthesilea def=dodge dice=3,4,1,1,4,4,2,2"


def test_a_wrong_total_seven_moves_back_takes_eight_keys(war):
    war.command(BLOW).press("n n n n n n L 7 e")
    assert "Rolled then: [3 4]" in war.screen
    assert "Penthesilea: Endurance 6 → 3" in war.press("t 2 4 enter").screen  # Grade 3 adds 3
    assert war.press("y").who("Pen").stat("endurance") == 3
    assert war.session.state.fight.active == "oskar" and "Correcting" not in war.screen


def test_an_option_that_was_typed_is_offered_again_and_the_other_dice_stay(war):
    war.command(BLOW).press("L e enter")
    assert "Defence: Dodge" in war.screen
    war.press("d 6 6 enter y")
    assert war.who("Pen").stat("endurance") == 12
    assert "Attack 2d6 [3 4]" in war.row("Attack ") and "Dodge 2d6 [6 6]" in war.row("Dodge ")


def test_a_wrong_target_is_changed_with_the_arrows(war):
    war.command(BLOW).press("L e down space y")
    assert war.who("Pen").stat("endurance") == 12 and "Cid attacks Oskar" in war.press("L").screen


def test_another_target_meets_the_dice_that_fell(war):
    rolls = next(war.command(BLOW).press("L e down space y").session.history()).recording.rolls
    assert [roll.faces for roll in rolls][:3] == [(3, 4), (1, 1), (4, 4)]
    assert rolls[1].who == "oskar"


def test_a_correction_names_the_later_moves_that_go_differently(war):
    war.command(BLOW).press("n L 2 i c").type("Dazed -4").press("enter")
    assert war.row("Goes differently").startswith("Goes differently: Cid attacks Penthesilea")
    assert war.screen.count("Goes differently") == 1


def test_m_goes_to_the_modifier_in_an_attack(war):
    assert "Modifier" in war.press("a m =").screen.splitlines()[-2]


def test_a_forgotten_condition_is_put_in_before_the_roll_that_it_changes(war):
    war.command(BLOW).press("n L 2 i c").type("Dazed -4").press("enter")
    assert "Penthesilea: Endurance 6 → 12" in war.screen  # 19 against 18 is a draw
    assert standing(war.press("y").file)[1:] == ['condition Cid "Dazed" -4', BLOW, "next"]
    assert war.press("u").who("Pen").stat("endurance") == 6


def test_leaving_a_correction_saves_nothing(war):
    before = saved(war.command(BLOW).file)
    assert "Correcting" not in war.press("L e right enter N escape escape").screen
    assert saved(war.file) == before


def test_past_commands_read_in_the_interface_s_language(war):
    war.command("attack Penthesilea def=dodge aim=legs")
    language.set_language("fr")
    assert "attaquer Penthesilea défense=esquive viser=jambes" in war.press("L").screen


def test_a_typed_correction_asks_first_and_gives_way_to_another_terminal(war):
    war.command("damage Noor 1").command("strike 1")
    Session(war.file).run("next")
    assert "Play has moved on" in war.press("y").screen
    assert war.who("Noor").stat("endurance") == 7


def test_undoing_back_past_a_correction_takes_it_back_too(war):
    war.command("damage Noor 1").command("damage Noor 2").command("amend 2 damage Noor 3").press(
        "y"
    )
    assert "Take back these 2 commands?" in war.press("L u").screen
    assert war.press("y").who("Noor").stat("endurance") == 7


def test_after_a_checkout_the_log_shows_that_history_alone(war, tmp_path):
    older = shutil.copytree(war.session.folder, tmp_path / "older")
    assert "Note: one way" in war.command("note one way").screen
    shutil.copytree(older, war.session.folder, dirs_exist_ok=True)
    screen = war.command("note another").screen
    assert "Note: another" in screen and "one way" not in screen


def test_a_damaged_older_segment_is_told_in_the_log_page(app_for):
    app = app_for(WAR, *notes(40))
    first = app.session.folder / "00000001.toml"
    first.write_bytes(first.read_bytes().replace(b"note 3", b"nope 3"))
    screen = Rig(app.file).press("L").screen
    assert "Note: 39" in screen and "This save is damaged" in screen


def test_a_terminal_follows_another_s_answer_and_drops_a_key_meant_for_the_step_before(war):
    other = Rig(war.press("a").file).press("t 3 0 enter")
    assert "answered this step first" in war.press("enter").screen
    assert war.row("decides").startswith("Penthesilea decides")
    war.press("space")
    assert "decides" not in other.poll().screen and "dropped" not in other.screen


def test_the_log_page_takes_back_what_it_lists_and_nothing_of_another_fight(app_for):
    app = app_for(WAR, "damage Noor 1", "damage Noor 2", "damage Oskar 4")
    for line in ("add Cid init=2", "start", "next"):
        Session(app.file, "Dock").run(line)
    listed = app.press("L u").screen.partition("– ")[2]
    assert listed.startswith("Oskar takes 4") and "– " not in listed
    app.press("y")
    assert standing(app.file) == [
        "damage Noor 1",
        "damage Noor 2",
        "add Cid init=2",
        "start",
        "next",
    ]


def test_undo_asks_before_it_changes_another_fight(app_for):
    app = app_for(WAR, "damage Noor 1")
    for line in ("add Noor init=2", "damage Noor 2"):
        Session(app.file, "Dock").run(line)
    assert "Noor: Endurance 5 → 6" in app.press("u").screen
    assert app.press("escape").who("Noor").stat("endurance") == 5
    assert app.press("u y").who("Noor").stat("endurance") == 6


def test_undo_asks_before_it_takes_back_a_seat_s_move_outside_a_fight(tmp_path):
    file = pairs.write(tmp_path / "war.toml")
    Seat(Session(file), "east").run("test luck", stepping=False)
    app = Rig(file)
    assert "at their seat" in app.press("u").screen and standing(file)
    app.press("y")
    assert not standing(file)


def test_a_later_move_that_cannot_be_played_is_offered_for_striking_too(war):
    war.command("condition Noor wet").command("cure Noor wet").press("L 2 x")
    assert "struck out too: Noor is free of wet" in war.screen
    assert war.press("y").screen.count("Struck out") == 2


def test_a_long_list_of_changes_scrolls(app_for):
    app = app_for(TWINS, "add Pirate count=30 init=1", "start", "damage Pirate* 1", "note x")
    assert "Pirate 30" not in app.press("L up x").screen
    assert "Pirate 30" in app.press("pagedown pagedown").screen
    assert app.press("space").who("Pirate 30").ticked == 0
