"""Beginning an attack or a test from one key: who acts, on whom, and with what."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from engine.commands.grammar import Command, Takes, Verb, parse, quoted
from engine.messages import Refusal
from engine.model.character import Character
from engine.model.events import Acted
from engine.play.steps import Action, Value

if TYPE_CHECKING:
    from tui.app.fight import Fight

_MEMORY = 40  # records searched for someone's last target


def act(fight: Fight, verb: Verb, out_of_turn: bool = False) -> None:
    """The active combatant acts; between fights, or out of turn, the selected one does."""
    active = fight.scene.active
    actor = fight.selected if out_of_turn or not active else active
    actor.require_able()
    by = "" if actor is active else f" by={quoted(actor.name)}"
    if not verb.params or verb.params[0].name != "TARGET":
        fight.advance(Action(verb.name + by))
        return
    foes = _foes(fight, actor)
    advice = parse(actor.tactics(foes), fight.session.campaign.ruleset.verbs)
    targets = [who for who in fight.chosen() if who is not actor and _is_there(who)]
    attacking = verb is advice.verb
    targets = targets or [_likely_target(fight, actor, foes, advice) if attacking else foes[0]]
    if verb.params[0].takes is not Takes.TARGETS:
        targets = targets[:1]
    # An archer should not have to say each time that he shoots.
    kind = advice.options.get("with") if attacking else None
    habits: dict[str, Value] = {"usual.with": kind} if kind else {}
    names = " ".join(quoted(who.name) for who in targets)
    fight.advance(Action(f"{verb.name} {names}{by}", draft=habits))


def _is_there(who: Character) -> bool:
    return not who.gone and not who.away


def _foes(fight: Fight, actor: Character) -> list[Character]:
    """Those of other sides who are up and in sight or, failing that, anyone within reach."""
    others = [who for key in fight.listed if (who := fight.scene[key]) is not actor]
    foes = [who for who in others if who.team != actor.team and who.can_act and not who.hidden]
    if not (foes := foes or list(filter(_is_there, others))):
        raise Refusal("There is nobody to target: add someone first.")
    return foes


def _likely_target(
    fight: Fight, actor: Character, foes: list[Character], advice: Command
) -> Character:
    """The actor's last target, or else the one that the simulator would pick."""
    recent = (
        e for record in islice(fight.session.journal.history(), _MEMORY) for e in record.events
    )
    attacks = (
        e for e in recent if isinstance(e, Acted) and (e.who, e.action) == (actor.key, "attack")
    )
    last = next((event.targets[0] for event in attacks), "")
    return next((who for who in foes if who.key == last), fight.scene[advice.words[0]])
