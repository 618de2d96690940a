"""What was read from a pasted sheet, what was doubtful, and what was not read."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from engine import limits
from engine.messages import GameWord, Message, Refusal
from engine.names import Vocabulary, fold, shorten
from engine.pasting.accounting import Run
from engine.pasting.labels import EDGES, Piece
from engine.pasting.skills import PastedSkill
from engine.schema.faults import KeyPath
from engine.schema.kinds import FLAG

# What any game's sheets call things. `other` is what we know only so as to see where it begins.
COMMON_LABELS = {
    "true name": "real name, vrai nom, nom véritable, véritable nom, nom réel, identity, identité, "
    "true identity, véritable identité, truename, realname",
    "name": "nom, character name, nom du personnage, nom & prénom, nom et prénom, prénom & nom, "
    "prénom et nom, personnage",
    "first name": "prénom, given name",
    "alias": "surnom",
    "side": "camp",
    "player": "joueur, joueuse, played by, joué par, jouée par, seat, siège",
    "hidden": "caché",
    "notes": "note",
    "other": "age, sex, gender, sexe, genre, height, weight, taille, poids, alignment, alignement, "
    "height/weight, taille/poids, origin, origine, source, "
    "hair colour, hair color, eye colour, eye color, blood type, "
    "date of birth, place of birth, date de naissance, hit points, points de vie, full name",
    "story": "history, biography, background, backstory, appearance, personality, histoire, "
    "biographie, apparence, personnalité, caractère, trivia, lore, bio, profile, profil, "
    "contents, categories, edit",
}
COMMON_TEXTS = tuple(key for key in COMMON_LABELS if key != "story")
_NO_TITLE = Vocabulary(sheet="fiche, stats, parameters, paramètres, profile, profil, identité")
_LONGEST_TITLE = 6  # words
_REPEATS_OF_A_SECOND_SHEET = 3


class PastedSheet:
    def __init__(self, labels: Collection[str]) -> None:
        self.labels = labels  # the words that only say what a value is
        self.marked: list[list[Run]] = []  # the paste, line by line
        self.guesses: dict[KeyPath, Message] = {}  # by the value that is guessed
        self.values: dict[str, Any] = {}  # as a `[[character]]` would hold them
        self.skills: list[PastedSkill] = []  # and Phantasms, from which `values` has its own
        self.played_by = ""  # a name, where the sheet gives one in place of yes or no
        self.doubts: list[Message] = []
        self.unread: list[str] = []
        self.lacking: list[KeyPath] = []  # values that the game needs
        self._given: dict[KeyPath, list[tuple[object, str]]] = {}

    @property
    def is_labelled(self) -> bool:
        """Whether any label was found with a value, without which this is just some text."""
        return bool(self._given or self.values.keys() - {"name", "notes"})

    @property
    def guessed_skills(self) -> list[PastedSkill]:
        return [skill for skill in self.skills if not skill.is_known]

    def take_skills(self, skills: Iterable[PastedSkill]) -> None:
        """Set the skills. One whose name comes again is not read the second time."""
        named: dict[str, PastedSkill] = {}
        for skill in skills:
            if (key := fold(skill.name)) and named.setdefault(key, skill) is skill:
                self.values.setdefault(skill.key, []).append(skill.entry())
            else:
                self.leave(" ".join([skill.name, *skill.lines]))
        self.skills = list(named.values())

    def put(self, path: KeyPath, value: object, text: str) -> None:
        """Set a value. If the key is given two different ones, it is left unset."""
        earlier = self._given.setdefault(path, [])
        earlier.append((value, text))
        table: Any = self.values.setdefault(str(path[0]), {}) if len(path) > 1 else self.values
        if len(earlier) == 1:
            table[path[-1]] = value
        elif path[-1] in table and fold(str(table[path[-1]])) != fold(str(value)):
            del table[path[-1]]
            self.unread.append(earlier[0][1])
            twice = Message("{key} is given two values, and is left unset.", key=GameWord(path[-1]))
            self.doubt(twice, text)
        elif path[-1] not in table:
            self.leave(text)

    def doubt(self, message: Message, text: str) -> None:
        self.doubts.append(message)
        self.leave(text)

    def guess(self, path: KeyPath, value: object) -> None:
        key = GameWord(path[-1])
        self.guesses[path] = Message("{key} is a guess: {value}.", key=key, value=value)

    def unusable(self, key: str, piece: Piece) -> None:
        text = Message(
            "{key} is left unset: “{text}” gives no sure value.",
            text=shorten(piece.text),
            key=GameWord(key),
        )
        self.doubt(text, piece.text)

    def leave(self, text: str) -> None:
        if re.search(r"\w", text):
            self.unread.append(text.strip(EDGES))

    def take_common(self, piece: Piece) -> bool:
        """Read a piece whose label every game has. False if it has another."""
        if piece.key not in COMMON_TEXTS:
            return False
        if piece.key in ("other", "notes") or not re.search(r"\w", piece.value):
            self.leave(piece.value if piece.key == "notes" else piece.text)
        elif piece.key == "player" and not _is_yes_or_no(piece.value):
            self.played_by = piece.value.rstrip(".")
            self.leave(piece.text)
        elif piece.key.endswith("name"):
            name = re.split(r"\s*[(\[|,]|\s[-–—]\s|\.$", piece.value)[0] or piece.value
            self.put((piece.key,), name.strip('«»“”" '), piece.text)
            self.leave(piece.value.removeprefix(name))
        else:
            self.put((piece.key,), piece.value.rstrip("."), piece.text)
        return True

    def conclude(self, title: str) -> None:
        """Settle the name, taking `title`, the first line, if there is no other."""
        names = [
            {fold(str(v)) for v, _text in self._given.get((k,), ())} for k in ("true name", "name")
        ]
        repeated = sum(len(path) > 1 and len(given) > 1 for path, given in self._given.items())
        if len(names[0] or names[1]) > 1 or repeated >= _REPEATS_OF_A_SECOND_SHEET:
            raise Refusal("This seems to hold two sheets: paste one at a time.")
        if first := self.values.pop("first name", ""):
            family = self.values.get("name", "")
            self.values["name"] = family if first in family else f"{first} {family}".strip()
        if true_name := self.values.pop("true name", None):
            if fold(self.values.get("name", true_name)) != fold(true_name):
                self.leave(self.values["name"] if first else self._given["name",][0][1])
            self.values["name"] = true_name
        title = re.sub(r"^\W+", "", title)
        if "name" not in self.values and title in self.unread and _is_a_name(title):
            self.unread.remove(title)
            self.values["name"] = title
            self.guesses["name",] = Message(
                "The name is taken from the first line: {name}.", name=title
            )
        self.values = {key: value for key, value in self.values.items() if value not in ({}, [])}


def _is_yes_or_no(text: str) -> bool:
    try:
        FLAG.read(text.rstrip("."))
    except Refusal:
        return False
    return True


def _is_a_name(line: str) -> bool:
    words = line.split()
    is_short = len(words) <= _LONGEST_TITLE and len(line) <= limits.NAME
    return is_short and not re.search(r"[:|.!?\d]", line) and not any(map(_NO_TITLE.find, words))
