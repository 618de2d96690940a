"""The fight as the GM's screen shows it: sides, who serves whom, and every secret."""

from contextlib import suppress
from functools import cache, partial
from itertools import islice
from operator import attrgetter

from campaigns.errors import CannotOpen
from campaigns.saves.records import Record
from engine.model.events import Ended, Started
from engine.model.state import MAIN
from engine.play.character import Character
from engine.play.order import slot_of
from engine.play.scene import Scene
from engine.play.seats import GM
from tui.app.control import guidance, likeliest, shortcuts
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint
from tui.app.control.menu import MOST, open_menu
from tui.app.control.prompts import quick_prompts
from tui.app.control.ui import PageText
from tui.app.screens import group_row
from tui.app.screens.presenter import Presenter
from tui.app.widgets.order import Entry, Order
from tui.app.widgets.sheet import SheetText
from tui.games import summaries
from tui.games.summaries import states
from tui.games.view import tokens, tokens_legend
from tui.wording import language
from tui.wording.language import _, ngettext
from tui.wording.reports import plans
from tui.wording.reports.last_result import last_result
from tui.wording.text import DOT, Line, Part, Span, dim, dotted, fit, joined, line, styled

_RESULT_REACH = 30  # records
_TITLED = 100  # columns from which the campaign's title stays up during a fight
# A shape as well as a colour, for terminals that have none.
_BADGES = (
    ("■", "good"),
    ("▲", "bad"),
    ("♣", "magic"),
    ("✚", "fursa"),
    ("♠", "seal"),
    ("✱", "dice"),
    ("♥", "warn"),
    ("▼", "dim"),
)


class GmPresenter(Presenter):
    _found: tuple[Record | None, str, Line] = (None, "", ())  # the last result, as of a record

    def header(self, columns: int, unsaved: bool) -> tuple[Part, Part]:
        scene, session = self.controller.scene, self.session
        title = session.title if columns >= _TITLED or not scene.fight.round else ""
        running = session.running() | ({MAIN: _("The table")} if MAIN in session.running() else {})
        others = {key: name for key, name in running.items() if key != session.fight_key}
        is_named = session.fight_key != MAIN and session.state.name != scene.fight.name
        name = Span(session.state.name if is_named else "", "key")
        facts = []
        if due := [name for key, name in others.items() if session.shared.awaited_in(key) == GM]:
            text = ngettext("{fight} waits", "{n} fights wait", len(due), fight=due[0])
            facts.append(Span(f"⚠ {text}", "warn"))
        facts.append(dim(summaries.seen_by(scene)))
        fault = _("NOT SAVED") if unsaved else _("MOVES LOST") if self.controller.lost else ""
        facts.append(Span(fault, "bad bold") if fault else dim(_("saved")))
        left = joined([Span(title, "title"), name, summaries.situation(scene)], DOT)
        return left, joined(facts, DOT)

    def order(self) -> Order:
        controller = self.controller
        scene, view = controller.scene, controller.view
        cast = controller.cast
        badges = _badges(scene, cast)
        sides = {who.team: summaries.true_side(who) for who in cast}
        legend = (line(badge, dim(f" {sides[team]}")) for team, badge in badges.items())
        title = _("Initiative") if scene.order else _("Characters")
        round_ = _("Round {round}", round=scene.fight.round) if scene.fight.round else ""
        fallen = (who for who in cast if who.status != "up")
        return Order(
            title=dotted(title, round_),
            rows=controller.rows,
            foot=self.reminders(),
            entry=cache(lambda keys: _row(controller, [scene[key] for key in keys], badges)),
            gauge_titles=view.gauge_titles,
            active=scene.fight.active,
            gone=[who.key for who in fallen if who.gone or not who.sheet.player],
            legend=joined([*legend, tokens_legend(cast)], "  "),
        )

    def reminders(self) -> list[Line]:
        fight = self.controller.scene.fight
        return [
            line(dim(summaries.reminder_text(r))) for r in fight.reminders if r.round > fight.round
        ]

    def sheet(self, who: Character | None) -> SheetText:
        if not who:
            return SheetText(styled(_("Sheet"), "title"), lambda _room: ())
        return SheetText(summaries.sheet_title(who), partial(summaries.sheet_lines, who))

    def empty_log(self) -> list[Line]:
        return guidance.welcome(self.controller)

    def banner(self, is_at_rest: bool) -> list[Line]:
        controller, broken = self.controller, self.session.broken
        texts = [summaries.problem_text(problem, brief=True) for problem in broken[:1]]
        rows = [styled(f"✗ {text}", "bad") for text in (*texts, controller.read_error) if text]
        if broken:
            rows.append(line(dim(_("The last good sheets stay in play until the file is mended."))))
        if controller.lost:
            advice = _("Enter offers to put back what was lost.") if is_at_rest else ""
            rows.append(styled(f"⚠ {plans.lost_moves(controller.lost)} {advice}", "warn"))
        fight = controller.scene.fight
        if is_at_rest or not fight.round:
            rows += summaries.true_tallies(controller.scene)
        texts = [each.text for each in fight.reminders if each.round == fight.round]
        due = [styled(f"⚠ {text}", "warn bold verdict") for text in texts]
        return [*rows, *due, *guidance.next_move(controller)] if is_at_rest else rows

    def hints(self) -> list[Hint]:
        return guidance.footer(self.controller)

    def help(self) -> PageText:
        return partial(guidance.help_page, self.controller)

    def perform(self, shortcut: str) -> None:
        shortcuts.perform(self.controller, shortcut)

    def open_menu(self) -> None:
        controller = self.controller
        known = shortcuts.shortcut_summaries(controller)
        rest = {n: _(text) for n, text in known.items() if likeliest.applies(controller, n)}
        likely = list(filter(rest.__contains__, likeliest.shortcuts(controller)))[:MOST]
        if controller.listed and controller.selected.sheet_in_the_file:
            likely[MOST - 1 :] = ["edit_sheet"]
        first = {name: likeliest.entry(controller, name) or rest[name] for name in likely}
        standing = controller.chosen_among(lambda who: who.can_act) if controller.listed else []
        title = quick_prompts.names(controller, standing) if standing else self.session.title
        open_menu(controller.ui, title, first, shortcuts.all_items(controller), self.perform)

    def type_command(self, text: str) -> None:
        self.controller.ui.visit("command", text)

    def last_result(self) -> Line:
        session, step = self.session, self.session.step
        if step:
            scene = Scene(session.campaign, step.state)
            if result := last_result(step.events, lambda key: scene[key].name, is_over=False):
                return result
        with suppress(CannotOpen):  # the log says so
            return self._last_saved_result()
        return ()

    def _last_saved_result(self) -> Line:
        """Only the records that are new since the last look are read."""
        (seen, code, known), newest = self._found, None
        result: Line = ()
        for record in islice(filter(attrgetter("line"), self.session.history()), _RESULT_REACH):
            newest = newest or record
            if (record, language.current()) == (seen, code):
                result = known
                break
            names = {key: role.name for key, role in record.cast.items()}
            result = last_result(record.events, names.__getitem__, is_over=True)
            if result or record.has(Started) or record.has(Ended):
                break
        self._found = (newest, language.current(), result)
        return result

    def works_mid_action(self, shortcut: str) -> bool:
        return shortcuts.works_mid_action(self.controller, shortcut)


def _badges(scene: Scene, cast: list[Character]) -> dict[str, Span]:
    """A mark for each side present, if there are several. The campaign file's order fixes them."""
    present = dict.fromkeys(who.team for who in cast)
    teams = dict.fromkeys([*scene.campaign.teams, *present])
    marks = {team: Span(*_BADGES[n % len(_BADGES)]) for n, team in enumerate(teams)}
    return {team: mark for team, mark in marks.items() if team in present and len(present) > 1}


def _row(controller: FightController, members: list[Character], badges: dict[str, Span]) -> Entry:
    standing = [who for who in members if who.status == "up"]
    first = next((who for who in members if who is who.scene.active), (standing or members)[0])
    entry = _entry(controller, first, badges)
    if len(members) == 1:
        return entry
    row = group_row.entry(entry, members, map(states, standing))
    return row._replace(gauges=None, flags=entry.flags) if first.state.due else row


def _entry(controller: FightController, who: Character, badges: dict[str, Span]) -> Entry:
    style = "dim" if not who.can_act else "good" if who.sheet.player else ""
    initiative = str(slot_of(who).initiative) if who.state.slot or who.state.due else ""
    room = max(2, len(initiative)) if controller.scene.order or initiative else 0
    leader = controller.view.leader(who)
    return Entry(
        name=Span(who.name, f"{style} bold" if who.key == who.scene.fight.active else style),
        lead=line(
            fit(dim(initiative), room, right=True),
            Span("✓" if who.key in controller.marked else " ", "key"),
            line(badges[who.team], " ") if badges else "",
        ),
        gauges=None if who.gone or who.state.due else partial(controller.view.gauges, who),
        tokens=tokens(who),
        flags=tuple(states(who)),
        serves=line(dim(f"↳{leader.name}")) if leader else (),
    )
