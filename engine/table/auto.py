"""`auto`: the active combatant and the rest of their group play as in a rehearsal (T14)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any

from engine.commands import BY, Command, Param, ParamRole, Takes, Verb
from engine.messages import N_, Refusal
from engine.model.events import Acted, Turn
from engine.model.recording import Value
from engine.play import groups, stepper, turns
from engine.play.arguments import bind
from engine.play.character import Character
from engine.play.context import Play
from engine.play.order import yet_to_play
from engine.play.scene import C
from engine.schema.kinds import AMOUNT, Field, Fields
from engine.table import tactics
from engine.table.targets import check_target
from engine.table.turns import hand_to, pass_as_before

TACTICS = "tactics"  # the value of an option that each attacker is left to judge
_MOST_OFFERED = 12  # targets; any other can be typed

_COUNT = Field("count", AMOUNT, "nombre")
_FOR_THE_NEXT_TURN = ("take", "revive")  # the options that `next` shares with an attack

ForAll = Callable[[C], Mapping[str, Iterable[Value]]]


def verb(attack_options: Fields, for_all: ForAll[C]) -> Verb:
    """`for_all` gives the options that the first step offers, each with its values."""
    return Verb(
        "auto",
        "auto, automatique",
        N_("Let the active one and the rest of the group play their turn"),
        partial(auto, for_all),
        (Param("TARGETS", Takes.TARGETS, ParamRole.TARGET, optional=True),),
        Fields(*(option for option in attack_options if option is not BY), _COUNT),
        takes_defaults=True,
    )


def auto(for_all: ForAll[C], play: Play[C], named: list[Character] | None) -> None:
    leader = _leader(play)
    group, waiting = groups.group_of(leader), yet_to_play(play)
    others = (who for who in group if who.key in waiting and who.can_act)
    members: list[Character] = [leader, *others]
    for target in named or ():
        if target in members:
            check_target(target, target)
    targets = named or _chosen_targets(play, leader)
    rotation = _Rotation(targets or _foes(leader), bool(targets) or len(group) > 1)
    offered = range(len(members) + 1) if len(members) > 1 else ()
    holding = members[play.choose("count", leader, offered, len(members)) :]
    options = {key: value for key, value in play.options.items() if key != "count"}
    for key, values in for_all(leader).items():
        if (value := play.choose(key, leader, (TACTICS, *values), TACTICS)) != TACTICS:
            options[key] = value
    play.confirm(plan=_plan(play, members, holding, copy(rotation), options) if play.asking else ())

    roll_their_own = play.campaign.rules.players_roll
    cast = play.everyone() if roll_their_own or play.campaign.seats else ()
    play.ask_only({w.key for w in cast if w.sheet.seat or (roll_their_own and w.sheet.player)})
    round_, given = play.fight.round, play.options
    while (who := play.active) and who in members and play.fight.round == round_:
        members.remove(who)
        _play_turn(play, who, None if who in holding else rotation.command(who, options))
        play.options = {key: value for key, value in given.items() if key in _FOR_THE_NEXT_TURN}
        if who is not play.active:
            continue
        if rest := [each.key for each in members if each.can_act and each.key in yet_to_play(play)]:
            turns.end_turn(who)  # the group plays on, before anyone who was passed over
            turns.pass_turn(play, list(dict.fromkeys([*rest, *yet_to_play(play)])))
        else:
            pass_as_before(play, [each.key for each in group[group.index(leader) + 1 :]])


def _leader(play: Play[C]) -> C:
    """The active combatant. In a replay, the group that played before takes the turn."""
    was = play.whose_turn()
    is_free = was and was.key in play.order and was.can_act and play.fight.round
    if was and is_free and not (play.active and was in groups.group_of(play.active)):
        is_over = was.key not in yet_to_play(play)
        hand_to(play, Turn(was.key, play.fight.round + is_over))
    if not (leader := play.active):
        raise Refusal("It is nobody's turn: `start` a fight.")
    if was not in groups.group_of(leader):
        raise Refusal("It is {name}'s turn.", name=leader.name)
    return leader


def _foes(who: Character) -> list[Character]:
    others = who.scene.combatants()
    return [foe for foe in others if not foe.is_friend(who) and foe.can_act and not foe.hidden]


def _chosen_targets(play: Play, leader: Character) -> list[Character]:
    foes = [foe.name for foe in _foes(leader)[:_MOST_OFFERED]]
    name = play.choose("target", leader, (TACTICS, *foes) if len(foes) > 1 else (), TACTICS)
    return [] if name == TACTICS else [play.find(name)]


class _Rotation:
    """Gives each attacker the next target who is still up. A lone attacker picks among those."""

    def __init__(self, targets: Sequence[Character], takes_turns: bool) -> None:
        self._targets, self._takes_turns = tuple(targets), takes_turns

    def command(self, who: Character, options: Mapping[str, Any]) -> Command | None:
        """What they play, with `options` over their own tactics if it is an attack."""
        left = [target for target in self._targets if target.can_act]
        if not (line := tactics.command(who, left[:1] if self._takes_turns else left)):
            return None
        command = who.scene.campaign.parse(line)
        if not command.verb.has_target:
            return command._replace(options={**command.options, "by": who.key})
        cut = self._targets.index(left[0]) + 1
        self._targets = self._targets[cut:] + self._targets[:cut]
        return command._replace(options={**command.options, **options, "by": who.key})


def _plan(
    play: Play[C],
    members: Sequence[Character],
    holding: Sequence[Character],
    rotation: _Rotation,
    options: Mapping[str, Any],
) -> list[Acted]:
    """What each would do if nobody fell. Options that the first cannot take are refused now."""
    plan = []
    for who in members:
        if who in holding or not (command := rotation.command(who, options)):
            plan.append(Acted(who.key, "hold"))
            continue
        if not plan and options:
            stepper.check(play.campaign, play.state(), command)
        targets = command.words if command.verb.has_target else ()
        plan.append(Acted(who.key, command.verb.name, targets))
    return plan


def _play_turn(play: Play[C], who: Character, command: Command | None) -> None:
    if command and command.verb.run and who.can_act:
        play.options = command.options
        if play.recorder:
            play.recorder.attacker = who.key
        command.verb.run(play, *bind(play, command))
        turns.settle(play)
        if play.recorder:
            play.recorder.attacker = ""
    elif who.can_act:
        play.emit(Acted(who.key, "hold"))
