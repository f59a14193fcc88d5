"""The events that the strategies yield. Rows and columns count from 0.

Each class names its kind in `event`. That is a field, so that `dataclasses.asdict` and a DataFrame keep it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from ferz.board.solution import Solution
from ferz.board.squares import Square


@dataclass(frozen=True)
class Reject:
    """A square is no good: the queen on `attacker` attacks it or, if that is None, it is blocked."""

    event: Literal["reject"] = field(default="reject", init=False, repr=False)
    row: int
    col: int
    attacker: Square | None


@dataclass(frozen=True)
class Place:
    """A queen goes on a square. It is a free one, except in a local search."""

    event: Literal["place"] = field(default="place", init=False, repr=False)
    row: int
    col: int


@dataclass(frozen=True)
class DeadEnd:
    """Every square of a row was rejected or crossed out."""

    event: Literal["dead_end"] = field(default="dead_end", init=False, repr=False)
    row: int


@dataclass(frozen=True)
class Lift:
    """A queen comes off again, as all that can follow from her has been tried."""

    event: Literal["lift"] = field(default="lift", init=False, repr=False)
    row: int
    col: int


@dataclass(frozen=True)
class Solved:
    """Every row has its queen."""

    event: Literal["solution"] = field(default="solution", init=False, repr=False)
    solution: Solution

    @classmethod
    def of(cls, queens: Iterable[Square]) -> Self:
        columns = [col for _, col in sorted(queens)]
        return cls(Solution(columns))


@dataclass(frozen=True)
class CrossOut:
    """A look ahead at a row's open columns: the queen on `attacker` attacks those `crossed`, and not those `left`."""

    event: Literal["cross_out"] = field(default="cross_out", init=False, repr=False)
    row: int
    crossed: tuple[int, ...]
    left: tuple[int, ...]
    attacker: Square


@dataclass(frozen=True)
class Choose:
    """This row is filled next, as no other has fewer open `columns`."""

    event: Literal["choose"] = field(default="choose", init=False, repr=False)
    row: int
    columns: tuple[int, ...]


@dataclass(frozen=True)
class Start:
    """A local search begins an attempt, from 1, with only the given queens on the board."""

    event: Literal["start"] = field(default="start", init=False, repr=False)
    attempt: int


@dataclass(frozen=True)
class Inspect:
    """The rows whose queens are `attacked`, and those whose queens are `safe`. Given queens are in neither."""

    event: Literal["inspect"] = field(default="inspect", init=False, repr=False)
    attacked: tuple[int, ...]
    safe: tuple[int, ...]


@dataclass(frozen=True)
class Weigh:
    """An attacked queen's row is picked. Each of its unblocked `columns` has so many `attackers` in other rows."""

    event: Literal["weigh"] = field(default="weigh", init=False, repr=False)
    row: int
    columns: tuple[int, ...]
    attackers: tuple[int, ...]


@dataclass(frozen=True)
class Move:
    """A queen moves along her row to a square with the fewest attackers. It may be the one that she is on."""

    event: Literal["move"] = field(default="move", init=False, repr=False)
    row: int
    col: int
    from_col: int


@dataclass(frozen=True)
class GiveUp:
    """A local search stops without a solution. There may still be one."""

    event: Literal["give_up"] = field(default="give_up", init=False, repr=False)
    attempts: int


@dataclass(frozen=True)
class Deduce:
    """A step of reasoning, which puts a `queen` on the board or closes some squares. A dead end does neither."""

    event: Literal["deduce"] = field(default="deduce", init=False, repr=False)
    kind: str
    sentence: str
    queen: Square | None = None
    crossed: tuple[Square, ...] = ()


SearchEvent = Reject | Place | DeadEnd | Lift | Solved | CrossOut | Choose | Start | Inspect | Weigh | Move | GiveUp
Event = SearchEvent | Deduce


def squares_tried(event: Event) -> int:
    """The work of an event. A square is tried each time that a search tests it, or puts a new queen on it, or both."""
    match event:
        case Reject() | Place():
            return 1
        case CrossOut(_, crossed, left):
            return len(crossed) + len(left)
        case Inspect(attacked, safe):
            return len(attacked) + len(safe)
        case Weigh(_, columns):
            return len(columns)
    return 0


def as_json(event: Event) -> dict[str, object]:
    """An event as `ferz explain --json` prints it."""
    match event:
        case Reject(row, col, attacker):
            blocked = attacker is None
            return {
                "event": event.event,
                "row": row,
                "col": col,
                "attacker": _square_as_json(attacker),
                "blocked": blocked,
            }
        case CrossOut():
            return {"event": event.event, **vars(event), "attacker": _square_as_json(event.attacker)}
        case Solved(solution):
            return {"event": event.event, "columns": list(solution)}
    return {"event": event.event, **vars(event)}


def _square_as_json(square: Square | None) -> dict[str, int] | None:
    if square is None:
        return None
    row, col = square
    return {"row": row, "col": col}
