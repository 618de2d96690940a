"""English or French, through gettext."""

import gettext
import os
from pathlib import Path

from engine.commands.grammar import Verb
from engine.messages import Message, Twin, Word

LANGUAGES = ("en", "fr")
_FOLDER = Path(__file__).parent / "locale"


class _Current:
    code = "en"
    catalogue = gettext.NullTranslations()


def from_locale() -> str:
    """The first language that the environment names, in gettext's own order of variables."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return "fr" if next(filter(None, names), "").lower().startswith("fr") else "en"


def speak(code: str) -> None:
    _Current.code = code
    _Current.catalogue = gettext.translation("fursa", _FOLDER, [code], fallback=True)


def current() -> str:
    return _Current.code


def _(template: str, /, **values: object) -> str:
    text = _Current.catalogue.gettext(template) if template else ""
    return text.format(**values) if values else text


def ngettext(one: str, several: str, n: int, /, **values: object) -> str:
    return _Current.catalogue.ngettext(one, several, n).format(n=n, **values)


def say(message: Message) -> str:
    """A message from a lower layer, with the messages and game terms inside it translated too."""
    from tui.wording.help import usage
    from tui.wording.words import word

    def translated(value: object) -> object:
        if isinstance(value, Message):
            return say(value)
        if isinstance(value, Verb):
            return usage(value)
        if isinstance(value, Twin) and current() == "fr":
            return value.french
        return word(value) if isinstance(value, Word) else value

    values = {key: translated(value) for key, value in message.values.items()}
    return _(message.template).format(**values)


def colon() -> str:
    return "\N{NO-BREAK SPACE}: " if current() == "fr" else ": "


def percent(chance: float) -> str:
    """Never 0% or 100% for something that is only nearly so."""
    number = round(100 * chance)
    if number == 0 and chance > 1e-12:
        return "<1%"
    return ">99%" if number == 100 and chance < 1 - 1e-12 else f"{number}%"


def decimal(number: float) -> str:
    return f"{number:.1f}".replace(".", "," if current() == "fr" else ".")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
