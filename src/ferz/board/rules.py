"""The rules of a board, as data.

Every kind of board has one queen in each row and column. Its rules name the other *groups* of squares, each of which
holds at most one queen. Two queens attack each other just when they share a group.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, product
from numbers import Integral
from typing import Any

from ferz.board.squares import Square, file_name, line_numbers, lines_through
from ferz.errors import InputError, one_of
from ferz.wording import counted

MAX_SIZE = 100
"""Of a board whose rules are not the classic ones."""
_MAX_LABEL_LENGTH = 2  # of a region. A longer one would not fit on a square

Group = tuple[str, Hashable]
"""A family, such as "row" or "region", and which of its groups this is."""
Regions = tuple[tuple[str, ...], ...]
"""The label of each square's region, row by row."""
AnyRegions = Iterable[Iterable[Any]]
"""Rows of labels: strings, or sequences of strings or numbers."""

LEAP = "leap"
REGION = "region"


@dataclass(frozen=True, repr=False)
class Rules:
    """A kind of board. It prints as its name."""

    name: str
    in_words: str
    """What follows "Put one queen in each row and each column," in an instruction."""
    diagonals: tuple[str, ...] = ()
    """The directions in which they count."""
    wraps: bool = False
    """Whether a diagonal that leaves the board at one side comes back at the other."""
    leaps: tuple[Square, ...] = ()
    """The rows down and the columns across from a queen to each further square that she attacks. Those go both ways."""
    leap_name: str = ""
    regions: Regions = ()
    impossible_factors: tuple[int, ...] = ()
    """A theorem rules out every size that is a multiple of one of these. No search could."""

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @property
    def is_classic(self) -> bool:
        return self.name == CLASSIC.name

    def is_like(self, other: "Rules") -> bool:
        """Whether they are the same, but for the labels of their regions."""
        pairs = set(zip(chain(*self.regions), chain(*other.regions), strict=False))
        return self.name == other.name and len(pairs) == len(self.regions) == len(other.regions)

    @property
    def families(self) -> tuple[str, ...]:
        """The kinds of group, besides rows and columns, of which each square is in just one."""
        return (*self.diagonals, REGION) if self.regions else self.diagonals

    @property
    def full_families(self) -> tuple[str, ...]:
        """The kinds of which there are just N groups, so that each of those needs a queen."""
        return ("row", "column", *(family for family in self.families if self.wraps or family == REGION))

    def labels(self, n: int, family: str, rows: Iterable[int], columns: Iterable[int]) -> Iterable[Hashable]:
        """For many squares at once, which group of a family each is in."""
        if family == REGION:
            return (self.regions[row][col] for row, col in zip(rows, columns, strict=True))
        numbers = line_numbers(family, rows, columns)
        return (number % n for number in numbers) if self.wraps else numbers

    def groups_at(self, n: int, square: Square) -> Sequence[Group]:
        """The groups that a square is in. That takes no longer on a huge board."""
        if self is CLASSIC:  # the same, and quicker
            return lines_through(square)
        row, col = square
        groups: list[Group] = [("row", row), ("column", col)]
        for family in self.families:
            (label,) = self.labels(n, family, [row], [col])
            groups.append((family, label))
        for down, across in self.leaps:
            for other_row, other_col in (row + down, col + across), (row - down, col - across):
                if 0 <= other_row < n and 0 <= other_col < n:
                    groups.append((LEAP, frozenset([square, (other_row, other_col)])))
        return groups

    def attacked_from(self, n: int, square: Square) -> set[Square]:
        """The squares that share a group with this one, itself among them."""
        squares_of = groups_of(self, n)
        return {other for group in self.groups_at(n, square) for other in squares_of[group]}

    def as_json(self) -> dict[str, Any]:
        """The keys that a puzzle has for these rules, which are also the arguments of `Puzzle`."""
        if self.regions:
            is_by_letters = all(len(label) == 1 for row in self.regions for label in row)
            return {"regions": ["".join(row) if is_by_letters else list(row) for row in self.regions]}
        return {} if self.is_classic else {"rules": self.name}


_BOTH_DIAGONALS = "rising", "falling"

CLASSIC = Rules("classic", "with no two on a diagonal", _BOTH_DIAGONALS)
TORUS = Rules(
    "torus",
    "with no two on a diagonal, which wraps round the edges",
    _BOTH_DIAGONALS,
    wraps=True,
    impossible_factors=(2, 3),  # Pólya, 1918
)
SUPERQUEENS = Rules(
    "superqueens",
    "with no two on a diagonal or a knight's move apart",
    _BOTH_DIAGONALS,
    leaps=((1, -2), (1, 2), (2, -1), (2, 1)),
    leap_name="knight's move",
)
SEMIQUEENS = Rules("semiqueens", "with no two on a rising diagonal (/)", ("rising",))
REGIONS = Rules(
    "regions", "and in each region, with no two touching", leaps=((1, -1), (1, 1)), leap_name="corner"
)  # each level adds its own regions

_BY_NAME = {rules.name: rules for rules in (CLASSIC, REGIONS, TORUS, SUPERQUEENS, SEMIQUEENS)}
RULES = tuple(_BY_NAME)
"""The names of the rules."""


@lru_cache(maxsize=8)
def groups_of(rules: Rules, n: int) -> dict[Group, list[Square]]:
    """Every group of a board, with its squares in reading order."""
    squares_of: dict[Group, list[Square]] = {}
    for square in product(range(n), range(n)):
        for group in rules.groups_at(n, square):
            squares_of.setdefault(group, []).append(square)
    return squares_of


def group_name(group: Group) -> str:
    """What people call a group that needs a queen, such as "row 3" or "region B"."""
    family, label = group
    if isinstance(label, int):
        label += 1
    return f"{family_name(family)} {label}"


def family_name(family: str) -> str:
    return f"{family} diagonal" if family in _BOTH_DIAGONALS else family


def checked_rules(n: int, rules: "Rules | str | None", regions: AnyRegions | None = None) -> Rules:
    """The rules of a board of size `n`, from their name, their regions or both."""
    if rules is None:
        rules = CLASSIC if regions is None else REGIONS
    if not isinstance(rules, Rules):
        rules = _BY_NAME[one_of(RULES, rules, "the rules")]
    if n > MAX_SIZE and not rules.is_classic:
        raise InputError(f"the rules {rules} take boards up to N = {MAX_SIZE}, not {n:,}")
    if regions is not None:
        if rules.name != REGIONS.name:
            raise InputError(f"the rules {rules} have no regions")
        rules = replace(rules, regions=_checked_regions(regions))
    if rules == REGIONS:
        raise InputError("the rules regions need a level: a grid that gives each square's region")
    if rules.regions and len(rules.regions) != n:
        raise InputError(f"the regions are of a board of size {len(rules.regions)}, not {n}")
    return rules


def _checked_regions(given: AnyRegions) -> Regions:
    try:
        regions = tuple(tuple(map(_label, row)) for row in given)
    except TypeError:
        raise InputError("the regions must be rows that have a letter or a number for each square") from None
    n = len(regions)
    for number, row in enumerate(regions, 1):
        if len(row) != n:
            raise InputError(f"a level must be square, but it has {counted(n, 'row')}, and row {number} has {len(row)}")
    labels = list(dict.fromkeys(label for row in regions for label in row))
    if len(labels) != n:
        raise InputError(f"a level of size {n} needs {counted(n, 'region')}, but this one has {len(labels)}")
    if all(label.isalnum() and len(label) <= _MAX_LABEL_LENGTH for label in labels):
        return regions
    letters_of = dict(zip(labels, region_letters(n), strict=True))
    return tuple(tuple(letters_of[label] for label in row) for row in regions)


def _label(given: object) -> str:
    if not isinstance(given, str | Integral):
        raise TypeError
    return str(given)


def region_letters(n: int) -> Iterator[str]:
    return (file_name(number).upper() for number in range(n))


def common_rules(one: Rules, other: Rules) -> Rules:
    """The rules of a board that two sources describe. The classic ones are only a default, and give way."""
    if one.is_classic or one.is_like(other):
        return other
    if other.is_classic:
        return one
    clash = "two different sets of regions" if one.name == other.name else f"two different rules, {one} and {other}"
    raise InputError(f"{clash}; keep one")


def check_is_classic(rules: Rules, work: str) -> None:
    """Refuse `work`, such as "a sample", that knows only the classic rules."""
    if not rules.is_classic:
        raise InputError(f"{work} takes only the classic rules, not {rules}")
