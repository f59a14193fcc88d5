"""Every strategy, by name."""

from importlib import import_module

from ferz.lesson.strategies.strategy import Strategy

# In the order of menus and tables
_MODULES = (
    "backtrack",
    "forward",
    "fewest",
    "min_conflicts",
)

_STRATEGIES: list[Strategy] = [import_module(f"{__package__}.{module}").STRATEGY for module in _MODULES]
STRATEGIES = {strategy.name: strategy for strategy in _STRATEGIES}
