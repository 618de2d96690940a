"""Notes, messages, posts, true names and ranks: who is told what (T18)."""

from engine.messages import Refusal
from engine.model.events import Noted, Posted, Told, Unmasked
from engine.names import Vocabulary, fold
from engine.play.character import Character
from engine.play.context import Play
from engine.schema.kinds import WORDS

TO_ALL, TO_GM = "all", "gm"
READERS = Vocabulary({TO_ALL: "tous, everyone", TO_GM: "mj"})


def _unquoted(text: str) -> str:
    is_wrapped = len(text) > 1 and text[0] == text[-1] == '"' and text.count('"') == 2
    return text[1:-1] if is_wrapped else text


def note(play: Play, text: str) -> None:
    play.emit(Noted(_unquoted(text) or text))


def from_seat(seat: str, reader: str, text: str) -> str:
    """The line by which a seat writes, which it may only do to the GM."""
    if READERS.find(reader) != TO_GM:
        raise Refusal("A seat can only tell the GM: type tell gm TEXT.")
    return f"tell {fold(seat)}={TO_GM} {text}"


def tell(play: Play, reader: str, text: str) -> None:
    sender, _sign, reader = reader.rpartition("=")
    is_a_seat = not sender and fold(reader) in play.campaign.seats
    to = (not is_a_seat and READERS.find(reader)) or fold(play.campaign.find_seat(reader))
    sender = sender and play.campaign.find_seat(sender)
    play.emit(Told(play.campaign.seats.get(to, to), WORDS.read(_unquoted(text)), sender))


def _reader(play: Play) -> str:
    return play.campaign.find_seat(play.options["to"]) if "to" in play.options else ""


def post(play: Play) -> None:
    play.emit(Posted(_reader(play)))


def unmask(play: Play, characters: list[Character]) -> None:
    if not (masked := [who for who in characters if who.alias]):
        raise Refusal("{name} has no alias, and so no secret name.", name=characters[0].name)
    seat = _reader(play)
    for who in masked:
        play.emit(Unmasked(who.key, who.alias, seat))
        if seat:
            who.change(known_to=tuple(dict.fromkeys([*who.state.known_to, fold(seat)])))
        else:
            who.change(unmasked=True)


def learn_ranks(student: Character, subject: Character) -> None:
    """Show a sheet's ranks to the players or, where there are seats, to the student's side."""
    state, scene = subject.state, subject.scene
    if scene.campaign.seats and not (state.studied and state.studied_by is None):
        table = [""] if student.sheet.is_at_the_table else []
        seats = [*(state.studied_by or ()), *sorted(student.known_by), *table]
        subject.change(studied_by=tuple(dict.fromkeys(seats)))
    subject.change(studied=True)
