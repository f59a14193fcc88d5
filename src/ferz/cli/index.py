from dataclasses import dataclass
from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import reporting
from ferz.cli.progress import Bar


@dataclass(frozen=True)
class _Index:
    n: int
    index: int

    def __str__(self) -> str:
        return str(self.index + 1)

    def as_json(self) -> dict[str, int]:
        return {"n": self.n, "index": self.index, "number": self.index + 1}


@click.command("index")
@options.words("[FILE|-|PLACEMENT]")
@click.option("--puzzle", "puzzle_file", metavar="FILE", help="Give its place among this puzzle's solutions.")
@options.reading_options
@options.threads
@options.timeout
@options.as_json
@options.output()
def command(
    words: tuple[str, ...],
    puzzle_file: str | None,
    input_options: boards.InputOptions,
    threads: int | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """Give a solution's place in lexicographic order.

    It counts from 1, as `ferz solve --index` does.

    \b
    Examples:
      ferz index 8 4 1 3 6 2 7 5
      ferz index answer.txt --puzzle puzzle.txt
    """
    puzzle = None
    if puzzle_file:
        boards.check_puzzle_file(puzzle_file, words, output)
        puzzle, timeout = boards.puzzle_from(puzzle_file, (), (), boards.for_a_puzzle(input_options), timeout)
        input_options["rules"] = None  # the puzzle has them
    file, name = boards.input_from(words)
    solution = ferz.read_placement(file, as_answer=True, name=name, timeout=timeout, **input_options)
    with reporting(output, as_json) as report:
        with Bar() as bar:
            index = ferz.index_of(solution, puzzle=puzzle, threads=threads, timeout=timeout, progress=bar)
        report(_Index(solution.n, index))
