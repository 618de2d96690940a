"""`fursa log --players`: nothing leaks, and the fight can still be followed."""

import random
import re
import shutil

import pytest

from campaigns.file import editing
from campaigns.session import Session
from engine.messages import Refusal
from tests.campaigns.support import play, rewrite
from tui.players.audience import Audience

FORMATS = ("text", "markdown", "bbcode")
# The foes' own numbers are all above 36, and their players' all below.
SECRETS = r"(?i)secret|spares|betrayal|unbarred|ferryman|penth|ching|shih|dolon|wolf|girdle|gap"
BY_HAND = [
    "note secret",
    "damage {foe} 41",
    "heal {foe} 39",
    "set {foe} armour 53",
    "set {foe} side secret",
    "init {foe} 47",
    "condition {foe} dazed turns=44 mod=38",
    "condition {hero} Marked by {foe}",
    "condition {hero} Stalked by DOLON",
    "condition all soaked",
    "set {hero} conditions the wolf's bite",
    "roll 1d6+melee by={foe}",
    "roll 1d6+90",
    "damage Dolon 1",
    "add Dolon count=1",
    "add {foe} count=1",
    "delay Dolon",
    "turn Dolon",
    "next",
    "next",
    "attack {hero} by=Dolon damage=1",
    "attack Dolon by={hero}",
    "attack {foe} by={hero} def.by=Dolon",
    "attack {foe} by={hero} exploits=1",
    "attack {hero} by={foe} damage=1",
]
GAMES = {
    "grail": (
        {"hero": "Hector", "foe": "Penthésilée"},
        "attack {foe} by={hero} total=36 def.total=2 damage=42",
        "attack {foe} Dolon by={hero}",
        "attack {hero} by={foe} effort=5 damage=0",
        "oppose {foe} strength by={hero}",
        "study {foe} by={hero}",
        "test melee by={foe} dc=77",
        "share Oskar {foe} 40",
        "recover all rest",
    ),
    "loss": (
        {"hero": "Anne", "foe": "Ching Shih"},
        "attack {foe} by={hero} total=36 def.total=2 damage=42",
        "attack {foe} by={hero} total=36 def.total=2",
        "oppose {foe} might+melee by={hero}",
        "test might by={foe} dc=77",
    ),
}


def told(fursa, file, *options):
    status, out, err = fursa("log", file, "--players", *options)
    assert (status, err) == (0, "")
    return out


@pytest.mark.seeds(1, 3)
@pytest.mark.parametrize("game", GAMES)
def test_nothing_leaks_from_a_shuffled_fight(fursa, request, game, seed):
    file, (names, *moves) = request.getfixturevalue(game), GAMES[game]
    rewrite(file, '[[character]]\nname = "Dolon"', '[[character]]\nname = "Dolon"\nwas = "Secret"')
    session, moves, accepted = Session(file), [*moves, *BY_HAND], 0
    session.reseed(seed)
    session.run("start betrayal")
    random.Random(seed).shuffle(moves)
    for move in moves:
        try:
            accepted += bool(session.run(move.format(**names)))
        except Refusal:
            continue
    assert accepted > 20
    logs = [told(fursa, file, "--format", each) for each in FORMATS]
    session.run("end")
    for log in [*logs, told(fursa, file), told(fursa, file, "--last")]:
        assert not re.findall(SECRETS, log)
        assert max(map(int, re.findall(r"\d+", log))) <= 36, log


@pytest.mark.parametrize(
    ("game", "lines", "other_numbers"),
    [
        (
            "grail",
            ["attack Hector by=Rider def.total=5 damage=1", "test luck+melee by=Rider"],
            [("melee = 71", "melee = 90"), ("armour = 37", "armour = 50"), ("= 67", "= 99")],
        ),
        (
            "loss",
            ["attack Ching def.total=1 dice=9,5", "attack Anne by=Ching damage=1", "heal Ching 1"],
            [("melee = 61", "melee = 90"), ("armour = 37", "armour = 50"), ("59", "80")],
        ),
    ],
)
def test_the_log_is_the_same_whatever_the_foes_numbers(fursa, request, game, lines, other_numbers):
    file = request.getfixturevalue(game)
    twin = shutil.copy(file, file.with_name("twin.toml"))
    for pair in other_numbers:
        rewrite(twin, *pair)
    for each in (file, twin):
        assert fursa("run", each, "--seed", 1, typed=["start betrayal", *lines]).status == 0
    assert told(fursa, file) == told(fursa, twin)


def test_the_log_is_the_same_with_or_without_someone_hidden(fursa, loss):
    twin = shutil.copy(loss, loss.with_name("twin.toml"))
    editing.delete(twin, "character", "Dolon")
    play(loss, "start betrayal", "next", "test might by=Dolon", "damage Dolon 30", "next", "end")
    play(twin, "start betrayal", "next", "end")
    assert told(fursa, loss) == told(fursa, twin)


def test_a_grail_fight_can_be_followed(fursa, grail):
    play(grail, "start betrayal", "attack Rider effort=3 total=30 def=guard def.total=23 damage=9")
    play(grail, "next", "attack Hector total=30 def.total=3 damage=1", "next")
    play(grail, "attack Hector skill=phantasm effort=5 total=90 def.total=3 damage=4")
    play(grail, "set Hector endurance 12", "damage Rider 200", "end")
    assert told(fursa, grail).splitlines()[2:] == [
        "== Troy ==",
        "Joining the fight: Hector (20), Rider, Inès (5)",
        "▸ Round 1 · Hector's turn",
        "Hector attacks Rider · Melee",
        "  Hector spends 2 Reserves (14 → 12, Effort 3)",
        "  Attack   30 (announced) · Grade 3 to Hector",
        "  Rider is hit",
        "Something attacks Hector",
        "  Parry    3 (announced) · Grade 4 to something",
        "  Hector takes 1 damage · Endurance 16 → 15",
        "▸ Round 1 · Rider's turn",
        "★ Rider attacks Hector · Melee · Noble Phantasm: Girdle of Ares",
        "  Guard    3 (announced) · Grade 4 to Rider",
        "  Hector takes 4 damage · Endurance 15 → 11",
        "Set by hand: Hector, Endurance 11 → 12",
        "Rider is hit",
        "Rider dies",
        "",
        "== The fight ends after 1 round ==",
        "Dead: Rider",
        "The players: 1 hit · spent Reserves 2",
        "The others: 2 hits · 5 damage dealt",
    ]


def test_a_loss_fight_can_be_followed(fursa, loss):
    play(loss, "attack Ching by=Anne dice=7,4 def.total=2", "damage Ching 70", "heal Ching 70")
    assert told(fursa, loss).splitlines()[1:] == [
        "Anne attacks The Widow · cutlass",
        "  Attack   1d10 [7] + Might 8 + Melee 7 = 22 against 15 · success",
        "  The Widow fails to stop the blow",
        "  Damage   1d10 [4] + cutlass 3 = 7",
        "  The Widow is unharmed",
    ]
    play(loss, "add Ching", "damage Ching 70", "heal Ching 70")
    assert told(fursa, loss).endswith("The Widow is hit\nThe Widow recovers\n")


@pytest.mark.parametrize(
    "spelling", ["PENTHÉSILÉE", "penthesilee", "Penthe\u0301sile\u0301e", "_Penthésilée_"]
)
def test_a_true_name_is_masked_however_it_is_typed(grail, spelling):
    masked = Audience(Session(grail).scene()).mask(f"l’arc de {spelling}, Dolonia")
    assert masked.replace("_", "") == "l’arc de Rider, Dolonia"


def test_titles_places_and_weapons_are_masked(fursa, loss):
    rewrite(loss, "The Salt Road", "The fall of Ching Shih")
    rewrite(loss, "cutlass", "Ching-Shih's bane")
    play(loss, "add Anne", 'start place="Dolon\'s den"', "attack Deckhand total=30 def.total=1")
    log = told(fursa, loss)
    assert "The fall of The Widow" in log and not re.findall(SECRETS, log)


def test_a_secret_added_later_covers_the_past(fursa, loss):
    play(loss, "start betrayal", "damage deckhand1 1", "end")
    rewrite(loss, "minion = true", 'minion = true\nalias = "Shape"')
    log = told(fursa, loss)
    assert "Shape 1 is hit" in log and "Deckhand" not in log


def test_a_secret_outlasts_its_sheet(fursa, loss):
    play(loss, "start betrayal", "condition Anne Sworn to Ching Shih", "end")
    for name in ("Ching Shih", "Dolon"):
        editing.delete(loss, "character", name)
    assert not re.findall(SECRETS, told(fursa, loss))


def test_someone_improvised_and_never_revealed_stays_unknown(fursa, loss):
    play(loss, "add Ninja score=9", "hide Ninja", "condition Anne Watched by ninja", "end")
    assert "ninja" not in told(fursa, loss).lower()


def test_a_hidden_copy_does_not_erase_its_namesake_of_an_earlier_fight(fursa, loss):
    play(loss, "add Deckhand count=1", "add Spy score=9", "end")
    play(loss, "add Deckhand count=1 hidden=yes", "add Spy score=9 hidden=yes")
    log = told(fursa, loss)
    assert log.count("Deckhand 1 joins") == log.count("Spy joins") == 1


def test_a_revealed_copy_of_a_hidden_sheet_has_its_name(fursa, loss):
    rewrite(loss, "minion = true", "minion = true\nhidden = true")
    play(loss, "start betrayal", "reveal deckhand1", "reveal Dolon")
    log = told(fursa, loss)
    assert log.endswith("Deckhand 1 appears\nThe Wolf appears\n") and "Deckhand 2" not in log


def test_a_command_for_everyone_introduces_nobody(fursa, grail):
    play(grail, "damage all 1", "heal all 1", "condition all soaked")
    log = told(fursa, grail)
    assert "Inès gains soaked" in log and not re.findall("Oskar|Hoplite|Rider", log)


def test_a_hidden_turn_looks_like_the_one_before(loss):
    round_, active = Audience(play(loss, "start betrayal", "next").scene()).turn()
    assert (round_, active.name) == (1, "Anne")
