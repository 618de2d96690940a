"""The words of argparse itself, which Python ships in English only."""

import argparse

from engine.messages import N_
from tui.wording.language import _

# Those that the options of `fursa` can bring about. They must match argparse's to the letter.
MESSAGES = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def translate_argparse() -> None:
    """Have argparse use our catalogue: its own follows the environment, never `--lang`."""
    vars(argparse)["_"] = _
