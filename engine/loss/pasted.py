"""A hero's sheet, or a foe's block as the game's own pages set it out."""

import re
from collections.abc import Iterator
from typing import Any

from engine import limits
from engine.loss.rules import LossRules
from engine.loss.sheet import SHEET_NUMBERS
from engine.loss.talents import RANGED, TALENTS, TRAITS, VIRTUE_OF, VIRTUES, WIELDED, talent_key
from engine.messages import GameWord, Message
from engine.names import Vocabulary, fold
from engine.pasting import brackets, tables
from engine.pasting.labels import EDGES, Labels, Piece, flattened
from engine.pasting.sheet import COMMON_LABELS, COMMON_TEXTS, PastedSheet
from engine.pasting.skills import PastedSkill

_INITIALS = {"H": "honneur", "C": "courage", "S": "sagesse", "F": "foi"}
_SHORT_VIRTUE = re.compile(r"(?<![\w+])([HCSF]) ?:? ?(\d{1,2})(?!\w)")
_BOXES = re.compile(
    r"\D{0,20}?(\d{1,2})\D{1,20}?(\d{1,2})\D{1,20}?(\d{1,2})\D{1,20}?(\d{1,2})(?!\d)"
)
_NUMBER = re.compile(r"[(\[]?([+\-−]?\d{1,3})(?![\d%/]|[.,]\d| ?%| ?d\d| ?[(/+=→-] ?[+−]?\d)")
_WORN = re.compile(r"\D+ \(\+?(\d{1,2})\)")
_TALENT = re.compile(
    r"([^\W\d][^\d,;:|+()]{0,62}?(?:\([^\d()]{1,48}\))?)"
    r"\s*[:|=]?\s*\(?\+?(\d{1,2})\)?(?![\d%/])"
)
_FACTS = {
    "damage": r"(?:degats?|deg\.|dommages?|damage|dmg)[ :]*(?:1?d10 ?)?"
    r"(?P<value>[+−]? ?\d{1,3})(?! ?d\d|\d)",
    "speed": r"(?:vitesse|speed|vit\.?)[ :]*(?P<value>[+−]?\d{1,3})(?!\d)",
    "shots": r"(?:munitions?|coups|tirs|shots|ammo|chargeur)[ :]*(?P<value>\d{1,3})(?!\d)"
    r"|(?P<before>\d{1,3}) (?:coups?|shots?)",
    "range": r"(?:portee|range)[ :(]*(?P<value>\d[\d/ ]*m?\b|contact|courte|moyenne|longue)",
}
_A_FACT = re.compile(r"\b(?:degats?|deg(?=\.)|dommages?|damage|dmg|vitesse|speed|portee|range)\b")
_NEXT_WEAPON = re.compile(
    r";|(?<=[\d)\]m])\.\s+|(?:(?<=[\d)\]m])\s?/?|,)\s+(?=[A-ZÀ-Ý][^\d:,]{1,40}[:(\[])"
    r"|(?<=[)\]]),\s+(?=[^\d:,]{2,40}[(\[])"
)
_NEXT_ITEM = re.compile(r"[,;]")
_NEXT_FACT = re.compile(r"[,;:|()\[\]]|\s[-–—/]\s")
_FOR_WEAPONS = Vocabulary(WIELDED)
_RATING = Vocabulary(score="niveau, level, valeur, value, rang, rank, note, niv, lvl")
_OTHER_LABELS = (
    "le la les l h c s f g m quand when degat degats deg dommage dommages dmg vitesse vit "
    "portee munition munitions coup coups tirs shot ammo chargeur leger legeres serieux "
    "serieuses grave graves fatal fatales light serious niveau level valeur value total "
) + flattened(" ".join([*WIELDED, *WIELDED.values()])).replace(",", "")
_MINION = re.compile(r"\s*(?:[(\[]|[-–—,] )\s*(?:sbire|minion)[)\]]?$", re.IGNORECASE)
# The Talent that a word in a weapon's name tells.
_WIELDED_WITH = {
    "heavy": r"canon|cannon|baliste|ballista|catapulte?|mortier|mortar",
    "impellers": r"impulseur|impeller|pistolet|pistol|fusil|rifle|mousquet|musket|carabine",
    "archery": r"arc|bow|longbow|arbalete|crossbow",
    "throwing": r"javelot|javelin|fronde|sling|de jet|de lancer|throwing",
    "brawl": r"poing|fist|morsure|bite|griffe|claw|croc|fang",
}
_SCALE = 30  # no Trait or Talent comes near it
_WORDS = {
    **COMMON_LABELS,
    "story": "biography, background, appearance, personality, biographie, apparence, description, "
    "personnalité, caractère, bio, désavantages, disadvantages",
    "gear": "équipement, equipment, possessions",
    **{key: ", ".join(s) for key, s in VIRTUES.synonyms.items()},
    **{key: ", ".join([*s, TRAITS.french(key)[:3]]) for key, s in TRAITS.synonyms.items()},
    **{field.key: field.synonyms for field in SHEET_NUMBERS},
    "armour": "armure, armor, armure naturelle, natural armour, natural armor",
    "damage_bonus": "bonus de dégâts, bonus aux dégâts, bonus dégâts",
    "legend": "légende",
    "boxes": "ns, niveaux de santé, santé, cases, blessures, wounds, health, health levels",
    "archetype": "",
    "minion": "sbire",
    "numbers": "vertu, vertus, virtue, virtues, trait, traits, vertus et traits",
    "inspirations": "",
    "talents": "talent, talents principaux, main talents",
    "weapons": "armes, arme, weapon, attaque, attaques, attack, attacks",
    "skills": "avantages, advantages, pouvoirs, powers, capacités, spécial, special",
}
_SECTIONS = ("numbers", "inspirations", "talents", "weapons", "skills", "gear", "story")
_LABELS = Labels(
    Vocabulary(_WORDS),
    r"[+−]?\d+|L ?\d+|\?+",
    (*COMMON_TEXTS, "archetype"),
    _SECTIONS,
    ("weapons", "skills", "gear"),
)


def read(lines: list[str], rules: LossRules) -> PastedSheet:
    reader = _HeroReader()
    if lines and (mark := _MINION.search(lines[0])):
        lines = [lines[0][: mark.start()], *lines[1:]]
        reader.found.put(("minion",), True, mark[0])
    for part in tables.apart([_spelt_out(line) for line in lines], _heads_a_table):
        for piece in _tabled(part) if isinstance(part, tables.Table) else _LABELS.pieces(part):
            reader.take(piece)
    found = reader.found
    found.conclude(next(iter(lines), ""))
    found.take_skills(reader.skills)
    reader.add_weapons()
    values = found.values
    virtues, traits = values.get("virtues", {}), values.get("traits", {})
    found.lacking = [
        ("traits", key) for key in TRAITS if key not in traits and VIRTUE_OF[key] not in virtues
    ]
    needed = ("talents", "weapons") if values.get("minion") else ("talents", "boxes", "weapons")
    found.lacking += [(key,) for key in needed if key not in values]
    if not values.keys() & {"minion", "boxes", "archetype"}:
        found.guess(("minion",), GameWord("no"))
    return found


def _spelt_out(line: str) -> str:
    """`H2, C8, S3` are Virtues. `L7 S7 G6 F5` are wound boxes, and have no H or C."""

    def spell(run: re.Match[str]) -> str:
        if len(set(dict(_SHORT_VIRTUE.findall(run[0]))) & {"H", "C", "S"}) < 2:
            return run[0]
        return _SHORT_VIRTUE.sub(lambda each: f"{_INITIALS[each[1]].title()} {each[2]}", run[0])

    return re.sub(r"(?:(?!\bL ?\d).)+", spell, line)


def _heads_a_table(first_title: str) -> bool:
    return _LABELS.key_of(first_title) in ("numbers", "talents", "weapons")


def _tabled(table: tables.Table) -> Iterator[Piece]:
    """Each row is one Virtue, Trait, Talent or weapon, and each column says what it holds."""
    section, (_first, *titles) = _LABELS.key_of(table.titles[0]), table.titles
    for name, *cells in table.rows:
        row = {title: cell for title, cell in zip(titles, cells, strict=True) if cell.strip("-–—")}
        if section == "weapons":
            text = f"{name}: " + ", ".join(f"{title.lower()} {cell}" for title, cell in row.items())
            yield Piece(section, text, text)
            continue
        key, numbers = _LABELS.key_of(name), [t for t in row if re.search(r"[\d?]", row[t])]
        for title in [title for title in numbers if _LABELS.key_of(title) == "inspirations"]:
            numbers.remove(title)
            yield Piece("inspirations", "", "")
            yield Piece(key, row.pop(title), f"{title} {name}")
        rated = [title for title in numbers if _RATING.find(title)] or numbers
        rating = row.pop(rated[0]) if len(rated) == 1 else ""
        text = f"{name} {rating}"
        if section == "numbers":
            yield Piece(section, "", "")
            yield Piece(key, rating, text.strip())
        elif rating:
            yield Piece(section, text, text)
        if row or not rating:
            yield Piece("other", "", ", ".join([name, *map(" ".join, row.items())]))


class _HeroReader:
    def __init__(self) -> None:
        self.found, self.section = PastedSheet({*_LABELS.words, *_OTHER_LABELS.split()}), ""
        self.named = ""  # a weapon, if its facts follow on lines of their own
        self.weapons: list[dict[str, Any]] = []
        self.skills: list[PastedSkill] = []
        self.spellings: dict[str, str] = {}  # the first of each Talent

    def take(self, piece: Piece) -> None:
        found, key = self.found, piece.key
        if self.section == "talents" and key in ("boxes", "armour", "damage_bonus", "legend"):
            self.section = ""  # or any later word with a number would pass for a Talent
        if key in _SECTIONS:
            self.section = key
            if key == "story":
                found.leave(piece.text)
            else:
                self._listed(piece.value, piece)
            if key in ("talents", "skills") and piece.value:
                self.section = ""  # the list was on its own line
        elif not key:
            self._listed(piece.text, piece)
        elif key == "boxes":
            self._boxes(piece)
        elif key == "archetype" and piece.value:
            name, *when = re.split(r"\s*[(:]\s*|\s[-–—]\s", piece.value.rstrip(".)"), maxsplit=1)
            when = [re.sub(r"(?i)^(?:when|quand) ", "", each) for each in when]
            found.values[key] = {"name": name} | ({"when": when[0]} if when else {})
        elif key in ("archetype", "minion"):
            found.put((key,), piece.value, piece.text)
        elif key == "name" and self.section == "weapons":
            self._weapon(piece.value)
        elif not found.take_common(piece):
            self._number(piece)

    def _number(self, piece: Piece) -> None:
        key, number = piece.key, _NUMBER.match(piece.value)
        if key == "armour" and not number and (worn := _WORN.fullmatch(piece.value)):
            self.found.put((key,), int(worn[1]), piece.text)
            self.found.leave(piece.text)
            return
        value = int(number[1].replace("−", "-")) if number else 0
        is_rated = key in VIRTUES.synonyms or key in TRAITS.synonyms
        if not number or (is_rated and not 0 <= value <= _SCALE):
            self.found.unusable(key, piece)
            return
        virtues = "inspirations" if self.section == "inspirations" else "virtues"
        table = (virtues if key in VIRTUES.synonyms else "traits",) if is_rated else ()
        self.found.put((*table, key), value, piece.text)
        if re.search(r"\w", rest := piece.value[number.end() :]):
            self._listed(rest.strip(EDGES + ("." if "(" in rest else ".)")), piece)

    def _boxes(self, piece: Piece) -> None:
        if boxes := _BOXES.match(piece.value):
            self.found.put(("boxes",), list(map(int, boxes.groups())), piece.text)
            self.found.leave(piece.value[boxes.end() :])
        else:
            self.found.unusable("boxes", piece)

    def _listed(self, text: str, piece: Piece) -> None:
        if fold(text.strip(".")) in ("sbire", "minion"):
            self.found.put(("minion",), True, text)
        elif _A_FACT.search(flattened(text)) and self.section not in ("skills", "story"):
            for each in brackets.split(_NEXT_WEAPON, text):
                self._weapon(each)
        elif self.section == "skills":
            self._advantages(text, is_a_list=piece.key == "skills" or piece.is_bulleted)
        elif self.section == "weapons" and re.fullmatch(r"[^\d:.]{2,40}", text):
            self.found.leave(text)
            self.named = text
        elif self.section in ("gear", "story"):
            self.found.leave(text)
        else:
            self.found.leave(_TALENT.sub(self._talent, text).strip(EDGES + "."))

    def _advantages(self, text: str, is_a_list: bool) -> None:
        items = [each.rstrip(". ").partition("(") for each in brackets.split(_NEXT_ITEM, text)]
        if 0 < (colon := brackets.masked(text).find(":")) <= limits.NAME and text[colon + 1 :]:
            name, described = text[:colon].strip(), text[colon + 1 :].strip()
            self.skills.append(PastedSkill("skills", name, [described]))
        elif is_a_list and all(len(name.split()) <= 4 for name, _bracket, _rest in items):
            self.skills += [
                PastedSkill("skills", name.strip(), [bracket + rest] if rest else [])
                for name, bracket, rest in items
            ]
        else:
            self.found.leave(text)

    def _talent(self, found: re.Match[str]) -> str:
        """Outside their own section only the game's are Talents, or `Age 25` would be one."""
        name, value = found[1].strip(EDGES + "(.-–— "), int(found[2])
        general = name.partition("(")[0].strip()
        if is_narrowed := general != name and bool(TALENTS.find(general)):  # as in `Melee (axes)`
            name = general
        is_listed = self.section == "talents" and len(name.split()) <= 4
        if not (TALENTS.find(name) or is_listed) or value > _SCALE:
            return found[0]
        name = self.spellings.setdefault(talent_key(name), name)
        self.found.put(("talents", name), value, found[0])
        if is_narrowed:
            self.found.guess(("talents", name), value)
        return found[0] if is_narrowed else ""

    def _weapon(self, text: str) -> None:
        flat = flattened(text.replace("-", "−"))
        weapon: dict[str, Any] = {}
        first, rest = len(text), text  # where the facts begin, and the text with those blanked
        for key, pattern in _FACTS.items():
            if fact := re.search(rf"\b(?:{pattern})", flat):
                value = (fact["value"] or fact.groupdict()["before"]).strip()
                digits = value.replace("−", "-").replace(" ", "")
                weapon[key] = value if key == "range" else int(digits)
                first = min(first, fact.start())
                rest = rest[: fact.start()] + " " * len(fact[0]) + rest[fact.end() :]
        first = min(first, label.start()) if (label := _A_FACT.search(flat)) else first
        for part in _NEXT_FACT.split(rest)[1:]:
            if talent := _FOR_WEAPONS.find(re.sub(r"(?i)^\s*talent|[+\d\s.]+$", "", part)):
                weapon["talent"], at = talent, rest.index(part, 1)
                first = min(first, at)
                rest = rest.replace(part, re.sub(r"\D", " ", part), 1)
        # A bracket that is still open holds facts, and is no part of the name.
        name = text[: len(re.split(r"[(\[](?!_*[)\]])", brackets.masked(text[:first]))[0])]
        if name := name.strip(EDGES + ":-–—."):
            self.weapons.append({"name": name})
        elif self.named in self.found.unread:
            self.found.unread.remove(self.named)
            self.weapons.append({"name": self.named})
        self.named = ""
        if not self.weapons:
            self.found.leave(text)
            return
        self.weapons[-1] |= weapon
        if _A_FACT.search(flattened(rest)):
            unclear = Message("Part of “{text}” was not understood.", text=text.strip()[:64])
            self.found.doubt(unclear, text)
        elif re.search(r"\w", rest[len(name) :]):
            self.found.leave(text)

    def add_weapons(self) -> None:
        """Where the sheet gives no Talent, the weapon's name may tell it, or else its range."""
        talents = self.found.values.get("talents", {})
        ranged = {talent_key(name): n for name, n in talents.items() if talent_key(name) in RANGED}
        for index, weapon in enumerate(self.weapons):
            name = flattened(weapon["name"])
            told = (k for k, words in _WIELDED_WITH.items() if re.search(rf"\b({words})s?\b", name))
            has_range = weapon.get("range", "contact") not in ("contact", "0")
            usual = max(ranged, key=ranged.__getitem__, default=RANGED[0]) if has_range else "melee"
            is_given = "talent" in weapon
            if (talent := weapon.pop("talent", "") or next(told, usual)) != "melee":
                weapon["talent"] = talent
            about = {"weapon": weapon["name"], "talent": GameWord(talent)}
            if not is_given:
                guess = Message("{weapon} is guessed to use {talent}.", **about)
                self.found.guesses["weapons", index, "talent"] = guess
            if talents and talent not in self.spellings:
                lacks = Message("No rank was read for {talent}, which {weapon} uses.", **about)
                self.found.doubts.append(lacks)
        if self.weapons:
            self.found.values["weapons"] = self.weapons
