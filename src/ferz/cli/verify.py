from pathlib import Path

import click

import ferz
from ferz.cli import options
from ferz.cli.console import DONE, NEGATIVE, print_note, reporting
from ferz.cli.progress import Bar


@click.command("verify")
@click.argument("ledger", type=options.FILE, metavar="FILE")
@click.option(
    "--sample", type=click.IntRange(min=0), metavar="K", help="Recompute K whole batches, however long that takes."
)
@options.threads
@options.timeout
@options.as_json
@options.output()
def command(
    ledger: Path, sample: int | None, threads: int | None, timeout: float | None, as_json: bool, output: Path | None
) -> int:
    """Check a ledger, and recompute some of it.

    Every checksum is checked. Then random pieces are recomputed, for two minutes at most: single units if the ledger
    records them, and 4 whole batches by backtracking. It says what it did and did not check, and exits with 1 on a
    mismatch.

    \b
    Example:
      ferz verify 19.ledger --sample 20
    """
    with reporting(output, as_json) as report:
        with Bar() as bar:
            verification = ferz.verify(ledger, sample=sample, threads=threads, timeout=timeout, progress=bar)
        for remark in verification.remarks:
            print_note(remark)
        report(verification)
    return DONE if verification else NEGATIVE
