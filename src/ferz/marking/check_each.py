"""Who in the class is right?"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import cast

from ferz.board.puzzle import Puzzle
from ferz.errors import InputError
from ferz.files import Source, check_is_binary, check_is_not_input
from ferz.marking import sheet
from ferz.marking.check import demand_of, hints_for
from ferz.marking.folders import File, files_in
from ferz.marking.mark import Mark
from ferz.marking.marking import Marker
from ferz.marking.submissions import submissions_in
from ferz.output.destination import Destination, json_if, open_output
from ferz.output.kinds import TEXTS
from ferz.watch import Listener, Watch
from ferz.wording import counted


class Marks:
    """It gives each `Mark` once, as it is made, and counts them. It is true if all so far are right."""

    def __init__(self, marks: Iterator[Mark], files: list[File]) -> None:
        self._marks = marks
        self._files = files
        self._counts: Counter[str] = Counter()

    @property
    def right(self) -> int:
        return self._counts["right"]

    @property
    def wrong(self) -> int:
        return self._counts["wrong"]

    @property
    def unreadable(self) -> int:
        return self._counts["unreadable"]

    def __iter__(self) -> Iterator[Mark]:
        for mark in self._marks:
            self._counts[mark.verdict] += 1
            yield mark

    def __bool__(self) -> bool:
        return self.right > 0 and self.right == self._counts.total()

    def __str__(self) -> str:
        answers = counted(self._counts.total(), "answer")
        return f"{answers}: {self.right:,} right, {self.wrong:,} wrong and {self.unreadable:,} unreadable."

    def write(self, path: Destination, *, as_json: bool = False) -> None:
        """Write a table or JSON, as the name says, and otherwise a line for each mark."""
        with open_output(path, TEXTS, json_if(as_json)) as output:
            if output.path:
                for file in self._files:
                    check_is_not_input(file.source, output.path)
            output.write_text(sheet.text_of(self, output.kind))


def check_each(
    submissions: Source | Iterable[Source],
    *,
    puzzle: int | Puzzle | None = None,
    complete: bool = False,
    unique: bool = False,
    format: str | None = None,
    base: int | None = None,
    size: int | None = None,
    name: str | None = None,
    file_name: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Marks:
    """Give one mark to each of some files, to each row of a table, or to each answer of a file that is given alone.

    With `complete`, each file or row is a list that should hold every solution. With `file_name`, a folder has a
    folder for each student, in which only that file is marked. An open file is called `name`, if that is given.

    >>> _ = write_solutions(4, "ada.txt")
    >>> [mark.verdict for mark in check_each("ada.txt", puzzle=Puzzle(4, queens=["b4"]))]
    ['right', 'wrong']
    """
    demand = demand_of(puzzle, size, unique=unique, complete=complete)
    if unique and not complete:
        raise InputError("--unique is for whole lists, so with --each it needs --complete")
    hints = hints_for(demand, format, base)
    watch = Watch(progress, timeout=timeout)
    watch.begin("Checking")
    files = list(_files(submissions, name, file_name))
    if not files:
        raise InputError("there are no files to check")
    every = (
        submission
        for file in files
        for submission in submissions_in(file, hints, watch.tick, are_lists=demand.complete)
    )
    return Marks(Marker(demand, hints, watch).marks(every), files)


def _files(given: Source | Iterable[Source], name: str | None, file_name: str | None) -> Iterator[File]:
    is_one = isinstance(given, str | PathLike) or hasattr(given, "read") or not isinstance(given, Iterable)
    sources = list(cast("Iterable[Source]", [given] if is_one else given))
    is_alone = len(sources) == 1
    for source in sources:
        if file_name is not None and not (isinstance(source, str | PathLike) and Path(source).is_dir()):
            raise InputError("--name picks a file in each student's folder, so give the folder that holds those")
        if not isinstance(source, str | PathLike):
            check_is_binary(source, "read")
            yield File(name or str(getattr(source, "name", "the file")), source, is_alone)
        elif Path(source).is_dir():
            yield from files_in(Path(source), file_name)
        else:
            yield File(os.fspath(source), Path(source), is_alone)
