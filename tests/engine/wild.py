"""Random commands, legal and not, drawn from the engine's own list of verbs."""

from engine.commands import Takes, quoted
from engine.schema.kinds import Number, Person, Several

_WORDS = [
    *("strength", "agility+luck", "magic", "reserves", "endurance", "seals", "master", "adrift"),
    *("phase", "dephasing", "present", "edge", "exhausted", "fursa", "side", "armour", "uses"),
    *("wounds", "might", "might+melee", "empathy+haggling", "dodge", "brawl", "Dagger", "score"),
    *("phantasm", "riding", "Sharp", "Duel", "Alley", "The", "Guard", "2d6+1", "yes", "no", "none"),
    *("0", "1", "3", "12", "B+", "Dee", "Hypatia", "Arrows", "Alpha"),
]
_LIKELY = {
    "skill": ("phantasm", "riding", "Sharp", "Sharp,phantasm", "Alpha", "Beta", "Alpha,Gamma"),
    "SKILL": ("Alpha", "Beta", "Gamma"),
    "TEXT": ("Hex", "Jinx", "Dazed"),
    "hurts": ("2", "1d6"),
    "heals": ("1", "2d4-3"),
    "WHAT": ("strength", "agility+luck", "magic", "might+melee", "empathy+haggling", "dodge"),
    "ENCOUNTER": ("Duel", "Alley", "The"),
}
_OFTEN = {"attack": 12, "next": 6, "oppose": 3, "set": 3, "add": 3, "start": 3, "heal": 2}
_OFTEN |= {"use": 4, "condition": 2, "damage": 2, "auto": 4}
_EFFECTS = {
    "mod": (-2, 3),
    "on": ("attack", "defence", "test, agility"),
    "damage": (-1, 4),
    "armour": (-2, 3),
    "hurts": (1, "2d6"),
    "heals": (2, "1d6+1"),
    "unhealable": (True,),
    "pierces": (1, 5),
}
_ABILITIES = {
    **dict.fromkeys(("passive", "aura", "hides", "bound"), (True,)),
    **dict.fromkeys(("inflicts", "grants"), ("Hex", "Jinx")),
    "revives": (1, 50),
    "uses": (1, 2),
    "per": ("campaign", "round"),
}


def gifted(random, game):
    """The same campaign with skills, named conditions and counters drawn at random."""

    def drawn(keys, count):
        return {key: random.choice(keys[key]) for key in random.sample(sorted(keys), count)}

    summons = ({"name": game["character"][-1]["name"], "count": 2},)
    own = {"cost": (1, 9), "anchors": (True,)} if game["ruleset"] == "grail" else {}
    keys = _EFFECTS | _ABILITIES | own | {"summons": summons}
    cast = [
        sheet
        | {
            "counters": {"Arrows": 2},
            "skills": [
                *sheet.get("skills", ()),
                *({"name": name, **drawn(keys, 3)} for name in _LIKELY["SKILL"]),
            ],
        }
        for sheet in game["character"]
    ]
    conditions = [
        {"name": "Hex", "absorbs": 3, "rounds": 3, **drawn(_EFFECTS, 3)},
        {"name": "Jinx", "turns": 2, **drawn(_EFFECTS, 3)},
    ]
    return game | {"character": cast, "condition": conditions}


def wild_line(random, scene):
    names = [quoted(who.name) for who in scene.everyone()]

    def value(key, kind):
        if random.random() < 0.03:
            return random.choice([*_WORDS, *names, "-1", "9999", "10000", '""', '"', "="])
        if kind in (Takes.PEOPLE, Takes.TARGETS) and random.random() < 0.3:
            return random.choice(["all", "party", ",".join(random.sample(names, 2))])
        if kind in (Takes.PERSON, Takes.PEOPLE, Takes.TARGETS) or isinstance(kind, Person):
            return random.choice(names)
        if isinstance(kind, Number):
            number = random.choice([0, 1, 1, 2, 3, 4, 5, 6, 12, 25])
            return str(max(kind.least, min(kind.most, number)))
        if isinstance(kind, Several) and isinstance(kind.item, Number):
            return ",".join(str(random.randint(1, 6)) for _ in range(random.randint(1, 2)))
        offered = () if isinstance(kind, Takes) else kind.words()
        return random.choice(offered or _LIKELY.get(key.removeprefix("def."), _WORDS))

    verbs = [verb for verb in scene.campaign.ruleset.verbs if verb.run]
    (verb,) = random.choices(verbs, [_OFTEN.get(verb.name, 1) for verb in verbs])
    words = [value(param.label, param.takes) for param in verb.params]
    if verb.name == "add":
        words = [random.choice([*names, "Guard", "Ghost"])]
        words += random.choice([[], [], ["melee=7"], ["magic=3", "score=9"]])
    elif verb.name == "use":
        words[1:] = random.choice([[], [random.choice(names)]])
    elif verb.name == "set" and random.random() < 0.6:
        words[1:] = [random.choice(["fursa", "fursa", "endurance", "reserves", "wounds"]), "4"]
    elif words and random.random() < 0.1:
        words.pop()
    options = list(verb.options)
    chosen = random.sample(options, min(len(options), random.choice([0, 1, 1, 2, 3])))
    if not scene.fight.active and (by := verb.options.find("by")) and by not in chosen:
        chosen.append(by)
    return " ".join([verb.name, *words, *(f"{o.key}={value(o.key, o.kind)}" for o in chosen)])


def check_sound(scene):
    """What must hold after any command at all."""
    assert len(set(scene.order)) == len(scene.order)
    assert scene.fight.active in ("", *scene.order)
    assert scene.fight.round or not scene.fight.active
    ranks = [who.state.slot.rank for who in scene.combatants()]
    assert ranks == sorted(ranks)
    for who in scene.everyone():
        summary = who.summary()
        pools = [who.state.fursa, *summary.get("stats", {}).values()]
        pools += [summary.get(key, 0) for key in ("seals", "edge", "wounds")]
        assert min([*pools, *who.counters.values()]) >= 0
        assert {each.until for each in who.state.conditions} <= {"", *scene.order}
        assert 0 <= who.health <= 1
        assert (who.state.slot is not None) == (who.key in scene.order)
