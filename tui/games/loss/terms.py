"""The words of Les Chants de Loss."""

from engine.loss.talents import TALENTS
from engine.messages import N_
from engine.names import fold
from tui.wording.terms import Terms

_FRENCH_TALENTS = (TALENTS.french(key) for key in TALENTS)

# fmt: off
TERMS = Terms(
    words={
        "loss": N_("Les Chants de Loss"),
        # Traits and Talents
        "power": N_("Power"), "empathy": N_("Empathy"), "might": N_("Might"), "mind": N_("Mind"),
        "instinct": N_("Instinct"), "brawl": N_("Brawl"), "archery": N_("Archery"),
        "throwing": N_("Throwing"), "impellers": N_("Impellers"), "heavy": N_("Heavy weapons"),
        "reflexes": N_("Reflexes"),
        "honour": N_("Honour"), "courage": N_("Courage"), "wisdom": N_("Wisdom"),
        "faith": N_("Faith"), "virtues": N_("Virtues"), "distress": N_("Distress"),
        "inspiration": N_("Inspiration"), "inspirations": N_("Inspirations"),
        "virtues.honour": N_("Honour"), "virtues.courage": N_("Courage"),
        "virtues.wisdom": N_("Wisdom"), "virtues.faith": N_("Faith"),
        "inspirations.honour": N_("Inspirations of Honour"),
        "inspirations.courage": N_("Inspirations of Courage"),
        "inspirations.wisdom": N_("Inspirations of Wisdom"),
        "inspirations.faith": N_("Inspirations of Faith"),
        # Rolls and their terms
        "their_exploits": N_("Foe's Exploits"),
        "modifier": N_("Situation"), "penalty": N_("Penalty"), "raises": N_("Free raises"),
        "archetype": N_("Archetype"), "damage_bonus": N_("Damage bonus"),
        "bare_hands": N_("bare hands"), "wounds": N_("Wounds"),
        # Options
        "deny": N_("Deny Archetype"), "modifiers": N_("Situation"), "ignore": N_("Ignore"),
        "tally": N_("Tally"), "goal": N_("Goal"),
        "effects": N_("Effects"), "trait": N_("Trait"), "talent": N_("Talent"),
        # Sheets
        "minion": N_("Minion"), "traits": N_("Traits"), "talents": N_("Talents"),
        "boxes": N_("Wound boxes"), "weapons": N_("Weapons"), "gear": N_("Gear"),
        "when": N_("When"), "other_talents": N_("Other Talents"), "shots": N_("Shots"),
        "range": N_("Range"), "speed": N_("Speed"), "other_talent_traits": N_("Usual Traits"),
    },
    states={"inspired": (N_("{who} cheats death"), "magic")},
    changes={
        "wounds": (N_("{who} recovers from wounds"), N_("{who} is wounded")),
        "penalty": (N_("{who} is hampered by wounds"), N_("{who} is less hampered")),
        "shots": (N_("{who} fires a shot"), N_("{who} reloads")),
        "inspiration": (N_("{who} spends an Inspiration"), ""),
    },
    reasons={"ignore": N_("to ignore a modifier of {name}")},
    remarks={"kills": N_("fells")},
    open_states=("inspired",),
    holds={"parry": N_("blow stopped"), "dodge": N_("blow stopped"), "resist": N_("holds firm")},
    spellings={"with=brawl": "bare_hands"},
    accented={fold(name): name for name in _FRENCH_TALENTS if not name.isascii()},
    weapons={
        "melee": N_("with a blow from the {name}"), "throwing": N_("with a throw of the {name}"),
        "archery": N_("with a shot from the {name}"),
        "impellers": N_("with a shot from the {name}"),
    },
    spent=("inspiration", "shots"),
    named=("tally",),
    not_wounds=("distress",),
    not_in_their_sentence=("wounds", "penalty"),
    derived=("penalty",),
)
# fmt: on
