"""Checking a list of placements: which are not solutions, which come twice, and which solutions are missing."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import compress, islice
from os import PathLike
from typing import NamedTuple, SupportsIndex, cast

from ferz.board.checking import FAULTS_SHOWN, judge
from ferz.board.placement import Placement
from ferz.board.published import TOTALS, UNIQUE
from ferz.board.puzzle import Puzzle
from ferz.board.rules import CLASSIC, Rules
from ferz.board.solution import Solution
from ferz.board.symmetry import least_image
from ferz.errors import InputError
from ferz.files import Source
from ferz.marking.check import AnyBoard, Requirements, as_placement, requirements_of
from ferz.marking.survey import Duplicate, Fault, Survey
from ferz.notation.document import Document
from ferz.notation.options import Purpose, ReadOptions
from ferz.notation.parsed import EmptyFileError, NoSolutionClaim, ParsedBoard
from ferz.notation.read import parse_in_batches, read_with_deadline
from ferz.notation.shortcuts import AnswerBatch
from ferz.watch import Listener, Watch

_KEY_BYTES = 16
_NO_KEY = bytes(_KEY_BYTES)  # holds the place of a placement that is not a solution
_SOLUTIONS_PER_LOOKUP = 64  # few, because on a large board each may take long to find
_SHOWN_WITH_COMPLETE = 1000  # faults, duplicates and missing solutions


def check_all(
    answers: Source | Iterable[AnyBoard],
    *,
    puzzle: SupportsIndex | Puzzle | None = None,
    complete: bool = False,
    unique: bool = False,
    format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
    name: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Survey:
    """Judge every board in a file, or every one of an iterable, as `check` does, and look for repeats and gaps.

    It is true if all are solutions. With `complete`, every solution must be there too, once; with `unique`, one of
    each symmetry class. `format` is the file's, and messages call the file `name`.

    >>> check_all([[1, 3, 0, 2], [2, 0, 3, 1]]).complete
    True
    >>> check_all([[1, 3, 0, 2]], complete=True).missing
    (Solution([2, 0, 3, 1]),)
    """
    required = requirements_of(puzzle, size, rules, unique=unique, complete=complete)
    checker = ListChecker(required)
    watch = Watch(progress, timeout=timeout)
    watch.begin("Checking")
    if isinstance(answers, str | PathLike) or hasattr(answers, "read"):
        options = required.read_options(format, base)
        file = cast("Source", answers)
        read_with_deadline(file, name, watch, lambda document: checker.add_file(document, options), is_long=True)
    elif isinstance(answers, Iterable):
        # The caller's iterable may be tied to the caller's thread.
        options = required.read_options(None, base)
        for answer in answers:
            watch.tick()
            checker.add(as_placement(answer, options))
    else:
        raise InputError(f"the answers must be a file or an iterable of boards, not {answers!r}")
    return checker.survey(watch)


class _Completeness(NamedTuple):
    complete: bool | None = None
    total: int | None = None
    missing: tuple[Solution, ...] = ()


class ListChecker:
    """Judges the placements of a list one at a time, and keeps only 16 bytes of each."""

    def __init__(self, required: Requirements) -> None:
        self._required = required
        self._shown = _SHOWN_WITH_COMPLETE if required.complete else FAULTS_SHOWN
        self._digests = _SolutionDigests(unique=required.unique)
        self._checked = 0
        self._solutions = 0
        self._attacking_pairs = 0
        self._sizes: set[int] = set()
        self._any_blocked = False
        self._rules: set[Rules] = set()
        self._faulty: list[Fault] = []
        self._bases: set[int | None] = set()
        self._wrong_total: int | None = None
        self._claims: dict[int, NoSolutionClaim] = {}
        """The answers that say that there is no solution, by their numbers."""

    def add_file(self, document: Document, options: ReadOptions) -> None:
        """Add every answer of a file. The first that is unreadable raises `InputError`."""
        for found in parse_in_batches(document, options, Purpose.CHECK):
            self._bases.add(found.base)
            if isinstance(found, AnswerBatch):
                self._add_batch(found)
            else:
                self._add_parsed(found, document.name)
        self._wrong_total = document.wrong_total

    def _add_parsed(self, answer: ParsedBoard, name: str) -> None:
        if isinstance(answer.error, NoSolutionClaim):
            self.add_claim(answer.error)
        elif isinstance(answer.error, EmptyFileError) and self._required.complete:
            self.add_claim(NoSolutionClaim(None))
        elif answer.error:
            raise answer.error.in_file(name)
        elif answer.placement:
            self.add(answer.placement)

    def _add_batch(self, batch: AnswerBatch) -> None:
        if _are_all_solutions(batch, self._required.puzzle):
            self._checked += len(batch.lines)
            self._solutions += len(batch.lines)
            self._sizes.add(batch.n)
            self._rules.add(CLASSIC)
            for columns in batch.columns.tolist():
                self._digests.add(columns, CLASSIC)
        else:
            for answer in batch.answers():
                self._add_parsed(answer, "")

    def add_claim(self, claim: NoSolutionClaim) -> None:
        self._checked += 1
        self._claims[self._checked] = claim
        self._digests.skip()

    def add(self, placement: Placement) -> None:
        verdict = judge(placement, self._required.puzzle)
        self._checked += 1
        self._attacking_pairs += verdict.attacking_pairs
        self._sizes.add(placement.n)
        rules = (self._required.puzzle or placement).rules
        self._rules.add(rules)
        if placement.blocked:
            self._any_blocked = True
        if verdict.is_solution:
            self._solutions += 1
            self._digests.add(_column_of_each_row(placement), rules)
        else:
            self._digests.skip()
            if len(self._faulty) < self._shown:
                self._faulty.append(Fault(self._checked, verdict))

    def survey(self, watch: Watch) -> Survey:
        duplicates = 0
        first_duplicates: tuple[Duplicate, ...] = ()
        if self._solutions > 1:  # fewer cannot repeat, and need not wait for NumPy
            duplicates, first_duplicates = self._digests.duplicates(self._shown)
        claims_no_solution = bool(self._claims) and not self._sizes
        puzzle = self._claimed_puzzle() if claims_no_solution else self._required.puzzle
        n = min(self._sizes) if len(self._sizes) == 1 else None
        if claims_no_solution and puzzle:
            n = puzzle.n
        if not puzzle and n and not self._any_blocked and len(self._rules) == 1:
            puzzle = Puzzle(n, rules=next(iter(self._rules)))
        found = self._completeness(puzzle, self._solutions - duplicates, watch) if puzzle else _Completeness()
        faulty = [] if claims_no_solution else self._faults()
        is_mistaken = claims_no_solution and puzzle and _has_a_solution(puzzle, watch)
        other_sizes = {claim.size for claim in self._claims.values()} - {None, n} if claims_no_solution else set()
        return Survey(
            valid=not (faulty or is_mistaken or other_sizes),
            n=n,
            placements=0 if claims_no_solution else self._checked,
            solutions=self._solutions,
            attacking_pairs=self._attacking_pairs,
            faulty=tuple(faulty),
            duplicates=duplicates,
            first_duplicates=first_duplicates,
            complete=found.complete,
            total=found.total,
            missing=found.missing,
            _required=self._required,
            _claims_no_solution=claims_no_solution,
            _other_size=next(iter(other_sizes), None),
            _flaws=self._flaws() if self._required.complete else (),
        )

    def _claimed_puzzle(self) -> Puzzle:
        stated = {claim.size for claim in self._claims.values()}
        if self._required.puzzle:
            return self._required.puzzle
        if len(stated) == 1 and (n := stated.pop()):
            return Puzzle(n, rules=self._required.rules)
        raise InputError("the answer is that there is no solution; to check that, give --size N or --puzzle FILE")

    def _faults(self) -> list[Fault]:
        """The first wrong answers. Among boards, a claim that there is no solution counts as an empty board."""
        if not self._claims:
            return self._faulty
        empty = judge(Placement(max(self._sizes), (), ()), self._required.puzzle)
        faults = self._faulty + [Fault(number, empty) for number in self._claims]
        return sorted(faults, key=lambda fault: fault.number)[: self._shown]

    def _flaws(self) -> tuple[str, ...]:
        """What is wrong with a whole list, though each of its boards may be right."""
        flaws = []
        if self._bases >= {0, 1}:
            flaws.append("some of its answers count from 0, and some from 1")
        if self._wrong_total is not None and self._sizes:
            flaws.append(f"it gives its total as {self._wrong_total:,}, but holds {self._checked:,}")
        return tuple(flaws)

    def _completeness(self, puzzle: Puzzle, distinct: int, watch: Watch) -> _Completeness:
        is_asked = self._required.complete
        is_a_list = is_asked or self._checked > 1
        if puzzle.is_plain and puzzle.n > max(TOTALS):
            return _Completeness(complete=False if is_asked else None)  # no file could hold them all
        total = self._total(puzzle, watch, may_count=is_a_list)
        if total == distinct:
            return _Completeness(complete=True, total=total)
        is_nearly_complete = total is not None and 2 * distinct >= total
        if not (is_asked or (is_a_list and is_nearly_complete)):
            return _Completeness(complete=None if total is None else False, total=total)

        from ferz.marking.searching import every_solution  # it loads the kernels

        wanted = self._shown if total is None else min(self._shown, total - distinct)
        solutions = every_solution(puzzle, watch, unique=self._required.unique)
        missing = tuple(islice(self._digests.missing(solutions), wanted))
        if len(missing) < wanted:  # the search came to its end
            total = distinct + len(missing)
        return _Completeness(complete=not missing, total=total, missing=missing)

    def _total(self, puzzle: Puzzle, watch: Watch, *, may_count: bool) -> int | None:
        if puzzle.is_plain:
            return (UNIQUE if self._required.unique else TOTALS).get(puzzle.n)
        if not may_count or self._required.unique:  # a count is of them all
            return None

        from ferz.marking.searching import quick_count  # it loads the kernels

        return quick_count(puzzle, watch)


def _has_a_solution(puzzle: Puzzle, watch: Watch) -> bool:
    from ferz.marking.searching import has_a_solution  # it loads the kernels

    return has_a_solution(puzzle, watch)


def _are_all_solutions(batch: AnswerBatch, puzzle: Puzzle | None) -> bool:
    """Whether a whole batch is right. Its answers are permutations, so only the diagonals and the clues are left."""
    import numpy as np

    if puzzle and (puzzle.n != batch.n or not puzzle.rules.is_classic):
        return False
    rows = np.arange(batch.n)
    for diagonals in batch.columns + rows, batch.columns - rows:
        diagonals.sort(axis=1)
        if (diagonals[:, 1:] == diagonals[:, :-1]).any():
            return False
    if puzzle is None:
        return True
    keeps_the_given = all((batch.columns[:, row] == col).all() for row, col in puzzle.queens)
    return keeps_the_given and not any((batch.columns[:, row] == col).any() for row, col in puzzle.blocked)


class _SolutionDigests:
    """A digest for each placement, in order. With `unique`, a solution and its turns and mirror images share one."""

    def __init__(self, *, unique: bool) -> None:
        self._unique = unique
        self._keys = bytearray()

    def add(self, columns: Sequence[int], rules: Rules) -> None:
        self._keys += _key(least_image(columns, rules) if self._unique else columns)

    def skip(self) -> None:
        self._keys += _NO_KEY

    def duplicates(self, shown: int) -> tuple[int, tuple[Duplicate, ...]]:
        """How many solutions repeat an earlier one, and the first few. Sorting takes far less memory than a set."""
        import numpy as np

        words = np.frombuffer(self._keys, np.uint64).reshape(-1, 2)  # a row for each key
        order = np.lexsort((words[:, 1], words[:, 0]))  # stable, so equal keys stay in the order they came in
        in_order = words[order]
        equals_previous = (in_order[1:] == in_order[:-1]).all(axis=1)
        is_solution = in_order[1:].any(axis=1)
        is_repeat = equals_previous & is_solution

        later = order[1:][is_repeat]
        earlier = order[:-1][is_repeat]
        first = [Duplicate(int(later[at]) + 1, int(earlier[at]) + 1) for at in later.argsort()[:shown]]
        return len(later), tuple(first)

    def missing(self, solutions: Iterable[Solution]) -> Iterator[Solution]:
        """Those of the `solutions` that are not here. With `unique`, each must be the least of its class."""
        import numpy as np

        key_type = f"S{_KEY_BYTES}"
        held = np.sort(np.frombuffer(self._keys, key_type))
        rest = iter(solutions)
        while chunk := list(islice(rest, _SOLUTIONS_PER_LOOKUP)):
            keys = np.array([_key(solution) for solution in chunk], key_type)
            is_missing = held.searchsorted(keys, "left") == held.searchsorted(keys, "right")
            yield from compress(chunk, is_missing)


def _column_of_each_row(solution: Placement) -> Sequence[int]:
    if solution.rows == range(solution.n):
        return solution.columns
    columns = array("i", [0]) * solution.n
    for row, col in solution.queens:
        columns[row] = col
    return columns


def _key(columns: Sequence[int]) -> bytes:
    return blake2b(array("i", columns), digest_size=_KEY_BYTES).digest()
