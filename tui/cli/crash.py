"""An error that nobody expected: the details go to a file, and one sentence to the user."""

import traceback

import platformdirs

from campaigns import disk, unsaved
from tui.wording.language import _


def report(error: BaseException) -> str:
    if unsaved.kept_here:
        form = _("What you were typing was NOT saved: open the campaign again to get it back.")
        return f"{_logged(error)}\n{form}"
    return _logged(error)


def _logged(error: BaseException) -> str:
    file = platformdirs.user_log_path("fursa", appauthor=False) / "crash.log"
    try:
        disk.make_own_folder(file.parent)
        with open(file, "a", encoding="utf-8", errors="replace", opener=disk.own_opener) as log:
            traceback.print_exception(error, file=log)
    except OSError:
        return _(
            "Fursa stopped on an unexpected error ({error}). Your play is saved.", error=repr(error)
        )
    return _(
        "Fursa stopped on an unexpected error. Your play is saved. The details are in {file}",
        file=file,
    )
