"""Dice, terms and difficulties written out, for the log and for the prompt strip."""

from collections.abc import Iterable

from engine.dice.throwing import Thrown
from engine.model.events import Term
from tui.wording.language import _
from tui.wording.text import Line, Part, Span, bold, dim, line
from tui.wording.words import with_accents, word


def _term_text(term: Term) -> str:
    return with_accents(term.name) or word(term.label)


def sum_text(terms: Iterable[Term], leading: bool = False) -> Line:
    """` + Melee 16 − Aim 3`. With `leading`, the first plus sign is left out."""
    parts: list[Part] = []
    for term in terms:
        sign = " − " if term.value < 0 else "" if leading and not parts else " + "
        parts += [dim(f"{sign}{_term_text(term)} "), str(abs(term.value))]
    return line(*parts)


def dice_name(number: int, sides: int) -> str:
    return f"{number}d{sides}"


def dice_text(thrown: Thrown) -> Line:
    faces = [str(face).replace("-", "−") for face in thrown.faces]
    if len(faces) > thrown.number:  # an open-ended die: mark each face that was rolled again
        faces = [f"{face}!" for face in faces[:-1]] + faces[-1:]
    return line(
        dim(dice_name(thrown.number, thrown.sides) + " "), Span(f"[{' '.join(faces)}]", "dice")
    )


def difficulty_text(terms: tuple[Term, ...]) -> Line:
    if not terms:
        return ()
    total = line(dim(_(" against ")), bold(str(sum(term.value for term in terms))))
    if len(terms) == 1:
        return total
    return line(total, dim(f" ({terms[0].value}"), sum_text(terms[1:]), dim(")"))
