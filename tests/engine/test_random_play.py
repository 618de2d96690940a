"""Random commands, legal and not, in both games."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from campaigns.session import Session
from engine.messages import Refusal
from engine.play.stepper import legal_options
from engine.play.steps import Action, Step
from tests.engine.tables import GRAIL, LOSS, Table, campaign_of
from tests.engine.wild import check_sound, gifted, wild_line
from tests.lengths import examples

both_games = pytest.mark.parametrize("game", [GRAIL, LOSS], ids=["grail", "loss"])
seeds = st.integers(0, 2**63 - 1)


def step_at_random(table, line, random):
    """Whatever is offered must be accepted, and have odds that make sense."""
    action = Action(line)
    while isinstance(step := table.advance(action), Step):
        if step.choices:
            choice = random.choice(step.choices)
            options = legal_options(table.campaign, table.state, action, step, choice)
            _, action, step = random.choice(list(options))
        for odds in step.forecast() if step.forecast else ():
            assert -1e-9 < odds.success < 1 + 1e-9
        action = action.answered()
    assert table.play(action).state == step.state


@both_games
@given(seed=seeds)
def test_nothing_crashes_and_no_pool_goes_negative(game, seed):
    random = Random(seed)
    table = Table(campaign_of(gifted(random, game) if seed % 4 else game), seed)
    refused = 0
    for _ in range(40):
        line, before = wild_line(random, table.scene), repr(table.state)
        if line.startswith("keep"):  # needs a campaign file
            continue
        try:
            step_at_random(table, line, random) if random.random() < 0.5 else table.play(line)
        except Refusal as refusal:
            assert str(refusal)
            assert repr(table.state) == before
            refused += 1
        check_sound(table.scene)
    assert refused < 38


@both_games
@examples(6)
@given(seed=seeds)
def test_refusals_undo_redo_and_reloading_change_nothing(game, seed):
    random = Random(seed)
    with TemporaryDirectory() as folder:
        file = Path(folder, "campaign.toml")
        file.write_text(tomli_w.dumps(gifted(random, game)), encoding="utf-8")
        session = Session(file)
        session.reseed(seed)
        opening = ["add Guard score=9 melee=3", "keep Guard"]
        for turn in range(50):
            line = opening[turn] if turn < len(opening) else wild_line(random, session.scene())
            before = session.state
            try:
                session.run(line)
            except Refusal:
                assert session.state == before
                continue
            after = session.state
            check_sound(session.scene())
            session.undo()
            assert session.state == before
            session.redo()
            assert session.state == after
        reloaded = Session(file)
        assert len(list(reloaded.history())) > 5
        assert (reloaded.state, reloaded.campaign) == (session.state, session.campaign)
