"""What the actions need from the app that shows them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, Protocol

from tui.app.actions.keymap import Keymap
from tui.app.actions.questions import Ask
from tui.config import Config
from tui.games.manual import Topic
from tui.wording.text import Line, Part

Place = Literal["log", "search", "prepare", "edit_sheet", "palette", "preferences", "campaigns"]
Reading = Sequence[Line | Topic] | Callable[[int], Sequence[Line]]  # or a function of the width


class Host(Protocol):
    config: Config
    keys: Keymap
    notices: list[Line]
    unsaved: bool

    def tell(self, text: Part, style: str = "") -> None:
        """Show a notice until the next key."""

    def attempt(self, deed: Callable[[], object]) -> None:
        """Whatever is refused becomes a notice."""

    def ask(self, question: Ask | None) -> None:
        """None withdraws the question."""

    def confirm(self, question: Sequence[Part], then: Callable[[], object]) -> None: ...

    def read(self, title: Part, text: Reading) -> None: ...

    def type_command(self, text: str = "") -> None: ...

    def visit(self, place: Place) -> None: ...

    def copy(self, text: str, done: str) -> None:
        """`done` is the notice, if the clipboard is known to have taken the text."""

    def edit(self, file: Path) -> None: ...

    def leave(self) -> None: ...

    @property
    def is_at_rest(self) -> bool:
        """Whether the fight is showing, with nothing over it."""
