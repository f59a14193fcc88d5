"""A picture that has no file, for a notebook to show or a web handler to send."""

from base64 import b64encode
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from io import BytesIO

from ferz.errors import InputError, one_of
from ferz.output.destination import Destination, Output, open_output
from ferz.output.kinds import TEXT_KINDS, FileKind

_PAGE_HEIGHT = 680  # pixels, in a notebook


@dataclass(frozen=True, repr=False)
class Picture:
    """A picture or a page. A notebook shows it, and `bytes(picture)` is what its file would hold."""

    _content: bytes
    _kind: FileKind

    def __bytes__(self) -> bytes:
        return self._content

    def __repr__(self) -> str:
        return f"<Picture: {len(self._content):,} bytes of {_format_of(self._kind)}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        encoded = b64encode(self._content).decode()
        match self._kind:
            case FileKind.SVG:
                return {"image/svg+xml": self._content.decode()}
            case FileKind.PNG:
                return {"image/png": encoded}
            case FileKind.PDF:
                return {"application/pdf": encoded}
            case FileKind.GIF:  # not every notebook takes this as an image
                return {"text/html": f'<img src="data:image/gif;base64,{encoded}" alt="An animation of the search">'}
            case FileKind.PAGE:  # in a frame, its styles and its keys stay its own
                page = escape(self._content.decode())
                size = f'width="100%" height="{_PAGE_HEIGHT}"'
                return {"text/html": f'<iframe title="Queens" sandbox="allow-scripts" {size} srcdoc="{page}"></iframe>'}
        return {"text/plain": self._content.decode()}


@contextmanager
def open_picture(
    destination: Destination | None, writable: Collection[FileKind], format: str | None, text_format: str | None = None
) -> Iterator[Output]:
    """Open an output or, if there is no destination, one in memory, for a picture in `format`."""
    if destination is None:
        if text_format is not None:
            raise InputError(f"the format {text_format} needs a file")
        kinds = {_format_of(kind): kind for kind in writable if kind not in TEXT_KINDS}
        yield Output(BytesIO(), kinds[one_of(tuple(kinds), "svg" if format is None else format, "the format")])
        return
    if format is not None:
        raise InputError("a file's name chooses its kind; give a format only for a picture that has no file")
    with open_output(destination, writable, text_format) as output:
        yield output


def picture_in(output: Output) -> Picture:
    """What was written to an output in memory."""
    assert isinstance(output.destination, BytesIO)
    return Picture(output.destination.getvalue(), output.kind)


def _format_of(kind: FileKind) -> str:
    return str(kind.value[0]).removeprefix(".")
