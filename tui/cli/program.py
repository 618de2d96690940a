"""The `fursa` program. Each command imports only what it needs, so that it starts quickly."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from campaigns.errors import OUT_OF_REACH, CannotOpen
from engine import limits
from engine.messages import Message, Refusal
from engine.names import suggestion
from engine.schema.kinds import Number
from tui.cli.reading import decoded
from tui.cli.usage import translate_argparse
from tui.config import Config
from tui.wording import language
from tui.wording.language import _
from tui.wording.translating import translate

REFUSED, CANNOT_OPEN, CRASHED, INTERRUPTED = 1, 2, 3, 130
_OUTPUT_FULL = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)  # a save that fails is a refusal by now
_COMMANDS = ("open", "run", "watch", "join", "log",
             "sim", "check", "new", "import", "repair", "roll")  # fmt: skip


def _language_option() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fursa", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--lang", choices=language.LANGUAGES, help=_("the language (by default, the locale's)")
    )
    return parser


def _parser() -> argparse.ArgumentParser:
    common = _language_option()
    common.add_argument("-h", "--help", action="help", help=_("show this help"))
    parser = argparse.ArgumentParser(
        prog="fursa",
        usage=_("fursa [FILE] | fursa COMMAND ..."),
        description=_("Run tabletop encounters by keyboard. With no command, opens the app."),
        parents=[common],
        add_help=False,
    )
    parser.add_argument("--version", action="store_true", help=_("show the version"))
    commands = parser.add_subparsers(dest="command", title=_("commands"), metavar="", prog="fursa")

    def command(name: str, summary: str, file: str | None = "") -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=summary, description=summary, parents=[common], add_help=False
        )
        if file is not None:
            about = _("the campaign file")
            sub.add_argument("file", type=Path, nargs=file or None, metavar=_("FILE"), help=about)
        return sub

    def seeded(sub: argparse.ArgumentParser) -> None:
        sub.add_argument("--seed", type=int, metavar="N", help=_("make the dice repeatable"))

    def drawn(sub: argparse.ArgumentParser) -> None:
        sub.add_argument("--ascii", action="store_true", help=_("draw with ASCII characters only"))

    def as_seat(sub: argparse.ArgumentParser) -> None:
        on_fight(sub)
        sub.add_argument("--as", dest="seat", metavar=_("SEAT"), help=_("as one player knows it"))

    def on_fight(sub: argparse.ArgumentParser) -> None:
        sub.add_argument("--fight", metavar=_("NAME"), help=_("open on this fight"))

    drawn(parser)
    app = command("open", _("the full-screen app, as plain `fursa` does"), file="?")
    drawn(app)
    on_fight(app)
    run = command("run", _("play a line at a time from standard input"))
    run.add_argument("--json", action="store_true", help=_("reply in JSON"))
    run.add_argument("--step", action="store_true", help=_("ask for each choice and roll"))
    seeded(run)
    as_seat(run)
    watch = command("watch", _("the players' view, live"), file="?")
    watch.add_argument("--once", action="store_true", help=_("print it as text and exit"))
    drawn(watch)
    as_seat(watch)
    join = command("join", _("one player's screen, from which they decide"))
    join.add_argument("seat", metavar=_("SEAT"), help=_("the seat, as the sheet names it"))
    drawn(join)
    print_log = command("log", _("write the record of play"))
    print_log.add_argument("--format", choices=("text", "markdown", "bbcode"), default="text")
    reader = print_log.add_mutually_exclusive_group()
    reader.add_argument("--players", action="store_true", help=_("only what the players may know"))
    reader.add_argument("--gm", action="store_true", help=_("with your secrets, in any format"))
    print_log.add_argument("--last", action="store_true", help=_("only the last encounter"))
    print_log.add_argument(
        "--since", metavar=_("DATE"), help=_("only from this day on, such as 2026-03-14")
    )
    print_log.add_argument("--recap", action="store_true", help=_("the story, in a few sentences"))
    print_log.add_argument("--no-dice", action="store_true", help=_("without the sums"))
    print_log.add_argument(
        "--all-fights", action="store_true", help=_("every fight, as the players may know it")
    )
    as_seat(print_log)
    sim = command("sim", _("play a prepared encounter many times"))
    sim.add_argument("encounter", nargs="+", metavar=_("ENCOUNTER"))
    sim.add_argument("--runs", default="1000", metavar="N", help=_("how many times (1000)"))
    sim.add_argument("--json", action="store_true", help=_("reply in JSON"))
    seeded(sim)
    command("check", _("list every error and warning in a campaign"))
    kinds = command("new", _("write a starter campaign")).add_mutually_exclusive_group()
    kinds.add_argument("--ruleset", default="grail", metavar="grail|loss", help=_("the game"))
    kinds.add_argument("--sample", metavar="grail|loss", help=_("a ready-made campaign instead"))
    paste = command("import", _("add the character of a pasted sheet"))
    paste.add_argument(
        "sheet", type=Path, nargs="?", metavar=_("SHEET"), help=_("a text file, or standard input")
    )
    paste.add_argument("--name", metavar=_("NAME"), help=_("the name, in place of the sheet's"))
    paste.add_argument("--dry-run", action="store_true", help=_("only list what would be read"))
    command("repair", _("keep what is sound in a damaged save")).add_argument(
        "--put-back", action="store_true", help=_("put back the moves that the save has lost")
    )
    roll = command("roll", _("roll dice, such as 4d6kh3+2"), file=None)
    roll.add_argument("expression", nargs="+", metavar=_("EXPR"))
    seeded(roll)
    return parser


def _dispatch(args: argparse.Namespace, config: Config) -> int:
    if args.version:
        from importlib.metadata import version

        print(f"fursa {version('fursa')}")
        return 0
    for each in vars(args).values():  # paths aside, which are the system's own
        for text in each if isinstance(each, list) else [each]:
            if isinstance(text, str):
                decoded(text.encode(errors="surrogatepass"))
    if getattr(args, "fight", None) is not None and getattr(args, "seat", None) is not None:
        raise Refusal("A seat follows its own characters: leave out --fight.")
    if args.command != "new" and getattr(args, "file", None) and not args.file.is_file():
        from campaigns import library

        args.file = library.find(args.file)
    if args.command in ("open", "watch", "join"):
        from tui.cli import launch

        config.preferences.ascii |= args.ascii
        if args.command == "watch":
            return launch.watch(args.file, config, args.once, args.seat, args.fight)
        if args.command == "join":
            return launch.join(args.file, config, args.seat)
        return launch.play(args.file, config, args.fight)
    if args.command == "run":
        from campaigns.session import Session
        from tui.cli.run import run

        return run(Session(args.file, args.fight), args.seat, args.json, args.step, args.seed)
    if args.command == "sim":
        from tui.cli.sim import sim

        runs = Number(1, limits.RUNS).read(args.runs)
        return sim(args.file, " ".join(args.encounter), runs, args.seed, args.json)
    if args.command == "import":
        from tui.cli.importing import import_sheet

        return import_sheet(args.file, args.sheet, args.name, args.dry_run)
    from tui.cli import tools

    match args.command:
        case "log":
            return tools.print_log(args, config.preferences.export_format(args.format))
        case "check":
            return tools.check(args.file)
        case "new":
            return tools.new(args.file, args.ruleset, args.sample)
        case "repair":
            return tools.put_back(args.file) if args.put_back else tools.repair_save(args.file)
    return tools.roll(" ".join(args.expression), args.seed)


def _with_command(arguments: list[str]) -> list[str]:
    """`fursa FILE` is short for `fursa open FILE`."""
    pairs = pairwise(["", *arguments])
    words = [word for before, word in pairs if not word.startswith("-") and before != "--fight"]
    if words and words[0] in _COMMANDS:
        place = arguments.index(words[0])
        return [words[0], *arguments[:place], *arguments[place + 1 :]]
    if len(words) > 1:
        hint = suggestion(words[0], _COMMANDS)
        unknown = Message("Unknown command “{word}”: {hint}", word=words[0], hint=hint)
        _parser().error(translate(unknown))
    asks = {"-h", "--help", "--version"}.intersection(arguments) and not words
    return arguments if asks else ["open", *arguments]


def _language(config: Config) -> str:
    preferred = config.preferences.language
    return language.from_locale() if preferred == "auto" else preferred


def _run(argv: Sequence[str]) -> int:
    translate_argparse()
    config = Config()
    language.set_language(_language(config))
    chosen, rest = _language_option().parse_known_args(argv)
    language.set_language(chosen.lang or language.current())
    args = _parser().parse_args(_with_command(rest))
    if args.command == "log" and args.format != "text":  # which is for posting
        args.players = not args.gm
    if is_a_seat := getattr(args, "seat", None) is not None:
        config = Config(is_player=True)
        language.set_language(chosen.lang or _language(config))
    config.is_saved &= args.command != "watch"  # guests may press its keys
    try:
        return _dispatch(args, config)
    except CannotOpen as error:
        from tui.cli.output import complain, complain_of

        is_public = getattr(args, "players", False) or getattr(args, "all_fights", False)
        if is_a_seat or is_public or args.command == "watch":
            complain(translate(OUT_OF_REACH))
        else:
            complain_of(error.problems)
        return CANNOT_OPEN
    except Refusal as refusal:
        from tui.cli.output import complain

        complain(translate(refusal.message))
        return REFUSED


def _silence() -> None:
    """Point standard output at nothing, or Python would fail again to flush it on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_a_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and os.name == "nt")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if _is_a_closed_pipe(error):  # as in `fursa log | head`
            _silence()
            return 0
        if isinstance(error, OSError) and error.errno in _OUTPUT_FULL:
            _silence()
            text = _("The output could not be written: {reason}.", reason=error.strerror)
            print(text, file=sys.stderr)
            return REFUSED
        from tui.cli import crash

        print(crash.report(error), file=sys.stderr)
        return CRASHED
    return status
