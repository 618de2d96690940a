"""English or French, through gettext."""

import gettext
import locale
import os
import re
from pathlib import Path

LANGUAGES = ("en", "fr")
_FOLDER = Path(__file__).parent / "locale"


class _Current:
    code = "en"
    catalogue = gettext.NullTranslations()


def from_locale() -> str:
    """The first language that the environment names, in gettext's own order of variables.

    Windows sets none of them, and calls its locale `French_France` or `fr-FR`.
    """
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "") or locale.setlocale(locale.LC_CTYPE)
    return "fr" if re.match(r"fr(\b|_)|french", name, re.IGNORECASE) else "en"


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
