"""The Grail War on screen."""

from collections.abc import Mapping, Sequence
from typing import cast

from engine.grail.effort import STRAINING
from engine.grail.fighter import Fighter
from engine.grail.ranks import letter_of
from engine.grail.sheet import KINDS, STATS, GrailSheet, GrailSkill
from engine.grail.tactics import best_attack
from engine.messages import N_
from engine.model.events import Changed, Event, of_kind
from engine.model.recording import Value
from engine.play.campaign import Campaign
from engine.schema.review import find_sheet
from tui.games.grail.controls import CONTROLS, RULES_FORM, SHEET_FORM
from tui.games.grail.terms import TERMS
from tui.games.view import GameView, Namer, grid, health_style, labelled
from tui.wording import abilities
from tui.wording.abilities import Mask
from tui.wording.language import _, ngettext, signed
from tui.wording.text import Line, Span, bar, bold, dim, fit, flow, joined, line
from tui.wording.words import word

_ROOM_FOR_FULL = 44  # columns from which a lowered characteristic shows its full value too
_POOLS = ("endurance", "reserves")
_PRICES = {
    "reserves": N_("{n} res"),
    "endurance": N_("{n} end"),
    "fursa": "{n}●",
    "seals": N_("seal"),
}
_ONLY_FOR = {"seals": "master"} | dict.fromkeys(
    ("class", "master", "legend", "home", "phantasm"), "servant"
)


class GrailView(GameView[Fighter]):
    terms = TERMS
    controls = CONTROLS
    sheet_form = SHEET_FORM
    rules_form = RULES_FORM

    def gauge_titles(self, room: int) -> Line:
        half = (room - 1) // 2
        titles = [name if len(name) <= half else name[:3] + "." for name in map(word, _POOLS)]
        return fit(joined(fit(dim(title), half) for title in titles), room)

    def gauges(self, who: Fighter, room: int) -> Line:
        half = (room - 1) // 2
        gauges = []
        for pool in _POOLS:
            share = who.stat(pool) / max(1, who.full(pool))
            style = "magic" if pool == "reserves" else health_style(share)
            number = f"{who.stat(pool):>3}"
            gauges.append(line(bar(share, half - len(number), style), number))
        return fit(joined(gauges), room)

    def vitals(self, who: Fighter) -> str:
        return ", ".join(f"{word(pool)} {who.stat(pool)}/{who.full(pool)}" for pool in _POOLS)

    def states(self, who: Fighter, secrets: bool) -> list[Span]:
        if who.gone:
            return []
        states = []
        if who.state.phase != "present":
            glyph = "◐" if who.state.phase == "dephasing" else "◌"
            states.append(Span(f"{glyph} {word(who.state.phase)}", "magic"))
        if secrets and who.sheet.kind == "master":
            spent = max(0, who.sheet.seals - who.seals)
            seals = "◆" * who.seals + "◇" * spent if who.seals < 6 else f"◆{who.seals}"
            states.append(Span(seals, "seal"))
        if who.exhausted:
            states.append(Span(word("exhausted"), "warn"))
        if secrets and who.adrift:
            states.append(Span(word("adrift"), "warn"))
        if secrets and who.state.edge:
            states.append(Span(f"{word('edge').lower()} {signed(who.state.edge)}", "good"))
        return states

    def partners(self, who: Fighter) -> list[Fighter]:
        return who.servants() if who.sheet.kind == "master" else [who.master] if who.master else []

    def role(self, who: Fighter, name: Namer) -> str:
        kind = who.sheet.servant_class or word(who.sheet.kind)
        names = ", ".join(filter(None, map(name, self.partners(who))))
        return _("{kind} of {names}", kind=kind, names=names) if names else kind

    def numbers(self, who: Fighter, room: int) -> list[Line]:
        return grid([(word(stat), _rank(who, stat, room)) for stat in STATS], room)

    def sheet(self, who: Fighter, room: int, mask: Mask = str) -> list[Line]:
        sheet = who.sheet
        bonuses = {
            "armour": sheet.armour,
            "weapon": sheet.weapon,
            "legend": who.legend,
            "riding": sheet.riding,
        }
        extras = [labelled(key, signed(value)) for key, value in bonuses.items() if value]
        if sheet.kind == "master":
            extras.append(labelled("seals", Span(f"{who.seals}/{sheet.seals}", "seal")))
        rows = flow([*extras, labelled("magic", _rank(who, "magic", 0))], room)
        rows += abilities.counter_rows(who, room, mask)
        for skill in sheet.all_skills:
            star = "★ " if skill in sheet.phantasms else ""
            rows += abilities.skill_rows(who, skill, _facts(who, skill), room, mask, star)
        if sheet.home:
            rows += flow([labelled("home", mask(", ".join(sheet.home)))], room)
        return rows

    def studied(self, who: Fighter) -> list[Line]:
        return [labelled(stat, letter_of(who.full(stat), who.rules)) for stat in STATS]

    def cost(self, upcoming: Sequence[Event], brief: bool = False) -> str:
        changes = of_kind(Changed, upcoming)
        paid = {
            what: sum(c.before - c.after for c in changes if c.what == what) for what in _PRICES
        }
        parts = [_price(what, n, brief) for what, n in paid.items() if n > 0]
        if any((c.cause, c.name) == ("effort", str(STRAINING)) for c in changes):
            parts.append(_("test") if brief else _("strain test"))
        return ("+" if brief else " + ").join(parts)

    def about(self, who: Fighter, name: str) -> str:
        return ", ".join(_facts(who, cast(GrailSkill, who.skill_named(name))))

    def usual(self, who: Fighter, verb: str) -> dict[str, Value]:
        return {"usual.with": best_attack(who)} if verb == "attack" else {}

    def leader(self, who: Fighter) -> Fighter | None:
        return who.master

    def blank_sheet(self, campaign: Campaign) -> Mapping[str, object]:
        """A Master whom a Servant is still waiting for comes first."""
        for sheet in campaign.sheets.values():
            name = sheet.master if isinstance(sheet, GrailSheet) else ""
            if name and not find_sheet(name, campaign.sheets):
                player = sheet.player or None
                return {"name": name, "kind": "master", "side": sheet.side, "player": player}
        return {"kind": "servant"}

    def asks_for(self, key: str, values: Mapping[str, object]) -> bool:
        kind = KINDS.find(str(values.get("kind")))
        return key != "was" and _ONLY_FOR.get(key, kind) == kind

    def named(self, who: Fighter, option: str) -> list[str]:
        skills = [skill.name for skill in (*who.sheet.phantasms[1:], *who.sheet.skills)]
        return ["phantasm", "riding", *skills] if option == "skill" else []


def _rank(who: Fighter, stat: str, room: int) -> Line:
    """A letter and its number, as wide when it has changed as when it is full."""
    now, full = who.stat(stat), who.full(stat)
    mark, style = (" ", "") if now == full else ("↓", "bad") if now < full else ("↑", "good")
    of_full = "" if room < _ROOM_FOR_FULL else "   " if now == full else f"/{full:<2}"
    return line(bold(letter_of(now, who.rules)), Span(f"{mark}{now:>2}", style), dim(of_full))


def _price(what: str, points: int, brief: bool) -> str:
    if brief:
        return _(_PRICES[what], n=points)
    return {
        "reserves": ngettext("{n} reserve", "{n} reserves", points),
        "endurance": _("{n} endurance", n=points),
        "fursa": f"{points} {word('fursa')}",
        "seals": ngettext("{n} Seal", "{n} Seals", points),
    }[what]


def _facts(who: Fighter, skill: GrailSkill) -> list[str]:
    own = [
        _("cost {n}", n=skill.cost) if skill.cost else "",
        word(skill.attack).lower() if skill.attack != "melee" else "",
        word("conceals").lower() if skill.conceals else "",
        _("needs no Master") if skill.anchors else "",
    ]
    return abilities.skill_facts(who, skill, own)
