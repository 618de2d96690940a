"""The whole log as a page: search it, filter it, correct a command, undo back to one."""

import asyncio
from collections.abc import Iterator
from functools import partial
from itertools import islice

from textual import work
from textual.binding import Binding

from campaigns import amending
from campaigns.amending import Correction
from campaigns.errors import CannotOpen
from campaigns.saves.records import Edit, Move, Record
from engine import limits
from engine.messages import N_, Refusal
from engine.model.state import main_if_off_stage
from engine.names import fold
from engine.play.steps import Action
from tui.app import themes
from tui.app.control.controller import FightController
from tui.app.control.copying import copy_excerpt, offer_write_ups
from tui.app.control.correcting import PastController, offer_correction, undo
from tui.app.control.keymap import key_table, translated
from tui.app.control.menu import ShortMenu
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.app.control.ui import PageText
from tui.app.screens.fight import FightScreen
from tui.app.screens.page import MenuPage
from tui.app.screens.past_presenter import PastPresenter
from tui.app.themes import content
from tui.app.widgets.menu import Block
from tui.app.widgets.prompt import Prompt
from tui.games import help
from tui.games.summaries import problem_text
from tui.wording import log
from tui.wording.language import _
from tui.wording.log_layout import lay_out
from tui.wording.sentences import Sentence, flat
from tui.wording.text import Span, dim, dotted, line, plain
from tui.wording.translating import command_text

_KEYS = {
    "up": N_("Choose a move; 1 to 9 go to the one with that number"),
    "e": N_("Play it again as it should have gone"),
    ":": N_("Retype its command"),
    "x": N_("Strike it out"),
    "i": N_("Put in a forgotten move before it"),
    "u": N_("Undo it, and all that followed"),
    "/": N_("Search the log"),
    "f": N_("Show only what concerns one character"),
    "y": N_("Copy it"),
    "w": N_("Tell this evening's story, to copy"),
}
_ON_AN_ENTRY = ("undo", "copy", "amend", "strike", "insert", "retype", "menu")
_SLICE = 100  # records searched between two looks at the keyboard
_AHEAD = 50  # entries kept ready above the cursor


class LogScreen(MenuPage):
    """Entries are found newest first, and only as far back as the cursor needs."""

    BINDINGS = [
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("e", "amend", N_("amend")),
        Binding("colon", "retype", show=False),
        *(Binding(str(n), f"jump({n})", show=False) for n in range(1, 10)),
        Binding("x", "strike", N_("strike")),
        Binding("delete", "strike", show=False),
        Binding("i", "insert", N_("insert")),
        Binding("slash", "search", N_("search"), key_display="/"),
        Binding("u", "undo", N_("undo")),
        Binding("enter", "menu", show=False, priority=True),
        Binding("escape", "back", N_("back")),
        Binding("y", "copy", N_("copy")),
        Binding("f", "filter", N_("filter")),
        Binding("w", "write_up", N_("this evening")),
        Binding("q", "close", show=False),
    ]

    def __init__(self, controller: FightController, searching: bool = False) -> None:
        super().__init__()
        self.controller, self.session = controller, controller.session
        self.prompt: Prompt = Prompt()
        self.text = self.who = ""
        self._searching = searching
        self._restart()

    def on_mount(self) -> None:
        if self._searching:
            self.action_search()

    # Finding entries.

    def _restart(self) -> None:
        self._entries: list[tuple[Record, list[Sentence]]] = []  # newest first
        self._numbers: dict[int, int] = {}  # by revision, as `strike` and `amend` count
        self._listed: tuple[int, int] | None = None  # how many the menu has, and at what width
        self._read_from = (self.session.journal, self.session.journal.version)
        self._unread: Iterator[Record] | None = self.session.history()
        self._read_a_slice()  # at once, so that keys typed ahead have their effect

    def _read_a_slice(self) -> None:
        campaign, read = self.session.campaign, 0
        try:
            for record in islice(self._unread or (), _SLICE):
                read += 1
                is_in_reach = len(self._numbers) < limits.AMENDABLE
                if is_in_reach and amending.is_numbered(record, self.session.fight_key):
                    self._numbers[record.revision] = len(self._numbers) + 1
                if not self.who or self.who in record.cast:
                    told = log.for_gm(record, campaign, fight=self.session.fight_key)
                    if any(fold(self.text) in fold(plain(flat(sentence))) for sentence in told):
                        self._entries.append((record, told))
        except CannotOpen as error:
            problem = problem_text(error.problems[0], brief=True)
            self.controller.ui.show_notice(f"✗ {problem}", "bad")
        if read < _SLICE:
            self._unread = None

    @property
    def _back(self) -> int:
        """How many entries the cursor is above the newest."""
        return max(0, self._listed[0] - 1 - self.menu.cursor) if self._listed else 0

    @property
    def _wants_more(self) -> bool:
        return self._unread is not None and len(self._entries) < self._back + _AHEAD

    @work(exclusive=True)
    async def _read_on(self) -> None:
        while self._wants_more:
            await asyncio.sleep(0.001)  # long enough for a key to arrive
            await self.app.typeahead.caught_up()
            found = len(self._entries)
            self._read_a_slice()
            if len(self._entries) > found or not self._wants_more:
                self._list()

    # Keys.

    def applies(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._entries) or action not in _ON_AN_ENTRY

    def action_move(self, step: int) -> None:
        if self._entries:
            self.menu.highlighted = max(0, self.menu.cursor + step)

    def action_menu(self) -> None:
        moves = {
            "e": self.action_amend,
            "x": self.action_strike,
            "i": self.action_insert,
            "u": self.action_undo,
            "y": self.action_copy,
            "w": self.action_write_up,
        }
        items = [Item(key, _(_KEYS[key]), key=key) for key in moves]
        title = self._command(self._entries[self._back][0])
        self.prompt.question = ShortMenu(title, items, lambda key: moves[key](), self.cancel_typing)

    def action_search(self) -> None:
        narrow = partial(self._narrow, who=self.who)
        self.prompt.question = TextQuestion(_("Search:"), narrow, self.text)

    def action_filter(self) -> None:
        people = [Item(who.key, who.name) for who in self.controller.scene.everyone()]
        items, narrow = [Item("", _("Everyone")), *people], partial(self._narrow, self.text)
        self.prompt.question = ListQuestion(_("Only about:"), items, narrow)

    def _narrow(self, text: str, who: str) -> None:
        self.text, self.who = text, who
        self._restart()
        self.update_widgets()

    def action_back(self) -> None:
        if self.text or self.who:
            self._narrow("", "")
        else:
            self.dismiss()

    def action_copy(self) -> None:
        copy_excerpt(self.controller, self._entries[self._back][0])

    def _own_move(self) -> Record:
        """The highlighted entry, if it is a move of this fight."""
        chosen = self._entries[self._back][0]
        if isinstance(chosen, Edit) or (isinstance(chosen, Move) and chosen.is_part_of_an_edit):
            raise Refusal("An edit is no move, and stays: change the campaign again instead.")
        if chosen.is_a_message:
            raise Refusal("A player's message is no move, and stays.")
        if not chosen.is_of(self.session.fight_key):
            name = self.session.state_of(main_if_off_stage(chosen.fight_key)).name
            raise Refusal("This was played in the fight {fight}: go there first.", fight=name)
        return chosen

    def _number(self) -> int:
        """The number of the highlighted command, as `strike` and `amend` count."""
        if (chosen := self._own_move()).is_struck:
            raise Refusal("This command is already struck out.")
        if number := self._numbers.get(chosen.revision):
            return number
        raise Refusal("A correction reaches back {most} commands.", most=limits.AMENDABLE)

    def action_strike(self) -> None:
        offer_correction(self.controller, Correction(self._number()))

    def action_jump(self, number: int) -> None:
        numbers = [self._numbers.get(record.revision) for record, _told in self._entries]
        if number in numbers:
            self.menu.highlighted = len(numbers) - 1 - numbers.index(number)

    def action_amend(self, inserts: bool = False) -> None:
        past = PastPresenter(PastController(self.controller, self._number(), inserts))
        if inserts or past.is_by_keys:
            self.app.controller, self.app.fight = past.controller, FightScreen(past, past.begin)
            self.app.switch_screen(self.app.fight)
        else:
            self.action_retype()

    def action_insert(self) -> None:
        self.action_amend(inserts=True)

    def action_write_up(self) -> None:
        offer_write_ups(self.controller)

    def _command(self, record: Record) -> str:
        return command_text(record.line, self.session.campaign.verbs)

    def action_retype(self) -> None:
        number, chosen = self._number(), self._own_move()

        def amend(text: str) -> None:
            if text:
                offer_correction(self.controller, Correction(number, Action(text), shown=chosen))

        self.prompt.question = TextQuestion(
            _("Amend to:"),
            amend,
            f"{self._command(chosen)} ",
            is_begun=True,
            command=lambda text: f"amend {number} {text}",
        )

    def action_undo(self) -> None:
        undo(self.controller, self._own_move(), first=self.dismiss)

    # Output.

    def on_option_list_option_highlighted(self) -> None:
        self.update_widgets()

    hints = MenuPage.hints_without_arrows

    def update_widgets(self) -> None:
        if self._read_from != (self.session.journal, self.session.journal.version):
            self._restart()
        self._list()
        if self._wants_more:
            self._read_on()

    def _list(self) -> None:
        menu, room, back = self.menu, max(10, self.app.size.width - 6), self._back
        who = self.controller.scene.get(self.who)
        title = dotted(_("Log"), self.text and f"/{self.text}", who.name if who else "")
        menu.border_title = themes.title(title)
        status = "" if self._entries else _("Nothing matches.")
        status = _("Searching…") if self._wants_more else status
        chosen = self._command(self._entries[back][0]) if back < len(self._entries) else ""
        subtitle = dim(status) if status else Span(chosen and f"› {chosen}", "key")
        menu.border_subtitle = content(line(subtitle))
        if self._listed != (len(self._entries), room):
            self._listed = (len(self._entries), room)
            blocks: list[Block] = [self._block(*entry, room) for entry in reversed(self._entries)]
            menu.blocks = blocks
            menu.highlighted = len(blocks) - 1 - back if blocks else None
            menu.call_after_refresh(menu.scroll_to_highlight)

    def _block(self, record: Record, told: list[Sentence], room: int) -> Block:
        number = dim(f"{self._numbers.get(record.revision, ''):>3} ")
        return [line("    " if n else number, row) for n, row in enumerate(lay_out(told, room - 4))]

    def help(self) -> PageText:
        return [*key_table(translated(_KEYS)), (), *help.page(self.session.campaign, "past")]
