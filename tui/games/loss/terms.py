"""The words of Les Chants de Loss."""

from engine.messages import N_
from tui.wording.terms import Terms

# fmt: off
TERMS = Terms(
    words={
        "loss": N_("Les Chants de Loss"),
        # Traits and Talents
        "power": N_("Power"), "empathy": N_("Empathy"), "might": N_("Might"), "mind": N_("Mind"),
        "instinct": N_("Instinct"), "brawl": N_("Brawl"), "archery": N_("Archery"),
        "throwing": N_("Throwing"), "impellers": N_("Impellers"), "heavy": N_("Heavy weapons"),
        "reflexes": N_("Reflexes"),
        # Rolls and their terms
        "resist": N_("Resist"), "their_exploits": N_("Foe's Exploits"),
        "modifier": N_("Situation"), "penalty": N_("Penalty"), "raises": N_("Free raises"),
        "archetype": N_("Archetype"), "damage_bonus": N_("Damage bonus"),
        "bare_hands": N_("bare hands"), "wounds": N_("Wounds"),
        # Options
        "deny": N_("Deny Archetype"), "modifiers": N_("Situation"), "ignore": N_("Ignore"),
        "effects": N_("Effects"), "trait": N_("Trait"), "talent": N_("Talent"),
        # Sheets
        "minion": N_("Minion"), "traits": N_("Traits"), "talents": N_("Talents"),
        "boxes": N_("Wound boxes"), "weapons": N_("Weapons"), "gear": N_("Gear"),
        "when": N_("When"), "other_talents": N_("Other Talents"),
    },
    holds={"parry": N_("blow stopped"), "dodge": N_("blow stopped"), "resist": N_("holds firm")},
    spellings={"with=brawl": "bare_hands"},
    derived=("penalty",),
)
# fmt: on
