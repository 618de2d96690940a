"""What the screens need from each game, and the pieces that the games' views share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from rich.cells import cell_len
from typing_extensions import TypeVar

from engine.model.events import Event
from engine.model.recording import Value
from engine.play import fursa_tokens
from engine.play.campaign import Campaign
from engine.play.character import Character
from tui.games.controls import Controls, FormGuide
from tui.wording.abilities import Mask
from tui.wording.language import _
from tui.wording.terms import Terms
from tui.wording.text import Line, Part, Span, dim, fit, line, styled, width
from tui.wording.words import word

Namer = Callable[[Character], str]
Who = TypeVar("Who", bound=Character, default=Character, contravariant=True)
_MOST_DRAWN = 4  # tokens; more are written as a number


class GameView(Protocol[Who]):
    terms: Terms
    controls: Controls
    sheet_form: FormGuide
    rules_form: FormGuide

    def gauge_titles(self, room: int) -> Line:
        """The headings over `gauges`."""

    def gauges(self, who: Who, room: int) -> Line:
        """Their health as bars, in exactly `room` cells."""

    def vitals(self, who: Who) -> str:
        """Their health in words, for line mode."""

    def states(self, who: Who, secrets: bool) -> list[Span]:
        """What there is to flag about them. Without `secrets`, only what anyone can see."""

    def role(self, who: Who, name: Namer) -> str:
        """A few words on what they are."""

    def numbers(self, who: Who, room: int) -> list[Line]:
        """The top of a sheet, whose layout no wound changes."""

    def sheet(self, who: Who, room: int, mask: Mask = str) -> list[Line]:
        """The rest of it. `mask` is applied to the words that its author typed."""

    def named(self, who: Who, option: str) -> list[str]:
        """The names on their sheet that an option of a command can take."""

    def cost(self, upcoming: Sequence[Event], brief: bool = False) -> str:
        """The price of an option, from what it would cause."""

    def about(self, who: Who, name: str) -> str:
        """What one of their skills does, and at what price."""

    def usual(self, who: Who, verb: str) -> dict[str, Value]:
        """The defaults of an action that suit them best, judged on what they know alone."""

    def partners(self, who: Who) -> Sequence[Character]:
        """Those to whom a character is bound."""
        return []

    def studied(self, who: Who) -> list[Line]:
        """What the players learn by studying a character."""
        return []

    def needs(self, campaign: Campaign, verb: str) -> bool:
        """Whether a verb is of any use to these sheets."""
        return True

    def points_hint(self, who: Who) -> str:
        """For the prompts of damage and healing, where there is more to say than usual."""
        return ""

    def meaning(self, who: Who, choice: str) -> str:
        """What a choice of theirs in the strip does."""
        return _(self.controls.meanings.get(choice, ""))

    def talents(self, who: Who, usual: str) -> dict[str, str]:
        """What they might roll in a long opposition, the usual one first, each with its worth."""
        return {}

    def ways_to_roll(self, who: Who, talent: str) -> dict[str, str]:
        """A command's words for rolling one of `talents`, each with its label."""
        return {}

    def is_a_minion(self, who: Who) -> bool:
        return False

    def leader(self, who: Who) -> Character | None:
        """The character whom they serve, if any."""
        return None

    def blank_sheet(self, campaign: Campaign) -> Mapping[str, object]:
        """What the form for a new character starts with."""
        return {}

    def asks_for(self, key: str, values: Mapping[str, object]) -> bool:
        """Whether the form offers a field, given what is filled in so far."""


def true_name(who: Character) -> str:
    return who.name


def tokens(who: Character) -> Line:
    """Fursa: full for those that are kept, hollow for those that must be spent or lost."""
    pool, at_risk = who.state.fursa, fursa_tokens.at_risk(who)
    drawn = "●" * (pool - at_risk) + "○" * at_risk
    return styled(drawn if pool <= _MOST_DRAWN else f"●×{pool}", "fursa")


def tokens_legend(cast: Iterable[Character]) -> Line:
    is_needed = any(who.state.fursa for who in cast)
    return line(Span("●", "fursa"), dim(f" {word('fursa')}")) if is_needed else ()


def labelled(key: str, *value: Part) -> Line:
    return line(dim(word(key) + " "), *value)


def health_style(share: float) -> str:
    return "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def health_word(who: Character) -> str:
    """All that the players are told of someone else's wounds."""
    if who.status != "up":
        return word(who.status)
    if not who.is_wounded:
        return _("unhurt")
    if who.health > 0.5:
        return _("hurt")
    return _("badly hurt") if who.health > 0.25 else _("near death")


def grid(cells: Sequence[tuple[str, Line]], room: int) -> list[Line]:
    """Labelled values in as many aligned columns as fit, and two at least, read downward."""
    for columns in range(5, 1, -1):
        rows = -(-len(cells) // columns)
        stacks = [cells[start : start + rows] for start in range(0, len(cells), rows)]
        labels = [max(cell_len(label) for label, _value in stack) for stack in stacks]
        values = [max(width(value) for _label, value in stack) for stack in stacks]
        spare = room - sum(labels) - sum(values) - 3 * len(stacks) + 2
        if spare >= 0:
            break
    for _cell in range(-spare):
        labels[labels.index(max(labels))] -= 1
    gap = " " * max(2, min(4, 2 + spare // len(stacks)))
    lines: list[Line] = [() for _row in range(rows)]
    for stack, label_room, value_room in zip(stacks, labels, values, strict=True):
        for row, (label, value) in enumerate(stack):
            short = label if cell_len(label) <= label_room else label[: label_room - 1] + "."
            cell = fit(dim(short), label_room + 1) + fit(value, value_room)
            lines[row] += line(gap if lines[row] else "", cell)
    return lines
