"""The score of a chase or a negotiation (L20), as far as a reader saw it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.model.events import Event, Scored
from tui.wording.language import _, colon, ngettext
from tui.wording.reports import prose
from tui.wording.reports.turning_points import exploits_in
from tui.wording.text import DOT, Line, bold, joined, line
from tui.wording.words import and_list, continued


class Tally:
    def __init__(self, name: str) -> None:
        self._name, self._winner = name, ""
        self._sides: dict[str, Counter[str]] = {}  # each one's points, by name
        self._were_behind: set[str] = set()  # names
        self._feat = 0, ""  # the most Exploits, and whose

    def read(
        self,
        scored: Scored,
        events: Sequence[Event],
        names: Mapping[str, str],
        sides: Mapping[str, str],
    ) -> None:
        for key in filter(names.get, dict.fromkeys(k for each in events for k in each.people())):
            side = self._sides.setdefault(sides[key], Counter())
            side[names[key]] += scored.points if key == scored.who else 0
        ranked = self._ranked()
        self._were_behind.update(*(side for side in ranked if side.total() < ranked[0].total()))
        self._winner = names.get(scored.who, "") if scored.won else ""
        is_theirs = scored.who in names and events[0].people()[:1] == (scored.who,)
        if is_theirs and exploits_in(events) > self._feat[0]:
            self._feat = exploits_in(events), names[scored.who]

    def _ranked(self) -> list[Counter[str]]:
        sides = list(self._sides.values())
        if len(sides) == 1:  # so each is for themselves
            sides = [Counter({who: n}) for who, n in sides[0].items()]
        return sorted(sides, key=lambda side: (self._winner in side, side.total()), reverse=True)

    def scores(self) -> Line:
        ranked = sorted(self._sides.items(), key=lambda each: -each[1].total())
        each = (
            f"{side if len(own) > 1 else next(iter(own))} {own.total()}" for side, own in ranked
        )
        return line(bold(self._name), colon(), joined(each, DOT))

    def story(self, is_over: bool) -> Line:
        """Less its full stop."""
        first, *others = self._ranked() or [Counter[str]()]
        best, second = first.total(), others[0].total() if others else 0
        target = and_list([name for side in others for name in side])
        n, values = (
            len(first),
            {"who": and_list(list(first)), "target": target, "best": best, "second": second},
        )
        if best == second and not self._winner:
            text = _("nobody was ahead, at {best} each", best=best)
        elif not others:  # against someone whom they never saw
            text = f"{values['who']}, {best}"
        elif not (self._winner or is_over):
            text = ngettext(
                "{who} led {target}, {best} to {second}",
                "{who} led {target}, {best} to {second}",
                n,
                **values,
            )
        elif self._were_behind.isdisjoint(first):
            text = ngettext(
                "{who} beat {target}, {best} to {second}",
                "{who} beat {target}, {best} to {second}",
                n,
                **values,
            )
        else:
            text = ngettext(
                "{who} came from behind to beat {target}, {best} to {second}",
                "{who} came from behind to beat {target}, {best} to {second}",
                n, **values,
            )  # fmt: skip
        exploits, who = self._feat
        if who in first:
            template = _("{score}, with {feat}") if n == 1 else _("{score}, with {feat} by {who}")
            text = _(template, score=text, feat=prose.exploits(exploits), who=who)
        return line(bold(self._name), colon(), continued(text))
