"""The campaigns that are measured."""

import os
import re
import shutil
import sys
import zlib
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from campaigns import disk
from campaigns.saves import segments
from campaigns.saves.records import Record
from campaigns.session import Session

_SHEETS = {
    "grail": """\
kind = "servant"
armour = "C"
weapon = 2
riding = "B"
legend = "D"
phantasm = { name = "Last Word", bonus = 3, damage = 4, cost = 4, uses = 1, with = "melee" }
skills = [{ name = "Feint", bonus = 2, uses = 2 }, { name = "Fury", damage = 3, cost = 1 }]
stats = { melee = 16, strength = 16, endurance = 16, agility = 12, ranged = "C", reserves = "B" }
""",
    "loss": """\
traits = { might = 8, agility = 6 }
talents = { melee = 8, brawl = 5, dodge = 4 }
boxes = [6, 6, 5, 4]
armour = 3
archetype = { name = "Guardian", when = "a friend is in danger" }
weapons = [{ name = "sabre", talent = "melee", damage = 3 }]
""",
}
GAMES = tuple(_SHEETS)


def campaign_text(game: str, combatants: int) -> str:
    """Two sides of equals, each with a sheet of their own, who all meet in `Battle`."""
    names = [f"Fighter {number}" for number in range(1, combatants + 1)]
    sheets = (
        f'[[character]]\nname = "{name}"\nside = "{"red" if n % 2 else "blue"}"\n'
        f"player = {'false' if n % 2 else 'true'}\n{_SHEETS[game]}"
        for n, name in enumerate(names)
    )
    seats = ", ".join(f'{{ name = "{name}", init = {400 - n} }}' for n, name in enumerate(names))
    encounter = f'[[encounter]]\nname = "Battle"\ncombatants = [{seats}]\n'
    return "\n".join([f'ruleset = "{game}"\n', *sheets, encounter])


def new_campaign(folder: Path, game: str, combatants: int) -> Session:
    folder.mkdir(parents=True)
    file = folder / "campaign.toml"
    file.write_text(campaign_text(game, combatants), encoding="utf-8")
    return Session(file)


def seated_campaign(folder: Path, seats: int) -> Session:
    file = new_campaign(folder, "grail", seats).file
    text = re.sub(r'(?m)^name = "Fighter (\d+)"$', r'\g<0>\nseat = "seat\1"', file.read_text())
    file.write_text(text)
    return Session(file)


def start(session: Session) -> Path:
    """With the same dice everywhere, so that the same keys play the same fight."""
    session.reseed(1)
    session.run("start Battle")
    return session.file


def ten_fights(folder: Path) -> Path:
    """`Battle` in the main fight, and nine others of ten copies."""
    file = start(new_campaign(folder, "grail", 10))
    others = [Session(file, f"Fight {n}") for n in range(9)]
    for line in ("add Guard score=12 count=10", "start", *["next"] * 5):
        for session in others:
            session.run(line)
    return file


def mob(folder: Path) -> Path:
    """The turn of eight minions, against four heroes."""
    file = new_campaign(folder, "loss", 8).file
    file.write_text(
        file.read_text() + '[[character]]\nname = "Thug"\nminion = true\ntalents = { melee = 8 }\n'
    )
    session = Session(file)
    session.reseed(1)
    for line in ("add party", "add Thug count=8 init=99", "start"):
        session.run(line)
    return file


def long_fight(folder: Path, game: str, commands: int) -> Session:
    """A note, then attacks and turns with each victim mended at once."""
    session = new_campaign(folder, game, 10)
    start(session)
    session.run("note A mistake.")
    for turn in range(commands - 1):
        victim = f'"Fighter {(turn // 3 + 1) % 10 + 1}"'
        mend = f"set {victim} {'endurance 99' if game == 'grail' else 'wounds 0'}"
        session.run((f"attack {victim}", mend, "next")[turn % 3])
    return session


def long_campaign(folder: Path, commands: int, cache: Path) -> Session:
    stamp = zlib.crc32(campaign_text("grail", 10).encode() + Path(__file__).read_bytes())
    kept = cache / f"{commands}-format{segments.FORMAT}-{stamp:08x}"
    if not kept.exists():
        print(f"Saving {commands:,} commands in {kept}, once...", file=sys.stderr)
        _fill(new_campaign(draft := cache / f"draft-{os.getpid()}", "grail", 10), commands)
        draft.rename(kept)
    shutil.copytree(kept, folder)
    return Session(folder / "campaign.toml")


def _fill(session: Session, commands: int) -> None:
    """Play one evening, then have the journal append its records over and over, unsynced.

    Records hold results and each evening ends as it began, so the whole is a sound save.
    """
    _repeat(session, _evening(session), commands)
    # Opening reads the newest segment, so that is left as full as it gets once `start` has run.
    while (session.journal.revision + 2) % segments.RECORDS_PER_SEGMENT:
        session.run("note The night goes on.")


def long_war(folder: Path, commands: int) -> Path:
    """Eight seats. One command in `main` and a post to `seat8`, then duels among six others."""
    main = seated_campaign(folder, 8)
    sides = re.sub(r'seat = (".+")\nside = .+', r"seat = \1\nside = \1", main.file.read_text())
    main.file.write_text(sides)
    main.reseed(1)
    main.run("damage Fighter7 1")
    main.run("post to=seat8")
    duels = [Session(main.file, f"Duel {n}") for n in range(3)]
    for duel in duels:
        duel.run("post")
    played = []
    for n, duel in enumerate(duels):
        pair = [f"Fighter{2 * n + 1}", f"Fighter{2 * n + 2}"]
        lines = [f"add {pair[0]} init=2", f"add {pair[1]} init=1", "start"]
        for turn in range(8):
            lines += [f"attack {pair[1 - turn % 2]} damage=1 take=endurance", "next"]
        lines += ["end", f"heal {','.join(pair)} 99", "post", f"post to=seat{2 * n + 1}"]
        played += map(duel.run, lines)
    _repeat(duel, played, commands)
    return main.file


def _repeat(session: Session, evening: list[Record], commands: int) -> None:
    journal = session.journal
    with disk.writing(session.folder), patch("os.fsync"):
        for record in cycle(evening):
            if journal.revision >= commands and record is evening[0]:
                break
            revision = journal.revision + 1
            journal.append(replace(record, revision=revision, head=revision, parent=journal.head))


def _evening(session: Session) -> list[Record]:
    session.reseed(1)
    played = [session.run("start Battle")]
    for turn in range(1, 11):
        played += [session.run(f'attack "Fighter {turn % 10 + 1}"'), session.run("next")]
    return [*played, *map(session.run, ["end", "recover all rest", "recover all rest"])]
