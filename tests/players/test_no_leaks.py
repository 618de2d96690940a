"""Two campaigns that differ only in their secrets give a viewer the same bytes, everywhere."""

import random
from contextlib import suppress

import pytest
import tomli_w

from campaigns.file import editing
from campaigns.session import Session
from engine.messages import Refusal
from engine.play.steps import Action, Step
from tests.app.rig import Rig

SECRETS = (
    {"rival": "Jeanne d'Arc", "foe": "Gilles", "shade": "Mordred Pendragon", "spy": "Ganelon"},
    {"rival": "Ulysse d'Ithaque", "foe": "Thersite", "shade": "Nuala Finn", "spy": "Sinon"},
)
BY_THE_GM = [
    "note {rival} is lying to {foe}",
    "remove {spy}",
    'condition Aude "marked by {spy}"',
    'condition Aude "{first}\'s curse" turns=9',
    'condition Lancer "eyed by {shade}" mod={n}',
    "condition Aude pinned until={Shade}",
    "set Lancer armour {n}",
    "set Ogre Tricks {n}",
    "init Lancer 1{n}",
    "damage {Shade} 1",
    "roll 1d1+{t} by=Lancer",
    "use Veil by={Shade}",
    "attack Aude by={Shade} total=3{t} def.total=1 damage=1",
    "attack Aude by=Lancer total=6{t} def.total=2 damage=2",
    "attack Lancer by=Ogre total=7{t} def.total=2 damage=0",
    "test agility by=Ogre total=9{t}",
    "add Ogre count=1 init=2",
    "add Ogre count={n} round=5{n} init={n}",
    'remind "{shade} strikes" rounds={m}',
    "condition Lancer warded absorbs={n}00 rounds=1{n} while={Shade}",
    "move Aude Lancer",
    "post",
    "next",
    "turn Aude",
]
# The same words in both campaigns, so a right guess in one of them.
BY_THE_SEAT = [
    *("attack Lancer", "attack Ogre exploits=1", "oppose Lancer agility", "test agility", "ok"),
    *(
        "attack Jeanne",
        "attack Mordred",
        "attack Gilles by=Jeanne",
        "use Balm Gilles",
        "delay Jeann",
    ),
    *("test agility+Gilles", "attack Lancer skill=Gilles", "def.by=Mordred", "use Balm Ogre"),
    *("show", "show Lancer", "show Aude", "show Jeanne", "odds attack Lancer", "odds test agility"),
    *("help", "auto", "attack Ogre*", "history", "undo", "set Gilles armour 0", "cancel"),
]


def campaign(game, twin, open_dice):
    """With open dice a total is no secret, so only what it is made of differs."""
    names, n = SECRETS[twin], 30 + 11 * twin

    def sheet(name, **more):
        """As tough in both, since health is told in words."""
        attack = 70 - n if open_dice else n
        numbers = {"stats": {"melee": attack, "agility": 70 - n, "endurance": 60, "reserves": n}}
        if game == "loss":
            numbers = {"traits": {"might": attack, "agility": 70 - n}, "boxes": [40, 9, 9, 9]}
        skills = [
            {"name": f"Trump {n}", "bonus": n, "text": name},
            {"name": f"Gift {n}", "passive": True, "bonus": n, "armour": n},
            {"name": "Veil", "heals": n},
            {"name": "Call", "summons": f"{names['foe']}'s Guard"},
        ]
        secret = {"notes": name, "armour": n, "counters": {"Tricks": n}, "skills": skills}
        return {"name": name, **numbers, **secret, **more}

    hero = {"name": "Aude", "seat": "Ana", "side": "blue", "skills": [{"name": "Balm", "heals": 1}]}
    hero |= {"stats": {"endurance": 30}} if game == "grail" else {"talents": {"melee": 20}}
    cast = [
        hero,
        sheet(names["rival"], alias="Lancer", seat="Ben", side="red"),
        sheet(names["foe"], alias="Ogre", side=f"side {n}"),
        sheet(names["shade"], alias=f"Shade {n}", hidden=True, side="blue"),
        sheet(f"Understudy {n}"),
        {"name": f"{names['foe']}'s Guard"},
    ]
    cast[3]["skills"].append({"name": f"Dread {n}", "aura": True, "bonus": 1})
    order = [
        {"name": each["name"], "init": 900 - 300 * place} for place, each in enumerate(cast[:4])
    ]
    fight = {"name": f"Trap {n}", "place": f"The tomb of {names['foe']}", "combatants": order}
    top = {"title": names["rival"], "ruleset": game, "rules": {"open_dice": open_dice}}
    return {**top, "character": cast, "encounter": [fight]}


def answer_for_the_others(file):
    """With totals that give the same results in both."""
    session = Session(file)
    session.shared.resume()
    while (step := session.step) and step.decider != "aude":
        rolls = step.roll and step.roll.dice
        total = (999 if step.roll.purpose == "soak" else -9) if rolls else None
        session.advance(session.action.answered(total=total))


def seen(fursa, folder, game, twin, seed, open_dice, moves):
    folder.mkdir()
    (file := folder / "war.toml").write_text(
        tomli_w.dumps(campaign(game, twin, open_dice)), encoding="utf-8"
    )
    dice, names = random.Random(seed), SECRETS[twin]
    words = {**names, "n": 3 + twin, "m": 1 + twin, "first": names["rival"].split()[0]}
    words["t"] = 3 if open_dice else words["n"]
    words["Shade"] = names["shade"].split()[0]
    session = Session(file)
    session.reseed(seed)
    session.run("start Trap")
    session.run("add {spy} score={n} hidden=yes init=-{n}".format(**words))
    session.run("add Rat score=5 count={n} hidden=yes init=-90".format(**words))
    for line in ("reveal Rat {n}", "move Aude Lancer", "use Call by=Ogre", "test agility by=Aude"):
        session.run(line.format(**words))

    def look():
        for viewer in ((), ("--as", "ana")):
            yield fursa("watch", file, "--once", *viewer)
            for format_ in ("text", "markdown", "bbcode"):
                yield fursa("log", file, "--players", "--format", format_, *viewer)
            yield fursa("log", file, "--players", "--recap", *viewer)

    def screens():
        for viewer in ({"seat": "Ana", "size": (120, 36)}, {"watching": True}):
            rig = Rig(file, **viewer)
            yield from (rig.press(keys).screen for keys in ("down", "down v", "escape ?"))
            rig.close()

    before = session.journal.revision
    for _ in range(moves):
        if dice.random() < 0.55:
            with suppress(Refusal):
                line = dice.choice(BY_THE_GM).format(**words)
                yield (
                    fursa("run", file, typed=[line]).out
                    if line == "post"
                    else bool(session.run(line))
                )
            continue
        flags = dice.choice([(), ("--json",), ("--step",), ("--json", "--step")])
        yield fursa("run", file, "--as", "Ana", *flags, typed=dice.sample(BY_THE_SEAT, 4))
        if dice.random() < 0.5:
            answer_for_the_others(file)
    yield from look()
    session.refresh()
    assert session.journal.revision - before >= moves // 4  # they were not all refused
    assert isinstance(
        session.advance(Action(f"attack Aude by={words['Shade']}").answered(total=47 + words["t"])),
        Step,
    )
    yield fursa("run", file, "--as", "Ana", "--json", typed=["show"])
    yield from screens() if seed < 2 else ()
    session.run("end")
    for name in (names["foe"], names["shade"], names["rival"]):
        editing.delete(file, "character", name)
    yield from look()
    file.write_text(file.read_text("utf-8") + f'[[character]]\n"{names["foe"]}" = 1\n', "utf-8")
    yield from look()
    yield fursa("run", file, "--as", "Ana")


@pytest.mark.seeds(2, 24)
def test_twins_look_the_same(fursa, tmp_path, seed, share):
    game, open_dice = ("grail", "loss")[seed % 2], seed % 4 in (0, 3)
    seed //= 4
    one, other = (
        list(seen(fursa, tmp_path / str(n), game, n, seed, open_dice, int(22 * share)))
        for n in (0, 1)
    )
    for first, second in zip(one, other, strict=True):
        assert first == second
    assert "Joining the fight: Aude" in str(one)
