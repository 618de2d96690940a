"""Virtues, Traits and the game's Talents, after the community's sheet (L1, L14, L15)."""

from functools import lru_cache

from engine.names import Vocabulary, fold

VIRTUES = Vocabulary(honour="honneur, honor", courage="", wisdom="sagesse", faith="foi")
TRAITS = Vocabulary(
    power="pouvoir",
    empathy="empathie",
    might="puissance",
    agility="agilité",
    mind="esprit",
    instinct="",
)
VIRTUE_OF = {
    **dict.fromkeys(("power", "empathy"), "honour"),
    **dict.fromkeys(("might", "agility"), "courage"),
    **dict.fromkeys(("mind", "instinct"), "wisdom"),
}
WEAPON_TALENTS = {
    "melee": "mêlée",
    "brawl": "bagarre, corps à corps, mains nues, bare hands",
    "archery": "archerie, tir à l'arc",
    "throwing": "lancer, armes de jet",
    "impellers": "impulseurs, armes à impulsion",
    "heavy": "armes lourdes, lourdes",
}
RANGED = ("archery", "throwing", "impellers", "heavy")
# The keys of a sheet's `talents` that are respelt as they are read. Others stay as they were typed.
COMBAT_TALENTS = Vocabulary(WEAPON_TALENTS, dodge="esquive")
WIELDED = WEAPON_TALENTS | {
    "melee": "mêlée, armes de mêlée, melee weapons",
    "heavy": "armes lourdes, lourdes, heavy weapons",
}
_PARRY = Vocabulary(parry="parade")  # no Talent, but what a shield's `talent` will say

# By group, then by usual Trait: each English name, with the French one and any others.
# fmt: off
GROUPS: dict[str, dict[str, dict[str, str]]] = {
    "combat": {
        "might": {key: WIELDED[key] for key in ("melee", "brawl")},
        "agility": {"dodge": "esquive"},
        "instinct": {key: WIELDED[key] for key in ("archery", "throwing", "impellers")},
        "mind": {"heavy": WIELDED["heavy"], "tactics": "tactique"},
    },
    "interaction": {
        "power": {"fast talk": "baratin, bluffing", "command": "commandement",
                  "oratory": "discours", "intimidation": "", "haggling": "marchandage"},
        "empathy": {"diplomacy": "diplomatie", "seduction": "séduction"},
        "mind": {"etiquette": "étiquette"},
    },
    "arts": {
        "agility": {"circus arts": "arts du cirque"},
        "instinct": {"sculpture": "arts des formes", "drawing": "arts graphiques"},
        "mind": {"literature": "arts littéraires"},
        "empathy": {"performing": "arts de scène"},
    },
    "crafts": {
        "mind": {"housekeeping": "arts domestiques", "herbalism": "herboristerie",
                 "farming": "travail rural"},
        "power": {"high art": "haut-art"},
        "agility": {"handicraft": "manufacture", "metalwork": "travail des métaux",
                    "woodwork": "travail du bois"},
    },
    "dexterity": {
        "might": {"athletics": "athlétisme"},
        "agility": {"climbing": "escalade", "escape": "évasion", "sleight of hand": "manipulation"},
        "instinct": {"stealth": "furtivité"},
    },
    "piloting": {
        "agility": {"driving": "attelage", "flying": "vol"},
        "empathy": {"riding": "équitation"},
        "mind": {"navigation": ""},
    },
    "sciences": {
        "mind": {"chemistry": "chimie", "electricity": "électricité", "geology": "géologie",
                 "engineering": "ingénierie", "medicine": "médecine", "physics": "physique",
                 "zoology": "zoologie"},
    },
    "knowledge": {
        "power": {"bureaucracy": "bureaucratie"},
        "mind": {"folklore": "", "geography": "géographie", "history": "histoire",
                 "languages": "linguistique"},
        "empathy": {"animal care": "soins des animaux"},
        "instinct": {"survival": "survie"},
    },
    "perception": {
        "agility": {"lockpicking": "crochetage"},
        "instinct": {"searching": "fouille", "lip reading": "lecture sur les lèvres",
                     "orientation": "", "tracking": "pister", "psychology": "psychologie",
                     "vigilance": ""},
    },
    "lore": {
        "mind": {"archaeology": "archéologie", "artefacts": "", "loss physics": "physique du loss",
                 "song lore": "connaissance du chant", "forbidden cults": "cultes proscrits",
                 "ancient lore": "savoirs anciens", "shamanism": "chamanisme",
                 "meditation": "méditation", "ritual": "rituel"},
    },
}
# fmt: on
_LISTED = [
    (group, trait, talent, synonyms)
    for group, traits in GROUPS.items()
    for trait, talents in traits.items()
    for talent, synonyms in talents.items()
]
TALENTS = Vocabulary({talent: synonyms for _group, _trait, talent, synonyms in _LISTED})
TRAIT_OF = {talent: trait for _group, trait, talent, _synonyms in _LISTED}
GROUP_OF = {talent: group for group, _trait, talent, _synonyms in _LISTED}


@lru_cache(maxsize=1024)
def talent_key(name: str) -> str:
    """The key that all the names of one Talent share."""
    return TALENTS.find(name) or _PARRY.find(name) or fold(name)


def is_for_combat(key: str) -> bool:
    """Whether the rules roll this Talent by themselves, so that it has a word in each language."""
    return key in COMBAT_TALENTS.synonyms
