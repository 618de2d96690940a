"""Reading and checking the GM's campaign file."""

import stat
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from campaigns.errors import CannotOpen, Problem, unreadable
from campaigns.file import blocks, syntax
from engine import limits
from engine.loading import character_fields, read_campaign
from engine.messages import Message
from engine.play.campaign import Campaign
from engine.rulesets import GAMES, RULESETS
from engine.schema.abilities import condition_fields
from engine.schema.faults import Fault
from engine.schema.kinds import Entries, Field, Fields
from engine.schema.reading import ENCOUNTER, TOP
from engine.schema.settings import setting_fields

_MOST_PROBLEMS = 200


@dataclass(frozen=True, eq=False)
class Source:
    campaign: Campaign
    data: dict[str, Any]  # the tables as the GM spelled them
    warnings: tuple[Problem, ...]


def play_folder(file: Path) -> Path:
    file = file.resolve()
    return file.with_name(file.name.removesuffix(".toml") + ".play")


def read_bytes(file: Path) -> bytes:
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            message = Message("This is not a regular file: name a campaign, such as war.toml.")
        elif status.st_size > limits.FILE_BYTES:
            message = Message("This is larger than the limit of 2 MiB for a campaign file.")
        else:
            return file.read_bytes()
    except FileNotFoundError:
        message = Message("There is no such file: check the name, or make one with `fursa new`.")
        if play_folder(file).is_dir():
            message = Message(
                "This campaign file is gone, but its play is still in {folder}: put the file "
                "back, or rename that folder to match the file's new name.",
                folder=play_folder(file),
            )
    except OSError as error:
        raise unreadable(file, error) from error
    raise CannotOpen(Problem(file, message))


def decode(file: Path, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        message = Message("This file is not in UTF-8: save it again with that encoding.")
        raise CannotOpen(Problem(file, message, content.count(b"\n", 0, error.start) + 1)) from None


def load(file: Path) -> Source:
    return interpret(file, decode(file, read_bytes(file)))


def interpret(file: Path, text: str) -> Source:
    """Raises `CannotOpen` with every problem, warnings included, if one of them is an error."""
    data, typos = syntax.parse(text)
    known = list(filter(None, map(TOP.vocabulary.find, islice(data or (), _MOST_PROBLEMS))))
    if len(set(known)) < len(known):  # such as [[character]] pasted among [[personnage]]
        text = blocks.unify_headers(text)
        data, typos = syntax.parse(text)
    problems = [Problem(file, message, line) for line, message in typos]
    if data is None:
        raise CannotOpen(*problems)
    campaign, faults = read_campaign(data, RULESETS, GAMES)
    faults.sort(key=lambda fault: fault.warning)  # warnings must not crowd out an error
    problems += _place(file, text, data, faults[:_MOST_PROBLEMS])
    problems.sort(key=lambda problem: problem.line)
    if rest := faults[_MOST_PROBLEMS:]:
        problems.append(Problem(file, syntax.MORE, warning=rest[0].warning))
    if campaign is None or typos:
        raise CannotOpen(*problems)
    return Source(campaign, data, tuple(problems))


def _place(file: Path, text: str, data: dict[str, Any], faults: list[Fault]) -> list[Problem]:
    if not faults:
        return []
    game = GAMES.find(str(data.get(blocks.spelling(data, TOP, "ruleset") or "")))
    tables: dict[str, Any] = {"encounter": Entries(ENCOUNTER)}
    if ruleset := RULESETS.get(game or ""):
        tables["rules"] = setting_fields(ruleset.rules)
        tables["character"] = Entries(character_fields(ruleset, ruleset.rules()))
        tables["condition"] = Entries(condition_fields(ruleset.effect_fields(ruleset.rules())))
    schema = Fields(*(Field(f.key, tables.get(f.key, f.kind), f.synonyms) for f in TOP))
    found = blocks.split(text)
    place_of = partial(blocks.locate, text, found, data, schema)
    return [Problem(file, each.message, *place_of(each.path), each.warning) for each in faults]
