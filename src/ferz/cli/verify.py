from pathlib import Path
from typing import Any

import click

import ferz
from ferz.cli import options
from ferz.cli.console import DONE, NEGATIVE, NO_ANSWER, print_note, reporting
from ferz.cli.progress import Bar


@click.command("verify")
@click.argument("ledger", type=options.FILE, metavar="FILE")
@click.option(
    "--sample", type=click.IntRange(min=0), metavar="K", help="Recompute K whole batches, however long that takes."
)
@click.option("--batch", type=int, metavar="K", help="Recompute batch K, from 0, however long that takes.")
@click.option("--seed", type=int, metavar="S", help="Check the same random pieces again.")
@options.threads
@options.timeout
@options.as_json
@options.output()
def command(ledger: Path, as_json: bool, output: Path | None, **kwargs: Any) -> int:
    """Check a ledger, and recompute some of it.

    Every checksum is checked, and so is the total of a whole count. Then random pieces are recomputed, for two minutes
    at most: single units if the ledger records them, and 4 whole batches by backtracking. It says what it did and did
    not check, and exits with 1 on a mismatch.

    \b
    Examples:
      ferz verify 19.ledger --sample 20 --seed 1
      ferz verify 24.ledger --batch 1234
    """
    with reporting(output, as_json) as report:
        with Bar() as bar:
            verification = ferz.verify(ledger, progress=bar, **kwargs)
        for remark in verification.remarks:
            print_note(remark)
        report(verification)
    if verification.faults:
        return NEGATIVE
    return DONE if verification else NO_ANSWER
