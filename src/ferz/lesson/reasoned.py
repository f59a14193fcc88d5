"""The story of a board that is solved by reasoning, as one under other rules is."""

from collections import Counter
from collections.abc import Iterator

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.lesson.events import Deduce, Event, Solved
from ferz.lesson.story import Step, Story, clash_in_words
from ferz.solving import sentences
from ferz.solving.reasoning import Kind
from ferz.watch import Watch
from ferz.wording import counted


def reasoned_events(puzzle: Puzzle, watch: Watch) -> Iterator[Event]:
    if Remainder(puzzle).clash:
        return
    queens = list(puzzle.queens)
    for step in sentences.reason(puzzle, watch):
        queens += [step.queen] if step.queen else []
        yield Deduce(step.kind, step.sentence, step.queen, step.crossed)
    if len(queens) == puzzle.n:
        yield Solved.of(queens)


class ReasonedStory(Story):
    def __init__(self, puzzle: Puzzle, limit: int | None, watch: Watch) -> None:
        super().__init__(puzzle, reasoned_events(puzzle, watch), limit)
        self.last = self.last._replace(sentence=f"Put one queen in each row and each column, {puzzle.rules.in_words}.")
        self._kinds: Counter[str] = Counter()

    def _step_for(self, event: Event) -> Step:
        step = self.last._replace(number=self.last.number + 1, event=event)
        if not isinstance(event, Deduce):
            columns = " ".join(str(col + 1) for _, col in sorted(step.queens))
            return step._replace(sentence=f"Every row has its queen, in the columns {columns}.", solutions=1)
        self._kinds[event.kind] += 1
        if event.queen:
            step = step._replace(queens=(*step.queens, event.queen), placed=step.placed + 1)
        return step._replace(sentence=event.sentence, crossed=step.crossed.union(event.crossed))

    @property
    def _method(self) -> str:
        return "reasoning"

    @property
    def ending(self) -> str:
        if self.is_cut:
            return f"Cut after {counted(self.last.number, 'step')}; the reasoning goes on."
        if clash := clash_in_words(self.puzzle):
            return f"No solution: {clash}."
        if not self.last.solutions:
            return "There is no solution."
        if guesses := self._kinds[sentences.GUESS]:
            return f"Solved with {guesses:,} {'guess' if guesses == 1 else 'guesses'}, so there may be other solutions."
        needed = [name for kind in Kind if self._kinds[name := sentences.kind_in_words(kind)]]
        hardest = f" The hardest kind of step was: {needed[-1]}." if needed else ""
        return f"Solved with no guess, so this is the only solution.{hardest}"
