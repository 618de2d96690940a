"""The Grail War's keys, strip and forms."""

from engine.messages import N_
from tui.games.controls import Controls, FormGuide, SkillKind

CONTROLS = Controls(
    keys={
        "luck": "l",
        "study": "k",
        "dephase": "z",
        "share": "g",
        "seal": "S",
        "pact": "P",
        "sever": "",
        "recover": "r",
    },
    in_a_fight={"dephase": N_("dephase")},
    between_fights={"recover": N_("rest")},
    toggles={"dephase": ("rephase", N_("Dephase, or come back"))},
    choices=("what", "vs", "effort", "def", "skill", "with", "fursa", "cancel", "exploits"),
    meanings={
        "effort": N_("The number of dice. Beyond two, they cost reserves."),
        "exploits": N_("Each lowers this roll, and adds a die to the wound."),
        "fursa": N_("Each raises this roll."),
        "cancel": N_("Each Fursa cancels one of the foe's Exploits."),
        "mod": N_("Added to this roll, by your ruling."),
        "dc": N_("The total to reach."),
        "def": N_("How the blow is met."),
        "with": N_("The kind of attack."),
        "aim": N_("The part of the body that is aimed at."),
        "skill": N_("→ picks one, and a digit adds another."),
        "by": N_("Who acts."),
    },
    show_value=("with", "def", "dc", "effort"),
    ticked=("skill",),
    compared=("with",),
    last_choices=("skill", "with", "effort"),
    examples={
        "attack": "attack Hector effort=3 aim=legs def=dodge",
        "test": "test agility dc=22 by=Maud",
        "oppose": "oppose Hector intelligence",
        "study": "study Hector effort=3",
        "share": "share Maud Roland 4",
        "seal": "seal restore Roland",
        "recover": "recover Roland rest",
        "damage": "damage Hector 2d6 take=reserves",
        "heal": "heal Roland 3 stat=reserves",
        "set": "set Roland endurance +2",
    },
    public_keys=("phase", "exhausted"),
    legend=N_(
        "◆ is a Command Seal, and ◇ a spent one. ↳ names a Servant's Master. ◐ is dephasing, and "
        "◌ dephased."
    ),
)

_SKILL = {
    "bonus": N_("Added to their rolls: a number, or a rank."),
    "damage": N_("Added to the wound roll: a number, or a rank."),
    "anchors": N_("Whether they lose no reserves while adrift."),
    "cost": N_("The reserves that each use takes."),
    "with": N_("The kind of attack that it makes. Blank: any."),
    "conceals": N_("Whether it hides their ranks from anyone who studies them."),
}
SHEET_FORM = FormGuide(
    sections={
        "kind": N_("Role"),
        "stats": N_("Characteristics"),
        "armour": N_("Bonuses"),
        "phantasm": N_("Noble Phantasm"),
        "skills": N_("Skills"),
    },
    hints={
        "kind": N_("A Servant, a Master, or any other human."),
        "class": N_("Saber, Archer, Caster… Only for display."),
        "master": N_("Who holds the pact. You can name a Master whom you will make later."),
        "seals": N_("The Command Seals that they start with: 3 if blank."),
        "stats": N_("A rank from H to A, then S, with + or -, or a plain number."),
        "stats.magic": N_("Fills in whichever of its three parts you leave blank."),
        "armour": N_("Added to soak rolls: a number, or a rank."),
        "weapon": N_("Added to wound rolls: a number, or a rank."),
        "riding": N_("It can be called on in a test of Agility: a number, or a rank."),
        "legend": N_("Added to action rolls, in full only at home: a number, or a rank."),
        "home": N_("The places where the legend counts in full, with commas."),
        "phantasm": N_("Name it, and its other fields open."),
        "skills": N_("Name a skill, and its other fields open. Clear the name to remove it."),
        **{f"{table}.{key}": _SKILL[key] for table in ("phantasm", "skills") for key in _SKILL},
    },
    second_column="armour",
    skill_kinds={key: SkillKind((), {key: True}) for key in ("conceals", "anchors")},
)
RULES_FORM = FormGuide(
    sections={
        "players_roll": N_("The players' dice"),
        "ranks": N_("The number behind each letter"),
        "rank_step": N_("Ranks and bonuses"),
        "effort_divisor": N_("Effort"),
        "difficulty": N_("Rolls"),
        "spell_cost": N_("Attacks"),
        "luck_uses": N_("Luck, pacts and recovery"),
        "fursa": N_("Exploits and Fursa"),
        "auras_add": N_("Skills"),
    }
)
