"""What the sheets of Fate's players call each value."""

import re

from engine.grail.pasted.skills import LETTER
from engine.grail.sheet import TESTABLE
from engine.names import Vocabulary
from engine.pasting.labels import Labels, flattened
from engine.pasting.sheet import COMMON_LABELS, COMMON_TEXTS

SMALL_WORDS = {"le", "la", "les", "l", "s", "and", "et", "cskill", "value", "target"}
_MORE = {
    "strength": "strenght",
    "luck": "luc",
    "endurance": "constitution",
    "magic": "mana, magical energy, magic energy, magical power, magic power, énergie magique, "
    "puissance magique, pouvoir magique, prana, man",
    "antimagic": "anti-magic, anti-magie, magical resistance, résistance à la magie",
}
_WORDS = {
    **COMMON_LABELS,
    "story": f"{COMMON_LABELS['story']}, likes, dislikes, wish, souhait, vœu, catalyst, "
    "catalyseur, equipment, équipement",
    "spirit": "heroic spirit, esprit héroïque, âme héroïque",
    **{
        key: ", ".join([s for s in synonyms if s != "mana"] + _MORE.get(key, key).split(", "))
        for key, synonyms in TESTABLE.synonyms.items()
    },
    "armour": "armure, armor",
    "weapon": "arme",
    "riding": "monte, monture, capacité de monte, équitation",
    "legend": "légende, ampleur de la légende",
    "seals": "sceaux, command seals, command spells, sceaux de commandement",
    "class": "classe, servant class",
    "servant": "nom de servant, servant name, servant's name, servant's class",
    "kind": "type, nature, role, rôle, status, statut",
    "master": "maître",
    "home": "patrie",
    "rank": "rang",
    "text": "description, effect, effet, effects, effets",
    "stats": "parameters, base parameters, paramètres, caractéristiques, statistics, "
    "statistiques, attributes",
    "skills": "compétences, skill, compétence, class skills, personal skills, class abilities, "
    "abilities, capacités, compétences de classe, compétences personnelles, powers, pouvoirs, "
    "personal abilities, capacités personnelles, capacités de classe, capacité, "
    "aptitudes, aptitudes de classe, aptitudes personnelles",
    "phantasm": "noble phantasm, noble phantasms, nobles phantasmes, nobles fantasmes, np, noble "
    "fantasme, fantasme, noble phantasme, "
    "n. phantasm, n. phantasme, phantasms, noble phantasmes, noble fantasmes",
}
_OTHER_WORDS = ("range", "spell", "anti", "magi", "sort")  # which only happen to begin a label


def _with_clear_starts(words: dict[str, str]) -> dict[str, str]:
    """Each characteristic also answers to four letters or more of its name, as in `Endu`."""
    keys_by_start: dict[str, set[str]] = {}
    for key, synonyms in TESTABLE.synonyms.items():
        for name in map(flattened, filter(str.isalpha, (key, *synonyms))):
            for end in range(4, len(name)):
                keys_by_start.setdefault(name[:end], set()).add(key)
    known, more = Vocabulary(words), dict(words)
    for start, (key, *others) in keys_by_start.items():
        if not (others or known.find(start) or start in _OTHER_WORDS):
            more[key] += f", {start}"
    return more


_TEXTS = (*COMMON_TEXTS, "class", "servant", "spirit", "kind", "master", "home", "text")
LABELS = Labels(
    Vocabulary(_with_clear_starts(_WORDS)),
    rf"(?:(?i:ran[gk]) )?{LETTER}|\d+ ?%?|\?+",
    _TEXTS,
    ("stats", "skills", "phantasm", "story"),
    ("skills", "phantasm"),
)
_RESPELT = (
    (r"(?i)(skill|compétence|phantasme?|fantasme) #?\d(?= ?[:–—-])", r"\1"),
    (r"(?i)(skill|compétence|capacité|aptitude|pouvoir|personnelle|noble|tasme?)\(s\)", r"\1s"),
    (r"(?i)^(anti-\w+)(?: noble phantasm)?$", r"Type: \1"),
    # A wiki's infobox numbers its keys.
    (r"^c?(skill|np)\d ?=", r"\1:"),
    (r"^c?(?:skill|np)\d(?:value|rank) ?=", "Rank:"),
    (r"^np\dtarget ?=", "Type:"),
    # A rank may follow an arrow, or come before its skill.
    (rf"^([^:]{{0,60}}?[^\W\d]{{3}}) [\u2190-\u27bf~=»>] (?={LETTER})", r"\1: "),
    (rf"^(\W*?)[(\[]({LETTER})[)\]] ([^\W\d][^:(.]{{0,63}}?)(?= ?:| [-–—] |$)", r"\1\3 (\2)"),
)


def respelt(line: str) -> str:
    """The line with its labels and ranks in their usual form."""
    for pattern, spelling in _RESPELT:
        line = re.sub(pattern, spelling, line)
    return line
