"""What computed a batch: which machine, and with which code."""

import json
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from platform import node
from typing import NamedTuple
from uuid import getnode

import ferz
from ferz.kernels.registry import LoadedCode, loaded_code

HOST = node()
_HOST_ID_DIGITS = 8
_MULTICAST_BIT = 1 << 40  # no real hardware address has it, so Python sets it in one that it makes up


class Build(NamedTuple):
    """A batch that an earlier release recorded has none of these."""

    version: str = ""
    machine_code: str = ""
    """Each group of kernels that the process had loaded, with a digest of its code. A tiny job needs none."""
    vector_path: str = ""
    processor: str = ""

    @classmethod
    def loads(cls, text: str) -> "Build":
        return cls(**json.loads(text)) if text else cls()


class Origin(NamedTuple):
    host: str
    """An id that tells machines apart, but does not name them, since ledgers get published."""
    build: str
    """A `Build`, as JSON."""


def this_origin() -> Origin:
    return _origin(HOST, frozenset(loaded_code))


def are_other_machines(host: str, other_host: str) -> bool:
    """ferz 1.0.0 recorded a machine's name in place of its id. A name and an id may well stand for one machine."""
    return host != other_host and is_an_id(host) == is_an_id(other_host)


def is_an_id(host: str) -> bool:
    return len(host) == _HOST_ID_DIGITS and not host.strip("0123456789abcdef")


@cache
def _origin(host: str, loaded: frozenset[LoadedCode]) -> Origin:
    machine_code = " ".join(sorted(f"{code.group}:{code.digest}" for code in loaded))
    vector_path = next((code.vector_path for code in loaded), "")
    build = Build(ferz.__version__, machine_code, vector_path, _processor())
    return Origin(_host_id(host), json.dumps(build._asdict()))


def _host_id(host: str) -> str:
    """The hardware address keeps a guess at the name from being tested. One that is made up would change every run."""
    address = 0 if getnode() & _MULTICAST_BIT else getnode()
    return sha256(f"{address} {host}".encode(errors="replace")).hexdigest()[:_HOST_ID_DIGITS]


def _processor() -> str:
    """The model's name where Linux gives one, and otherwise LLVM's name for its design."""
    with suppress(OSError), Path("/proc/cpuinfo").open(errors="replace") as lines:
        for line in lines:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    from llvmlite.binding import get_host_cpu_name

    return str(get_host_cpu_name())
