"""How long the random tests run: in full with `--thorough`, and otherwise for a share of that."""

from hypothesis import settings

FULL = 40  # examples
QUICK = 8


def examples(most):
    """For a property that needs more examples than usual, or fewer."""
    return settings(max_examples=max(2, most * settings().max_examples // FULL))
