import pytest

from venue import Venue


@pytest.fixture
def venue(tmp_path):
    """A server with no rooms."""
    with Venue(tmp_path) as running:
        yield running
