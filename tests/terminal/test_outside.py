"""The clipboard and the editor, and what Windows needs."""

import os
import subprocess
import sys

import pyperclip
import pytest

from tui.app.terminal import outside


@pytest.fixture
def clipboard(monkeypatch):
    held = []
    for name in ("SSH_TTY", "SSH_CONNECTION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pyperclip, "copy", held.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: held[-1])
    return held


def test_the_local_clipboard_takes_the_text(clipboard):
    assert outside.copy_locally("Épée")
    assert clipboard == ["Épée"]


def test_a_clipboard_that_drops_the_text_does_not_count(clipboard, monkeypatch):
    monkeypatch.setattr(pyperclip, "paste", lambda: "something older")
    assert not outside.copy_locally("Épée")


def test_over_ssh_the_server_s_clipboard_is_left_alone(clipboard, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "somewhere")
    assert not outside.copy_locally("Épée")
    assert clipboard == []


@pytest.mark.parametrize(
    ("command", "windows", "words"),
    [
        (r"C:\Windows\notepad.exe", True, [r"C:\Windows\notepad.exe"]),
        (r'"C:\Program Files\Code\code.exe" -w', True, [r"C:\Program Files\Code\code.exe", "-w"]),
        (r"my\ editor --wait", False, ["my editor", "--wait"]),
    ],
)
def test_the_editor_s_command_is_split_as_its_system_would(command, windows, words):
    assert outside.words_of(command, windows) == words


def test_an_editor_s_path_may_hold_spaces(tmp_path):
    (editor := tmp_path / "my editor").touch(0o755)
    assert outside.words_of(str(editor)) == [str(editor)]


@pytest.mark.parametrize(("platform", "disabled"), [("win32", "None"), ("darwin", "1")])
def test_kitty_s_key_codes_stay_on_where_textual_insists_on_them(platform, disabled):
    code = f"import os, sys; sys.platform = {platform!r}; import tui.app"
    code += "; print(os.environ.get('TEXTUAL_DISABLE_KITTY_KEY'))"
    env = {name: value for name, value in os.environ.items() if not name.startswith("TEXTUAL")}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=env, text=True).strip()
        == disabled
    )
