"""What a seat may type (T13), and its command under the names that the campaign uses."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from engine.commands import Command, Param, ParamRole, Takes, Verb, parse, quoted
from engine.messages import Refusal
from engine.names import fold, pick, shorten, suggestion
from engine.play.arguments import bind, take_targets
from engine.play.character import Character
from engine.play.scene import Scene
from engine.table.use_skill import skill_and_names
from tui.players.audience import Audience

_OWN_DICE = ("dice", "total", "raw")


class KnownScene(Scene):
    """The scene as a seat can name it. A guess at a secret is as wrong as any other word."""

    def __init__(self, audience: Audience, also: Iterable[Character] = ()) -> None:
        super().__init__(audience.scene.campaign, audience.scene.state())
        self.audience = audience
        self.known: dict[str, Character] = {}  # by the name that the seat uses
        for who in dict.fromkeys([*audience.combatants(), *audience.party(), *also]):
            name = audience.name(who)
            names = (f"{name} ({n})" if n > 1 else name for n in count(1))
            self.known[next(each for each in names if each not in self.known)] = who
        named = (who for name, who in self.known.items() if name == who.name)
        self._by_key = {fold(who.cover_name): who for who in named if who.cover_name}
        self._by_key |= {fold(name): who for name, who in self.known.items()}
        self.order = tuple(map(fold, self.known))

    def everyone(self) -> Iterator[Character]:
        return iter(self.known.values())

    def combatants(self) -> list[Character]:
        return self.audience.combatants()

    def reinforcements(self) -> list[Character]:
        return []

    def name_of(self, who: Character) -> str:
        return self.audience.name(who)

    def answers_to(self, name: str) -> bool:
        return fold(name) in self._by_key

    def find(self, name: str) -> Character:
        key = fold(name) if self.answers_to(name) else pick(name, {fold(n): n for n in self.known})
        if not key:
            hint = suggestion(name, self.known)
            raise Refusal("Nobody is called “{name}”: {hint}", name=shorten(name), hint=hint)
        return self._by_key[key]


def read(text: str, audience: Audience) -> Command:
    verbs = audience.scene.campaign.verbs
    word = next(iter(text.split()), "")
    if verbs.find(word) not in verbs.for_seats:
        names = [verb.name for verb in verbs.for_seats]
        raise Refusal(
            "A seat has no command “{word}”: choose from {words}.",
            word=shorten(word),
            words=verbs.vocabulary.listed(names),
        )
    command = parse(text, verbs)
    for key in command.options:
        if (field := command.verb.options.find(key)) and field.owner != "actor":
            raise Refusal("{key}= is not yours to set.", key=key)
        if key in _OWN_DICE:
            require_trust(audience)
    return command


def is_for_off_stage(verb: Verb) -> bool:
    """Whether a seat may play a verb outside a fight: it has an actor, and no opponent (T18)."""
    return not verb.has_target and bool(verb.options.find("by") or _is_done_by_its_subject(verb))


def _is_done_by_its_subject(verb: Verb) -> bool:
    params = [(param.takes, param.role) for param in verb.params]
    return bool(verb.run) and params == [(Takes.PERSON, ParamRole.SUBJECT)]


def subject_off_stage(command: Command, audience: Audience) -> str:
    """The name in a command such as `rephase NAME`, if that one is in no fight."""
    if not (command.words and _is_done_by_its_subject(command.verb)):
        return ""
    name = " ".join(command.words)
    return "" if KnownScene(audience).find(name).fight_key else name


def require_trust(audience: Audience) -> None:
    if not audience.scene.campaign.rules.trust_dice:
        raise Refusal("At this table, the app rolls the dice.")


def require_numbers(who: Character, text: str) -> None:
    """Refuse words that are not on their sheet: the log would mask a good guess at a secret."""
    for word in map(str.strip, text.split("+")):
        if who.number(word) is None:
            raise Refusal("“{word}” is not on {name}'s sheet.", word=shorten(word), name=who.name)


def with_true_names(command: Command, audience: Audience, actor: Character, stepping: bool) -> str:
    """A seat's command as the GM would type it, less `dice=`, which would reach others' rolls."""
    partners = audience.partners() if command.verb.before_a_defence else ()
    scene, words = KnownScene(audience, partners), [command.verb.name]
    left_out = ("by",) if command.verb.name == "roll" else ("by", "dice")
    options = {key: value for key, value in command.options.items() if key not in left_out}
    is_implied = actor.key == audience.scene.fight.active and command.verb.name != "roll"
    if command.verb.options.find("by") and not is_implied:
        options["by"] = actor.name
    if command.verb.name == "use" and command.words:
        skill, names = skill_and_names(actor, list(command.words))
        words += [quoted(skill.name), *(quoted(who.name) for who in take_targets(scene, names))]
    else:
        for param, value in zip(command.verb.params, bind(scene, command, stepping), strict=True):
            words += [] if value is None else _words(param, value, audience, actor)
    return " ".join([*words, *(f'{key}="{_typed(value)}"' for key, value in options.items())])


def _words(param: Param, value: Any, audience: Audience, actor: Character) -> list[str]:
    if not param.names_people:
        if param.role is ParamRole.TESTED:
            require_numbers(actor, value)
        return [quoted(str(value))]
    people: list[Character] = value if isinstance(value, list) else [value]
    for who in people if param.role is ParamRole.SUBJECT else ():
        partners = filter(None, map(who.scene.get, who.depends_on))
        if not (audience.is_own(who) or any(map(audience.plays, partners))):
            raise Refusal("{name} is not on your side.", name=audience.name(who))
    return [quoted(who.name) for who in people]


def _typed(value: object) -> str:
    return ",".join(map(str, value)) or "none" if isinstance(value, tuple) else str(value)
