from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import STDOUT, print_note, stdout_may_reach_a_screen
from ferz.cli.progress import Bar
from ferz.wording import counted

_FORMATS = ferz.FORMATS + ferz.EXPORT_FORMATS


@click.command("convert")
@options.words("[FILE|-|PLACEMENT|N]")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_FORMATS, case_sensitive=False),
    metavar="F",
    help=f"One of {', '.join(ferz.FORMATS)}; or, for another solver, {', '.join(ferz.EXPORT_FORMATS)}.",
)
@options.as_json
@options.puzzle_options
@options.timeout
@options.output()
def command(
    words: tuple[str, ...],
    format_name: str | None,
    as_json: bool,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    timeout: float | None,
    output: Path | None,
) -> None:
    """Rewrite boards in another format, or export a puzzle for another solver.

    \b
    Examples:
      ferz convert answers.txt --format fen
      ferz convert 2 4 1 3 --format grid
      ferz convert output.txt -o all.jsonl
      ferz convert 8 --queen b4 --format dimacs | cadical | ferz check
    """
    file, name = boards.input_from(words)
    with Bar(is_wanted=bool(output) or not stdout_may_reach_a_screen()) as bar:
        written = ferz.convert(
            file,
            output or STDOUT,
            format=options.chosen_format(format_name, as_json),
            queens=queens,
            blocked=blocked,
            input_format=input_options["format"],
            base=input_options["base"],
            size=input_options["size"],
            rules=input_options["rules"],
            name=name,
            timeout=timeout,
            progress=bar,
        )
    if output:
        print_note(f"Wrote {counted(written, 'board')} to {output}.")
