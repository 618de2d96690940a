"""The samples that ship with Fursa, and the user's data folder where they are played."""

import os
import re
from itertools import count
from pathlib import Path

import platformdirs

from campaigns import disk
from campaigns.errors import Problem, not_saved
from campaigns.file import source
from campaigns.saves import continuity
from engine.messages import Message, Refusal
from engine.names import fold
from engine.rulesets import RULESETS

# The preferences share the folder on Windows and macOS, and Windows keeps the others for devices.
_RESERVED = re.compile(r"config|con|prn|aux|nul|(com|lpt)\d")
SAMPLES = tuple(RULESETS)  # each game has one, under the game's name


def data_folder() -> Path:
    return platformdirs.user_data_path("fursa", appauthor=False)


def template(name: str, language: str) -> str:
    """A sample such as `grail`, or a starter such as `grail-starter`."""
    folder = Path(__file__).with_name("samples")
    translated = folder / f"{name}.{language}.toml"
    return (translated if translated.is_file() else folder / f"{name}.en.toml").read_text("utf-8")


def first_encounter(sample: str) -> str:
    """A sample cut down to its first encounter, under that one's name."""
    head, *tables = re.split(r"(?m)^(?=\[\[)", re.sub(r"(?m)^#.*\n+", "", sample))
    characters, encounters = (each.partition("\n")[0] for each in (tables[0], tables[-1]))
    encounter = next(each for each in tables if each.startswith(encounters))

    def name(table: str) -> str:
        return table.split('"')[1]

    def is_needed(table: str) -> bool:
        return f'"{name(table)}"' in encounter or not table.startswith((characters, encounters))

    return "".join([head.replace(name(head), name(encounter), 1), *filter(is_needed, tables)])


def create(file: Path, text: str) -> None:
    if source.play_folder(file).exists() and not file.exists():
        raise Refusal(
            "{folder} holds the play of a campaign file that is gone: put that file back, "
            "move the folder away, or choose another name.",
            folder=source.play_folder(file),
        )
    try:
        if not file.parent.exists():
            disk.make_own_folder(file.parent)
        file.touch(0o600, exist_ok=False)  # takes the name, which `replace_file` would not check
        try:
            disk.replace_file(file, text.replace("\n", os.linesep).encode())
        except BaseException:
            file.unlink()
            raise
    except FileExistsError:
        raise Refusal("{file} already exists: choose another name.", file=file) from None
    except OSError as error:
        raise not_saved(file, error) from error


def create_in_data_folder(title: str, text: str) -> Path:
    words = ("".join(filter(str.isalnum, fold(word))) for word in title.split())
    stem = "-".join(filter(None, words))[:40] or "campaign"
    stem += "-1" if _RESERVED.fullmatch(stem) else ""
    names = (data_folder() / (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))
    file = next(f for f in names if not f.exists() and not source.play_folder(f).exists())
    create(file, text)
    return file


def find(typed: Path) -> Path:
    """The campaign that a name stands for: with `.toml` left out, or one made in the app."""
    names = (typed, Path(f"{typed}.toml"))
    # Play that has lost its file here must be reported, not passed over for a namesake.
    is_bare = len(typed.parts) == 1 and not source.play_folder(typed).exists()
    places = (*names, *(data_folder() / name for name in names if is_bare))
    return next((file for file in places if file.is_file()), typed)


def orphaned_play(folder: Path) -> list[Path]:
    """The play folders here whose campaign file is gone."""
    plays = (play for play in sorted(folder.glob("*.play")) if any(play.glob("[0-9]*.toml")))
    return [
        p for p in plays if not p.with_suffix(".toml").exists() and not p.with_suffix("").exists()
    ]


def orphan_warnings(folder: Path) -> list[Problem]:
    lost = Message("This play has lost its campaign file: if that was renamed, rename this too.")
    return [Problem(play, lost, warning=True) for play in orphaned_play(folder)]


def warnings_around(file: Path) -> list[Problem]:
    """What lies beside a campaign and suggests that some of its play is elsewhere."""
    return orphan_warnings(file.parent) + continuity.conflict_copies(file, source.play_folder(file))
