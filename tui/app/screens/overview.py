"""The war at a glance: go to a fight, start another, and write to the players."""

from itertools import groupby

from textual.binding import Binding

from engine.messages import N_, Refusal
from engine.model.state import MAIN
from engine.names import fold
from tui.app import themes
from tui.app.control import shortcuts
from tui.app.control.controller import FightController
from tui.app.control.copying import copy_post
from tui.app.control.gm_commands import run_command
from tui.app.control.keymap import key_table
from tui.app.control.prompts import war_prompts
from tui.app.control.questions import TextQuestion
from tui.app.control.ui import PageText
from tui.app.screens.page import MenuPage
from tui.app.widgets.menu import Block
from tui.app.widgets.prompt import Prompt
from tui.games import help, summaries
from tui.viewers import overview
from tui.wording.language import _
from tui.wording.text import dim, dotted, line, wrap_all

_HEADINGS = {"fight": N_("Fights"), "seat": N_("Seats"), "character": N_("In no fight")}


class OverviewScreen(MenuPage):
    BINDINGS = [
        Binding("enter", "go", N_("open"), priority=True),
        Binding("enter", "post", show=False, priority=True),
        Binding("n", "new", N_("new")),
        Binding("y", "post", N_("post")),
        Binding("Y", "post", show=False),
        Binding("t", "tell", N_("tell")),
        Binding("d", "day", N_("day")),
        Binding("a", "perform('ally')", N_("ally")),
        Binding("b", "perform('betray')", N_("betray")),
        Binding("f", "perform('finale')", N_("end the war")),
        Binding("escape", "close", N_("back")),
        Binding("q,V", "close", show=False),
    ]

    def __init__(self, controller: FightController) -> None:
        super().__init__()
        self.controller, self.session = controller, controller.session
        self.prompt: Prompt = Prompt()
        self._found: list[overview.Entry] = []
        self._entries: dict[int, overview.Entry] = {}  # by their place in the menu
        self._opened_in = self.session.state.name  # a post or a message turns to its own fight

    @property
    def _here(self) -> overview.Entry | None:
        return self._entries.get(self.menu.cursor)

    def applies(self, action: str, parameters: tuple[object, ...]) -> bool:
        kind = self._here.kind if self._here else ""
        applies = {
            "go": kind != "seat",
            "post": kind != "character",
            "tell": kind != "character",
            "perform": {
                "betray": bool(self.session.state.alliances),
                "finale": any(each.kind == "war" for each in self._found[:1]),
            }.get(str(next(iter(parameters), "")), True),
        }
        return applies.get(action, True)

    def _turn_to(self, entry: overview.Entry) -> None:
        if entry.kind != "seat":
            key = entry.key if entry.kind == "fight" else MAIN
            self.controller.go_to(self.session.state_of(key).name)

    def action_go(self) -> None:
        if entry := self._here:
            self.dismiss()
            self._turn_to(entry)
            if entry.kind == "character" and entry.key in self.controller.listed:
                self.controller.select(entry.key)

    def action_close(self) -> None:
        if self.session.state.name != self._opened_in:
            self.controller.go_to(self._opened_in)
        super().action_close()

    def action_new(self) -> None:
        def named(name: str) -> None:
            if name and fold(name) in self.session.running():
                raise Refusal("The name {name} is taken: choose another.", name=name)
            self.controller.go_to(name)
            self.dismiss()
            if self.session.campaign.encounters:
                shortcuts.perform(self.controller, "start")

        self.prompt.question = TextQuestion(
            _("Name of the new fight:"), named, example=_("only you read it")
        )

    def action_post(self) -> None:
        if entry := self._here:
            self._turn_to(entry)
            copy_post(self.controller, entry.key if entry.kind == "seat" else "")

    def action_tell(self) -> None:
        if entry := self._here:
            self._turn_to(entry)
            war_prompts.tell_seat(self.controller, entry.key if entry.kind == "seat" else "")

    def action_day(self) -> None:
        run_command(self.controller, "day")

    def action_perform(self, name: str) -> None:
        shortcuts.perform(self.controller, name)

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("go")

    hints = MenuPage.hints_without_arrows

    def help(self) -> PageText:
        return [*key_table(self.hints()), (), *help.page(self.session.campaign, "fights")]

    def update_widgets(self) -> None:
        self._found = list(overview.entries(self.session))
        self.fit_widgets()

    def fit_widgets(self) -> None:
        if not self._found:
            return
        scene, room = self.session.scene(), max(10, self.app.size.width - 6)
        wanted = self._here[:2] if self._here else ("fight", self.session.fight_key)
        blocks: list[Block] = []
        self._entries = {}
        for kind, entries in groupby(self._found, lambda entry: entry.kind):
            if kind == "war":
                blocks += [each.rows for each in entries]
                continue
            heading = line(dim(_(_HEADINGS[kind])))
            blocks.append([(), heading] if blocks else [heading])
            for entry in entries:
                self._entries[len(blocks)] = entry
                blocks.append(wrap_all(entry.rows, room, 2))
        allies = overview.alliances(scene)
        facts = [*summaries.day_text(scene), allies and _("Allies: {list}", list=allies)]
        self.menu.border_title = themes.title(dotted(self.session.title, *facts))
        self.menu.headings, self.menu.blocks = set(range(len(blocks))) - self._entries.keys(), ()
        self.menu.blocks = blocks
        self.menu.highlighted = next(
            (n for n, each in self._entries.items() if each[:2] == wanted), min(self._entries)
        )
