"""The program's commands, line mode and its JSON."""

from tui.cli.program import main

__all__ = ["main"]
