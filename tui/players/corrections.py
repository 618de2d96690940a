"""What posts have said that is no longer so, once the GM has undone or corrected it (T11, T24)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from campaigns.saves.history import Standing
from campaigns.saves.journal import Journal
from campaigns.saves.record_index import AN_ANNOUNCEMENT, GOING_BACK
from campaigns.saves.records import Post, Record, Said
from tui.players.log import PlayersLog, worded
from tui.wording.language import _
from tui.wording.sentences import Sentence, flat
from tui.wording.text import Span, bold, joined, plain

Pair = tuple[Said, Said]  # a move as it was told, and as it now reads


class Corrections:
    """Those that one readership is owed. Moves go by their `first_played`."""

    def __init__(self, journal: Journal, log: PlayersLog, posts: Iterable[Post]) -> None:
        """`posts` are all that they were given, undone or not, newest first."""
        self._journal, self._log = journal, log
        self._unread, self._read = iter(posts), list[tuple[Post, dict[int, Said]]]()
        self.pairs: dict[int, Pair] = {}
        self.owed: dict[int, int] = {}  # the place of each that must wait for someone hidden

    def _posts(self) -> Iterator[tuple[Post, dict[int, Said]]]:
        yield from self._read
        for post in self._unread:
            self._read.append((post, self._journal.said(post)))
            yield self._read[-1]

    def _as_told(self, key: int, record: Record | None) -> Said:
        """By the last post that told it. If that kept nothing, it is worked out again."""
        for post, said in takewhile(lambda each: each[0].revision > key, self._posts()):
            if key in said:
                return said[key]
            if post.said is None and record:
                return self._log.said(record)
        return Said()

    def find(self, posts: Sequence[Post]) -> None:
        """`posts` are the last that stands, if any, and those undone since, oldest first."""
        journal, wanted, owed = self._journal, self._log.wanted | {AN_ANNOUNCEMENT}, posts[0].owed
        later = map(journal.links, range(posts[0].revision, journal.latest.of(wanted) + 1))
        going_back = [each.since for each in later if each and each.kind in GOING_BACK]
        if (lowest := min([*going_back, *owed.values()], default=None)) is None:
            return

        def standing(head: int | None) -> dict[int, Standing]:
            found = takewhile(lambda each: each.place >= lowest, journal.commands(head, wanted))
            return {each.links.first_played: each for each in reversed(list(found)) if each.links}

        now, then = standing(None), dict[int, Standing]()
        for post in reversed(posts):
            then |= standing(post.revision)
        # What comes after the post that stands is about to be told anyway.
        keys = list(now)
        covered = set(keys[: keys.index(posts[0].revision)] if posts[0].revision in now else ())
        for key in dict.fromkeys([*filter(covered.__contains__, keys), *sorted({*then, *owed})]):
            old, new = then.get(key), now.get(key)
            if key in owed or not (old and new and old.revision == new.revision):
                self._compare(key, old, new, key in covered, key in owed)

    def _compare(
        self, key: int, old: Standing | None, new: Standing | None, is_covered: bool, is_owed: bool
    ) -> None:
        was, now = (each and self._journal.get(each.revision, Record) for each in (old, new))
        if new and now and self._log.withholds(now):
            self.owed |= {key: new.place} if is_covered else {}
            return
        stands = self._log.said(now) if now else Said()
        # They may know less today than when it was told, which corrects nothing.
        if is_owed or not (was and stands.events) or stands != self._log.said(was):
            told = self._as_told(key, was)
            if not is_covered:
                stands = replace(stands, events=tuple(e for e in stands.events if e in told.events))
            self.pairs[key] = told, stands


def paragraph(pairs: Iterable[Pair], reason: str) -> list[Sentence]:
    """One sentence of the post, or none if nothing that matters has changed."""
    # A new name is no correction.
    told = [(worded(replace(a, names=a.names | b.names)), worded(b)) for a, b in pairs]
    gone = [text for was, now in told for text in _difference(was, now)]
    instead = [text for was, now in told for text in _difference(now, was, is_named=True)]
    if not (gone or instead):
        return []
    title = _("Correction ({reason}).", reason=reason) if reason else _("Correction.")
    parts = [
        bold(title),
        Span(_("No longer so: {list}.", list=" · ".join(gone)) if gone else ""),
        Span(_("Instead: {list}.", list=" · ".join(instead)) if instead else ""),
    ]
    return [Sentence(joined(parts), kind="correction")]


def _difference(
    one: Sequence[Sentence], other: Sequence[Sentence], is_named: bool = False
) -> Iterator[str]:
    """What only the first says, after the action that it is part of. Turns are left to the end.

    With `is_named`, an action that both have was named with what is no longer so.
    """
    only = [each for each in one if each not in other and each.kind != "turn" and not each.folded]
    outcomes = [each for each in only if each.kind != "dice"] or only
    action = [each for each in one if each.kind == "action" and each not in outcomes][:1]
    if is_named and any(_difference(other, one)):
        action = [each for each in action if each not in other]
    if outcomes:
        yield ", ".join(" ".join(plain(flat(each)).split()) for each in (*action, *outcomes))
