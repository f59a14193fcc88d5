"""What `solve --each` and `count --each` share."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import ferz
from ferz.cli import boards
from ferz.cli.console import BAD_INPUT, DONE, NEGATIVE, NO_ANSWER, STDOUT, print_note, stdout_may_reach_a_screen
from ferz.cli.progress import Bar
from ferz.output import records
from ferz.output.destination import json_if, open_output
from ferz.output.kinds import TEXT_KINDS
from ferz.wording import counted

_EXIT_CODES = {"impossible": NEGATIVE, "unreadable": BAD_INPUT, "refused": BAD_INPUT, "gave up": NO_ANSWER}


def print_each(
    ask: Callable[..., Generator["ferz.PuzzleResult", None, None]],
    words: Sequence[str],
    as_json: bool,
    path: Path | None,
    **options: Any,
) -> int:
    """Print the results of `ask` as they come, and return the highest exit code that any of them has."""
    # The program exits without Python's clean-up. loky's tracker then frees the pool's semaphores, and would say so.
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker"]))
    files = [boards.file_input(word).file for word in words]
    statuses: Counter[str] = Counter()

    def tallied(results: Iterator["ferz.PuzzleResult"]) -> Iterator["ferz.PuzzleResult"]:
        for result in results:
            statuses[result.status] += 1
            yield result

    with (
        open_output(path or STDOUT, TEXT_KINDS, json_if(as_json)) as output,
        Bar(is_wanted=bool(path) or not stdout_may_reach_a_screen()) as bar,
        closing(ask(files, progress=bar, **options)) as results,
    ):
        output.write_unbuffered(records.text_of_results(tallied(results), output.kind))
    summary = ", ".join(f"{number:,} {status}" for status, number in statuses.items())
    print_note(f"{counted(statuses.total(), 'puzzle')}: {summary or 'nothing to do'}.")
    return max((_EXIT_CODES.get(status, DONE) for status in statuses), default=DONE)
