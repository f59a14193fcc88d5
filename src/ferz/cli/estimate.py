from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import reporting
from ferz.cli.progress import Bar


@click.command("estimate")
@click.argument("board", metavar="N|FILE")
@click.option("--seconds", type=float, default=10, show_default=True, metavar="S", help="How long to sample for.")
@click.option("--runs", type=int, metavar="K", help="Take K runs of monte-carlo, however long they take.")
@click.option("--seed", type=int, metavar="S", help="Fix the random choices. With --runs, it fixes the result.")
@click.option("--method", type=click.Choice(ferz.ESTIMATE_METHODS), default="auto", help="Force one way of estimating.")
@options.puzzle_options
@options.threads
@options.timeout
@options.as_json
@options.output()
def command(
    board: str,
    seconds: float,
    runs: int | None,
    seed: int | None,
    method: str,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    threads: int | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """Estimate a count, and how long it would take here.

    For an empty board up to N = 30, it runs a random sample of the count's units, and gives the time, the core-hours
    and the expected count. For a puzzle, or a larger board up to N = 1,000, it gives the count alone, by sequential
    Monte Carlo. Each figure has a 95% interval.

    \b
    Examples:
      ferz estimate 22
      ferz estimate 26 --seconds 300 --json
      ferz estimate 1000
      ferz estimate 50 --queen a1 --runs 200 --seed 1
    """
    if runs is not None:
        options.check_none_given(["seconds"], "--runs")
    puzzle, timeout = boards.puzzle_from(board, queens, blocked, input_options, timeout)
    with reporting(output, as_json) as report:
        with Bar() as bar:
            estimate = ferz.estimate(
                puzzle,
                method=method,
                seconds=seconds,
                runs=runs,
                threads=threads,
                seed=seed,
                timeout=timeout,
                progress=bar,
            )
        report(estimate)
