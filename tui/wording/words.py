"""The word for each term that the engine names by a key: the table's, and the game's in play."""

from collections.abc import Iterable, Sequence

from engine.messages import N_
from tui.wording.language import _, inflected, ngettext
from tui.wording.terms import Terms

# fmt: off
_TABLE = Terms(
    words={
        # Rolls and their terms
        "melee": N_("Melee"), "agility": N_("Agility"), "score": N_("Score"),
        "attack": N_("Attack"), "parry": N_("Parry"), "dodge": N_("Dodge"), "test": N_("Test"),
        "initiative": N_("Initiative"), "damage": N_("Damage"), "fursa": N_("Fursa"),
        "mod": N_("Modifier"), "exploits": N_("Exploits"), "weapon": N_("Weapon"),
        "mending": N_("Healing"), "armour": N_("Armour"), "difficulty": N_("Difficulty"),
        # Options and their values
        "with": N_("With"), "def": N_("Defence"), "by": N_("Protector"), "dc": N_("Difficulty"),
        "cancel": N_("Cancel Exploits"), "what": N_("Characteristic"), "vs": N_("Characteristic"),
        "none": N_("None"), "yes": N_("yes"), "no": N_("no"), "all": N_("everyone"),
        "party": N_("the party"),
        # Why a number changed, and states
        "spent": N_("spent"), "won": N_("won"), "lapsed": N_("lapsed"), "healing": N_("healing"),
        "up": N_("up"), "down": N_("down"), "dead": N_("dead"), "hidden": N_("hidden"),
        "studied": N_("studied"), "delayed": N_("delayed"),
        # Sheets
        "name": N_("Name"), "player": N_("Player"), "side": N_("Side"), "alias": N_("Alias"),
        "notes": N_("Notes"), "was": N_("Former names"), "conditions": N_("Conditions"),
        "place": N_("Place"), "combatant": N_("Combatant"), "count": N_("Copies"),
        "init": N_("Initiative"), "title": N_("Title"), "turns": N_("Turns"),
        "seat": N_("Seat"), "reason": N_("Reason"),
        "together": N_("Together"), "counters": N_("Counters"), "other_counters": N_("Counters"),
        # Skills and their effects
        "skill": N_("Skill"), "skills": N_("Skills"), "bonus": N_("Bonus"), "uses": N_("Uses"),
        "on": N_("Only on"), "defence": N_("Defence"), "hurts": N_("Hurts"), "heals": N_("Heals"),
        "unhealable": N_("Unhealable"), "passive": N_("Always on"), "aura": N_("Aura"),
        "inflicts": N_("Inflicts"), "grants": N_("Grants"), "summons": N_("Summons"),
        "hides": N_("Hides"), "revives": N_("Revives with"), "revive": N_("Spare life"),
        "per": N_("Per"), "encounter": N_("encounter"), "campaign": N_("campaign"),
        "text": N_("Description"), "sort": N_("Kind"), "for_rolls": N_("Helps a roll"),
        "spare_life": N_("Spare life"), "any_key": N_("Anything"),
        "pierces": N_("Pierces"), "absorbs": N_("Absorbs"), "bound": N_("Bound"),
        "rounds": N_("Rounds"), "round": N_("round"), "reminder": N_("Reminder"),
        "reminders": N_("Reminders"), "combatants": N_("Combatants"),
        "days": N_("Days"), "forbids": N_("Forbids"),
        "spends": N_("Spends"), "day": N_("day"), "another": N_("Another"),
        "bonuses": N_("bonuses"), "unset": N_("left to them"),
        "resist": N_("Resist"),
        "legend": N_("Legend"), "ranged": N_("Ranged"), "stat": N_("Characteristic"),
        "announced": N_("Announced"), "target": N_("Target"), "tactics": N_("their choice"),
    },
    actions={
        "attack": N_("{who} attacks {target}"),
        "test": N_("{who} makes a test"),
        "oppose": N_("{who} opposes {target}"),
        "use": N_("{who} uses {skill}"),
        "use_on": N_("{who} uses {skill} on {target}"),
        "protect": N_("{who} takes the blow for {target}"),
        "hold": N_("{who} holds back"),
        "delay": N_("{who} waits until after {target}"),
    },
    states={
        "up": (N_("{who} is up again"), "good"),
        "down": (N_("{who} goes down"), "bad"),
        "dead": (N_("{who} dies"), "bad"),
        "hidden": (N_("{who} is hidden from the players"), ""),
        "lurking": (N_("{who} slips out of sight"), "magic"),
        "revealed": (N_("{who} appears"), ""),
        "entered": (N_("{who} comes on the scene"), ""),
        "left": (N_("{who} leaves the fight"), ""),
        "left_out": (N_("{who} cannot act, and is left out"), "warn"),
        "kept": (N_("{who} is written into the campaign"), ""),
        "given_turn": (N_("The GM gives the turn to {who}"), "warn"),
        # The players' view says these in place of numbers.
        "joined": (N_("{who} joins the fight"), ""),
        "moved": (N_("{who} changes place in the order"), ""),
        "hurt": (N_("{who} is hit"), "bad"),
        "unhurt": (N_("{who} is unharmed"), ""),
        "healed": (N_("{who} recovers"), "good"),
        "succeeds": (N_("{who} succeeds"), "good"),
        "holds": (N_("{who} holds firm"), "warn"),
        "fails": (N_("{who} fails"), "bad"),
        "succeeds_attack": (N_("{who} aims true"), "good"),
        "fails_attack": (N_("{who} misses"), "bad"),
        "fails_against_attack": (N_("{who} fails to stop the blow"), "bad"),
        "fails_against_oppose": (N_("{who} fails to resist"), "bad"),
    },
    remarks={"announced": N_(" (announced)")},
    tints={"fursa": "fursa"},
    payments=("spent", "cancel", "deny", "ignore", "skill"),
    named=("by", "skill", "target"),
    spellings={"target=tactics": "tactics"},
    own_states=("entered", "hidden"),
    open_states=("up", "down", "dead", "lurking", "revealed", "left", "holds", "left_out"),
)
# fmt: on


class _Current:
    terms = _TABLE


def use_game(own: Terms) -> None:
    """From now on, word everything with this game's terms."""
    _Current.terms = _TABLE | own


def terms() -> Terms:
    return _Current.terms


def word(key: str) -> str:
    """The word for a term of the game. A key that is not listed is a user's own, and stays."""
    words = _Current.terms.words
    return _(words[key]) if key in words else key


def with_accents(name: str) -> str:
    """A word of the game that was typed without them, as a key in TOML tends to be."""
    return _Current.terms.accented.get(name, name)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def heading(key: str) -> str:
    return capitalised(word(key))


def default_side(is_a_players: bool) -> str:
    """What a side is called when its sheets name none."""
    return _("the players") if is_a_players else _("the others")


def continued(text: str) -> str:
    """In mid-sentence, the article of a name that opens it loses its capital."""
    return inflected(", ", "name", text, False)[1]


def in_a_row(texts: Iterable[str], separator: str) -> str:
    return separator.join(continued(text) if n else text for n, text in enumerate(texts))


def and_list(names: Sequence[str], most: int = 6) -> str:
    if len(names) > most:
        rest = len(names) - most + 1
        names = [*names[: most - 1], ngettext("{n} other", "{n} others", rest)]
    first = in_a_row(names[:-1], ", ")
    return _("{first} and {name}", first=first, name=names[-1]) if first else "".join(names)
