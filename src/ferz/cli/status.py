from pathlib import Path

import click

import ferz
from ferz.cli import options
from ferz.cli.console import STDOUT, print_note, reporting
from ferz.output import records
from ferz.output.destination import json_if, open_output
from ferz.output.kinds import TEXT_KINDS, FileKind
from ferz.wording import printable


@click.command("status")
@options.words("[FILE]...")
@options.timeout
@options.as_json
@options.output_without_input_check("Write the result to this file.")
def command(words: tuple[str, ...], timeout: float | None, as_json: bool, output: Path | None) -> None:
    """Show how far a checkpointed run is, even while it runs.

    Given several ledgers, it shows their whole job, and which parts are still to run. With no file, it lists the
    automatic ledgers that are not finished.

    \b
    Examples:
      ferz status 22.ledger
      ferz status part-*.ledger
      ferz status
    """
    if words:
        with reporting(output, as_json) as report:
            report(ferz.status(words, timeout=timeout))
        return
    with open_output(output or STDOUT, TEXT_KINDS, json_if(as_json)) as opened:
        statuses = ferz.unfinished(timeout=timeout)
        if opened.kind is FileKind.PLAIN_TEXT:
            opened.write_text(["\n".join(f"ledger      {printable(str(each.path))}\n{each}\n" for each in statuses)])
        else:
            opened.write_text(records.text_of_results(statuses, opened.kind))
    if not statuses:
        print_note("No automatic ledger is unfinished.")
