"""The manual."""

from tui.games.view import Topic

TOPICS: tuple[Topic, ...] = ()
