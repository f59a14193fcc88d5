import math
import time
from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import DONE, NEGATIVE, STDOUT, Screen, print_note, screen
from ferz.cli.progress import Bar

_SECONDS_TO_BLAME = 5


@click.command("solve")
@options.words("N|FILE", required=True)
@options.each
@click.option("--first", is_flag=True, help="The first solution that row-by-row backtracking meets.")
@click.option("--random", is_flag=True, help="A varied solution; not all are equally likely.")
@click.option("--seed", type=int, metavar="S", help="Make --random repeatable.")
@click.option("--index", type=click.IntRange(min=1), metavar="K", help="The K-th solution in lexicographic order.")
@click.option("--method", type=click.Choice(ferz.SOLVE_METHODS), default="auto", help="Force one way of searching.")
@options.threads
@options.timeout
@options.puzzle_options
@options.format_name
@options.as_json
@options.output("Write to this file; a picture if it ends in .svg, .png, .pdf or .tex.")
def command(
    words: tuple[str, ...],
    each: bool,
    first: bool,
    random: bool,
    seed: int | None,
    index: int | None,
    method: str,
    threads: int | None,
    timeout: float | None,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    format_name: str | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Give one solution, or prove that there is none.

    Exits with 0 for a solution, 1 if there is none, and 3 if it gave up. If there is none, it names the clues that
    are to blame.

    \b
    Examples:
      ferz solve 8 --first --format matrix
      ferz solve 1000000 -o queens.txt
      ferz solve 20 --index 10000000000
      ferz solve 8 --queen b4 --block h1
      ferz solve puzzle.txt --timeout 10
      ferz solve level.txt
      ferz solve --each puzzles.jsonl --timeout 10 --json
      ferz solve 500 --random --seed 1 -o dots.png
    """
    if each:
        from ferz.cli.each import print_each  # imported late: one solution does not need it

        options.check_none_given(["index", "format_name", "queens", "blocked"], "--each")
        asked = {"first": first, "random": random, "seed": seed, "method": method, "threads": threads}
        return print_each(ferz.solve_each, words, as_json, output, timeout=timeout, **asked, **input_options)
    puzzle, timeout = boards.puzzle_from(options.the_one_board(words), queens, blocked, input_options, timeout)
    started = time.monotonic()
    shown_on = Screen() if output else screen()
    with Bar(streaming_stage=None if output else "Writing") as bar:
        answer = ferz.write_solution(
            puzzle,
            output or STDOUT,
            format=options.chosen_format(format_name, as_json),
            first=first,
            random=random,
            seed=seed,
            method=method,
            index=None if index is None else index - 1,
            threads=threads,
            timeout=timeout,
            width=shown_on.width,
            colour=shown_on.has_colour,
            progress=bar,
        )
    if answer.reason is None:
        return DONE
    print_note(answer)
    if puzzle.queens or puzzle.blocked:
        seconds_left = max(0, (timeout or math.inf) - (time.monotonic() - started))
        with Bar() as bar:
            blame = answer.reason.blame(seconds=min(_SECONDS_TO_BLAME, seconds_left), progress=bar)
        print_note(blame if blame.minimal else f"{blame} `ferz show --blame` looks for longer.")
    return NEGATIVE
