from contextlib import ExitStack

import pytest
from runtime.program import RECIPE, Program
from sound_card import SoundCard


@pytest.fixture
def card():
    """Not started, so a test that leaves it alone runs on a machine with no sound."""
    with SoundCard() as card:
        yield card


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def recipe(tmp_path):
    path = tmp_path / "flatbread.txt"
    path.write_text(RECIPE)
    return path


@pytest.fixture
def sous(card, home):
    """Starts the real program with these arguments."""
    with ExitStack() as running:
        env = card.env | {"SOUS_HOME": str(home)}
        yield lambda *arguments, **options: running.enter_context(Program(arguments, env, **options))
