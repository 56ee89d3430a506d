import pytest

from tests.engine.table.games import Game


@pytest.fixture
def game(request):
    return Game(getattr(request, "param", "log-horizon"))
