"""How are these boards written in another format?"""

from collections.abc import Iterable, Iterator
from itertools import islice

from ferz.board.placement import Placement
from ferz.board.squares import Square
from ferz.errors import InputError
from ferz.files import Source, check_spares
from ferz.notation.exports.registry import EXPORTS, exported
from ferz.notation.format import check_is_a_format
from ferz.notation.formats import FORMATS, Format, board_text
from ferz.notation.read import reading_boards
from ferz.output.boards import FORMAT_OF_KIND
from ferz.output.destination import Destination, open_output
from ferz.output.kinds import TEXTS, Kind
from ferz.watch import Listener, Watch

_PIECES_BETWEEN_TICKS = 4096


def convert(
    source: Source,
    path: Destination,
    *,
    format: str | None = None,
    queens: Iterable[Square | str] = (),
    blocked: Iterable[Square | str] = (),
    input_format: str | None = None,
    base: int | None = None,
    size: int | None = None,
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
    with open_output(path, TEXTS, format) as output:
        writer = _writer_for(output.kind, format)
        if output.path:
            check_spares(source, output.path)
        watch.begin("Converting")
        reading = reading_boards(
            source, name, watch, format=input_format, base=base, size=size, as_puzzles=format in EXPORTS
        )
        with reading as boards:
            output.write_text(writer.text(_with_squares(boards, queens, blocked), watch))
    return writer.written


def _writer_for(kind: Kind, format: str | None) -> "_Exporter | _ListWriter":
    if kind in FORMAT_OF_KIND:
        return _ListWriter(FORMAT_OF_KIND[kind])
    if format is None:
        raise InputError(f"give --format, with one of {', '.join([*FORMATS, *EXPORTS])}")
    return _Exporter(format) if format in EXPORTS else _ListWriter(FORMATS[format])


def _with_squares(
    boards: Iterator[Placement], queens: Iterable[Square | str], blocked: Iterable[Square | str]
) -> Iterator[Placement]:
    # They are used for every board. A lone string is left for `Puzzle` to refuse.
    queens = queens if isinstance(queens, str) else list(queens)
    blocked = blocked if isinstance(blocked, str) else list(blocked)
    if not (queens or blocked):
        return boards
    return (board.with_squares(queens, blocked) for board in boards)


class _Exporter:
    def __init__(self, language: str) -> None:
        self._language = language
        self.written = 0

    def text(self, boards: Iterable[Placement], watch: Watch) -> Iterator[str]:
        first_two = list(islice(boards, 2))
        if len(first_two) != 1:
            found = "several boards; give one of them" if first_two else "no board"
            raise InputError(f"the format {self._language} holds one puzzle, but the input has {found}")
        pieces = iter(exported(first_two[0].as_puzzle(), self._language))
        while text := "".join(islice(pieces, _PIECES_BETWEEN_TICKS)):
            watch.tick()
            yield text
        self.written = 1


class _ListWriter:
    def __init__(self, format: Format) -> None:
        self._format = format
        self._any_is_partial = False
        self.written = 0

    def _check_stands_apart(self, board: Placement) -> None:
        if self._format.name == "algebraic":
            self._any_is_partial = self._any_is_partial or len(set(board.rows)) != board.n or len(board.rows) != board.n
            if self.written and self._any_is_partial:
                raise InputError("in a list, the format algebraic needs one queen in each row; use the format fen")

    def text(self, boards: Iterable[Placement], watch: Watch) -> Iterator[str]:
        format = self._format
        for board in boards:
            watch.tick()
            try:
                self._check_stands_apart(board)
                pieces = board_text(board, format)
            except InputError as error:
                raise InputError(f"board {self.written + 1:,}: {error}") from None
            self.written += 1
            yield format.above(self.written)
            yield from pieces
        yield format.closing(self.written)
