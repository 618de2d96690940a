"""What the fight screen shows and offers, which depends on who is looking."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from engine.play.character import Character
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint
from tui.app.control.ui import PageText
from tui.app.widgets.order import Order
from tui.app.widgets.sheet import SheetText
from tui.wording.language import _
from tui.wording.text import Line, Part


class Presenter(ABC):
    has_a_menu = True

    def __init__(self, controller: FightController) -> None:
        self.controller, self.session = controller, controller.session

    @abstractmethod
    def header(self, columns: int, unsaved: bool) -> tuple[Part, Part]:
        """Its left end and its right end."""

    @abstractmethod
    def order(self) -> Order: ...

    def reminders(self) -> list[Line]:
        """The rows at the foot of the order."""
        return []

    def before_a_defence(self) -> list[Hint]:
        """What may be played before the open step is answered, and is worth pointing out."""
        return []

    def escape(self) -> None:
        """Esc is pressed with nothing being asked."""
        self.controller.mark(())

    @abstractmethod
    def sheet(self, who: Character | None) -> SheetText: ...

    @abstractmethod
    def empty_log(self) -> list[Line]: ...

    @abstractmethod
    def banner(self, is_at_rest: bool) -> list[Line]:
        """What stays above the prompts for as long as it holds."""

    @abstractmethod
    def hints(self) -> list[Hint]:
        """For the footer, while nothing is being asked."""

    @abstractmethod
    def help(self) -> PageText: ...

    @abstractmethod
    def perform(self, shortcut: str) -> None:
        """`shortcut` is a name from the keymap."""

    def open_menu(self) -> None:  # noqa: B027
        """Called only where `has_a_menu` holds."""

    def type_command(self, text: str) -> None:  # noqa: B027
        """Open the command line, if they have one, with a pasted text in it."""

    def last_result(self) -> Line:
        """What the GM reads aloud, which stays in the log's frame until the next."""
        return ()

    def works_mid_action(self, shortcut: str) -> bool:
        return False

    def group_hints(self) -> Iterator[Hint]:
        """The keys that only a fight with groups has a use for."""
        controller = self.controller
        keys = controller.ui.keys.keys
        if controller.is_a_groups_turn and controller.viewer.is_gm:
            yield keys["auto"], _("play the group")
            return  # the others would crowd out `u`
        has_groups = any(len(group) > 1 for group in controller.sight.groups)
        last = next(controller.viewer.history(), None) if has_groups else None
        if len(controller.selected_group) > 1:
            yield "right", _("unfold") if len(controller.selected_row) > 1 else _("fold")
        elif last and any(each.folded for each in controller.sight.log(last)):
            yield keys["dice"], _("dice")
