"""Whatever a parser is given, it reads it or refuses it."""

import pytest

from tests.kit import fuzz

RUNS = {"dice": 300, "chat": 40, "notation": 100, "data block": 60, "rules text": 40, "records": 60}


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_damaged_input_is_read_or_refused(target):
    accepted = [fuzz.attempt(target, seed) for seed in range(RUNS.get(target, 100))]
    assert any(accepted), "Nothing got past the first check, so the rest was never tried."
