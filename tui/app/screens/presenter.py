"""What the fight screen shows and offers, which depends on who is looking."""

from abc import ABC, abstractmethod

from engine.play.character import Character
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint
from tui.app.control.ui import PageText
from tui.app.widgets.order import Order
from tui.app.widgets.sheet import SheetText
from tui.wording.text import Line, Part


class Presenter(ABC):
    def __init__(self, controller: FightController) -> None:
        self.controller, self.session = controller, controller.session

    @abstractmethod
    def header(self, columns: int, unsaved: bool) -> tuple[Part, Part]:
        """Its left end and its right end."""

    @abstractmethod
    def order(self) -> Order: ...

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

    @abstractmethod
    def keeps_action_open(self, shortcut: str) -> bool: ...
