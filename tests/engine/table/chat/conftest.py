import pytest

from tests.kit.chat import Chat


@pytest.fixture
def chat():
    return Chat()
