"""The save format: segments of TOML, each a snapshot followed by one table for each command.

A record that is cut short often still parses, so every chunk ends with a marker line that holds
its checksum. Strings never hold a raw newline here, so no user's text can pass for a marker.
"""

import os
import re
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic, Literal, NamedTuple, Self, TypeVar

import msgspec
import rtoml
from msgspec import Struct, field
from msgspec.structs import replace

from campaigns.errors import CannotOpen, Damaged, Problem, unreadable
from campaigns.saves.renames import Identity
from engine.messages import Message
from engine.model.events import Event, Struck, Told
from engine.model.recording import Recording
from engine.model.state import MAIN, Patch, S, State, is_off_stage, main_if_off_stage

FORMAT = 4
RECORDS_PER_SEGMENT = 32
T = TypeVar("T")
_PLAYED_AGAIN = ("substitute", "replay")

_MARKER = re.compile(rb"# end (?<=\n# end )([0-9a-f]{8})\r?\n")  # far quicker than with ^
_CUT_MARKER = re.compile(rb"#( (e(n(d( [0-9a-f]{0,8}\r?)?)?)?)?)?")
_SPOILT_MARKER = re.compile(rb" end [0-9a-f]{8}\r?\n")
_FORMAT = re.compile(rb"^format\s*=\s*([0-9]{1,9})", re.MULTILINE)


class Role(Struct, frozen=True, omit_defaults=True):
    """Who someone was when a record was made: copies are gone by the time the log is read."""

    name: str
    alias: str = ""
    player: bool = False
    hidden: bool = False
    offstage: bool = False  # in the order neither before the command nor after it
    seat: str = ""
    team: str = ""  # only where there are seats
    lurking: bool = False
    unmasked: bool = False
    known_to: tuple[str, ...] = ()  # the seats that were told their true name
    number: int = 0  # of a copy, as the players count those in their fight
    own_number: int = 0  # and as their seat's side counts its own
    side: str = ""
    fights: tuple[str, ...] = ()  # in whose order they stood, before the command or after it
    former_team: str = ""  # if the command changed it
    former_seat: str = ""


class Record(Struct, Generic[S], frozen=True, omit_defaults=True):
    """One accepted command, an undo, a redo, a new seed, a message, or part of a corrected past.

    `head` and `redo` are the tops of two linked stacks as this record leaves them: the commands
    that stand, and the undos that can be redone. `parent` is the link, and `target` the command
    that an undo or a redo is about.

    A correction is a run of `substitute` records, which change nothing, then the `amendment` whose
    `splices` put them in place. Their `target` is the command as it was first played. Before
    format 4 it copied every later command as a `replay`, and its own `target` led to those.
    """

    revision: int
    kind: Literal["command", "undo", "redo", "seed", "message", "substitute", "amendment", "replay"]
    after: Patch[S]
    head: int = 0
    redo: int = 0
    parent: int = 0
    target: int = 0
    line: str = ""
    events: tuple[Event, ...] = ()
    cast: dict[str, Role] = {}
    before: Patch[S] | None = None
    recording: Recording | None = field(default=None, name="trail")  # format 1 kept none
    identities: tuple[Identity, ...] | None = None  # all of them, when one has changed
    fight_key: str = field(default=MAIN, name="fight")  # in which it was played
    also_in: tuple[str, ...] = ()  # other fights in which some of it happened
    witnesses: dict[str, tuple[str, ...]] = {}  # the seats that saw each of those, but for `main`
    teams: dict[str, tuple[str, ...]] = {}  # the sides of each seat
    corrects: int = 0  # for an amendment, the command that it replaces
    time: int = 0  # when it was first played, in seconds since 1970
    splices: tuple[tuple[int, tuple[int, ...]], ...] = ()  # a record, and those in its place
    undoes: tuple[int, ...] = ()  # the moves that an amendment leaves nothing to undo of
    since: int = 0  # the oldest place in the history that an undo, a redo or an amendment changes
    open_actions: tuple["Record", ...] = ()  # as far as a post told them
    changes: str = ""  # these two are the index that `links.py` reads
    concerns: str = ""

    @property
    def first_played(self) -> int:
        """The revision of a command before any correction played it again."""
        return self.target if self.kind in _PLAYED_AGAIN else self.revision

    @property
    def undoes_behind_others(self) -> bool:
        """Whether this took back a command that another fight's had followed (T17)."""
        return self.kind == "amendment" and self.line == "undo"

    @property
    def is_a_message(self) -> bool:
        """Whether a seat wrote this to the GM, which is no move. Format 3 saved it as a command."""
        return any(isinstance(event, Told) and event.sender for event in self.events)

    @property
    def is_struck(self) -> bool:
        """Whether this only marks where a struck command stood."""
        return self.has(Struck)

    @property
    def is_off_stage(self) -> bool:
        """Whether a seat played it outside any fight."""
        return is_off_stage(self.fight_key)

    def has(self, kind: type[Event]) -> bool:
        return kind in map(type, self.events)

    def is_of(self, fight: str) -> bool:
        return main_if_off_stage(self.fight_key) == fight

    def reaches(self, fight: str) -> bool:
        """Whether it was played in a fight, or some of it happened there."""
        return self.is_of(fight) or fight in self.also_in

    def renamed(self, new: Callable[[str], str]) -> Self:
        return replace(
            self,
            after=self.after.renamed(new),
            before=self.before and self.before.renamed(new),
            events=tuple(event.renamed(new) for event in self.events),
            cast={new(key): role for key, role in self.cast.items()},
            recording=self.recording and self.recording.renamed(new),
            open_actions=tuple(each.renamed(new) for each in self.open_actions),
        )

    def applied_to(self, state: State) -> State:
        return state if self.kind in _PLAYED_AGAIN else state.patched(self.after)


class Snapshot(Struct, Generic[S], frozen=True):
    """The whole state just before a segment's first record."""

    format: int
    ruleset: str
    revision: int
    head: int
    redo: int
    state: Patch[S]
    previous: int = 0  # the first revision of the segment before; 0 where there is none to check
    digest: int = 0  # of that segment's records
    identities: tuple[Identity, ...] = ()
    message: int = 0  # the revision of the last one
    latest: dict[str, int] = {}  # see `standing.Latest`


class Segment(NamedTuple):
    """The chunks of a file that are sound, up to the first that is not."""

    chunks: list[bytes]
    size: int  # of those chunks, markers included
    damaged: bool  # what follows is more than a write that was cut short


def segment_name(first_revision: int) -> str:
    return f"{first_revision:08}.toml"


def list_files(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 - thousands of Path objects would slow opening
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unreadable(folder, error) from error


def list_segments(folder: Path) -> list[int]:
    """The first revision of each segment, in order."""
    names = list_files(folder)
    return sorted(int(name[:-5]) for name in names if re.fullmatch(r"[0-9]{8,}\.toml", name))


def _checksum(chunk: bytes) -> bytes:
    # Git or a mail client may have changed the line ends, which changes no value.
    return b"%08x" % zlib.crc32(chunk.replace(b"\r\n", b"\n"))


def digest(chunks: Iterable[bytes], so_far: int = 0) -> int:
    for chunk in chunks:
        so_far = zlib.crc32(chunk.replace(b"\r\n", b"\n"), so_far)
    return so_far


def checksummed(chunk: bytes) -> bytes:
    return chunk + b"# end " + _checksum(chunk) + b"\n"


def encode(content: Record | Snapshot) -> bytes:
    import tomli_w

    tables = msgspec.to_builtins(content)
    if isinstance(content, Record):
        return checksummed(
            b"\n" + tomli_w.dumps({"record": {str(content.revision): tables}}).encode()
        )
    return checksummed(tomli_w.dumps(tables).encode())


def split(content: bytes, newest: bool = True) -> Segment:
    """Cut a segment into chunks. Only the newest may end in the middle of a record."""
    chunks: list[bytes] = []
    size = 0
    for marker in _MARKER.finditer(content):
        chunk = content[size : marker.start()]
        if _checksum(chunk) != marker[1]:
            return Segment(chunks, size, damaged=True)
        chunks.append(chunk)
        size = marker.end()
    ends_well = _is_cut_short(content[size:]) if newest else not content[size:].strip()
    return Segment(chunks, size, damaged=not (chunks and ends_well))


def sound_chunks(content: bytes) -> list[bytes]:
    """Every chunk that matches its checksum, even past one that does not."""
    parts = _MARKER.split(content)
    return [c for c, mark in zip(parts[::2], parts[1::2], strict=False) if _checksum(c) == mark]


def _is_cut_short(tail: bytes) -> bool:
    """Whether this could be the start of a record. A power cut may pad it with zeros."""
    if _SPOILT_MARKER.search(tail):
        return False
    tail = tail.rstrip(b"\0").strip(b"\r\n")
    *lines, last = tail.split(b"\n")
    if any(line.startswith(b"#") for line in lines):
        return False
    opens = b"[record.".startswith(tail[:8])
    return opens and (not last.startswith(b"#") or bool(_CUT_MARKER.fullmatch(last)))


def read(file: Path) -> bytes:
    try:
        content = file.read_bytes()
    except OSError as error:
        raise unreadable(file, error) from error
    refuse_newer(file, content)
    return content


def refuse_newer(file: Path, content: bytes) -> None:
    if (found := _FORMAT.search(content[:200])) and int(found[1]) > FORMAT:
        message = Message("A newer Fursa wrote this save, which was left as it is: upgrade Fursa.")
        raise CannotOpen(Problem(file, message))


def refuse_other_game(file: Path, snapshot: bytes, ruleset: str) -> None:
    if f'ruleset = "{ruleset}"'.encode() not in snapshot[:200]:
        message = Message(
            "This play was saved under another rule set: put `ruleset` back in the campaign "
            "file, or move this folder away to start afresh."
        )
        raise CannotOpen(Problem(file.parent, message))


def decode(file: Path, chunk: bytes, shape: type[T]) -> T:
    try:
        tables = rtoml.loads(chunk.decode())
        if "record" in tables:
            (tables,) = tables["record"].values()
        return msgspec.convert(tables, shape)
    except (ValueError, msgspec.ValidationError) as error:
        raise Damaged(file) from error
