from pathlib import Path

import click

import ferz
from ferz.cli import options
from ferz.cli.console import DONE, NEGATIVE, NO_ANSWER, BrokenPipeExit, print_next, reporting
from ferz.cli.progress import Bar


@click.command("selftest")
@options.timeout
@options.as_json
@options.output()
def command(timeout: float | None, as_json: bool, output: Path | None) -> int:
    """Check every method on this machine, in about a minute.

    Each is compared with the others and with published values. Exits with 1 if any check fails.

    \b
    Example:
      ferz selftest
    """
    is_live = output is None and not as_json
    with reporting(output, as_json) as report, Bar() as bar:

        def say_at_once(line: str) -> None:
            bar.clear()
            if is_live:
                print_next(line)

        try:
            result = ferz.selftest(report=say_at_once, timeout=timeout, progress=bar)
        except BrokenPipeExit:  # 0 would say that every check passed
            return NO_ANSWER
        if not is_live:
            report(result)
    return DONE if result else NEGATIVE
