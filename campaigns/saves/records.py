"""What a save holds: one struct for each kind of record, and the snapshot that opens a segment."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from engine.model.events import Event, Struck, Told
from engine.model.recording import Recording
from engine.model.renames import Renames, Renaming
from engine.model.state import MAIN, Patch, S, is_off_stage, main_if_off_stage
from engine.names import fold


class Role(Struct, frozen=True, omit_defaults=True):
    """Who someone was when a record was made: copies are gone by the time the log is read."""

    name: str
    alias: str = ""
    player: bool = False
    hidden: bool = False
    offstage: bool = False  # in the order neither before the command nor after it
    seat: str = ""
    known_by: tuple[str, ...] = ()  # the seats that knew their sheet, before the command or after
    lurking: bool = False
    unmasked: bool = False
    known_to: tuple[str, ...] = ()  # the seats that were told their true name
    number: int = 0  # of a copy, as the players count those in their fight
    own_number: int = 0  # and as their seat's side counts its own
    side: str = ""
    fights: tuple[str, ...] = ()  # in whose order they stood, before the command or after it
    former_seat: str = ""  # if the command changed it

    def renamed(self, new: Renaming, key: str) -> Self:
        seats = {"seat": new.seat(self.seat), "former_seat": new.seat(self.former_seat)}
        knowing = {f: new.seat_keys(getattr(self, f)) for f in ("known_to", "known_by")}
        return replace(self, name=new.name(key, self.name), **knowing, **seats)


class BaseRecord(
    Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="kind", tag=str.lower
):
    """Records form linked stacks. Each record gives the tops of two, as it leaves them."""

    revision: int = 0
    head: int = 0  # the last move or correction that stands
    redo: int = 0  # the undo that `redo` would reverse
    parent: int = 0  # the one below it on its own stack
    time: int = 0  # in seconds since 1970
    fight_key: str = field(default=MAIN, name="fight")  # in which it was played

    def is_of(self, fight: str) -> bool:
        return main_if_off_stage(self.fight_key) == fight

    def renamed(self, new: Renaming) -> Self:
        return self


class Record(BaseRecord, frozen=True, kw_only=True):
    """One that has something to tell. Plain, it is as much of an open action as has happened."""

    line: str = ""
    events: tuple[Event, ...] = ()
    cast: dict[str, Role] = {}
    also_in: tuple[str, ...] = ()  # other fights in which some of it happened
    witnesses: dict[str, tuple[str, ...]] = {}  # the seats that saw each of those
    public: tuple[str, ...] = ()  # those of them that every seat saw
    announces: bool = False  # a day, a mask or words that are for everyone, wherever typed (T18)
    teams: dict[str, tuple[str, ...]] = {}  # the sides of each seat
    edit: int = 0  # the revision of the edit that left the campaign on which it was played
    secrets_of: int | None = None  # if it was put into an earlier time, the edit of that time

    @property
    def first_played(self) -> int:
        """The revision of a move before any correction played it again."""
        return self.revision

    @property
    def edit_then(self) -> int:
        """The edit that says what was secret where it stands in the history."""
        return self.edit if self.secrets_of is None else self.secrets_of

    @property
    def is_a_message(self) -> bool:
        """Whether a seat wrote this to the GM."""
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

    def reaches(self, fight: str) -> bool:
        """Whether it was played in a fight, or some of it happened there."""
        return self.is_of(fight) or fight in self.also_in

    def renamed(self, new: Renaming) -> Self:
        return replace(
            self,
            events=tuple([event.renamed(new) for event in self.events]),
            cast={new(key): role.renamed(new, key) for key, role in self.cast.items()},
            witnesses={fight: new.seat_keys(seats) for fight, seats in self.witnesses.items()},
            teams={fold(new.seat(seat)): teams for seat, teams in self.teams.items()},
        )


class Change(Record, Generic[S], frozen=True, kw_only=True):
    """A move or a correction: what the stack at `head` is made of, and `undo` takes back."""

    after: Patch[S] = field(default_factory=Patch)
    before: Patch[S] = field(default_factory=Patch)

    def renamed(self, new: Renaming) -> Self:
        after, before = self.after.renamed(new), self.before.renamed(new)
        return replace(Record.renamed(self, new), after=after, before=before)


class Move(Change[S], Generic[S], frozen=True, kw_only=True, tag="command"):
    """One accepted command."""

    recording: Recording | None = field(default=None, name="trail")  # None if it was not kept
    target: int = 0  # its first playing, if this is another
    is_part_of_an_edit: bool = False  # a form's: it has no number, and `undo` passes over it

    @property
    def first_played(self) -> int:
        return self.target or self.revision

    @property
    def can_be_undone(self) -> bool:
        return not (self.is_part_of_an_edit or self.is_a_message)

    def renamed(self, new: Renaming) -> Self:
        recording = self.recording and self.recording.renamed(new)
        return replace(Change.renamed(self, new), recording=recording)


class Substitute(Move[S], Generic[S], frozen=True, kw_only=True, tag="substitute"):
    """A move as a correction plays it. It changes nothing until an amendment puts it in place."""


class Said(Struct, frozen=True, omit_defaults=True):
    """A record as some players were told it."""

    events: tuple[Event, ...] = ()
    names: dict[str, str] = {}  # by key
    is_over: bool = True
    has_gaps: bool = False
    has_rolls: bool = False  # whether or not they were shown

    def renamed(self, new: Renaming) -> Self:
        events = tuple(event.renamed(new) for event in self.events)
        return replace(self, events=events, names={new(k): each for k, each in self.names.items()})


class Post(Move[S], Generic[S], frozen=True, kw_only=True, tag="post"):
    """It keeps what it said, so that the next one corrects exactly that (T24)."""

    # A `Said` for each move by `first_played`, and for each open action from -1 down. It is JSON,
    # read only for a correction: a long post would slow every opening. None if it was not kept.
    said: str | None = None
    open_actions: tuple[Record, ...] = ()  # as far as it told them
    owed: dict[int, int] = {}  # corrections that had to wait: each one's `first_played` and place
    only_for: tuple[str, ...] | None = None  # the keys of its readers, for one of a private fight

    def renamed(self, new: Renaming) -> Self:
        begun = tuple(each.renamed(new) for each in self.open_actions)
        readers = self.only_for and new.seat_keys(self.only_for)
        return replace(Move.renamed(self, new), open_actions=begun, only_for=readers)


class Amendment(Change[S], Generic[S], frozen=True, kw_only=True, tag="amendment"):
    """A correction, or an undo behind later moves. Its substitutes come just before it."""

    target: int = 0  # where the moves that stand go on below it
    corrects: int = 0  # the move that it is about
    splices: tuple[tuple[int, tuple[int, ...]], ...] = ()  # a record, and those in its place
    undoes: tuple[int, ...] = ()  # the moves that it leaves nothing to undo of
    since: int = 0  # the oldest place in the history that it changes

    @property
    def is_an_undo(self) -> bool:
        return self.line == "undo"


class SeatMessage(Record, frozen=True, kw_only=True, tag="message"):
    """What a seat wrote to the GM. These have a stack of their own, which nothing undoes."""


class Entry(Struct, frozen=True):
    """A character, an encounter, a condition, or the house rules with the title."""

    table: str
    place: int  # among those of its table
    values: dict[str, Any]


class Edit(Record, frozen=True, kw_only=True):
    """A change to the campaign file (T23). These too have a stack of their own."""

    was: int  # the campaign's fingerprint before it
    fingerprint: int
    old: tuple[Entry, ...] = ()  # only those that changed, came or went
    new: tuple[Entry, ...] = ()
    renames: Renames = Renames()
    is_by_keep: bool = False  # which has its own line in the log

    def is_of(self, fight: str) -> bool:
        return False

    def reaches(self, fight: str) -> bool:
        return True


class Jump(BaseRecord, Generic[S], frozen=True, kw_only=True):
    """It changes the state, and has no line in the log."""

    after: Patch[S]
    target: int = 0  # the move or correction that it is about
    since: int = 0  # as for an amendment

    def renamed(self, new: Renaming) -> Self:
        return replace(self, after=self.after.renamed(new))


class Undo(Jump[S], Generic[S], frozen=True, kw_only=True, tag="undo"):
    pass


class Redo(Jump[S], Generic[S], frozen=True, kw_only=True, tag="redo"):
    pass


class Seed(Jump[S], Generic[S], frozen=True, kw_only=True, tag="seed"):
    pass


KINDS: tuple[Any, ...] = (Move, Substitute, Post, Amendment, SeatMessage, Edit, Undo, Redo, Seed)

R = TypeVar("R", bound=BaseRecord)


def recast(record: BaseRecord, kind: type[R], **changes: Any) -> R:
    """A record of another kind, with the fields that both have."""
    shared = {key: each for key, each in asdict(record).items() if key in kind.__struct_fields__}
    return kind(**shared | changes)


class Identity(Struct, frozen=True):
    """Someone who had several names before format 5."""

    keys: tuple[str, ...]  # in those records
    names: tuple[str, ...]  # folded, with the latest last


class Snapshot(Struct, Generic[S], frozen=True):
    """How things stand just before a segment's first record."""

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
    latest: dict[str, int] = {}  # see `history.Latest`
    edit: int = 0  # the revision of the last one
    fingerprint: int = 0  # of the campaign as that left it
    renames: dict[int, Renames] = {}  # by the revision of each edit that has any
