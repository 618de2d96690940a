"""The yardstick: three bordered panes, an input and a footer. `n` repaints the first pane."""

from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.widgets import Footer, Input, Static


class Bare(App[None]):
    AUTO_FOCUS = None
    BINDINGS = [("n", "next", "next turn")]
    CSS = """
    Horizontal { height: 14; }
    Static { border: round $primary; width: 1fr; height: 1fr; }
    """
    turn = 0

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Static(self.order(), id="order")
            yield Static("Sheet")
        yield Static("Log")
        yield Input()
        yield Footer()

    def order(self) -> str:
        return "\n".join(f"{'>' if n == self.turn else ' '} Fighter {n}" for n in range(10))

    def action_next(self) -> None:
        self.turn = (self.turn + 1) % 10
        self.query_one("#order", Static).update(self.order(), layout=False)


if __name__ == "__main__":
    Bare().run()
