"""A whole chain of reasoning, with a sentence for each step. Rows and columns count from 1 at the top left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.rules import family_name, group_name
from ferz.board.squares import Square
from ferz.solving import solver
from ferz.solving.masks import BoardMasks, FullGroup
from ferz.solving.reasoning import DeadEnd, Inference, Kind, Reasoner
from ferz.watch import Watch
from ferz.wording import counted

GUESS = "guess"
DEAD_END = "dead end"
_MAX_SQUARES_NAMED = 2


class ToldStep(NamedTuple):
    kind: str
    """A `Kind` in words, a guess or a dead end."""
    sentence: str
    queen: Square | None = None
    crossed: tuple[Square, ...] = ()
    nudge: str = ""
    """What to notice, without the squares that follow from it."""


def kind_in_words(kind: Kind) -> str:
    return kind.name.lower().replace("_", " ")


def reason(puzzle: Puzzle, watch: Watch, *, may_guess: bool = True) -> Iterator[ToldStep]:
    """The steps to a solution or to a dead end, lazily. The given queens must not clash.

    Those before any guess hold for every solution.
    """
    masks = BoardMasks(puzzle.n, puzzle.rules)
    reasoner = Reasoner.of(masks, masks.clues_of(puzzle))
    while reasoner.waiting:
        try:
            inference = watch.run_in_thread(reasoner.take_a_step)
        except DeadEnd as dead_end:
            yield ToldStep(DEAD_END, _capitalised(_dead_end(dead_end)))
            return
        if not (inference or may_guess):
            return
        step = _told(inference, masks) if inference else _guess(puzzle, masks, reasoner, watch)
        yield step
        if step.kind == DEAD_END:
            return


def _guess(puzzle: Puzzle, masks: BoardMasks, reasoner: Reasoner, watch: Watch) -> ToldStep:
    """Fill the tightest group as some solution does."""
    so_far = puzzle._with_only(masks.pairs_in(reasoner.queens), masks.pairs_in(masks.all_squares & ~reasoner.open))
    solution = solver.solve(so_far, solver.SolveOptions(), watch.unmeasured_subtask()).solution
    if solution is None:
        why = Remainder(puzzle).unsolvable_reason or "a search shows that every guess would fail"
        return ToldStep(DEAD_END, f"No step is left, and {why}.")
    tightest = min(reasoner.waiting, key=lambda group: (reasoner.open & group.squares).bit_count())
    choices = counted((reasoner.open & tightest.squares).bit_count(), "open square")
    right = masks.queens_of(solution) & tightest.squares
    reasoner.place(right.bit_length() - 1)
    (queen,) = masks.pairs_in(right)
    guess = f"of the {choices} of {group_name(tightest.group)}, {_square(queen)} leads to a solution"
    return ToldStep(GUESS, f"No step is left, so this is a guess: {guess}.", queen)


def _told(inference: Inference, masks: BoardMasks) -> ToldStep:
    queens = [divmod(queen, masks.n) for queen in inference.queens]
    crossed = masks.pairs_in(inference.closed)
    groups = _groups(inference.groups)
    match inference.kind:
        case Kind.FORCED:
            nudge = f"{groups} has only one open square"
            sentence = f"{nudge}, so its queen goes on {_square(queens[0])}."
        case Kind.CONFINED:
            holder = _groups(inference.holders)
            nudge = f"What is open of {groups} lies in {holder}"
            sentence = f"{nudge}, so no other square of {holder} can have a queen."
        case Kind.LOOK_AHEAD:
            where = " or on ".join(map(_square, crossed))
            if len(crossed) > _MAX_SQUARES_NAMED:
                where = f"{_square(crossed[0])}, or on any of {len(crossed) - 1} other squares,"
            nudge = f"Look for a square from which a queen would attack every open square of {groups}"
            sentence = f"A queen on {where} would attack every open square of {groups}, so none can stand there."
        case Kind.CROWDED:
            those = f"those {family_name(inference.holders[0].group[0])}s"
            nudge = f"{groups} lie in {_groups(inference.holders)}"
            sentence = f"{nudge}, so no other square of {those} can have a queen."
        case Kind.TRIAL:
            forced = ", then ".join(f"on {_square(queen)}" for queen in queens)
            outcome = f"and leave {groups} no square, so none can stand there"
            nudge = f"Look in row {crossed[0][0] + 1} for a queen that would force others, and leave {groups} no square"
            sentence = f"A queen on {_square(crossed[0])} would force one {forced}, {outcome}."
    queen = queens[0] if inference.kind is Kind.FORCED else None
    kind = kind_in_words(inference.kind)
    return ToldStep(kind, _capitalised(sentence), queen, tuple(crossed), _capitalised(f"{nudge}."))


def _dead_end(dead_end: DeadEnd) -> str:
    if not dead_end.holders:
        return f"{_groups(dead_end.groups)} has no open square."
    return f"{_groups(dead_end.groups)} each need a queen, but lie only in {_groups(dead_end.holders)}."


def _groups(groups: Sequence[FullGroup]) -> str:
    """Name some groups of one family, as in "rows 3 and 4"."""
    if len(groups) == 1:
        return group_name(groups[0].group)
    labels = sorted(
        (group_name(group.group).rpartition(" ")[2] for group in groups), key=lambda text: (len(text), text)
    )
    return f"{family_name(groups[0].group[0])}s {', '.join(labels[:-1])} and {labels[-1]}"


def _square(square: Square) -> str:
    row, col = square
    return f"row {row + 1}, column {col + 1}"


def _capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
