import sys
from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import STDOUT, print_note, screen
from ferz.cli.progress import Bar
from ferz.output.kinds import FileKind, kind_of


@click.command("explain")
@click.argument("board", default="8", metavar="[N|FILE]")
@click.option("--all", "every_solution", is_flag=True, help="Go on past the first solution, to the end.")
@click.option("--steps", type=click.IntRange(min=0), metavar="K", help="Stop after K steps.")
@click.option(
    "--strategy",
    type=click.Choice(ferz.STRATEGIES),
    default="backtrack",
    help="The search to watch. [default: backtrack]",
)
@click.option("--seed", type=int, metavar="S", help="The seed of min-conflicts. [default: 1]")
@click.option("--tree", is_flag=True, help="Draw the search tree in place of the steps. A .dot file always gets it.")
@options.puzzle_options
@options.timeout
@options.as_json
@options.output("Write a web page (.html), an animation (.gif), a picture (.svg, .png, .pdf, .tex), or text.")
def command(
    board: str,
    every_solution: bool,
    steps: int | None,
    strategy: str,
    seed: int | None,
    tree: bool,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """Watch a search work, step by step.

    On a terminal it is interactive. In a pipe it prints the narration. N is 8 unless given. A level of regions, or a
    board under any other rules, is solved by reasoning instead, with a sentence for each step.

    \b
    Examples:
      ferz explain 6
      ferz explain 6 --strategy forward
      ferz explain 8 --strategy min-conflicts --seed 3
      ferz explain 8 --all -o walk.html
      ferz explain 5 -o walk.gif
      ferz explain 8 --steps 40 -o steps.svg
      ferz explain 4 --all --tree -o tree.svg
      ferz explain 4 --json
      ferz explain level.txt --steps 1
      ferz explain level.txt -o play.html
    """
    puzzle, timeout = boards.puzzle_from(board, queens, blocked, input_options, timeout)
    if output is None and not (as_json or tree) and sys.stdin.isatty() and screen().supports_ansi:
        from ferz.cli.player import play  # prompt_toolkit is slow to import

        story = ferz.narrate(puzzle, all=every_solution, steps=steps, strategy=strategy, seed=seed)
        play(story, colour=screen().has_colour)
        return
    name = boards.file_name_in([board]) or None
    with Bar() as bar:
        explanation = ferz.explain(
            puzzle,
            output or STDOUT,
            all=every_solution,
            steps=steps,
            strategy=strategy,
            seed=seed,
            tree=tree,
            as_json=as_json,
            name=name,
            timeout=timeout,
            progress=bar,
        )
    # The narration says how it ends. Events do not show that they were cut short, or why there are none.
    has_events = as_json or kind_of(output) is not FileKind.PLAIN_TEXT
    is_ending_unsaid = has_events and (explanation.is_cut or not explanation.steps)
    if explanation.film or is_ending_unsaid:
        print_note(explanation)
