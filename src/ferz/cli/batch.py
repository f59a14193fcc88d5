from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import print_note, print_result, text_of
from ferz.cli.progress import Bar


@click.command("batch")
@click.option(
    "-i", "--input", "source", default="input.txt", show_default=True, metavar="FILE", help="The file with N."
)
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    default="output.txt",
    show_default=True,
    metavar="FILE",
    help="The file to write.",
)
@options.threads
@options.checkpoint
@options.timeout
@options.as_json
def command(
    source: str, output: Path, threads: int | None, checkpoint: Path | None, timeout: float | None, as_json: bool
) -> None:
    """Read N from input.txt and draw every solution in output.txt.

    \b
    Examples:
      ferz batch
      ferz batch --input size.txt --output boards.txt
    """
    file, name = boards.file_input(source)
    with Bar() as bar:
        written = ferz.batch(
            file, output, name=name, threads=threads, checkpoint=checkpoint, timeout=timeout, progress=bar
        )
    if written.is_ordinary_file:
        print_result(text_of(written, as_json))
    else:
        print_note(text_of(written, as_json))  # the boards may have gone to stdout
