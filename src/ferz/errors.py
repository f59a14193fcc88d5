"""The errors and warnings that ferz raises. Every message is one line that a person can act on."""

import contextlib
import inspect
import warnings
from collections.abc import Collection
from pathlib import Path

_PACKAGE = Path(__file__).parent


class FerzError(Exception):
    """The base of every error that ferz raises on purpose."""


class InputError(FerzError, ValueError):
    """A size, square, file or option is malformed, ambiguous or past a limit."""


class LedgerError(InputError):
    """A checkpoint file cannot be used for this job."""


class WrongResultError(FerzError):
    """A self-check failed: this machine, or ferz, computes something wrongly. No answer is given."""


class WrongTotalError(WrongResultError):
    """A whole count fails a check: one of its subtotals is wrong."""


class GaveUpError(FerzError):
    """The work ended without an answer. That proves nothing about the puzzle."""


class ClusterError(GaveUpError):
    """The scheduler is out of reach, or its workers cannot do this job."""


class FerzWarning(UserWarning):
    """The work goes on, but perhaps not as the caller expects: a file could be read two ways, or a count is long."""


def one_of(names: Collection[str], name: object, what: str) -> str:
    """Return `name` if it is among the `names`, or raise an error that calls it `what`."""
    if not isinstance(name, str) or name not in names:
        raise InputError(f"{what} must be one of {', '.join(names)}, not {name!r}")
    return name


def warn(text: str) -> None:
    """Warn in the name of the first caller outside ferz, whose line is the one that the user knows."""
    level = 1
    frame = inspect.currentframe()
    while frame is not None and _is_ours(frame.f_code.co_filename):
        level += 1
        frame = frame.f_back
    warnings.warn(text, FerzWarning, stacklevel=level)


def _is_ours(source: str) -> bool:
    """Whether a source file is ferz's, or contextlib's, which stands between ferz and its own context managers."""
    return Path(source).is_relative_to(_PACKAGE) or source == contextlib.__file__
