import pytest

from tests.chat.tables import Chat


@pytest.fixture
def chat():
    return Chat()
