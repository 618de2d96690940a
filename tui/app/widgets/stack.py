"""Widgets one above the other."""

from textual.containers import VerticalGroup
from textual.geometry import Size
from textual.reactive import var


class Stack(VerticalGroup):
    # It never scrolls, so a new height calls for no second layout.
    virtual_size = var(Size(0, 0))
