"""The rules of the table, which both games share.

After a change here, `python docs/write_rules.py` rewrites docs/table.md.
"""

from engine.messages import N_
from tui.games.view import Topic

TOPICS: tuple[Topic, ...] = (
    Topic(
        "order",
        "ordre, start, commencer, init",
        N_("The order (T1)"),
        (
            N_(
                "The highest initiative goes first. Ties go to the quicker character, by the "
                "number that the game adds to initiative, and then to whoever joined first. "
                "Initiative is rolled on joining unless `init=` gives it, and wounds never change "
                "the order."
            ),
            N_(
                "`start ENCOUNTER` seats a prepared encounter and opens round 1. Plain `start` "
                "does so with whoever has been added."
            ),
        ),
    ),
    Topic(
        "turns",
        "tours, turn, tour, next, suivant, round, manche, delay, retarder",
        N_("Turns and rounds (T2)"),
        (
            N_(
                "Acting does not end a turn: `next` does. It skips whoever is not up, or is "
                "dephased, and a new round starts when the order wraps. If nobody can act, it is "
                "nobody's turn and the round stays."
            ),
            N_(
                "`delay NAME` puts the active combatant just after someone who is still to play. "
                "He keeps that place and that initiative in later rounds, and what happens at the "
                "start of his turn happens only once."
            ),
            N_("`turn NAME` hands someone the turn with nothing ticking, to mend a mistake."),
        ),
    ),
    Topic(
        "changes",
        "changements, add, ajouter, remove, retirer, move, déplacer, keep, garder, improvise, "
        "improviser",
        N_("Joining, leaving and improvising (T3)"),
        (
            N_(
                "`add`, `remove`, `init` and `move` work in mid-fight, and neither change whose "
                "turn it is nor tick anything. The one exception: removing the active combatant "
                "ends his turn, as `next` would."
            ),
            N_(
                "`add NAME count=3` brings in numbered copies. `add Guard like=NAME agility=9` "
                "improvises someone from another's sheet, with any number changed. `add Guard "
                "score=12` needs no sheet: he rolls everything with that number."
            ),
            N_(
                "Copies and improvised characters leave at `end`, unless `keep NAME` writes them "
                "into the campaign file."
            ),
        ),
    ),
    Topic(
        "gm",
        "mj, set, régler, by hand, à la main, revive, ranimer, undo, annuler, redo, rétablir",
        N_("The GM decides (T4)"),
        (
            N_(
                "Anyone who is up can act out of turn, or outside a fight, with `by=NAME`. Nothing "
                "limits the number of actions in a turn."
            ),
            N_(
                "`set NAME KEY VALUE` changes any value by hand, and the log says so. It is the "
                "only way back for the dead and the vanished: set the endurance, reserves or "
                "wounds that felled them. Where a command takes several people, name them with "
                "commas, or say `party` or `all`."
            ),
            N_(
                "An impossible command is refused whole, with the reason, and changes nothing. "
                "`undo` takes back one command, even after a restart, and `redo` plays it again. "
                "Undoing a roll and making it again gives the same dice."
            ),
        ),
    ),
    Topic(
        "conditions",
        "états, condition, état, cure, guérir",
        N_("Conditions (T5)"),
        (
            N_(
                "`condition NAME dazed turns=2 mod=-2` gives any condition that you care to name. "
                "Its `mod` goes on the bearer's action rolls and Tests, defences included, but not "
                "on damage, soak or initiative."
            ),
            N_(
                "With `turns=N` it ends with the bearer's Nth turn from now. A turn that is "
                "already under way does not count, and nor does a skipped one. Without it, the "
                "condition lasts until `cure`. Giving it again replaces it."
            ),
        ),
    ),
    Topic(
        "between",
        "entracte, end, terminer, fin, scene, scène",
        N_("Between encounters (T6)"),
        (
            N_(
                "Wounds, reserves, seals, pacts, being dephased and conditions with no duration "
                "all carry over. Nobody heals unless you say so."
            ),
            N_(
                "`end` clears the order, Fursa, edges, exhaustion, timed conditions and uses for "
                "the encounter. It completes a dephasing, and dismisses copies and improvised "
                "characters who were not kept. Outside a fight it closes a scene in the same way. "
                "`start` also empties the Fursa pools."
            ),
        ),
    ),
    Topic(
        "announced",
        "annonces, total, real dice, vrais dés",
        N_("Real dice and announced totals (T7)"),
        (
            N_(
                "`dice=4,2,6` gives the faces of real dice, in the order that the rules roll them, "
                "and any that are missing are rolled for you. An impossible face, or one too "
                "many, refuses the command."
            ),
            N_(
                "When a player calls out a result, `total=21` or `def.total=21` stands for the "
                "whole roll, bonuses included: nothing is added, but costs are still paid. "
                "`damage=7` gives the final damage of a blow that lands, after armour. Step by "
                "step, any roll accepts a total. The log marks all of these as announced."
            ),
        ),
    ),
    Topic(
        "secrets",
        "secrets, alias, surnom, hidden, caché, hide, cacher, reveal, révéler, note, notes",
        N_("What the players see"),
        (
            N_(
                "The players' view and the players' log call a character by his `alias`, and never "
                "show the GM's notes. They give rolls and wounds in numbers only for sheets with "
                "`player = true`."
            ),
            N_(
                "Someone `hidden` takes his turns as usual, but the players see only what he does "
                "to others. Attacking does not give him away: `reveal NAME` does, and `hide NAME` "
                "hides him again."
            ),
        ),
    ),
    Topic(
        "odds",
        "probabilités, chances",
        N_("Odds"),
        (
            N_(
                "`odds` before an attack, a test or an opposition gives its chances, and rolls and "
                "changes nothing. The figures are exact, and come from the same rules as play. "
                "Any choice that you leave out takes its default, the opponent's included."
            ),
            N_(
                "For an attack, a hit is a blow that lands, even for no damage. Mean damage counts "
                "a miss as 0, as it does a minion felled without a roll, and is not capped by "
                "what the target has left. A kill is any result that leaves the target no longer "
                "up."
            ),
        ),
    ),
    Topic(
        "dice",
        "dés, roll, lancer, jet, notation",
        N_("Free dice"),
        (
            N_(
                "`roll` throws any dice and shows every face: `roll 2d6+3`, or `roll d%` for a "
                "d100. `roll 4d6kh3` keeps the highest three and `roll 2d20kl1` the lowest one, "
                "while `dh` and `dl` drop dice instead. `roll 1d10!` rolls again and adds on the "
                "top face."
            ),
            N_(
                "Brackets and `+ - * /` work, and division rounds down. A word stands for a "
                "current number of the active combatant, or of `by=NAME`: `roll 2d6+agility`. An "
                "expression takes at most 1,000 dice of 1,000 sides."
            ),
        ),
    ),
)
