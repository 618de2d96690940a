"""Two wars that differ only in their rivals' secrets look the same to a seat and to the public,
whoever is handed over, makes a pact or changes sides, and however the file is edited."""

import random
from collections import Counter

import pytest

from campaigns.file import editing
from campaigns.session import Session
from engine.messages import Refusal
from tests import pairs
from tui.players import posts, write_ups

TWINS = (("Camilla", "Cú Chulainn", "Medea"), ("Camilla", "Lu Bu", "Hecate"))
# None of these gives east a rival Servant's sheet: it is handed Masters, and its own makes pacts.
LINES = (
    *("set Otho seat east", "set Jason seat east", "set Otho seat west", "set Livia seat north"),
    *("set Camilla side west", "set Livia side north", "set Lancer side east seat=west"),
    *("set Caster side east seat=north", "set Camilla master Otho seat=east", "sever Camilla"),
    *("set Livia endurance 0", "pact Camilla Jason", "add Hound count=1", "set Hound1 side west"),
    *("start with=Camilla,Lancer", "start with=Lancer,Caster", "start with=Caster public=yes"),
    *("end", "end", "day", "add Otho", "note {first} lies", "tell west {first} is yours"),
    *("condition Camilla Spear of {first}", "roll 1d1+melee+agility by=Lancer", "undo", "strike 2"),
    *("attack Camilla by=Lancer dice=3,4,1,1 def=dodge damage=0", "test melee by=Caster dice=6,6"),
    *("unmask Lancer to=north", "ally west north", "attack Lancer by=Camilla def=none damage=0"),
)


def change(file, name, /, **values):
    entry = editing.entry(Session(file).source, "character", name)
    editing.change(file, "character", entry, entry | values)


def seen(fursa, folder, twin, seed, moves):
    folder.mkdir()
    dice, names, done = random.Random(seed), TWINS[twin], Counter()
    file = pairs.write(folder / "war.toml", names, open_dice="faces")
    for name in names[1:]:
        change(
            file, name, stats={"melee": 60 + 9 * twin, "agility": 1, "endurance": 20, "magic": 20}
        )
    Session(file).reseed(seed)
    edits = (
        lambda: change(file, names[1], weapon=dice.randint(1, 9) + twin, notes=names[2]),
        lambda: change(file, names[2], side=dice.choice(["north", "west"])),
        lambda: change(file, "Ogre", player=dice.random() < 0.5),
        lambda: change(file, "Jason", seat=dice.choice(["west", "north"])),
    )
    for _ in range(moves):
        session, luck = Session(file, dice.choice(["main", "Dock"])), dice.random()
        line = dice.choice(LINES).format(first=names[1].split()[0])
        if luck < 0.1:
            dice.choice(edits)()
        elif luck < 0.2:
            yield posts.post(session, "bbcode", dice.choice(["", "east"]))
        else:
            done[fursa("run", file, "--fight", session.state.name, typed=[line]).status] += 1
        yield fursa("run", file, "--as", "east", "--json", typed=["show", "show Lancer", "fight"])
        try:
            yield write_ups.excerpt_for_rivals(Session(file), "text", "east")
        except Refusal:
            yield None
    for viewer in (("--as", "east"), (), ("--fight", "Dock")):
        yield fursa("watch", file, "--once", *viewer)
        yield from (
            fursa("log", file, "--players", each, *viewer) for each in ("--no-dice", "--recap")
        )
        yield from (
            fursa("log", file, "--format", each, *viewer) for each in ("markdown", "bbcode")
        )
    yield from (fursa("log", file, "--all-fights", *each) for each in ((), ("--recap",)))
    assert done[0] > moves // 3 and done.keys() <= {0, 1}


@pytest.mark.seeds(2, 16)
def test_twin_wars_look_the_same(fursa, tmp_path, seed):
    one, other = (list(seen(fursa, tmp_path / str(n), n, seed, 60)) for n in (0, 1))
    for first, second in zip(one, other, strict=True):
        assert first == second
    assert "Lancer" in str(one)
