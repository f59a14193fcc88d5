from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import print_drawing, print_note, reporting, screen
from ferz.cli.progress import Bar
from ferz.output.destination import json_if, open_optional_output
from ferz.output.kinds import PICTURE_KINDS, TEXT_KINDS, FileKind, choose_kind


@click.command("show")
@options.words("[FILE|PLACEMENT|N]")
@click.option("--attacks", is_flag=True, help="Show every attacked square in green, with a dot.")
@click.option("--blame", is_flag=True, help="Show only the clues that make the puzzle impossible.")
@options.puzzle_options
@options.timeout
@click.option("--json", "as_json", is_flag=True, help="With --blame, print those clues as JSON.")
@options.output("Write to this file; a picture if it ends in .svg, .png, .pdf or .tex.")
def command(
    words: tuple[str, ...],
    attacks: bool,
    blame: bool,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """Draw any board, complete or not, with its conflicts.

    \b
    Examples:
      ferz show 8 --queen d5 --attacks
      ferz show 3 7 2 5 8 1 6 4
      ferz show puzzle.txt -o puzzle.svg
      ferz show puzzle.txt --blame --attacks
    """
    if not blame and (as_json or timeout is not None):
        raise ferz.InputError("--json and --timeout go with --blame")
    kind = choose_kind(
        output, (*TEXT_KINDS, *PICTURE_KINDS) if blame else (FileKind.PLAIN_TEXT, *PICTURE_KINDS), json_if(as_json)
    )
    placement = boards.placement_from(words, queens, blocked, input_options)
    if kind not in (FileKind.PLAIN_TEXT, *PICTURE_KINDS):
        with reporting(output, as_json) as report:
            report(_blame(placement, timeout))
        return
    board: ferz.Placement | ferz.Puzzle = placement
    given = queens if len(placement.rows) >= placement.n else None  # on an unfinished board, all are given
    if blame:
        with open_optional_output(output, (kind,), None):  # a bad output is refused before the search
            blamed = _blame(placement, timeout)
        print_note(f"No solution exists: {blamed.reason}.")
        print_note(blamed)
        board, given = blamed.clues, None
    if output is None:
        print_drawing(ferz.show(board, attacks=attacks, colour=screen().has_colour))
    elif kind in PICTURE_KINDS:
        ferz.draw(board, output, attacks=attacks, title=boards.file_name_in(words), given=given)
    else:
        with ferz.saving(output) as file:
            print(ferz.show(board, attacks=attacks), file=file)


def _blame(placement: "ferz.Placement", timeout: float | None) -> "ferz.Blame":
    with Bar() as bar:
        blamed = ferz.blame(placement.as_puzzle(), timeout=timeout, progress=bar)
    if blamed is None:
        raise ferz.InputError("this puzzle has a solution, so no clue is to blame")
    return blamed
