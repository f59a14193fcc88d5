"""Every strategy, by name."""

from ferz.errors import one_of
from ferz.lesson.strategies import backtrack, fewest, forward, min_conflicts
from ferz.lesson.strategies.strategy import Strategy

_IN_ORDER = (
    backtrack.STRATEGY,
    forward.STRATEGY,
    fewest.STRATEGY,
    min_conflicts.STRATEGY,
)

STRATEGIES = {strategy.name: strategy for strategy in _IN_ORDER}


def strategy_named(name: str) -> Strategy:
    one_of(STRATEGIES, name, "the strategy")
    return STRATEGIES[name]
