"""Les Chants de Loss as Fursa plays it.

After a change here, `python docs/write_rules.py` rewrites docs/loss.md.
"""

from engine.messages import N_
from tui.games.view import Topic

TOPICS: tuple[Topic, ...] = (
    Topic(
        "traits",
        "traits, trait, talent, talents, what, sheet, fiche",
        N_("Traits and Talents (L1)"),
        (
            N_(
                "The game has six Traits: Power, Empathy, Might, Agility, Mind and Instinct. A "
                "Test adds one Trait and one Talent, as in `test empathy+haggling`, or uses a "
                "Trait alone. Talents are open-ended, and one that a sheet lacks is 0. Ours: a "
                "Trait left out is 5 (`missing_trait`)."
            ),
            N_(
                "The combat Talents and their Traits follow the community's character sheet. Melee "
                "and Brawl go with Might, and Dodge with Agility. Archery, Throwing and Impellers "
                "go with Instinct, and Heavy weapons with Mind: these four are ranged."
            ),
            N_(
                "For someone improvised with `score=`, that number stands for Trait + Talent, and "
                "the d10 is still rolled."
            ),
        ),
    ),
    Topic(
        "test",
        "test, dc, diff, mod",
        N_("Tests (L2)"),
        (
            N_(
                "The game's Test is Trait + Talent + d10, with 5 for each free raise, less the "
                "wound penalty. Reaching the difficulty succeeds."
            ),
            N_(
                "The difficulty is 15 (`difficulty`), plus 5 for each Exploit declared, plus any "
                "situation modifiers. `dc=` changes the 15 for the actor and `def.dc=` for his "
                "opponent. `mod=` is ours: any other number that you want added to the total."
            ),
        ),
    ),
    Topic(
        "exploits",
        "exploits, exploit",
        N_("Exploits (L2)"),
        (
            N_(
                "An Exploit is the game's wager: each one declared with `exploits=` adds 5 to your "
                "own difficulty. If you pass, each also adds 5 to the defender's, and those that "
                "get through become damage dice or effects. If you fail, each becomes a Fursa for "
                "your opponent."
            ),
            N_(
                "Ours: at most 5 on one Test (`max_exploits`). Failing a plain `test` gives nobody "
                "a Fursa."
            ),
        ),
    ),
    Topic(
        "modifiers",
        "modificateurs, modifier, modificateur, situation, ignore, ignorer",
        N_("Situation modifiers (L2, L7)"),
        (
            N_(
                "Darkness, bad footing and the like each add 1 to 5 to the difficulty: "
                "`modifiers=3,2`. In our reading they weigh only on the one who suffers them, so a "
                "defender has his own `def.modifiers=`."
            ),
            N_(
                "The game lets one Fursa remove one modifier of any size. `ignore=N` spends N "
                "tokens before the roll, and removes the largest first."
            ),
        ),
    ),
    Topic(
        "d10",
        "d10, explode, explosion, implosion",
        N_("The d10 (L3)"),
        (
            N_(
                "In the game, a 10 on a Test is rolled again and added. We let every further 10 do "
                "the same (`explode_again`)."
            ),
            N_(
                "The game also has a first die of 1 rolled again and that face subtracted "
                "(`implode`): 1 then 4 makes −3. That second die is never rolled again. Damage and "
                "initiative dice do neither."
            ),
            N_("With real dice, give every face: `dice=10,6` is one die worth 16."),
        ),
    ),
    Topic(
        "raises",
        "augmentations, augmentation, ag, raise, free raises, gear, équipement",
        N_("Free raises (L4)"),
        (
            N_(
                "A free raise adds 5 to a Test. The game draws them from the Archetype, from "
                "equipment, from the situation and from the GM. `raises=N` gives those of the last "
                "two."
            ),
            N_(
                "Equipment counts without being asked for: a weapon's `raises` on attacks with it, "
                "and those of a piece of `gear` on every Test of its Talent. The log names each "
                "source."
            ),
        ),
    ),
    Topic(
        "archetype",
        "archétype, deny, contrer",
        N_("Archetypes (L4, L7)"),
        (
            N_(
                "In the game, each Archetype gives one free raise under its own condition. The "
                "sheet states the condition and you judge it: `archetype=yes`, or "
                "`def.archetype=yes` for a defender. Minions have none."
            ),
            N_(
                "The opponent may spend one Fursa before that roll to cancel the raise. The option "
                "belongs to whoever pays: `def.deny=yes` denies the attacker's, and `deny=yes` "
                "the defender's."
            ),
        ),
    ),
    Topic(
        "attack",
        "attaque, with, avec, weapon, arme",
        N_("Attacks (L5)"),
        (
            N_(
                "The attacker makes a Test with his weapon's Talent. If he fails, the game turns "
                "each of his Exploits into a Fursa for the defender, and nobody else rolls. If he "
                "passes, the target may defend."
            ),
            N_(
                "`with=` names the weapon, by default the first on the sheet. `with=brawl` is bare "
                "hands, to which we give no damage of their own (`brawl_damage`)."
            ),
            N_("Real dice are read in this order: attack, defence, damage."),
        ),
    ),
    Topic(
        "defence",
        "défense, def, by, parry, parade, dodge, esquive",
        N_("Defences (L6)"),
        (
            N_(
                "The game's defences are `def=parry`, with Might and the better of Melee and "
                "Brawl, and `def=dodge`. The default is the higher, gear included. Ours: a ranged "
                "attack cannot be parried (`parry_ranged`)."
            ),
            N_(
                "The difficulty is 15, plus 5 for each of the attacker's Exploits, whatever the "
                "attacker rolled. Success stops the blow and wins no Fursa. A failure still "
                "cancels one Exploit for each full 5 above what the difficulty would be without "
                "them. We read that from the game's example, where 27 against 35 cancels two of "
                "four."
            ),
            N_(
                "The defender may wager too: each of his `def.exploits=` adds 5 to his difficulty, "
                "and becomes his own Fursa if he passes or the attacker's if he fails."
            ),
            N_(
                "`def=none` rolls nothing, and is all that someone down can do. Ours: with "
                "`def.by=NAME` someone else steps in before the attack is rolled, and takes the "
                "blow or the Fursa. Plain `by=NAME` names the attacker, out of turn."
            ),
        ),
    ),
    Topic(
        "fursa",
        "fursas, cancel, tokens, jetons",
        N_("Spending and keeping Fursa (L7, L8)"),
        (
            N_(
                "A Fursa is a token won from Exploits, most often an opponent's failed ones. The "
                "game gives it five uses: add 5 to a Test (`fursa=N`), remove a situation modifier "
                "(`ignore=N`), cancel an Archetype's raise (`deny=yes`), cancel an Exploit "
                "(`cancel=N`, at most 5), or keep it. It never becomes an Exploit. A defender's "
                "options start with `def.`, as in `def.cancel=2`."
            ),
            N_(
                "In our reading, Exploits are cancelled after the attack succeeds and before the "
                "defence is rolled, and then count as never declared. Tokens set aside for a roll "
                "that never comes are not spent."
            ),
            N_(
                "The game lets only one be kept from turn to turn. We cut the pool to one after "
                "the holder's next attack, test or opposition, or at the end of his turn if he "
                "made none. Tokens won during that action come after the cut. Defending and a new "
                "round cut nothing. The end of the fight empties every pool."
            ),
        ),
    ),
    Topic(
        "damage",
        "dégâts, effects, effets, armour, armure",
        N_("Damage and effects (L9)"),
        (
            N_(
                "The game's damage is 1d10, plus 1d10 for each Exploit left, plus the weapon and "
                "the sheet's `damage_bonus`, less the target's armour. It is never below 0."
            ),
            N_(
                "`effects=N` spends up to N of the Exploits left on something that you describe, "
                "such as a trip or a disarm, instead of dice. `condition` can record what follows."
            ),
            N_("`damage NAME N` ticks boxes by hand, past armour."),
        ),
    ),
    Topic(
        "wounds",
        "blessures, wound, blessure, heal, soigner, penalty, down, death, mort",
        N_("Wounds (L10)"),
        (
            N_(
                "Each point of damage ticks a box: Light, then Serious, Grave and Fatal. A sheet "
                "that gives none has 5, 5, 5 and 4, the average build in the game's example "
                "(`boxes`)."
            ),
            N_(
                "The worst level with a tick sets the penalty on Tests and initiative: 0, −2, −5 "
                "or −10, from the community's character sheet (`penalties`)."
            ),
            N_(
                "With more damage than boxes a character is dead, as in the game. Ours: with "
                "exactly every box ticked he is down, and one more point kills him. `heal NAME N` "
                "clears boxes and raises someone who is down, but not the dead."
            ),
        ),
    ),
    Topic(
        "minions",
        "sbires, minion, sbire",
        N_("Minions (L11)"),
        (
            N_(
                "The game's minions have ten boxes (`minion_boxes`), no wound penalty and no "
                "Archetype. A hit with an Exploit left fells one with no damage roll, whatever his "
                "armour."
            ),
            N_(
                "That takes an attacker whose sheet says `player = true`, and an Exploit that was "
                "not spent on an effect. A minion with every box ticked is down, never dead."
            ),
        ),
    ),
    Topic(
        "initiative",
        "initiative",
        N_("Initiative (L12)"),
        (
            N_(
                "Initiative is a d10 plus half the sum of Agility and Instinct, rounded down "
                "(Reflexes, "
                "in the log), less the wound penalty. It is rolled once, on joining the order. "
                "The formula is from "
                "the community's character sheet (`initiative_die`, `initiative_divisor`)."
            ),
        ),
    ),
    Topic(
        "oppose",
        "opposition, vs, contre, haggle, marchandage, chase, poursuite",
        N_("Oppositions outside combat (L13)"),
        (
            N_(
                "The game uses Exploits and Fursa in any opposition: haggling, fast talk, picking "
                "a pocket, a chase. `oppose Sefa empathy+haggling vs=mind+bluffing` plays as an "
                "attack and its defence, with no damage. Without `vs=`, both sides use the same "
                "Trait and Talent."
            ),
            N_(
                "The actor wins if he passes his Test and his opponent then fails. The log says "
                "how many Exploits are left, and you say what they are worth."
            ),
            N_(
                "Ours: for a craft or a search, improvise the obstacle with `add Lock score=12` "
                "and oppose it. It holds the GM's tokens. Outside a fight, `end` closes the scene "
                "and empties the pools."
            ),
        ),
    ),
    Topic(
        "rehearsal",
        "répétition, sim, simulator, simulateur, simulation, tactics, tactique",
        N_("Rehearsal"),
        (
            N_(
                "`fursa sim FILE ENCOUNTER` plays a prepared encounter many times by the real "
                "rules and saves nothing. Everyone starts fresh from his sheet. A side wins when "
                "no other has anyone up. A run is a stalemate after 100 rounds."
            ),
            N_(
                "On each turn, everyone attacks the foe with the fewest boxes left, with his first "
                "weapon. He spends all his Fursa on the Test, and declares as many Exploits as a "
                "die of 4 would still make. Defenders take their default defence and spend "
                "nothing."
            ),
            N_(
                "Nobody claims an Archetype, uses an effect, protects a friend, talks or runs. "
                "Players who do will fare better than the figures say."
            ),
        ),
    ),
)
