import pytest

from tests.app.chat.tables import Chat


@pytest.fixture
def chat():
    return Chat()
