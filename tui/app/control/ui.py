"""What a controller can ask of the app that shows it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Literal, Protocol

from engine.play.steps import Roll
from tui.app.control.keymap import Keymap
from tui.app.control.questions import TextQuestion
from tui.config import Config
from tui.games.manual import Topic
from tui.viewers.viewer import Sight
from tui.wording.text import Line, Part

Place = Literal[
    "command",
    "dice",
    "odds_table",
    "overview",
    "log",
    "search",
    "prepare",
    "new_sheet",
    "edit_sheet",
    "editor",
    "preferences",
    "campaigns",
    "present",
]
PageText = Sequence[Line | Topic] | Callable[[int], Sequence[Line]]  # or a function of the width


class Ui(Protocol):
    config: Config
    keys: Keymap

    def play_changed(self, sight: Sight, saved: bool = False) -> None:
        """The fight, the open action or the files have changed. `saved`: by a move made here."""

    def selection_changed(self, selected: str, marked: frozenset[str]) -> None: ...

    def show_notice(self, text: Part, style: str = "") -> None:
        """It stays until the next key."""

    def do_slow_work(self, notice: str, work: Callable[[], object]) -> None:
        """Draw a notice, then do what may take seconds. Keys typed meanwhile are kept."""

    def clear_notices(self) -> None: ...

    def showing_refusals(self) -> AbstractContextManager[None]:
        """Whatever is refused inside this becomes a notice."""

    def ask(self, question: TextQuestion) -> None: ...

    def withdraw_question(self, only_of_a_step: bool) -> None: ...

    def confirm(self, question: Sequence[Part], then: Callable[[], object]) -> None: ...

    def ask_initiatives(
        self, rolls: Sequence[tuple[str, Roll]], then: Callable[[list[int | None]], object]
    ) -> None: ...

    def show_text(self, title: Part, text: PageText) -> None: ...

    def preview(self, title: Part, text: PageText, copy: Callable[[], object]) -> None:
        """Show a text, and call `copy` if Enter is pressed."""

    def copy(self, text: str, done: str, command: str = "") -> None:
        """`done` is the notice, if the clipboard is known to have taken the text.

        Otherwise it names `command`, which prints as much for the same reader.
        """

    def visit(self, place: Place, text: str = "") -> None:
        """Open one of the GM's other screens. `text` is what the command line starts with."""

    def leave(self) -> None: ...

    @property
    def is_at_rest(self) -> bool:
        """Whether the fight is showing, with no prompt or other screen over it."""
