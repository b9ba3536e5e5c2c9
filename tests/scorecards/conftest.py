import copy

import pytest

from tests.scorecards.sample_matches import eventful_basketball


@pytest.fixture(scope="session")
def _finished_card():
    return eventful_basketball(period_points=6).card()


@pytest.fixture
def card(_finished_card):
    """A closed basketball match in which a bit of everything happened."""
    return copy.deepcopy(_finished_card)
