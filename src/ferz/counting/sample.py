"""What are some solutions, each exactly as likely as any other?"""

from collections.abc import Iterator
from random import Random

from ferz import pictures
from ferz.board.numbers import from_zero_up, whole_number
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.solution import Solution
from ferz.cores import thread_count
from ferz.counting.backends import choice
from ferz.counting.engine.saving import Autosave
from ferz.counting.plans.job import Job
from ferz.counting.questions import sampling
from ferz.errors import InputError
from ferz.notation.formats import Format
from ferz.output.boards import format_for
from ferz.output.destination import Destination, open_output
from ferz.output.kinds import PICTURES, TEXTS
from ferz.seeds import fresh_seed, seeded
from ferz.watch import Listener, Watch, check_affordable
from ferz.wording import counted

_MOST_QUEENS = 30_000_000  # in a whole sample, which is kept in memory
_MOST_DRAWS = 1_000_000
_ADVICE = "`ferz solve --random` is quick, but not uniform"


def sample(
    n: int | Puzzle,
    count: int = 1,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> list[Solution]:
    """Draw `count` solutions, independently and exactly uniformly, so some may repeat. With no solution, it is empty.

    >>> sample(8, 2, seed=1)
    [Solution([2, 4, 1, 7, 5, 3, 6, 0]), Solution([3, 1, 7, 5, 0, 2, 4, 6])]
    """
    puzzle = as_puzzle(n)
    count = _checked_count(count, puzzle.n)
    rng = Random() if seed is None else seeded(whole_number(seed, "the seed"))
    cores = thread_count(threads)
    if puzzle.is_plain and puzzle.n > choice.LARGEST_EMPTY_BOARD:
        raise InputError(f"a sample needs a whole count, which stops at N = {choice.LARGEST_EMPTY_BOARD}; {_ADVICE}")
    plan = choice.new_plan(Job("count", puzzle))  # whatever else was begun, since the plan decides what a seed gives
    with Watch(progress, timeout=timeout) as watch:
        check_affordable("this sample", sampling.seconds_to_sample(plan, count), cores, watch, advice=_ADVICE)
        drawn = sampling.sample(plan, count, rng, cores, watch, Autosave(watch))
    return [solution._with_given(puzzle.queens) for solution in drawn] if puzzle.queens else drawn


def _checked_count(count: int, n: int) -> int:
    count = from_zero_up(count, "the number of solutions")
    most = min(_MOST_DRAWS, _MOST_QUEENS // n)
    if not 1 <= count <= most:
        raise InputError(f"a sample of this board has from 1 to {most:,} solutions, not {count:,}")
    return count


def write_sample(
    n: int | Puzzle,
    path: Destination,
    count: int = 1,
    *,
    format: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    width: int | None = None,
    colour: bool = False,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """Write a sample as `ferz sample` does, and return its length. With no solution, nothing is written."""
    puzzle = as_puzzle(n)
    count = _checked_count(count, puzzle.n)
    with open_output(path, (*TEXTS, *PICTURES), format) as output:
        is_picture = output.kind in PICTURES
        if is_picture and count > (most := pictures.sheet.most_on_a_sheet(puzzle.n)):
            raise InputError(f"a sheet holds {most} boards of this size; draw fewer, or write text")
        chosen_format = format_for(output.kind, format, puzzle.n, width=width, colour=colour)
        chosen_seed = fresh_seed() if seed is None else seed
        solutions = sample(puzzle, count, seed=chosen_seed, threads=threads, timeout=timeout, progress=progress)
        if not solutions:
            return 0
        watch = Watch(progress)
        if seed is None:
            watch.note(f"--seed {chosen_seed} gives this sample again.")
        watch.begin("Writing")
        watch.tick()
        if is_picture:
            title = f"{counted(count, 'random draw')} from the solutions {pictures.sheet.subject(puzzle)}"
            output.draw(pictures.sheet.sheet(solutions, puzzle, title))
        else:
            output.write_text(_as_a_list(solutions, chosen_format))
    return count


def _as_a_list(solutions: list[Solution], format: Format) -> Iterator[str]:
    for number, solution in enumerate(solutions, 1):
        yield format.above(number)
        yield from format.text(solution)
    yield format.closing(len(solutions))
