"""The folder and the names of the ledgers that long counts keep when they are given no `--checkpoint`."""

import stat
from pathlib import Path

from ferz.counting.plan import WHOLE, AnyPlan, Part
from ferz.errors import InputError

_FINGERPRINT_DIGITS = 8
_PRIVATE_FOLDER_MODE = 0o700


def folder() -> Path:
    from platformdirs import user_state_path  # imported late: small counts do not need it

    return user_state_path("ferz")


def path_for(purpose: str, plan: AnyPlan, part: Part) -> Path:
    """The path of a plan's ledger. Later releases look for this name, so it must never change."""
    name = f"{purpose}-{plan.job.puzzle.n}-{plan.fingerprint[:_FINGERPRINT_DIGITS]}"
    if part != WHOLE:
        name += f"-part-{part.number}-of-{part.parts}"
    return folder() / f"{name}.ledger"


def ledgers(purpose: str = "*", n: int | str = "*") -> list[Path]:
    try:
        return sorted(folder().glob(f"{purpose}-{n}-*.ledger"))
    except OSError:  # a count that needs the folder says what is wrong with it
        return []


def make_folder() -> None:
    """Create the folder, for its owner alone, since a ledger shows its puzzle."""
    try:
        folder().mkdir(_PRIVATE_FOLDER_MODE, parents=True, exist_ok=True)
        if stat.S_IMODE(folder().stat().st_mode) != _PRIVATE_FOLDER_MODE:
            folder().chmod(_PRIVATE_FOLDER_MODE)
    except OSError as error:
        problem = f"cannot make {folder()} to save this count in ({error.strerror})"
        advice = "set XDG_STATE_HOME to another folder, or give `ferz count` --checkpoint or --no-checkpoint"
        raise InputError(f"{problem}; {advice}") from None
