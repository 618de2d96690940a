"""Opening and closing an encounter (T1, T6)."""

from msgspec.structs import replace

from engine import limits
from engine.messages import Refusal
from engine.model.events import Dawned, Depleted, Ended, Started
from engine.model.sheets import Encounter
from engine.model.state import MAIN, Condition, Fight
from engine.names import fold, pick, shorten, suggestion
from engine.play import rounds
from engine.play.arguments import people
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.context import Play
from engine.play.turns import pass_turn
from engine.schema.kinds import Number
from engine.table.order import add_to_order, bystanders, copies


def find_encounter(campaign: Campaign, name: str) -> Encounter:
    names = {key: encounter.name for key, encounter in campaign.encounters.items()}
    if key := pick(name, names):
        return campaign.encounters[key]
    hint = suggestion(name, names.values())
    raise Refusal("No encounter is called “{name}”: {hint}", name=shorten(name), hint=hint)


def _concerned(play: Play) -> list[Character]:
    """Those who have been in this fight. `main` also reaches anyone who is in no other (T17)."""
    key, sheets = play.fight_key, play.campaign.sheets
    cast = play.everyone() if key == MAIN else play.at_home_in(key)
    return [w for w in cast if not w.is_elsewhere and (w.key in sheets or w.state.home == key)]


def start(play: Play, name: str | None) -> None:
    if play.fight.round:
        raise Refusal("A fight is already running: `end` it first.")
    encounter = Encounter("") if name is None else find_encounter(play.campaign, name)
    place = play.options.get("place", encounter.place)
    play.emit(Started(encounter.name, place))
    if "with" in play.options:  # bystanders then join only if they are named
        for entry in play.options["with"].split(","):
            _call_in(play, entry.strip())
    else:
        add_to_order(play, bystanders(play), None, together=False)
    for entrant in encounter.combatants:
        model = play[play.campaign.current_key(fold(entrant.name))]
        called = copies(play, model, entrant.count) if entrant.count else [model]
        newcomers = [who for who in called if who.key not in play.order and not who.gone]
        round_ = entrant.round if entrant.round > 1 else None
        add_to_order(play, newcomers, entrant.init, entrant.together, round_)
    play.fight = replace(
        play.fight, name=encounter.name, place=place, public=play.options.get("public", False)
    )
    rounds.add_reminders(play, encounter.reminders)
    rounds.begin(play)
    if not play.order:
        raise Refusal("The order is empty: `add` someone, or name an encounter.")
    for who in _concerned(play):
        if who.state.fursa or who.state.began or who.state.ended:
            who.emit_change("fursa", who.state.fursa, 0, "lapsed")
            who.change(fursa=0, began=0, ended=0)
    for who in play.present_or_due():
        for skill in who.sheet.all_skills:
            if skill.uses and (left := who.uses_left(skill) or 0) < skill.uses:
                play.emit(Depleted(who.key, skill.name, left, skill.uses))
    pass_turn(play, play.order)


def _call_in(play: Play, entry: str) -> None:
    """One entry of `with=`: a name, `party`, or so many copies, as in `Thug*8`."""
    name, star, count = entry.rpartition("*")
    if star and count.isdecimal() and not play.answers_to(entry):
        called = copies(play, play.find(name), Number(1, limits.COPIES).read(count))
        add_to_order(play, called, None, play.options.get("together", True))
    else:
        named = people(play, entry, anywhere=True)
        add_to_order(play, [who for who in named if who.key not in play.order], None, False)


def end(play: Play) -> None:
    _close_scene(play, _concerned(play))
    for key, state in play.missing().items():
        if state.origin and state.home == play.fight_key:
            play.forget(key)
    play.emit(Ended(play.fight.round))
    play.fight, play.order = Fight(), ()


def _close_scene(play: Play, people: list[Character]) -> None:
    for who in people:
        if who.key not in play.campaign.sheets:
            play.forget(who.key)
    for who in (who for who in people if who.key in play.campaign.sheets):
        lasting = tuple(c for c in who.state.conditions if _outlasts_the_scene(play, c))
        who.change(origin=None, slot=None, acted=False, delayed=False, conditions=lasting)
        who.change(bystander=False, began=0, ended=0, due=None, bound_to="", home=MAIN, numbers={})
        _refresh(who)


def _refresh(who: Character) -> None:
    who.change(fursa=0)
    who.renew_uses("round", "encounter")
    who.end_scene()


def day(play: Play) -> None:
    """Begin the next day, which closes the scene for whoever is in no running fight (T19).

    Those who are gathered for a fight that has yet to start keep their places.
    """
    play.day += 1
    play.emit(Dawned(play.day))
    idle = [who for who in play.everyone() if not who.is_fighting]
    for who in play.everyone():
        who.renew_uses("day")
        who.end_conditions(lambda condition: condition.days == 1)
        left = (replace(each, days=max(0, each.days - 1)) for each in who.state.conditions)
        who.change(conditions=tuple(left))
    for who in idle:
        who.end_conditions(lambda condition: condition.is_timed)
        _refresh(who)
        who.start_day()
    play.report_statuses()
    gone = (who for who in idle if not (who.fight_key or who.state.due))
    _close_scene(play, [who for who in gone if not play.round_of(who.state.home)])
    for key in (play.fight_key, *play.others):
        if play.fight_of(key).fight.tallies and not play.round_of(key):
            with play.in_fight(key):
                play.fight = replace(play.fight, tallies={}, goals={})


def _outlasts_the_scene(play: Play, condition: Condition) -> bool:
    source = condition.bound_to
    return not condition.is_timed and (not source or bool(play.get(source)))
