"""What the actions need from the app that shows them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, Protocol

from campaigns.session import Session
from engine.play.scene import Scene
from engine.play.steps import Action, Done, Step
from tui.app.control.keymap import Keymap
from tui.app.control.questions import TextQuestion
from tui.config import Config
from tui.games.manual import Topic
from tui.games.view import GameView
from tui.players.lens import Lens
from tui.wording.text import Line, Part

Place = Literal["log", "search", "prepare", "edit_sheet", "palette", "preferences", "campaigns"]
PageText = Sequence[Line | Topic] | Callable[[int], Sequence[Line]]  # or a function of the width


class Asker(Protocol):
    """As much as a seat has."""

    keys: Keymap

    def show_notice(self, text: Part, style: str = "") -> None:
        """Show a notice until the next key."""

    def attempt(self, callback: Callable[[], object]) -> None:
        """Whatever is refused becomes a notice."""

    def ask(self, question: TextQuestion | None) -> None:
        """None withdraws the question."""

    def show_text(self, title: Part, text: PageText) -> None: ...

    def copy(self, text: str, done: str) -> None:
        """`done` is the notice, if the clipboard is known to have taken the text."""

    def leave(self) -> None: ...


class Host(Asker, Protocol):
    config: Config
    notices: list[Line]
    unsaved: bool

    def confirm(self, question: Sequence[Part], then: Callable[[], object]) -> None: ...

    def withdraw_step_question(self) -> None: ...

    def type_command(self, text: str = "") -> None: ...

    def visit(self, place: Place) -> None: ...

    def edit(self, file: Path) -> None: ...

    @property
    def is_at_rest(self) -> bool:
        """Whether the fight is showing, with nothing over it."""


class StepDesk(Protocol):
    """What the strip needs from whoever answers steps: the GM, or a seat."""

    session: Session
    scene: Scene
    listed: tuple[str, ...]

    @property
    def ui(self) -> Asker: ...

    @property
    def lens(self) -> Lens: ...

    @property
    def view(self) -> GameView: ...

    @property
    def awaited(self) -> str:
        """The seat whose step this is, if it is another's."""

    def select(self, key: str) -> None: ...

    def advance(self, action: Action) -> None: ...

    def finish_with_defaults(self, action: Action) -> None:
        """Answer the open step, and take the defaults as far as they are his to take."""

    def cancel(self) -> None: ...

    def preview(self, text: str) -> Step | Done | None: ...
