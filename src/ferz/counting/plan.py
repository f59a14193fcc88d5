"""A job, the plans that cut it into batches, and the parts that share those out between machines."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from operator import index
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, SupportsIndex, TypeVar

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.rules import check_is_classic
from ferz.errors import InputError
from ferz.wording import counted

JobKind = Literal["count", "list", "count by square", "half-turn count", "quarter-turn count"]
Unit = TypeVar("Unit")

_BATCHES_IN_A_FINGERPRINT = 64
_FINGERPRINT_DIGITS = 32


@dataclass(frozen=True)
class Job:
    kind: JobKind
    puzzle: Puzzle
    unique: bool = False
    """For a list: whether it has only the least solution of each symmetry class."""

    @cached_property
    def remainder(self) -> Remainder:
        return Remainder(self.puzzle)

    def __str__(self) -> str:
        puzzle = self.puzzle
        kind = f"unique {self.kind}" if self.unique else self.kind
        board = f"N = {puzzle.n}" if puzzle.rules.is_classic else f"N = {puzzle.n} ({puzzle.rules})"
        if not puzzle._has_clues:
            return f"{kind} of {board}"
        return f"{kind} of {board} with {len(puzzle.queens)} given and {len(puzzle.blocked)} blocked"


class Units(Protocol[Unit]):
    """A plan's units, in order. A list will do; a plan with millions makes them only when they are asked for."""

    def __len__(self) -> int: ...
    def __getitem__(self, numbers: slice, /) -> list[Unit]: ...


class PackedSolutions(NamedTuple):
    """Some solutions."""

    solutions: int
    picks: bytes
    """For each solution in turn, a byte for each free row: which of the free columns its queen takes."""

    def filtered(self, is_kept: Callable[[bytes], bool]) -> "PackedSolutions":
        if not self.solutions:
            return self
        size = len(self.picks) // self.solutions
        solutions = (self.picks[at * size : (at + 1) * size] for at in range(self.solutions))
        kept = list(filter(is_kept, solutions))
        return PackedSolutions(len(kept), b"".join(kept))


@dataclass(frozen=True)
class Plan(ABC, Generic[Unit]):
    """One way to cut up `job`. Two plans are equal if they have the same name, version and job.

    A plan says what its `units` are, which solutions belong to each (`regions`), and what those count for
    (`weighted_count`). That is all that the plain back end needs to compute it. A unit is made of numbers and tuples,
    so that JSON can hold it.
    """

    name: ClassVar[str]
    version: ClassVar[int]
    kinds: ClassVar[tuple[JobKind, ...]] = ("count",)
    spot_checks: ClassVar[int] = 4
    """How many of a batch's units have their own results recorded, so that an audit need not run the whole batch."""
    units_at_once: ClassVar[int] = 1
    """How many units in a row may share their work, and so must be timed together."""

    job: Job
    recut_into: int | None = None
    """A number of batches other than the plan's own, for sampling. No ledger holds such a plan."""

    def __post_init__(self) -> None:
        self.check_rules()
        self.check_size()

    def check_rules(self) -> None:
        """Refuse rules that this plan does not know. By default it knows only the classic ones."""
        check_is_classic(self.job.puzzle.rules, f"counting by {self.name}")

    def check_size(self) -> None:
        """Refuse a job that is too large for this plan. By default none is."""

    @cached_property
    @abstractmethod
    def units(self) -> Units[Unit]: ...

    @abstractmethod
    def regions(self, unit: Unit) -> Iterator[Sequence[int]]:
        """Yield the boards whose solutions make up the unit, each as a mask of the open picks of each free row."""

    def weighted_count(self, unit: Unit, found: PackedSolutions) -> int:
        """What some of a unit's solutions add to its result."""
        return self.kept(found).solutions

    def kept(self, found: PackedSolutions) -> PackedSolutions:
        """The solutions of a region that belong in the job's list."""
        return found

    def stratum_starts(self) -> list[int]:
        """The first unit of each run of units that are alike in cost. An estimate samples each run by itself."""
        return [0]

    def piece_of(self, unit: Unit, rng: Random) -> Unit | None:
        """A unit of some of this one's cells, which an audit can count in seconds. A plan without cells has none."""
        return None

    @cached_property
    def open_columns(self) -> list[int]:
        """For every row of the board, a bit for each column that its queen may take."""
        remainder = self.job.remainder
        if remainder.clash:
            return [0] * self.job.puzzle.n
        return remainder.open_columns(remainder.open_picks)

    def default_batch_count(self) -> int:
        """How many batches the units are cut into."""
        return len(self.units)

    @cached_property
    def batches(self) -> int:
        return self.default_batch_count() if self.recut_into is None else self.recut_into

    def share_in(self, part: "Part") -> float:
        return len(batches_of(self.job.kind, self.batches, part)) / max(1, self.batches)

    def unit_numbers_in(self, batch: int) -> range:
        """Batches are runs of units, as even in length as they can be."""
        start = batch * len(self.units) // self.batches
        stop = (batch + 1) * len(self.units) // self.batches
        return range(start, stop)

    def units_in(self, batch: int) -> list[Unit]:
        numbers = self.unit_numbers_in(batch)
        return self.units[numbers.start : numbers.stop]

    def unit(self, number: int) -> Unit:
        (unit,) = self.units[number : number + 1]
        return unit

    def spot_numbers(self, batch: int) -> list[int]:
        """The units whose results are recorded with the batch. Ledgers depend on this choice, so it never changes.

        They are evenly spread, and shift from batch to batch, so that no place in a batch escapes every audit.
        """
        numbers = self.unit_numbers_in(batch)
        spots = min(self.spot_checks, len(numbers))
        if len(numbers) == 1 or not spots:
            return []
        shift = batch % (len(numbers) // spots)
        return [numbers[spot * len(numbers) // spots + shift] for spot in range(spots)]

    def fingerprint_units(self, batch: int) -> list[Unit]:
        """The units of a batch that the fingerprint takes in."""
        return self.units_in(batch)

    def recut(self, batches: int) -> Self:
        """The same units in another number of batches, but no more than one for each unit."""
        return replace(self, recut_into=min(batches, len(self.units)))

    def job_as_json(self) -> dict[str, Any]:
        """The job as ledgers and fingerprints have it, with the plan's name as its method."""
        puzzle = self.job.puzzle
        clues = {"queens": sorted(puzzle.queens), "blocked": sorted(puzzle.blocked)}
        return {
            "kind": self.job.kind,
            "puzzle": {"n": puzzle.n, **clues, **puzzle.rules.as_json()},
            "method": self.name,
            "unique": self.job.unique,
        }

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the job and of a spread of its batches, which would show a plan that had drifted."""
        stride = self.batches // _BATCHES_IN_A_FINGERPRINT + 1
        sample = [self.fingerprint_units(batch) for batch in range(0, self.batches, stride)]
        text = json.dumps([self.version, self.job_as_json(), self.batches, sample])
        return sha256(text.encode()).hexdigest()[:_FINGERPRINT_DIGITS]

    def __str__(self) -> str:
        return f"{self.job} by {self.name}"


AnyPlan = Plan[Any]


class Rest(NamedTuple):
    """The batches that a ledger lacked when they were shared out again."""

    size: int
    digest: str
    """Of them all, which tells the parts of one rest from those of another."""
    own_batches: tuple[int, ...]
    """Those of one part."""


class Part(NamedTuple):
    """Share `number`, from 1, of a job that is split into `parts`; or of the `rest` of one."""

    number: int
    parts: int
    rest: Rest | None = None

    @property
    def split(self) -> tuple[int, str | None]:
        """What all the parts of one set have in common."""
        return self.parts, self.rest.digest if self.rest else None

    def __str__(self) -> str:
        share = f"part {self.number}/{self.parts}"
        return f"{share} of the {counted(self.rest.size, 'batch')} left" if self.rest else share


WHOLE = Part(1, 1)


def checked_part(part: tuple[SupportsIndex, SupportsIndex] | None) -> Part:
    if part is None:
        return WHOLE
    refusal = InputError(f"a part is I of K, with I from 1 to K, not {part}")
    try:
        number, parts = map(index, part)
    except (TypeError, ValueError):
        raise refusal from None
    if not 1 <= number <= parts:
        raise refusal
    return Part(number, parts)


def batches_of(kind: JobKind, batches: int, part: Part) -> Sequence[int]:
    """A count's parts take turns, which evens out their times. A list's are consecutive, so that they join up."""
    if part.rest:
        return part.rest.own_batches
    if kind != "list":
        return range(part.number - 1, batches, part.parts)
    start = (part.number - 1) * batches // part.parts
    stop = part.number * batches // part.parts
    return range(start, stop)


def part_holding(kind: JobKind, batches: int, parts: int, batch: int) -> int:
    """The number of the part to which `batches_of` gives a batch."""
    if kind != "list":
        return batch % parts + 1
    return ((batch + 1) * parts - 1) // batches + 1
