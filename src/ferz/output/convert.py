"""Rewriting a file of boards in another format, or exporting its puzzle for another solver."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import SupportsIndex

from ferz.board.placement import Placement
from ferz.board.squares import AnySquare
from ferz.errors import InputError
from ferz.files import Source, check_is_not_input
from ferz.notation.formats import EXPORT_FORMATS, FORMAT_BY_NAME, Format, board_text, check_is_a_format, exported
from ferz.notation.options import ReadOptions
from ferz.notation.read import reading_boards
from ferz.output.destination import Destination, Output, open_output
from ferz.output.kinds import FORMAT_OF_KIND, TEXT_KINDS, FileKind
from ferz.watch import Listener, Watch

_PIECES_PER_TICK = 4096


def convert(
    source: Source,
    path: Destination,
    *,
    format: str | None = None,
    queens: Iterable[AnySquare] = (),
    blocked: Iterable[AnySquare] = (),
    input_format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
    name: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """Write every board of a file as `ferz list` would, and return how many they are.

    The `format` may be left out if the name's extension chooses one.

    Each board gets the `queens` and `blocked` squares too. One of `EXPORT_FORMATS` takes a file of one puzzle.

    >>> _ = write_solutions(4, "four.txt")
    >>> convert("four.txt", "four.fen", format="fen")
    2
    """
    if format is not None:
        check_is_a_format(format)
    watch = Watch(progress, timeout=timeout)
    with open_output(path, TEXT_KINDS, format) as output:
        write_boards = _writer_for(output.kind, format)
        if output.path:
            check_is_not_input(source, output.path)
        watch.begin("Converting")
        reading = reading_boards(
            source, name, watch, ReadOptions(input_format, base, size, rules), as_puzzles=format in EXPORT_FORMATS
        )
        with reading as boards:
            return write_boards(_with_squares(boards, queens, blocked), output, watch)


def _writer_for(kind: FileKind, format: str | None) -> Callable[[Iterable[Placement], Output, Watch], int]:
    """Choose the function that writes the boards and returns how many they are."""
    if kind in FORMAT_OF_KIND:
        return partial(_write_list, FORMAT_OF_KIND[kind])
    if format is None:
        raise InputError(f"give --format, with one of {', '.join([*FORMAT_BY_NAME, *EXPORT_FORMATS])}")
    return partial(_write_export, format) if format in EXPORT_FORMATS else partial(_write_list, FORMAT_BY_NAME[format])


def _with_squares(
    boards: Iterator[Placement], queens: Iterable[AnySquare], blocked: Iterable[AnySquare]
) -> Iterator[Placement]:
    # They are used for every board. Anything else is left for `Puzzle` to refuse.
    queens = list(queens) if isinstance(queens, Iterator) else queens
    blocked = list(blocked) if isinstance(blocked, Iterator) else blocked
    if all(isinstance(squares, tuple) and not squares for squares in (queens, blocked)):
        return boards
    return (board.with_squares(queens, blocked) for board in boards)


def _write_export(language: str, boards: Iterable[Placement], output: Output, watch: Watch) -> int:
    """Write a file's one puzzle in another solver's language."""
    first_two = list(islice(boards, 2))
    if len(first_two) != 1:
        found = "several boards; give one of them" if first_two else "no board"
        raise InputError(f"the format {language} holds one puzzle, but the input has {found}")
    pieces = iter(exported(first_two[0].as_puzzle(), language))
    with output.writing() as write:
        while text := "".join(islice(pieces, _PIECES_PER_TICK)):
            watch.tick()
            write(text.encode())
    return 1


def _write_list(format: Format, boards: Iterable[Placement], output: Output, watch: Watch) -> int:
    number = 0

    def text() -> Iterator[str]:
        nonlocal number
        is_ambiguous = False  # squares alone do not show where an unfinished board ends
        names_of_rules = set()
        for number, board in enumerate(boards, 1):
            watch.tick()
            is_ambiguous = is_ambiguous or (format.name == "algebraic" and not _has_one_queen_per_row(board))
            names_of_rules.add(board.rules.name)
            try:
                if len(names_of_rules) > 1 and not format.name.startswith("json"):
                    raise InputError("a list in text has one kind of rules; use the format json")
                if is_ambiguous and number > 1:
                    raise InputError("in a list, the format algebraic needs one queen in each row; use the format fen")
                pieces = board_text(board, format)
            except InputError as error:
                raise InputError(f"board {number:,}: {error}") from None
            yield format.above(number)
            yield from pieces
        yield format.closing(number)

    output.write_text(text())
    return number


def _has_one_queen_per_row(board: Placement) -> bool:
    return len(set(board.rows)) == len(board.rows) == board.n
