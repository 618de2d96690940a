"""The keys, the strip and the forms of Les Chants de Loss."""

from engine.messages import N_
from tui.games.controls import Controls, FormGuide

CONTROLS = Controls(
    keys={"reload": "R"},
    by_the_selected=("reload",),
    choices=(
        *("talent", "exploits", "fursa", "def", "skill", "cancel", "archetype", "deny", "with"),
        *("effects", "trait", "inspiration"),
    ),
    meanings={
        "exploits": N_(
            "Each adds 5 to both difficulties. On a failure, the foe takes them as Fursa."
        ),
        "fursa": N_("Each adds 5 to this roll."),
        "cancel": N_("Each Fursa cancels one of the foe's Exploits."),
        "archetype": N_("Adds 5, when the Archetype applies."),
        "deny": N_("For a Fursa, the foe loses the Archetype's +5."),
        "inspiration": N_("Adds 5, and is then spent."),
        "raises": N_("Each adds 5 to this roll, by your ruling."),
        "modifiers": N_("Adds to the difficulty. A Fursa can buy it off."),
        "ignore": N_("Each Fursa buys off one situation modifier."),
        "mod": N_("Added to this roll, by your ruling."),
        "dc": N_("The total to reach, before Exploits."),
        "effects": N_("Exploits that go to effects add no damage."),
        "talent": N_("Added to the Trait. = types another."),
        "trait": N_("Added to the Talent."),
        "def": N_("How the blow is met."),
        "with": N_("The weapon."),
        "skill": N_("→ picks one, and a digit adds another."),
        "tally": N_("Counts this exchange towards a chase or a negotiation."),
        "by": N_("Who acts."),
    },
    show_value=("with", "def", "trait", "dc"),
    examples={
        "attack": "attack Corvane exploits=2 def=dodge",
        "test": "test instinct+vigilance dc=20 by=Pia",
        "oppose": "oppose Sefa intimidation tally=Duel",
        "damage": "damage Corvane 9 armour=yes",
        "heal": "heal Pia 1d6",
        "set": "set Pia fursa 2",
    },
    ticked=("skill",),
    last_choices=("skill", "with", "talent", "trait"),
    contests={N_("Negotiation"): N_("Haggling"), N_("Chase"): N_("Athletics")},
    has_minions=True,
)

_RAISES = N_("The free raises that it gives, each worth +5.")
SHEET_FORM = FormGuide(
    sections={
        "traits": N_("Traits"),
        "talents": N_("Talents"),
        "boxes": N_("Wounds and damage"),
        "archetype": N_("Archetype"),
        "weapons": N_("Weapons"),
        "gear": N_("Gear"),
        "skills": N_("Skills"),
        "virtues": N_("Virtues"),
        "inspirations": N_("Inspirations"),
        "legend": N_("Legend"),
    },
    hints={
        "minion": N_("A minion has one row of wound boxes, and falls to an Exploit."),
        "traits": N_("A number. A Test adds one Trait and one Talent to a d10."),
        "talents": N_("A number. Blank: untrained."),
        "talents.+": N_("A list of names and numbers, as in haggling 5, lore 3."),
        "boxes": N_("Four numbers, from Light to Fatal, as in 5, 5, 5, 4."),
        "armour": N_("Taken from the damage of each blow that they suffer."),
        "damage_bonus": N_("Added to the damage of each blow that they land."),
        "archetype": N_("Name it, and its other fields open."),
        "archetype.when": N_("When it gives its +5, in your own words."),
        "weapons": N_("Name a weapon, and its other fields open. The first is the usual one."),
        "weapons.talent": N_("The Talent that wields it, which can be your own. Blank: Melee."),
        "weapons.trait": N_("The Trait that goes with that Talent. Blank: its usual one."),
        "weapons.ranged": N_("Whether it cannot be parried. A ranged Talent already says so."),
        "weapons.damage": N_("Added to its damage rolls."),
        "weapons.raises": _RAISES,
        "weapons.shots": N_("How many attacks before it must be reloaded. Blank: no limit."),
        "weapons.range": N_("Only for display."),
        "weapons.speed": N_("Only for display."),
        "virtues": N_("Optional. A blank Trait equals its Virtue, and Virtues bring Distress."),
        "inspirations": N_("Each gives a free raise, or averts death, once."),
        "legend": N_("Only for display."),
        "gear": N_("Name an item, and its other fields open. Clear the name to remove it."),
        "gear.talent": N_("The Talent that it helps, or parry for a shield."),
        "gear.raises": _RAISES,
        "skills.test": N_("A Trait and a Talent, as in power+song. Its effects need a success."),
        "skills": N_("An Advantage, or a creature's power. Name it, and its other fields open."),
    },
    second_column="boxes",
)
RULES_FORM = FormGuide(
    sections={
        "players_roll": N_("The players' dice"),
        "difficulty": N_("Rolls"),
        "parry_ranged": N_("Attacks"),
        "boxes": N_("Wounds and damage"),
        "initiative_die": N_("Initiative"),
        "talent_traits": N_("Talents"),
        "distress_factor": N_("Distress"),
        "auras_add": N_("Skills"),
    }
)
