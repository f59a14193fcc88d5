"""A student's code as it is shown, and the line that stands for each kind of event."""

import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

_HEADER_END = '"""\n\n'
_MARK = re.compile(r"\S  # ([a-z ]+)")


@dataclass(frozen=True)
class Listing:
    """A comment at the end of a line starts with the name of its event, as in `continue  # reject`."""

    text: str

    @classmethod
    def of(cls, module: str) -> Self:
        """A file of `student/`, from below its docstring."""
        source = files(__package__).joinpath("student", f"{module}.py").read_text("utf-8")
        _, _, code = source.partition(_HEADER_END)
        return cls(code.lstrip())

    @property
    def lines(self) -> list[str]:
        return self.text.splitlines()

    @property
    def line_of(self) -> dict[str, int]:
        """For each event's name, such as "dead_end", the index of its line."""
        line_of = {}
        for number, line in enumerate(self.lines):
            mark = _MARK.search(line)
            if mark:
                line_of[mark[1].replace(" ", "_")] = number
        return line_of
