"""What happens as a round starts: conditions run out, uses return, reinforcements come (T16)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.model.events import Joined, Reminded
from engine.model.sheets import Reminder
from engine.play.order import placed
from engine.play.scene import Scene


def add_reminders(scene: Scene, new: Iterable[Reminder]) -> None:
    reminders = sorted([*scene.fight.reminders, *new], key=lambda each: each.round)
    scene.fight = replace(scene.fight, reminders=tuple(reminders))


def begin(scene: Scene) -> None:
    """Go on to the next round, in which it is nobody's turn yet."""
    before, reminders = scene.fight.round, scene.fight.reminders
    still_due = tuple(each for each in reminders if each.round > before)
    scene.fight = replace(
        scene.fight, round=before + 1, active="", waiting=None, reminders=still_due
    )
    for who in scene.having(lambda state: state.used):
        who.renew_uses("round")
    for who in (
        scene.having(lambda state: any(c.rounds for c in state.conditions)) if before else ()
    ):
        who.end_conditions(lambda condition: condition.rounds == 1)
        who.change(
            conditions=tuple(replace(c, rounds=max(0, c.rounds - 1)) for c in who.state.conditions)
        )
    scene.events += [Reminded(each.text) for each in still_due if each.round == before + 1]
    for who in scene.reinforcements():
        if (due := who.state.due) and due.round <= before + 1:
            who.change(due=None)
            if not who.gone:
                scene.order = tuple(placed(scene, who, due.slot))
                scene.emit(Joined(who.key, due.slot.initiative))
