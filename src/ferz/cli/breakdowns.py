"""The forms of `ferz count` that print a table."""

from pathlib import Path

import ferz
from ferz.cli import options
from ferz.cli.console import reporting, say, text_of
from ferz.cli.progress import Bar

_OF_ONE_NUMBER = "limit", "part", "checkpoint", "cluster"


def print_range(
    sizes: range,
    unique: bool,
    method: str,
    threads: int | None,
    may_save: bool,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    options.check_none_given([*_OF_ONE_NUMBER, *options.OF_A_PUZZLE, "by_square", "by_symmetry"], "a range of sizes")
    with Bar() as bar:
        rows = ferz.count_range(
            sizes,
            unique=unique,
            method=method,
            into=output,
            as_json=as_json,
            threads=threads,
            checkpoint_if_long=may_save,
            timeout=timeout,
            progress=bar,
        )
        if not as_json:
            say(ferz.RangeCount.HEADING)
        for row in rows:
            bar.clear()
            say(text_of(row, as_json))


def print_by_square(
    puzzle: "ferz.Puzzle",
    threads: int | None,
    may_save: bool,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    options.check_none_given([*_OF_ONE_NUMBER, "unique", "method", "by_symmetry"], "--by-square")
    with Bar() as bar:
        counts = ferz.count_by_square(
            puzzle,
            into=output,
            as_json=as_json,
            threads=threads,
            checkpoint_if_long=may_save,
            timeout=timeout,
            progress=bar,
        )
    if output is None:
        say(text_of(counts, as_json))


def print_by_symmetry(
    puzzle: "ferz.Puzzle",
    threads: int | None,
    may_save: bool,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    options.check_none_given([*_OF_ONE_NUMBER, "unique", "method"], "--by-symmetry")
    with reporting(output, as_json) as report:
        with Bar() as bar:
            counts = ferz.count_by_symmetry(
                puzzle, threads=threads, checkpoint_if_long=may_save, timeout=timeout, progress=bar
            )
        report(counts)
