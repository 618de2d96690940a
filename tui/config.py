"""What the user likes, remembered in one file: language, theme, keys and recent campaigns."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
import platformdirs
import tomli
from msgspec import Struct

from campaigns import disk
from campaigns.errors import Problem
from engine.messages import Message, Refusal
from engine.names import suggestion

_MOST_RECENT = 12


class Preferences(Struct, omit_defaults=True, forbid_unknown_fields=True):
    language: Literal["auto", "en", "fr"] = "auto"
    theme: str = "dark"  # the app knows which there are
    ascii: bool = False
    copy_format: Literal["text", "markdown", "bbcode"] = "bbcode"
    copy_for: Literal["players", "gm"] = "players"
    odds_table: bool = True
    fold_dice: bool = True  # in a [spoiler], which not every forum has
    recent: list[str] = []
    keys: dict[str, str] = {}

    def export_format(self, format_: str = "") -> str:
        """A key of the exports' formats, by default for the preferred one."""
        format_ = format_ or self.copy_format
        return "bbcode-unfolded" if format_ == "bbcode" and not self.fold_dice else format_


def _check_words(data: dict[str, object]) -> None:
    """msgspec would refuse a misspelt key or value too, but without a suggestion."""
    types = {field.name: field.type for field in msgspec.structs.fields(Preferences)}
    for key, value in data.items():
        if key not in types:
            raise Refusal("Unknown key “{key}”: {hint}", key=key, hint=suggestion(key, types))
        if get_origin(types[key]) is Literal and value not in (words := get_args(types[key])):
            hint = suggestion(str(value), words)
            raise Refusal("“{word}” is not known here: {hint}", word=value, hint=hint)


class Config:
    def __init__(self, is_player: bool = False) -> None:
        """A player, who runs under the GM's account, gets the defaults and the forum's way."""
        self.file = platformdirs.user_config_path("fursa", appauthor=False) / "config.toml"
        self.problem: Problem | None = None
        self.is_saved = not is_player
        self.preferences = self._read()
        if is_player:
            self.preferences, self.problem = Preferences(fold_dice=self.preferences.fold_dice), None

    def _read(self) -> Preferences:
        self.problem = None
        try:
            data = tomli.loads(self.file.read_text("utf-8-sig"))
            _check_words(data)
            return msgspec.convert(data, Preferences)
        except FileNotFoundError:
            return Preferences()
        except (OSError, ValueError, msgspec.ValidationError, Refusal) as error:
            reason = error.message if isinstance(error, Refusal) else error
            message = Message("These preferences are ignored until mended: {reason}", reason=reason)
            self.problem = Problem(self.file, message)
            return Preferences()

    def change(self, **values: object) -> None:
        """Change some keys of the file and leave the rest, comments included, as they are."""
        import tomlkit

        self.preferences = msgspec.structs.replace(self.preferences, **values)
        if not self.is_saved:
            return
        self._read()
        if self.problem:
            return
        try:
            text = self.file.read_text("utf-8-sig") if self.file.exists() else ""
            document = tomlkit.parse(text)
            document.update(values)
            disk.make_own_folder(self.file.parent)
            disk.replace_file(self.file, document.as_string().encode())
        except OSError as error:
            message = Message(
                "These preferences could not be saved: {reason}.", reason=error.strerror
            )
            self.problem = Problem(self.file, message)

    def remember(self, campaign: Path) -> None:
        name = str(campaign.resolve())
        with suppress(UnicodeEncodeError):  # a path that is not text cannot go into TOML
            name.encode()
            if self.preferences.recent[:1] != [name]:
                others = [other for other in self.preferences.recent if other != name]
                self.change(recent=[name, *others][:_MOST_RECENT])
