"""The fight as a player's screen shows it, built only from what `Audience` lets through."""

from functools import cache, partial

from engine.messages import N_
from engine.play.character import Character
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint, key_name, key_table, translated
from tui.app.control.menu import open_menu
from tui.app.control.questions import Item, TextQuestion
from tui.app.control.seat_shortcuts import SeatShortcuts
from tui.app.control.ui import PageText
from tui.app.screens import group_row
from tui.app.screens.presenter import Presenter
from tui.app.widgets.order import Entry, Order
from tui.app.widgets.sheet import SheetText
from tui.games.view import tokens, tokens_legend
from tui.players import public, write_ups
from tui.players.audience import Audience
from tui.viewers.seat import Seat
from tui.viewers.spectator import Spectator
from tui.wording.language import _
from tui.wording.text import DOT, Line, Part, Span, dim, fit, joined, line, styled
from tui.wording.translating import localized

_LABELS = {"next": N_("end the turn"), "fight": N_("go elsewhere")}  # where a seat's differ
_ALWAYS = {"up": N_("sheets"), "pageup": N_("earlier"), "q": N_("quit")}
_NO_MOVES = ("show", "copy", "command")
_OTHER_SHORTCUTS = {
    "tell": N_("Write to the GM"),
    "fight": N_("Go to another of your characters"),
}


class SpectatorPresenter(Presenter):
    has_a_menu = False

    def __init__(self, controller: FightController, viewer: Spectator) -> None:
        super().__init__(controller)
        self.viewer = viewer

    @property
    def _audience(self) -> Audience:
        return self.viewer.audience(self.controller.scene)

    def header(self, columns: int, unsaved: bool) -> tuple[Part, Part]:
        audience = self._audience
        place = audience.mask(audience.scene.fight.place)
        seat = self.session.campaign.seats.get(audience.seat, "")
        right = joined([dim(place), Span(seat, "key")], DOT)
        return public.situation(self.session, audience), right

    def order(self) -> Order:
        audience, sight, view = self._audience, self.controller.sight, self.controller.view
        return Order(
            title=_("Initiative") if audience.combatants() else _("The party"),
            rows=self.controller.rows,
            entry=cache(lambda keys: self._row([sight.scene[key] for key in keys], audience)),
            gauge_titles=view.gauge_titles,
            legend=tokens_legend(map(sight.scene.__getitem__, sight.listed)),
            active=sight.active,
            gone=[key for key in sight.listed if sight.scene[key].gone],
            follows_the_turn=True,
        )

    def _row(self, members: list[Character], audience: Audience) -> Entry:
        standing = [who for who in members if who.status == "up"]
        entry = self._entry((standing or members)[0], audience)
        flags = (public.flag_list(who, audience, who.state.conditions) for who in standing)
        return group_row.entry(entry, members, flags) if len(members) > 1 else entry

    def _entry(self, who: Character, audience: Audience) -> Entry:
        style = "dim" if not who.can_act else "good" if audience.is_own(who) else ""
        style += " bold" if who.key == self.controller.sight.active else ""
        gauges = partial(self.controller.view.gauges, who)
        in_words = partial(fit, public.health_of(who))
        return Entry(
            name=Span(audience.name(who), style),
            lead=line(" "),
            gauges=gauges if public.shows_gauges(who, audience) else in_words,
            tokens=tokens(who),
            flags=tuple(public.flag_list(who, audience, who.state.conditions)),
        )

    def sheet(self, who: Character | None) -> SheetText:
        """The selected one, then the others that the players know."""
        audience = self._audience
        others = [o for o in public.in_sight(audience) if o is not who and audience.knows(o)]

        def draw(room: int) -> list[Line]:
            rows = public.sheet_lines(who, audience, room) if who else []
            for other in others:
                rows += [(), public.sheet_title(other, audience)]
                rows += public.sheet_lines(other, audience, room)
            return rows

        return SheetText(public.sheet_title(who, audience) if who else (), draw)

    def empty_log(self) -> list[Line]:
        if self.viewer.must_decide:
            return []
        return [line(dim(_("Waiting for the GM.")))]

    def banner(self, is_at_rest: bool) -> list[Line]:
        is_idle = is_at_rest and self.viewer.may_begin
        if is_at_rest and (hints := self.before_a_defence()):  # another seat of their side defends
            return [line(_("First, you can: "), "  ".join(f"{key} {text}" for key, text in hints))]
        own_turn = [styled(_("It is your turn."), "warn bold")] if is_idle else []
        return [*public.tally_lines(self._audience), *own_turn]

    def hints(self) -> list[Hint]:
        return translated(_ALWAYS)

    def help(self) -> PageText:
        return key_table(translated(_ALWAYS))

    def perform(self, shortcut: str) -> None:
        if shortcut == "quit":
            self.controller.ui.leave()
        elif shortcut in ("dice", "odds_table"):
            self.controller.ui.visit("dice" if shortcut == "dice" else "odds_table")


class SeatPresenter(SpectatorPresenter):
    """The same screen, with the keys of someone who plays."""

    viewer: Seat
    has_a_menu = True

    def _shortcuts(self) -> SeatShortcuts:
        return SeatShortcuts(self.controller, self.viewer)

    def _summaries(self) -> dict[str, str]:
        """What each of a seat's shortcuts does, untranslated."""
        verbs, keymap = self.session.campaign.verbs.for_seats, self.controller.ui.keys
        played = {v.name: v.summary for v in verbs if v.run and keymap.keys.get(v.name)}
        others = {name: keymap.shortcuts[name].summary for name in _NO_MOVES}
        return played | others | _OTHER_SHORTCUTS

    def _likeliest(self) -> list[str]:
        controller, shortcuts = self.controller, self._shortcuts()
        who = controller.scene.get(controller.selected_key)
        names = []
        if who and self._audience.plays(who) and not who.fight_key:
            names = ["use", "test", "roll", *controller.view.controls.toggles]
        elif self.viewer.may_begin:
            names = ["attack", "use", "next", "test", *controller.view.controls.in_a_fight]
        elsewhere = ["fight"] if shortcuts.elsewhere() else []
        return [*filter(shortcuts.can_do, names), *elsewhere, "tell"]

    def hints(self) -> list[Hint]:
        keys = self.controller.ui.keys
        own = {keys.keys[n]: _LABELS.get(n, keys.shortcuts[n].label) for n in self._likeliest()}
        return translated(own | _ALWAYS)

    def open_menu(self) -> None:
        known = {name: _(summary) for name, summary in self._summaries().items()}
        first = {name: known[name] for name in (*self._likeliest(), "show")}
        can_do = self._shortcuts().can_do
        keys = {name: key_name(self.controller.ui.keys.keys[name]) for name in known}
        possible = (n for n in known if n in _NO_MOVES or can_do(n))
        rest = [Item(n, known[n], "", keys[n], f"{keys[n]}, {n}") for n in possible]
        open_menu(self.controller.ui, _("Menu"), first, rest, self.perform)

    def type_command(self, text: str) -> None:
        """It stays open whatever is played meanwhile, or its letters would be taken for keys."""

        def run(typed: str) -> None:
            if typed := typed.removeprefix(":"):
                self._shortcuts().run_command(typed)

        example, text = _("such as attack NAME effort=3"), " ".join(text.split())
        self.controller.ui.ask(TextQuestion(":", run, text, example, lasts=True, command=str))

    def before_a_defence(self) -> list[Hint]:
        if not (self.session.step and self.session.step.defender):
            return []
        verbs = (verb for verb in self.session.campaign.verbs if verb.before_a_defence)
        playable = (verb for verb in verbs if self._shortcuts().can_do(verb.name))
        keys = self.controller.ui.keys.keys
        return [(keys[verb.name], localized(verb.name, verb.french)) for verb in playable]

    def help(self) -> PageText:
        text = _(
            "Enter opens the menu of what you can do now, and n ends your turn. Whenever a "
            "choice is yours, a strip opens here. The GM can answer for you, and undo anything."
        )
        bound = self.controller.ui.keys.keys
        keys = [(bound[name], _(summary)) for name, summary in self._summaries().items()]
        return [line(text), (), *key_table([*keys, *translated(_ALWAYS)])]

    def perform(self, shortcut: str) -> None:
        controller = self.controller
        if shortcut not in self._summaries():
            super().perform(shortcut)
        elif shortcut == "command":
            self.type_command("")
        elif shortcut == "copy":
            with self.viewer.hiding_secrets():
                text = write_ups.excerpt_for_rivals(self.session, "bbcode", self.viewer.seat)
            controller.ui.copy(text, "")
        elif shortcut != "show":
            self._shortcuts().perform(shortcut)
        elif who := controller.scene.get(controller.selected_key):
            sheet = partial(public.sheet_lines, who, self._audience)
            controller.ui.show_text(public.sheet_title(who, self._audience), sheet)

    def works_mid_action(self, shortcut: str) -> bool:
        verb = self.session.campaign.verbs.find(shortcut)
        is_free = shortcut in ("show", "copy", "dice", "odds_table", "tell", "fight")
        return is_free or bool(verb and verb.before_a_defence)
