"""The word for each term that the engine names by a key."""

from engine.messages import N_
from tui.wording.language import _

# fmt: off
_WORDS = {
    # Characteristics, Traits and Talents
    "melee": N_("Melee"), "ranged": N_("Ranged"), "strength": N_("Strength"),
    "endurance": N_("Endurance"), "agility": N_("Agility"), "luck": N_("Luck"),
    "intelligence": N_("Intelligence"), "spellcraft": N_("Spellcraft"),
    "antimagic": N_("Anti-magic"), "reserves": N_("Reserves"), "magic": N_("Magic"),
    "power": N_("Power"), "empathy": N_("Empathy"), "might": N_("Might"), "mind": N_("Mind"),
    "instinct": N_("Instinct"), "brawl": N_("Brawl"), "dodge": N_("Dodge"),
    "archery": N_("Archery"), "throwing": N_("Throwing"), "impellers": N_("Impellers"),
    "heavy": N_("Heavy weapons"), "reflexes": N_("Reflexes"), "score": N_("Score"),
    # Rolls
    "attack": N_("Attack"), "spell": N_("Spell"), "guard": N_("Guard"), "parry": N_("Parry"),
    "shield": N_("Shield"), "undefended": N_("No defence"), "wound": N_("Wound"),
    "soak": N_("Soak"), "strain": N_("Strain"), "test": N_("Test"), "resist": N_("Resist"),
    "initiative": N_("Initiative"), "damage": N_("Damage"),
    # Terms of a sum
    "legend": N_("Legend"), "edge": N_("Edge"), "fursa": N_("Fursa"), "mod": N_("Modifier"),
    "aim": N_("Aim"), "exploits": N_("Exploits"), "their_exploits": N_("Foe's Exploits"),
    "weapon": N_("Weapon"), "armour": N_("Armour"), "grade": N_("Grade bonus"),
    "critical": N_("Critical"), "riding": N_("Riding"), "difficulty": N_("Difficulty"),
    "modifier": N_("Situation"), "penalty": N_("Penalty"), "raises": N_("Free raises"),
    "archetype": N_("Archetype"), "damage_bonus": N_("Damage bonus"),
    "bare_hands": N_("bare hands"), "wounds": N_("Wounds"), "seals": N_("Seals"),
    # Options and their values
    "effort": N_("Effort"), "pay": N_("Paid by"), "skill": N_("Skill"), "with": N_("With"),
    "exceptional": N_("Exceptional"), "def": N_("Defence"), "by": N_("Protector"),
    "take": N_("Take on"), "dc": N_("Difficulty"), "cancel": N_("Cancel Exploits"),
    "deny": N_("Deny Archetype"), "modifiers": N_("Situation"), "ignore": N_("Ignore"),
    "effects": N_("Effects"), "what": N_("Characteristic"), "vs": N_("Characteristic"),
    "stat": N_("Characteristic"), "trait": N_("Trait"), "talent": N_("Talent"),
    "forced": N_("Forced"), "self": N_("Self"), "master": N_("Master"), "none": N_("None"),
    "yes": N_("yes"), "no": N_("no"), "legs": N_("legs"), "arms": N_("arms"),
    "hands": N_("hands"), "eyes": N_("eyes"), "head": N_("head"), "compel": N_("compel"),
    "recall": N_("recall"), "restore": N_("restore"), "rest": N_("rest"), "meal": N_("meal"),
    "soul": N_("soul"), "all": N_("everyone"), "party": N_("the party"),
    # Why a number changed
    "spent": N_("spent"), "won": N_("won"), "lapsed": N_("lapsed"), "healing": N_("healing"),
    "sharing": N_("sharing"), "wear": N_("worn down"), "seal": N_("seal"),
    # States
    "up": N_("up"), "down": N_("down"), "dead": N_("dead"), "vanished": N_("vanished"),
    "present": N_("present"), "dephasing": N_("dephasing"), "dephased": N_("dephased"),
    "adrift": N_("adrift"), "exhausted": N_("exhausted"), "hidden": N_("hidden"),
    "studied": N_("studied"), "delayed": N_("delayed"),
    # Sheets
    "name": N_("Name"), "player": N_("Player"), "side": N_("Side"), "alias": N_("Alias"),
    "notes": N_("Notes"), "was": N_("Former names"), "kind": N_("Kind"), "class": N_("Class"),
    "stats": N_("Characteristics"), "home": N_("Home"), "phantasm": N_("Noble Phantasm"),
    "skills": N_("Skills"), "bonus": N_("Bonus"), "cost": N_("Cost"), "uses": N_("Uses"),
    "conceals": N_("Conceals"), "servant": N_("Servant"), "human": N_("Human"),
    "minion": N_("Minion"), "traits": N_("Traits"), "talents": N_("Talents"),
    "boxes": N_("Wound boxes"), "weapons": N_("Weapons"), "gear": N_("Gear"), "when": N_("When"),
    "phase": N_("Phase"), "conditions": N_("Conditions"), "place": N_("Place"),
    "combatant": N_("Combatant"), "count": N_("Copies"), "init": N_("Initiative"),
    "title": N_("Title"), "turns": N_("Turns"),
    "grail": N_("The Holy Grail War"), "loss": N_("Les Chants de Loss"),
}
# fmt: on


def word(key: str) -> str:
    """A key that is not listed is a user's own word, and stays as it is."""
    return _(_WORDS[key]) if key in _WORDS else key


def heading(key: str) -> str:
    text = word(key)
    return text[:1].upper() + text[1:]
