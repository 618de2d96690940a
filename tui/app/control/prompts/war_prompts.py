"""Asking whom to tell something, and which sides an alliance is between (T18)."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations

from engine.commands import quoted
from engine.messages import Refusal
from engine.names import fold
from engine.table.alliances import sides, sides_left
from engine.table.telling import TO_ALL
from tui.app.control.controller import FightController
from tui.app.control.copying import offer_closing_account
from tui.app.control.gm_commands import run_command
from tui.app.control.prompts.quick_prompts import ask_text, listed, names
from tui.app.control.questions import Item, ListQuestion
from tui.wording.language import _


def _ask_reader(controller: FightController, question: str, then: Callable[[str], object]) -> None:
    """Ask for a seat, or "" for everyone. With no seats there is nothing to ask."""
    if seats := controller.campaign.seats.values():
        items = [Item("", _("Everyone")), *(Item(seat, seat) for seat in seats)]
        controller.ui.ask(ListQuestion(question, items, then))
    else:
        then("")


def tell(controller: FightController) -> None:
    _ask_reader(controller, _("Tell whom?"), partial(tell_seat, controller))


def tell_seat(controller: FightController, seat: str) -> None:
    to_all = _("To all who see this fight:") if controller.scene.order else _("To everyone:")
    question = _("The GM to {seat}:", seat=seat) if seat else to_all
    ask_text(controller, f"tell {fold(seat) or TO_ALL}", question)


def finale(controller: FightController) -> None:
    scene = controller.scene

    def end_the_war(side: str) -> None:
        controller.begin(f"finale {quoted(side)}" if side in known.values() else "finale")
        offer_closing_account(controller)

    if scene.winner:
        offer_closing_account(controller)
        return
    known, left = sides(scene), sides_left(scene)
    alive = [who for who in scene.everyone() if not who.gone]
    items = [
        Item(name, name, ", ".join(who.name for who in alive if who.team == key))
        for key, name in (left | known).items()
    ]
    controller.ui.ask(ListQuestion(_("Every mask falls. Who has won?"), items, end_the_war))


def unmask(controller: FightController) -> None:
    start = f"unmask {listed(controller.chosen())}"

    def chosen(seat: str) -> None:
        run_command(controller, f"{start} to={quoted(seat)}" if seat else start)

    if not controller.campaign.seats and controller.preview(start):  # `M` is one slip from `m`
        question = _("Give everyone the true name of {who}?", who=names(controller))
        controller.ui.confirm([question], partial(chosen, ""))
        return
    _ask_reader(controller, _("Who learns the true name of {who}?", who=names(controller)), chosen)


def _ask_pair(
    controller: FightController, verb: str, question: str, pairs: Iterable[Sequence[str]]
) -> None:
    known = sides(controller.scene)
    named = ([known[key] for key in pair] for pair in pairs if set(pair) <= known.keys())
    items = [
        Item(f"{quoted(a)} {quoted(b)}", f"{a} + {b}", also=f"{a} {b}, {b} {a}") for a, b in named
    ]
    if not items:
        raise Refusal("No two sides can do this now.")
    controller.ui.ask(
        ListQuestion(question, items, lambda pair: run_command(controller, f"{verb} {pair}"))
    )


def ally(controller: FightController) -> None:
    scene = controller.scene
    pairs = (pair for pair in combinations(sorted(sides(scene)), 2) if pair not in scene.alliances)
    _ask_pair(controller, "ally", _("Which sides become allies?"), pairs)


def betray(controller: FightController) -> None:
    _ask_pair(controller, "betray", _("Which alliance ends?"), controller.scene.alliances)
