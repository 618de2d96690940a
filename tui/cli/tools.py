"""`fursa new`, `check`, `repair`, `log` and `roll`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from datetime import datetime
from itertools import count
from pathlib import Path

from campaigns import library
from campaigns.errors import CannotOpen, Problem
from campaigns.file import source
from campaigns.saves import repair
from campaigns.saves.records import Record
from campaigns.session import Session
from campaigns.store import fresh_seed
from engine.dice.notation import evaluate
from engine.dice.throwing import face
from engine.messages import N_, Message, Refusal
from engine.names import shorten
from engine.rulesets import GAMES
from tui.cli.output import complain_of, show
from tui.games.registry import use_words_of
from tui.games.summaries import problem_text
from tui.players import write_ups
from tui.players.log import PlayersLog
from tui.players.recaps import recap
from tui.players.witnessing import EVERY_FIGHT
from tui.viewers.spectator import Spectator, require_seat
from tui.wording import exports, language, log
from tui.wording.language import _, ngettext
from tui.wording.reports import plans
from tui.wording.sentences import Sentence


def new(file: Path, ruleset: str, sample: str | None) -> int:
    name = GAMES.require(sample) if sample else f"{GAMES.require(ruleset)}-starter"
    library.create(file, library.template(name, language.current()))
    show([_("Created {file}. Open it with: fursa {file}", file=file)])
    return 0


def check(file: Path) -> int:
    source.read_bytes(file)  # a file that is not there at all is no finding: it cannot be opened
    problems: list[Problem] = []
    try:
        loaded = source.load(file)
        use_words_of(loaded.campaign.ruleset)
        problems += loaded.warnings
        notices = (session := Session(file)).notices
        if session.has_lost_moves():
            text = N_("The save has lost moves: `fursa repair` with --put-back puts them back.")
            notices.append(Message(text))
        problems += [Problem(file, notice, warning=True) for notice in notices]
    except CannotOpen as error:
        problems += error.problems
    try:
        problems += repair.problems(source.play_folder(file))
    except CannotOpen as error:
        problems += error.problems
    problems += library.warnings_around(file)
    findings = list(dict.fromkeys(map(problem_text, problems)))
    show(findings or [_("{file}: nothing is wrong.", file=file)])
    return int(bool(findings))


def repair_save(file: Path) -> int:
    repairs = repair.repair(file)
    show(_("Set aside, as it was: {file}", file=each) for each in repairs.set_aside)
    kept = ngettext(
        "{n} record was sound, and is kept.", "{n} records were sound, and are kept.", repairs.kept
    )
    show([kept if repairs.set_aside else _("The save is sound: nothing was changed.")])
    if repairs.set_aside and Session(file).has_lost_moves():  # this machine still has them
        show([plans.how_to_put_back(file)])
    return 0


def put_back(file: Path) -> int:
    show([plans.were_put_back(*Session(file).put_back())])
    return 0


def print_log(args: Namespace, format_: str) -> int:
    seat, dice = args.seat, not args.no_dice
    if args.all_fights and (seat is not None or args.fight is not None or args.last):
        raise Refusal("--all-fights is the whole war: leave out --as, --fight and --last.")
    if args.gm and (seat is not None or args.all_fights):
        raise Refusal("--as and --all-fights are for the players: leave out --gm.")
    session = Session(args.file, args.fight)
    use_words_of(session.campaign.ruleset)
    if seat is not None:
        require_seat(session, seat)
        Spectator(session, seat).follow()
    elif args.players or args.all_fights:
        seat = ""
    else:
        complain_of(Problem(args.file, notice, warning=True) for notice in session.notices)
    records: Iterable[Record] = session.journal.oldest_first()
    if args.last:
        newest_first = PlayersLog(session, seat).records() if seat else session.history()
        records = log.last_encounter(newest_first)
    elif args.fight is not None:
        records = (each for each in records if each.reaches(session.fight_key))
    if args.since is not None:
        start = _timestamp(args.since)
        records = (each for each in records if each.time and each.time >= start)
    told: Iterable[Sentence]
    if args.recap:
        fight = EVERY_FIGHT if args.all_fights else ""
        told = recap(session, records, None if seat is None else PlayersLog(session, seat, fight))
    elif args.all_fights and args.since is None:
        told = write_ups.story(session, dice)
    elif args.all_fights:
        told = write_ups.whole_war(session, records, dice)
    else:
        told = write_ups.write_up(session, records, seat, session.shared.so_far(), dice)
    sys.stdout.writelines(exports.rows(format_, write_ups.title(session, seat), told))
    return 0


def _timestamp(typed: str) -> float:
    try:
        return datetime.fromisoformat(typed).timestamp()
    except (ValueError, OverflowError, OSError):
        raise Refusal(
            "“{value}” is not a date: give the year first, as in 2026-03-14 or 2026-03-14T20:00.",
            value=shorten(typed),
        ) from None


def roll(expression: str, seed: int | None) -> int:
    chosen, counter = fresh_seed() if seed is None else seed, count()
    total, expansion, label = evaluate(
        expression, lambda sides: face(chosen, next(counter), sides), lambda word: None
    )
    show([f"{expansion} = {total}" + (label and f" ({label})")])
    return 0
