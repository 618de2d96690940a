"""Whoever is deleted from the campaign file leaves as by `remove` (T23).

It is worked out whenever the state is read, and saved only with the next move that changes
anything. Until then, a sheet that is put back has lost nothing, not even its turn.
"""

from msgspec.structs import replace

from engine.model.state import State
from engine.play.campaign import Campaign
from engine.play.context import Play
from engine.play.steps import Action, Done
from engine.play.turns import leave_order, settle


def without_missing_sheets(campaign: Campaign, state: State) -> State:
    return see_off(campaign, state).state


def see_off(campaign: Campaign, state: State) -> Done:
    """Take them out of every order, and end whatever was bound to them."""
    if not (missing := missing_keys(campaign, state)):
        return Done(state, (), ())
    unplaced = {k: replace(each, slot=None) for k, each in state.characters.items() if k in missing}
    left = replace(state, characters={**state.characters, **unplaced})
    play: Play = Play(campaign, left, {}, Action(""), stepping=False)
    for key in sorted(missing):
        play.end_conditions_until(key, has_fallen=True)
    for key, fight in state.fights.items():
        if leaving := missing.intersection((*fight.order, fight.fight.active)):
            with play.in_fight(key):
                leave_order(play, leaving)
    settle(play)
    return Done(play.state(), tuple(play.events), ())


def missing_keys(campaign: Campaign, state: State) -> set[str]:
    """The keys that are in play, or to which something is bound, and that have no sheet."""
    named = {key for each in state.fights.values() for key in (*each.order, each.fight.active)}
    for each in state.characters.values():
        if each.conditions:
            named.update(key for c in each.conditions for key in (c.until, c.bound_to))
        if each.bound_to and each.slot:
            named.add(each.bound_to)

    def has_sheet(key: str) -> bool:
        origin = state.characters[key].origin if key in state.characters else None
        return bool(origin and (not origin.like or origin.like in campaign.sheets))

    return {key for key in named.difference(campaign.sheets) if key and not has_sheet(key)}
