"""The Holy Grail War as Fursa plays it.

After a change here, `python docs/write_rules.py` rewrites docs/grail.md.
"""

from engine.messages import N_
from tui.games.view import Topic

TOPICS: tuple[Topic, ...] = (
    Topic(
        "characteristics",
        "caractéristiques, caracs, stats, sheet, fiche, magic, magie, reserves",
        N_("Characteristics (G1)"),
        (
            N_(
                "The game gives everyone Melee, Ranged, Strength, Endurance, Agility, Luck and "
                "Intelligence, and three parts of Magic: Spellcraft, Anti-magic and Reserves. "
                "Magic itself is their mean, which we round down. On a sheet, `magic` fills in "
                "whichever of the three is missing."
            ),
            N_(
                "Wounds and spending lower the characteristics themselves, and every roll uses the "
                "current value. “Full” means the value on the sheet."
            ),
            N_("Ours: a characteristic that a sheet leaves out is rank F (`missing_rank`)."),
        ),
    ),
    Topic(
        "ranks",
        "rangs, rank, rang, letters, lettres",
        N_("Ranks (G2)"),
        (
            N_(
                "The letters are the game's: H up to A, with S above them all. The numbers behind "
                "them are ours (`ranks`): H 2, G 4, F 6, E 8, D 10, C 12, B 14, A 16, S 20. Each + "
                "or - is worth 1 (`rank_step`), and EX reads as S."
            ),
            N_(
                "A sheet may give a number instead. A number shows as the highest letter that it "
                "reaches, so a letter drops as wounds pile up."
            ),
            N_(
                "Also ours: a bonus given as a rank (a skill, armour, weapon, riding or legend) is "
                "a quarter of the rank's number, rounded down (`bonus_divisor`). Armour C is 3. A "
                "bonus given as a number counts as it is."
            ),
        ),
    ),
    Topic(
        "skills",
        "compétences, skill, compétence, phantasm, noble phantasm, np, riding, monte",
        N_("Skills and Noble Phantasms (G3)"),
        (
            N_(
                "In the game, a skill is a bonus for one kind of situation, and every Servant "
                "defines four: armour, riding, a Noble Phantasm and a legend. Armour and legend "
                "count by themselves. Call on the rest when you judge that they apply: "
                "`skill=phantasm`, `skill=riding` on a test of Agility, `skill=NAME`, or several "
                "with commas. A defender uses `def.skill=`."
            ),
            N_(
                "How they are written is ours. A skill's `bonus` goes on the action roll and its "
                "`damage` on the wound roll. Its `cost` comes from the user's own reserves, hit or "
                "miss. `uses` limits it for each encounter, and `with` sets its usual kind of "
                "attack."
            ),
            N_(
                "A named spell or a magical Phantasm goes `with=spell`: it meets anti-magic, and "
                "costs the price of a spell on top of its own."
            ),
        ),
    ),
    Topic(
        "legend",
        "légende, home, patrie, place, lieu",
        N_("Legend and home ground (G4)"),
        (
            N_(
                "In the game, fame makes a Servant stronger, most of all in the land of his legend."
            ),
            N_(
                "The numbers are ours. He adds half his legend bonus, rounded down "
                "(`legend_divisor`), to every action roll, defences included. He adds all of it "
                "when the encounter's `place` is one of the names in his `home` list. The whole "
                "name must match: Paris is not France. `start place=Troy` sets the place of an "
                "improvised fight."
            ),
        ),
    ),
    Topic(
        "masters",
        "maîtres, master, maître, human, humain",
        N_("Masters and humans (G5)"),
        (
            N_(
                "The game holds a Master to rank C, except in the three parts of Magic, and gives "
                "him neither Phantasm nor legend. He has spells, Command Seals and reserves to "
                "share instead."
            ),
            N_(
                "Ours: a sheet that breaks these limits, or a Servant's that lacks one of the four "
                "required skills, gets a warning and can still be played. Anyone who is neither "
                "Servant nor Master is a `human`."
            ),
        ),
    ),
    Topic(
        "rolls",
        "jets, action, mod, modifier, modificateur",
        N_("The action roll (G6)"),
        (
            N_(
                "The game's roll is one d6 for each point of effort, plus a characteristic and any "
                "skills. We also add legend, an edge, tokens spent and conditions. `mod=` is any "
                "other bonus or penalty that you see fit to give."
            ),
            N_(
                "Attacks, defences, tests, oppositions, luck and study are action rolls. In our "
                "reading, wound, soak, strain and initiative rolls are not, and get none of these "
                "bonuses."
            ),
        ),
    ),
    Topic(
        "effort",
        "effort, implication, pay, payeur, payer",
        N_("Effort (G7)"),
        (
            N_(
                "Effort is the number of d6 in an action roll, and the scale is the game's. 1 is "
                "for the spent or the careless and 2 is normal: both are free. 3 costs a tenth of "
                "full reserves, 4 a third, and 5 half and a strain test. 6 costs a Command Seal "
                "and no reserves, and is for Servants only."
            ),
            N_(
                "The tenth is ours (`effort_divisor`). Costs round up, are at least 1, and are "
                "paid before the roll. Nobody can pay more than he has. A Servant who spends his "
                "last point finishes the action, or takes the blow, and then vanishes."
            ),
            N_(
                "With `pay=master` his Master pays, from reserves and then from endurance, which "
                "can kill. We reckon that price on the larger of the pair's full reserves."
            ),
            N_(
                "Ours too: the default drops from 2 to 1 for anyone who is exhausted, or whose "
                "endurance or reserves are down to a quarter of full (`weary_divisor`). You may "
                "still choose 2."
            ),
        ),
    ),
    Topic(
        "strain",
        "surmenage, exhausted, épuisé, exhaustion, épuisement",
        N_("Strain (G8)"),
        (
            N_(
                "The game asks a test of Endurance from whoever pays for an effort of 5. It comes "
                "after the action, the actor's side first, and only for a payer who is still up."
            ),
            N_(
                "The rest is ours. He rolls 2d6 + current Endurance against 20 (`strain_dice`, "
                "`strain_difficulty`). If he fails he is exhausted until the end of his next turn: "
                "he can neither make nor pay for an effort of 3 to 5, and his default effort is "
                "1. A seal still buys an effort of 6."
            ),
        ),
    ),
    Topic(
        "test",
        "test, dc, diff, what",
        N_("Simple tests (G9)"),
        (
            N_(
                "When nobody resists, the game calls for a plain action roll: a feat of strength, "
                "say, or waking a magic item. Reaching the difficulty succeeds. A test may add up "
                "two different characteristics, as in `test strength+agility dc=30`."
            ),
            N_(
                "The usual difficulty of 20 is ours (`difficulty`). It suits one characteristic, "
                "so raise it with `dc=` for two."
            ),
        ),
    ),
    Topic(
        "grades",
        "grades, grade, gap, écart, critical, critique",
        N_("Grades (G10)"),
        (
            N_(
                "In an opposed roll the actor rolls first, and the gap between the totals gives "
                "one of the game's four grades. The gaps are ours (`grades`): 0 or 1 is Grade 1, 2 "
                "to 5 Grade 2, 6 to 9 Grade 3, and 10 or more Grade 4."
            ),
            N_(
                "Grade 1 is a draw, and nothing happens. At Grade 2 whoever is ahead prevails. At "
                "Grade 3 he also earns a bonus, which we set at 3 (`grade_bonus`). Grade 4 is "
                "critical, and bonuses double."
            ),
            N_(
                "In our reading, an attacker's bonus goes on his wound roll. Any other winner, a "
                "defender included, gains it as an edge: 3 at Grade 3 and 6 at Grade 4."
            ),
        ),
    ),
    Topic(
        "oppose",
        "opposition, vs, contre",
        N_("Oppositions (G6, G10)"),
        (
            N_(
                "`oppose Hector strength` is an opposed roll that wounds nobody: a shove, a race, "
                "a battle of wills. The opponent answers with the same characteristic unless `vs=` "
                "names another, and either side may add up two."
            ),
            N_(
                "Each side chooses its effort and skills, and the gap gives a grade. Exploits "
                "bring no dice here: what they win is for you to describe."
            ),
        ),
    ),
    Topic(
        "edge",
        "avantage",
        N_("Edges (G11)"),
        (
            N_(
                "An edge is our way of carrying the game's bonus for a high grade into the next "
                "exchange. It is added to its holder's next action roll, whether attack, defence "
                "or test, and is then gone. Edges do not add up: the larger stays."
            ),
        ),
    ),
    Topic(
        "initiative",
        "initiative",
        N_("Initiative (G12)"),
        (
            N_(
                "The game has Agility govern initiative. The roll is ours: 2d6 + current Agility "
                "(`initiative_dice`), made once, on joining the order."
            ),
        ),
    ),
    Topic(
        "attack",
        "attaque, with, avec, spell, sort, melee, ranged",
        N_("Attacks (G13)"),
        (
            N_(
                "An attack is an opposed roll, and lands when the attacker is ahead by Grade 2 or "
                "more. `with=melee` rolls Melee and wounds with Strength, as the game says. "
                "`with=ranged` rolls Ranged, and we have it wound with Ranged too. `with=spell` "
                "uses Spellcraft for both, and costs 1 reserve, which is our price (`spell_cost`)."
            ),
            N_(
                "Ours: `attack A B C` strikes several foes with one payment and one attack roll. "
                "Each then defends and is wounded in turn."
            ),
            N_(
                "Real dice are read in this order: attack, defence, wound, Exploit dice, soak, "
                "strain."
            ),
        ),
    ),
    Topic(
        "defence",
        "défense, def, by, guard, garde, parry, parade, dodge, esquive, shield, bouclier",
        N_("Defences (G13)"),
        (
            N_(
                "The game's defences are `def=guard` with Melee, `def=parry` with Endurance, "
                "`def=dodge` with Agility and `def=shield` with Spellcraft. A guard stops only "
                "melee. We charge a shield as a spell, and a spell always meets anti-magic "
                "instead."
            ),
            N_(
                "The default is the highest that is allowed, but a shield only if it beats the "
                "others and leaves a reserve. The defender has his own effort, skills and Fursa: "
                "`def.effort=3`."
            ),
            N_(
                "Ours: with `def=none` he rolls, adds and spends nothing, and his total is his "
                "Agility. With `def.by=NAME` someone else steps in, defends and takes the wound. "
                "Plain `by=NAME` names the attacker, out of turn."
            ),
        ),
    ),
    Topic(
        "wounds",
        "blessures, wound, blessure, soak, armour, armure, weapon, arme, exceptional, exceptionnel",
        N_("Wounds (G14)"),
        (
            N_(
                "When a blow lands, the game sets a wound roll against a soak roll, and each point "
                "of difference in the attacker's favour is a point of damage. The wound roll is "
                "dice + the wounding characteristic + bonuses. The soak roll is dice + current "
                "Endurance + armour, so each wound makes the next one worse."
            ),
            N_(
                "Ours: each side rolls 2d6 (`wound_dice`), or as many dice as its effort if "
                "`effort_wounds` is on. The bonuses are the grade's, the skills' `damage` and, "
                "except for spells, the sheet's `weapon`. Grade 4 doubles their sum, but not the "
                "dice or the characteristic."
            ),
            N_(
                "The game says that it usually takes a Servant to beat a Servant. So we halve "
                "anyone else's damage to one, rounded down (`mortal_divisor`). `exceptional=yes` "
                "lifts that for one blow."
            ),
        ),
    ),
    Topic(
        "take",
        "encaisser, damage, dégâts, death, mort, vanished, disparu",
        N_("Taking damage (G15)"),
        (
            N_(
                "The game lets a Servant bear a wound or mend it with magic: `take=endurance`, "
                "`take=reserves`, or `take=3` for up to 3 points on reserves. With `take=master` "
                "his Master pays, from reserves and then from endurance. Whatever is not covered "
                "falls on the Servant's endurance. Everyone else takes damage on endurance."
            ),
            N_("At 0 endurance anyone is dead. At 0 reserves a Servant vanishes."),
            N_(
                "The default is ours: endurance, unless that would kill him and reserves can save "
                "him. Then he keeps 1 endurance and reserves take the rest, provided that 1 is "
                "left."
            ),
            N_("`damage NAME N` deals points by hand, past armour, and offers the same choice."),
        ),
    ),
    Topic(
        "aim",
        "viser, visée",
        N_("Aimed blows (G16)"),
        (
            N_(
                "The game lets an attacker accept a penalty to wound something other than "
                "Endurance, and gives one case: `aim=legs` lowers Agility."
            ),
            N_(
                "The penalty of 3 is ours (`aim_penalty`), as are the other targets: `aim=arms` "
                "lowers Strength, `aim=hands` Melee, `aim=eyes` Ranged and `aim=head` "
                "Intelligence."
            ),
            N_(
                "An aimed blow never kills, and points beyond 0 are lost. A Servant may still take "
                "it on reserves, but by default he does not."
            ),
        ),
    ),
    Topic(
        "antimagic",
        "anti-magie",
        N_("Anti-magic (G17)"),
        (
            N_(
                "In the game, anti-magic meets spells by itself, weakens with use, and breaks "
                "under too much pressure. It costs nothing to roll, and does not cancel a "
                "dephasing."
            ),
            N_(
                "The amounts are ours (`antimagic_wear`). It loses 1 after every spell, even one "
                "that fails; 2 if the caster wins by Grade 3; and all that is left if he wins by "
                "Grade 4. A rest brings it back, as does `heal NAME N stat=antimagic`."
            ),
        ),
    ),
    Topic(
        "luck",
        "chance",
        N_("Luck (G18)"),
        (
            N_(
                "The game has Luck bring about a happy accident. How is ours: `luck` is a simple "
                "test of Luck, once in each encounter (`luck_uses`), and is used up even if it "
                "fails. Success gives an edge of 3 (`luck_edge`)."
            ),
        ),
    ),
    Topic(
        "study",
        "étudier, conceals, dissimule, intelligence",
        N_("Studying a foe (G18)"),
        (
            N_(
                "The game has Intelligence read an opponent's strategy. How is ours: `study "
                "TARGET` opposes Intelligence to Intelligence. Winning by Grade 2 or more shows "
                "the target's letters to the players, and a higher grade gives its usual edge."
            ),
            N_(
                "If one of the target's skills has `conceals = true`, the winner keeps his edge "
                "but learns no letters."
            ),
        ),
    ),
    Topic(
        "share",
        "partage, sharing, forced, forcé, drain",
        N_("Sharing reserves (G19)"),
        (
            N_(
                "`share FROM TO N` passes reserves along a pact. In the game a Master gives "
                "freely, or his Servant takes without asking: `forced=yes`, which changes only how "
                "the log tells it. Once the Master's reserves are empty the rest comes from his "
                "endurance, and that can kill him."
            ),
            N_(
                "A Servant may give to his Master, but cannot be made to. Ours: he stops short of "
                "his last point, and no more moves than the receiver has room for."
            ),
        ),
    ),
    Topic(
        "seals",
        "sceaux, seal, sceau, command seals, compel, recall, restore",
        N_("Command Seals (G20)"),
        (
            N_(
                "The game gives a Master three. One buys an effort of 6, or one of three orders. "
                "`seal compel SERVANT` forces a deed, which you describe. `seal recall SERVANT` "
                "brings him to his Master, and back from any dephasing. `seal restore SERVANT` "
                "pours energy into him, which we read as filling his reserves."
            ),
            N_(
                "Once the order of the last seal has been carried out, the pact ends and the "
                "Servant is adrift. Seals do not come back between encounters."
            ),
        ),
    ),
    Topic(
        "adrift",
        "dérive, à la dérive, pact, pacte",
        N_("Adrift Servants and new pacts (G21)"),
        (
            N_(
                "In the game, a Servant fades when his Master dies or spends the last seal. He has "
                "nobody to draw on and cannot dephase. The pace is ours: he loses 1 reserve as "
                "each of his turns starts (`adrift_loss`), and vanishes with the last."
            ),
            N_(
                "If his Master died, nothing refills his reserves: no meal, soul, rest or healing. "
                "Reviving the Master by hand does not mend the pact."
            ),
            N_(
                "`pact SERVANT MASTER` binds him to a living Master who has a seal left and no "
                "Servant still up."
            ),
            N_(
                "Ours: a Servant whose sheet names no Master has one off stage. He is not adrift, "
                "but has no seals and no sharing."
            ),
        ),
    ),
    Topic(
        "dephasing",
        "déphasage, dephase, déphaser, rephase, rephaser, dephased, déphasé",
        N_("Dephasing (G22)"),
        (
            N_(
                "In the game, a Servant who accepts his Master's order can slip out of the world, "
                "but it takes a full round. After `dephase` he is dephasing until his next turn "
                "would start. Then he is dephased: he takes no turn and cannot be targeted until "
                "`rephase`, which also calls off a dephasing."
            ),
            N_(
                "Meanwhile his armour does not count against a Servant's blow. Any action of his "
                "cancels the dephasing, and so does a guard, parry, dodge or shield, so his "
                "default defence is `def=none`."
            ),
            N_(
                "In our reading, it is not cancelled by damage, by anti-magic or by resisting an "
                "opposition. Outside a fight it is immediate, and `end` completes it."
            ),
        ),
    ),
    Topic(
        "recovery",
        "récupération, recover, récupérer, heal, soigner, stat, rest, repos",
        N_("Recovery (G23)"),
        (
            N_(
                "The game restores a Servant with food, souls and rest. The amounts are ours, and "
                "never go above full. `recover NAME meal` gives 2 reserves (`meal`). `recover NAME "
                "soul` gives 5, to a Servant only (`soul`). `recover NAME rest` gives every "
                "characteristic half of its full value, rounded up (`rest_divisor`)."
            ),
            N_(
                "`recover all rest` does it for everyone who can. `heal NAME N` restores endurance "
                "by hand, or the characteristic that `stat=` names."
            ),
        ),
    ),
    Topic(
        "exploits",
        "exploits, exploit",
        N_("Exploits (G24)"),
        (
            N_(
                "Exploits and Fursa come from Les Chants de Loss. Bringing them into the Grail War "
                "is our house rule: it changes nothing until someone declares an Exploit, and "
                "`fursa = false` turns it off."
            ),
            N_(
                "The actor of an opposed roll may declare up to 5 (`max_exploits`) with "
                "`exploits=`. Each takes 2 from his total (`exploit_penalty`)."
            ),
            N_(
                "If his attack wins by Grade 2 or more, each adds 1d10 to the wound roll "
                "(`exploit_die`), and these dice are never doubled. At Grade 1 they lapse. If he "
                "loses by Grade 2 or more, each becomes a Fursa for his opponent."
            ),
        ),
    ),
    Topic(
        "fursa",
        "fursas, cancel, tokens, jetons",
        N_("Fursa (G24)"),
        (
            N_(
                "A Fursa is a token won from an opponent's failed Exploit. In the Grail War all of "
                "this is our house rule (`fursa`)."
            ),
            N_(
                "`fursa=N` adds 5 for each token to an action roll (`fursa_bonus`), and "
                "`def.fursa=N` does so for a defence. Or, before the attacker rolls, "
                "`def.cancel=N` cancels that many of his Exploits: they still lower his total, but "
                "bring neither die nor token. Against a blow at several targets, each of them "
                "pays."
            ),
            N_(
                "Spend them soon. The pool is cut to one after the holder's next action, or at the "
                "end of his turn if he took none. Defending cuts nothing. The end of the fight "
                "empties every pool."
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
                "no other has anyone up. A run is a stalemate after 100 rounds, or if nobody is "
                "left."
            ),
            N_(
                "Everyone attacks on every turn. Servants go for Servants and the others for each "
                "other while they can, always picking the lowest current Endurance. Each uses the "
                "kind of attack whose attack and wound numbers add up highest."
            ),
            N_(
                "An attacker spends reserves only while more than a quarter would be left: on his "
                "Phantasm as soon as he can, on spells, then on an effort of 3. Defences and "
                "wounds take their defaults."
            ),
            N_(
                "Nobody uses other skills, Exploits, aim, luck, seals, sharing or dephasing. "
                "Players who do will fare better than the figures say."
            ),
        ),
    ),
)
