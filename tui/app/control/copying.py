"""Putting a post, an exchange or a story on the clipboard. All but an exchange are shown first.

The players' view is imported on first use, since the first frame does not need it.
"""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from campaigns.saves.records import Record
from engine.messages import MovedOn, Refusal
from engine.model.state import MAIN
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.wording import exports, log
from tui.wording.language import _, current, from_locale, ngettext
from tui.wording.sentences import Sentence, flat
from tui.wording.text import Line, line, plain, styled
from tui.wording.translating import translate
from tui.wording.words import and_list

if TYPE_CHECKING:
    from tui.players.posts import Draft


def copy_post(controller: FightController, seat: str, reason: str | None = None) -> None:
    """If the post opens with a correction, the GM is first asked for a reason."""
    from tui.players import posts

    session, format_ = controller.gm_session, controller.ui.config.preferences.copy_format
    if reason is None and posts.has_a_correction(session, seat):
        question = _("This post corrects the last. Why?")
        then = partial(copy_post, controller, seat)
        controller.ui.ask(TextQuestion(question, then, controller.last_reason, _("optional")))
        return
    controller.last_reason = reason or controller.last_reason
    draft = posts.draft(session, seat, reason or "")
    privacy = draft.privacy

    def copy(readers: Sequence[str]) -> None:
        try:
            with controller.saving():
                draft.save(readers)
        except MovedOn:
            copy_post(controller, seat, reason or "")
            controller.ui.show_notice(_("Play moved on meanwhile: this is the post now."), "warn")
            return
        text = exports.export(_export_format(controller, format_), draft.title, draft.told)
        done = _("The post is copied as {format}.", format=_named(format_))
        _copy(controller, text, format_, done, ["--as", seat] if seat else _for_players(controller))

    def show(readers: Sequence[str]) -> None:
        rows = [*_remarks_on(draft), *_shown(draft.title, draft.told)]
        controller.ui.preview(_addressed_to(readers), rows, partial(copy, readers))

    def chosen(reader: str) -> None:
        if reader:
            copy_post(controller, reader)
        else:
            show(privacy.saw_some if privacy else ())

    if not privacy:
        show([session.campaign.find_seat(seat)] if seat else [])
    elif privacy.saw_all == privacy.saw_some:
        show(privacy.saw_all or [_("the GM")])
    else:
        items = [Item(each, each) for each in privacy.saw_some]
        items.append(Item("", _("All of them, whatever each one missed")))
        question = _("They did not all see the same. Whose post?")
        controller.ui.ask(ListQuestion(question, items, chosen))


def _addressed_to(readers: Sequence[str]) -> Line:
    if not (n := len(readers)):
        return line(_("Public post: for everyone"))
    alone = ngettext(
        "Private post: for {seat} alone",
        "Private post: for {seat} alone",
        n,
        seat=and_list(readers, n),
    )
    return styled(alone, "warn bold")


def _remarks_on(draft: "Draft") -> list[Line]:
    repeat = _("Nothing is new: you have posted this already.")
    slip = _("Your own words name someone whom these readers should not know.")
    remarks = {repeat: draft.is_a_repeat, slip: draft.names_a_secret}
    rows = [styled(f"⚠ {text}", "warn bold") for text, holds in remarks.items() if holds]
    return [*rows, ()] if rows else []


def _warning_over(controller: FightController, records: Iterable[Record]) -> Line:
    """For the players' text of this fight's part of some records, if it is private."""
    from tui.players.blocks import privacy_of

    if _reader(controller) is None:
        return ()
    session = controller.session
    privacy = privacy_of(session, (each for each in records if each.is_of(session.fight_key)))
    return styled(f"⚠ {translate(privacy.warning)}", "warn bold") if privacy else ()


def _shown(title: str, told: Sequence[Sentence]) -> list[Line]:
    rows = [styled(title, "title")] if title else []
    for each in told:
        is_apart = each.heading or each.kind in ("paragraph", "correction")
        rows += [()] if rows and rows[-1] and is_apart else []
        rows.append(styled(plain(each.text), "title") if each.heading else flat(each))
        rows += [()] if is_apart and not each.heading else []
    return rows


def _reader(controller: FightController) -> str | None:
    """None for the GM, and "" for the players."""
    return "" if controller.ui.config.preferences.copy_for == "players" else None


def copy_excerpt(controller: FightController, record: Record | None = None) -> None:
    from tui.players import write_ups

    format_, seat = controller.ui.config.preferences.copy_format, _reader(controller)
    text = write_ups.excerpt(controller.session, _export_format(controller, format_), seat, record)
    _copy(controller, text, format_, _done(format_, seat), _options(controller, seat))


def _named(format_: str) -> str:
    return _("text") if format_ == "text" else format_


def _done(format_: str, seat: str | None) -> str:
    if seat is None:
        return _("Copied as {format}, secrets included.", format=_named(format_))
    return _("Copied as {format}, as the players may see it.", format=_named(format_))


def _options(controller: FightController, seat: str | None) -> list[str]:
    return [] if seat is None else _for_players(controller)


def _offer(
    controller: FightController,
    told: Iterable[Sentence],
    options: list[str],
    reader: str = "",
    warning: Line = (),
    then: Callable[[], object] = lambda: None,
) -> None:
    """`options` are those of `fursa log`. `reader` is given where it is not the usual one.

    `then` comes once the GM has agreed to copy.
    """
    from tui.players import posts, write_ups

    campaign, seat = controller.campaign, "" if reader else _reader(controller)
    has_posted = posts.has_had_one(controller.session, controller.session.fight_key)
    is_by_post = campaign.seats or campaign.rules.open_dice or has_posted
    format_ = controller.ui.config.preferences.copy_format if is_by_post else "text"
    title, sentences = write_ups.title(controller.session, seat), list(told)
    if not sentences:
        raise Refusal("There is nothing to copy that the players may see.")
    text = exports.export(_export_format(controller, format_), title, sentences)
    options = options if reader else [*_options(controller, seat), *options]
    usual = _("For you: with your secrets") if seat is None else _("As the players may read it")

    def copy() -> None:
        then()
        _copy(controller, text, format_, _done(format_, seat), options)

    controller.ui.preview(warning or reader or usual, _shown(title, sentences), copy)


def _offer_recap(
    controller: FightController, records: Iterable[Record], options: list[str]
) -> None:
    from tui.players.log import PlayersLog
    from tui.players.recaps import recap
    from tui.players.witnessing import EVERY_FIGHT

    session = controller.session
    fight = "" if session.campaign.seats else EVERY_FIGHT  # one table has seen every fight
    reader = None if _reader(controller) is None else PlayersLog(session, "", fight)
    played = list(records)
    warning = _warning_over(controller, played)
    _offer(controller, recap(session, played, reader), ["--recap", *options], warning=warning)


def offer_last_fight(controller: FightController) -> None:
    _offer_recap(controller, log.last_encounter(controller.session.history()), ["--last"])


def offer_closing_account(controller: FightController) -> None:
    from tui.players import posts
    from tui.players.recaps import closing_account

    def write() -> None:
        told = closing_account(controller.session)
        then = partial(count_as_posted, told)
        _offer(controller, told, ["--players", "--recap"], _("For everyone"), then=then)

    def count_as_posted(told: list[Sentence]) -> None:
        """If the next post would say nothing else."""
        if (draft := posts.draft(controller.gm_session)).told == told:
            with controller.saving():
                draft.save(())

    controller.ui.do_slow_work(_("Writing the whole war…"), write)


def offer_write_ups(controller: FightController) -> None:
    from tui.players import write_ups
    from tui.players.log import PlayersLog
    from tui.players.recaps import recap
    from tui.players.witnessing import EVERY_FIGHT

    session = controller.session
    opened = _("For everyone") if session.state.winner else _("With every private fight")

    def war() -> None:
        told = recap(session, session.journal.oldest_first(), PlayersLog(session, "", EVERY_FIGHT))
        _offer(controller, told, ["--all-fights", "--recap"], opened)

    def story() -> None:
        _offer_recap(controller, write_ups.this_evening(session), [])

    def with_every_die() -> None:
        records = write_ups.this_evening(session)
        told = write_ups.evening(session, records, _reader(controller))
        _offer(controller, told, [], warning=_warning_over(controller, records))

    offers: dict[str, Callable[[], object]] = {
        "story": partial(controller.ui.do_slow_work, _("Writing the evening…"), story),
        "dice": partial(controller.ui.do_slow_work, _("Writing the evening…"), with_every_die),
        "closing": partial(offer_closing_account, controller),
        "war": partial(controller.ui.do_slow_work, _("Writing the whole war…"), war),
    }
    items = [
        Item("story", _("This evening's story")),
        Item("dice", _("This evening, with every die")),
    ]
    if session.campaign.seats or session.state.winner:
        items.append(Item("war", _("The story of the whole war"), _("to publish once it is over")))
    if session.state.winner:
        items.insert(0, Item("closing", _("The closing account")))
    controller.ui.ask(ListQuestion(_("Write up:"), items, lambda what: offers[what]()))


def _export_format(controller: FightController, format_: str) -> str:
    return controller.ui.config.preferences.export_format(format_)


def _for_players(controller: FightController) -> list[str]:
    session = controller.session
    return ["--players", *([] if session.fight_key == MAIN else ["--fight", session.state.name])]


def command_line(words: Sequence[str]) -> str:
    """As this machine's shell reads it, and for the language that is in use."""
    words = [*words, *([] if current() == from_locale() else ["--lang", current()])]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _copy(
    controller: FightController, text: str, format_: str, done: str, options: list[str]
) -> None:
    """With `options`, `fursa log` shows its reader no more than this text does."""
    ui = controller.ui
    command = command_line(["fursa", "log", str(controller.session.file), *options])
    parts = exports.in_parts(text) if format_ == "markdown" else [text]

    def copy_part(index: int) -> None:
        ui.copy(parts[index], done, command)
        if index + 1 < len(parts):
            question = _("Discord: part {n} of {all} is copied. Next:", n=index + 1, all=len(parts))
            items = [Item("next", _("Copy the next part")), Item("", _("Copy it all as one"))]
            ui.ask(ListQuestion(question, items, partial(go_on, index + 1)))

    def go_on(index: int, answer: str) -> None:
        if answer:
            copy_part(index)
        else:
            ui.copy(text, done, command)

    copy_part(0)
