"""Opening and closing an encounter (T1, T6)."""

from engine.messages import Refusal
from engine.model.events import Ended, Started
from engine.model.sheets import Encounter
from engine.model.state import Fight
from engine.names import fold, pick, shorten, suggestion
from engine.play.campaign import Campaign
from engine.play.context import Play
from engine.table.order import add_to_order, bystanders, copies
from engine.table.turns import pass_turn


def find_encounter(campaign: Campaign, name: str) -> Encounter:
    names = {key: encounter.name for key, encounter in campaign.encounters.items()}
    if key := pick(name, names):
        return campaign.encounters[key]
    hint = suggestion(name, names.values())
    raise Refusal("No encounter is called “{name}”: {hint}", name=shorten(name), hint=hint)


def start(play: Play, name: str | None) -> None:
    if play.fight.round:
        raise Refusal("A fight is already running: `end` it first.")
    encounter = Encounter("") if name is None else find_encounter(play.campaign, name)
    place = play.options.get("place", encounter.place)
    play.emit(Started(encounter.name, place))
    add_to_order(play, bystanders(play), None, together=False)
    for entrant in encounter.combatants:
        model = play[play.campaign.current_key(fold(entrant.name))]
        called = copies(play, model, entrant.count) if entrant.count else [model]
        newcomers = [who for who in called if who.key not in play.order and not who.gone]
        add_to_order(play, newcomers, entrant.init, entrant.together)
    if not play.order:
        raise Refusal("The order is empty: `add` someone, or name an encounter.")
    for who in play.everyone():
        if who.state.fursa or who.state.began or who.state.ended:
            who.change(fursa=0, began=0, ended=0)
    play.fight = Fight(1, "", encounter.name, place)
    pass_turn(play, play.order)


def end(play: Play) -> None:
    for who in list(play.everyone()):
        if who.key not in play.campaign.sheets:
            play.forget(who.key)
            continue
        lasting = tuple(c for c in who.state.conditions if not (c.turns or c.until))
        who.change(origin=None, slot=None, fursa=0, acted=False, delayed=False, conditions=lasting)
        for_good = {fold(skill.name) for skill in who.sheet.all_skills if skill.per == "campaign"}
        used = {key: n for key, n in who.state.used.items() if key in for_good}
        who.change(bystander=False, began=0, ended=0, used=used)
        who.end_scene()
    for key, state in play.missing().items():
        if state.origin:
            play.forget(key)
    play.emit(Ended(play.fight.round))
    play.fight, play.order = Fight(), ()
