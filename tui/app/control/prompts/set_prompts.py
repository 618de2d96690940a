"""Setting a value by hand, and giving out experience, money or any other counter."""

import re
from collections.abc import Sequence

from engine.commands import quoted
from engine.messages import Refusal
from engine.names import fold
from engine.play.character import Character
from engine.schema.kinds import AMOUNT, NAME, shifted
from engine.table import by_hand
from tui.app.control.controller import FightController
from tui.app.control.prompts.quick_prompts import completing, listed, names, pick
from tui.app.control.questions import Item, OpenList, TextQuestion
from tui.wording.language import _
from tui.wording.sentences import value_text
from tui.wording.words import heading, word


def set_value(controller: FightController) -> None:
    people = controller.chosen()
    fields = {field.key: field for field in by_hand.settable(people[0])}
    counters = _counters(people)

    def shown(key: str) -> str:
        return value_text(by_hand.value_of(people[0], key), key)

    def ask_value(key: str) -> None:
        start = f"set {listed(people)} {quoted(key)}"
        question = _("{what} of {who}:", what=heading(key), who=names(controller))
        if key not in fields or (key in counters and len(people) > 1):
            _ask_count(controller, people, key, question, adds=False)
        elif words := fields[key].kind.words():
            pick(controller, question, [Item(each, word(each)) for each in words], start)
        else:
            typed = re.sub(r"^-(?=[0-9]+$)", "=-", shown(key))  # a bare sign would subtract it
            controller.ui.ask(TextQuestion(question, completing(controller, start, "none"), typed))

    items = [Item(k, heading(k), shown(k), also=f"{k}, {f.synonyms}") for k, f in fields.items()]
    items += [Item(name, name, _("a new counter")) for name in counters if name not in fields]
    question = _("Set what for {who}?", who=names(controller))
    controller.ui.ask(OpenList(question, items, ask_value, _("a new counter")))


def award(controller: FightController) -> None:
    """To those who are marked or, with none, to the whole party."""
    party = [who for who in controller.scene.everyone() if who.sheet.player and not who.gone]
    party = [who for who in party if who.key in controller.campaign.sheets]
    is_for_all = party and not controller.marked
    people = party if is_for_all else controller.chosen()
    whom = word("party") if is_for_all else names(controller)

    def chosen(name: str) -> None:
        question = _("{what} to add for {who}:", what=name, who=whom)
        _ask_count(controller, people, name, question, adds=True)

    items = [Item(name, name) for name in _counters(people)]
    controller.ui.ask(OpenList(_("Give to {who}:", who=whom), items, chosen, _("a new counter")))


def _counters(people: Sequence[Character]) -> list[str]:
    """The usual two, unless they have them under some spelling, and those that any of them has."""
    names = (_("XP"), _("Money"), *(name for who in people for name in who.counters))
    return list({fold(name): name for name in names}.values())


def _ask_count(
    controller: FightController, people: Sequence[Character], typed: str, question: str, adds: bool
) -> None:
    name = NAME.read(typed)
    lacking = [who for who in people if not by_hand.settable(who).find(name)]
    if stranger := next((w for w in lacking if w.key not in controller.campaign.sheets), None):
        raise Refusal(
            "{name} has no sheet to hold a counter: `keep` writes one.", name=stranger.name
        )
    if lacking and controller.is_in_the_past:
        raise Refusal("This cannot be done in the past: Esc goes back to the fight.")

    def given(text: str) -> None:
        if not text:
            raise Refusal("Type a number, or press Esc.")
        change = f"+{text}" if adds and text.isdecimal() else text
        if lacking:
            AMOUNT.read(shifted(change, 0))  # before anything is written
            _make_counter(controller, lacking, name)
        controller.begin(f"set {listed(people)} {quoted(name)} {quoted(change)}")

    controller.ui.ask(TextQuestion(question, given, example=_("such as 5, +5 or -5")))


def _make_counter(controller: FightController, people: Sequence[Character], name: str) -> None:
    """It is written on their sheets at 0, so that undoing the gift leaves them with none of it."""
    from campaigns.file import editing

    session = controller.session
    for who in people:
        old = editing.entry(session.source, "character", who.name)
        new = {**old, "counters": {**old.get("counters", {}), name: 0}}
        editing.change(session.file, "character", old, new)
    controller.poll()
