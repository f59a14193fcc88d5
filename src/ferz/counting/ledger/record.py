"""What a ledger holds of each finished batch."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

MICROSECONDS = 1_000_000
"""In a second."""
LARGEST_RESULT = 2**63 - 1
"""SQLite's largest integer. A count's total may be larger, so results are only ever added up in Python."""
CHECKSUMMED = "%s %s %s %s %s %s %s %s %s%s"
"""The text of a record that its checksum is taken over, for Python and for SQLite's `printf`."""


class Record(NamedTuple):
    batch: int
    result: int
    busy_us: int
    """The time of the thread that ran it."""
    wall_us: int
    """The time since the run's previous record."""
    finished_us: int
    """Since 1970. It is fine enough to tell a second run of a batch from a copy of its record."""
    size: int
    """Of a list's text."""
    crc: int
    """Of that text."""
    method: str
    host: str
    """An id of the machine that ran it."""
    spots: str = ""
    """The results of the units that `Plan.spot_numbers` names, as a JSON list; or empty, if none were recorded."""

    @property
    def spot_results(self) -> list[int]:
        return spots_from_text(self.spots)


def spots_from_text(text: str) -> list[int]:
    return json.loads(text) if text else []


def spots_as_text(results: Sequence[int]) -> str:
    return f"[{','.join(map(str, results))}]" if results else ""


def checksum_seed(fingerprint: str) -> int:
    """Every checksum starts from the plan's fingerprint, so that a record from another ledger does not pass."""
    return zlib.crc32(fingerprint.encode())


def checksum(record: Record, seed: int) -> int:
    return zlib.crc32((CHECKSUMMED % record).encode(), seed)
