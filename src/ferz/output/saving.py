"""Where does the text of a result go?"""

from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO

from ferz.files import PathName, as_path
from ferz.output.destination import json_if, open_output
from ferz.output.kinds import JSON_KINDS, Kind


@contextmanager
def saving(path: PathName, *, is_json: bool = False) -> Iterator[StringIO]:
    """Give a text file whose content replaces `path` at the end, if all goes well.

    A `path` that cannot be written, or whose extension stands for other content, is refused at once.

    >>> with saving("eight.txt") as file:
    ...     print(count(8), file=file)
    """
    writable = (Kind.USUAL, *JSON_KINDS) if is_json else (Kind.USUAL,)
    with open_output(as_path(path), writable, json_if(is_json)) as output:
        file = StringIO()
        yield file
        output.write_text([file.getvalue()])
