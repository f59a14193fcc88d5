from pathlib import Path

import click

import ferz
from ferz.cli import options
from ferz.cli.console import DONE, NO_ANSWER, print_note, print_result, text_of
from ferz.cli.progress import Bar
from ferz.output.destination import json_if
from ferz.output.kinds import TEXT_KINDS, choose_kind


@click.command("merge")
@options.words("FILE...", required=True)
@options.output_without_input_check(
    "Also write one ledger of them all. A .csv or .tsv gets a row for each batch, and a .json or .txt the result."
)
@click.option("--unique", is_flag=True, help="Print the count up to rotation and reflection.")
@options.threads
@options.timeout
@options.as_json
def command(
    words: tuple[str, ...],
    output: Path | None,
    unique: bool,
    threads: int | None,
    timeout: float | None,
    as_json: bool,
) -> int:
    """Add up the ledgers of a count's parts.

    Exits with 3, and prints no total, if batches are missing or two ledgers disagree. Exits with 1 if the total fails
    a check.

    \b
    Examples:
      ferz merge part*.ledger -o whole.ledger
      ferz merge whole.ledger -o batches.csv
    """
    choose_kind(output, TEXT_KINDS, json_if(as_json))  # refuses a name that contradicts --json
    with Bar() as bar:
        merged = ferz.merge(words, into=output, unique=unique, threads=threads, timeout=timeout, progress=bar)
    for remark in merged.remarks:
        print_note(remark)
    if as_json:
        print_result(text_of(merged, as_json))
    elif merged.is_complete:
        print_result(merged.total)
    return DONE if merged.is_complete else NO_ANSWER
