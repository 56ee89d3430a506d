"""Under a rider an earlier clause is different: it is split into one variant with the rider and one without."""

from collections.abc import Callable

from engine.rulesets.log_horizon.importers.rules_text.setting import need
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Rider, Test, all_of, negated

_MOST_VARIANTS = 16
_RANKS = ("CR", "SR", "IR")
_WHATEVER_HAPPENS = (Rider("Effect"), Rider("Failure"), Rider("Fumble"))

Revision = Callable[[Clause], Clause | None]


def revise(clauses: list[Clause], origin: int, by: Clause, change: Revision) -> None:
    """Changes every variant of a clause, for good if `by` adds no condition to it. None takes a variant away."""
    family = [clause for clause in clauses if clause.origin == origin]
    need(len(family) <= _MOST_VARIANTS, "too many variants")
    for variant in family:
        held = (*variant.riders, *variant.tests)
        new = [test for test in (*by.riders, *by.tests) if test not in held]
        need(not any(test in _WHATEVER_HAPPENS for test in new), "a change that waits for the outcome")
        changed, together = change(variant), all_of(*new)
        kept = [variant.but(riders=_simplest((*variant.riders, negated(together))))] if together else []
        kept += [changed.but(riders=_simplest((*variant.riders, *new)), amended_in=by.sentence)] if changed else []
        at = clauses.index(variant)
        clauses[at : at + 1] = [one for one in kept if _possible(one.riders)]


def _ranks(tests: tuple[Test, ...], name: str, denied: bool = False) -> list[int]:
    riders = (negated(test) if denied else test for test in tests)
    return sorted(rider.number or 0 for rider in riders if isinstance(rider, Rider) and rider.name == name)


def _possible(tests: tuple[Test, ...]) -> bool:
    if any(negated(test) in tests for test in tests):
        return False
    return all(low < high for name in _RANKS for low in _ranks(tests, name) for high in _ranks(tests, name, True))


def _simplest(tests: tuple[Test, ...]) -> tuple[Test, ...]:
    """ "CR 11 and CR 21" is "CR 21"."""
    implied: list[Test] = [Rider(name, rank) for name in _RANKS for rank in _ranks(tests, name)[:-1]]
    implied += [negated(Rider(name, rank)) for name in _RANKS for rank in _ranks(tests, name, True)[1:]]
    return tuple(test for test in tests if test not in implied)


def origins(clauses: list[Clause]) -> list[int]:
    return list(dict.fromkeys(clause.origin for clause in clauses))
