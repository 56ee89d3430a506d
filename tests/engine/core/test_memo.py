"""What is remembered between commands is never seen."""

from contextvars import Context
from itertools import islice

import pytest

from engine.core.memo import Memo, each, per_table, table_memo
from engine.core.registry import every
from tests.kit import bot


def with_memo(memo, work, *args):
    context = Context()
    context.run(table_memo.set, memo)
    return context.run(work, *args)


@pytest.mark.parametrize("ruleset", every(), ids=lambda ruleset: ruleset.id)
def test_a_remembered_view_equals_one_worked_out_afresh(ruleset):
    game, kept = bot.rehearse(ruleset.demo(), seed=3), Memo()
    for number, _ in enumerate(islice(bot.moves(game, seed=3), 50)):
        for viewer in bot.viewers(game):
            assert with_memo(kept, bot.view, game, viewer) == with_memo(Memo(), bot.view, game, viewer)
        if number % 4 == 0:
            kept.age()


def test_a_result_is_dropped_after_a_generation_without_it():
    memo, argument, boxed = Memo(), object(), per_table(lambda thing: [thing])
    first = with_memo(memo, boxed, argument)
    memo.age()
    assert with_memo(memo, boxed, argument) is first
    memo.age()
    memo.age()
    assert with_memo(memo, boxed, argument) is not first


def test_only_changed_rows_are_worked_on_again():
    memo, seen = Memo(), []

    def double(row):
        seen.append(row)
        return row * 2

    with_memo(memo, each, {"a": 1, "b": 2}, double, double)
    assert with_memo(memo, each, {"c": 5, "a": 1, "b": 3}, double, double) == {"c": 10, "a": 2, "b": 6}
    assert seen == [1, 2, 5, 3]
