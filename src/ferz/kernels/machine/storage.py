"""Machine code in files: those that were installed with the package, or else a checkout's cache.

A file is a SHA-256 checksum and then an object, which is loaded only if the checksum fits. The checksum covers the
file's name too, so sound code under the wrong name counts as damaged. In the cache it also covers the kernels' source,
so code from before an edit does too.

The cache only saves time. Whatever is wrong with it, the code is compiled again and the work goes on.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import llvmlite

from ferz.errors import GaveUpError, warn
from ferz.kernels.machine.paths import Variant, architecture
from ferz.watch import compiling

SOURCES = Path(__file__).parent.parent
INSTALLED = Path(__file__).with_name("code")
"""The folder of code that was built with the package. A checkout has none."""
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def machine_code(variant: Variant) -> bytes:
    """A variant's object file. Code with bounds checks is never installed."""
    if variant.target.checked or not INSTALLED.is_dir():
        return cached_or_compiled([variant])[variant]
    file = INSTALLED / file_name(variant)
    if code := _read(file, file.name):
        return code
    raise GaveUpError(f"{file} is missing, unreadable or damaged; reinstall ferz with `pip install --force-reinstall`")


def cached_or_compiled(variants: Iterable[Variant]) -> dict[Variant, bytes]:
    """The object file of each variant. Those that the cache lacks are compiled together, and added to it."""
    folder = Path(os.environ.get("FERZ_CACHE_DIR") or SOURCES / "__pycache__")
    key = source_key()
    objects = {variant: _read(folder / file_name(variant), _cache_label(key, variant)) for variant in variants}
    missing = [variant for variant, code in objects.items() if not code]
    if not missing:
        return objects

    from ferz.kernels.machine import builder  # a run that compiles nothing does not wait for its imports

    compiling.set()
    compiled = builder.build(missing)
    if source_key() == key:  # the compiler read the source later, and an edit may have come between
        for variant, code in compiled.items():
            _save(folder / file_name(variant), with_checksum(_cache_label(key, variant), code))
    return objects | compiled


def file_name(variant: Variant) -> str:
    group, target = variant
    checked = "-checked" if target.checked else ""
    return f"{group}-{architecture(target.triple)}-{target.path.name}{checked}.bin"


def source_key() -> str:
    """A digest of the kernels' source and the compiler's version. Each Numba release needs an llvmlite of its own."""
    digest = hashlib.sha256(llvmlite.__version__.encode())
    for source in sorted(SOURCES.rglob("[!.]*.py")):  # an editor's hidden files are no source
        digest.update(_checksum(source.relative_to(SOURCES).as_posix(), source.read_bytes()))
    return digest.hexdigest()


def with_checksum(label: str, code: bytes) -> bytes:
    """The contents of a file that can be read back only under the same `label`."""
    return _checksum(label, code) + code


def _checksum(label: str, code: bytes) -> bytes:
    return hashlib.sha256(label.encode() + b"\0" + code).digest()


def _cache_label(key: str, variant: Variant) -> str:
    return f"{key}/{variant.target.triple}/{file_name(variant)}"


def _read(file: Path, label: str) -> bytes:
    """The code that was saved under `label`, or nothing if the file is missing or damaged."""
    try:
        contents = file.read_bytes() if file.is_file() else b""  # reading a pipe would hang
    except OSError:
        return b""
    checksum, code = contents[:_CHECKSUM_SIZE], contents[_CHECKSUM_SIZE:]
    return code if checksum == _checksum(label, code) else b""


def _save(file: Path, contents: bytes) -> None:
    """Replace `file` in one step, since other processes may be reading it, or saving it too."""
    draft = file.with_name(f"{file.name}.{os.urandom(8).hex()}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(contents)
        draft.replace(file)
    except OSError as error:
        cure = "set FERZ_CACHE_DIR to a folder that only you can write to"
        warn(f"compiled kernels are not kept ({file.parent}: {error.strerror}); {cure}")
    finally:
        with suppress(OSError):
            draft.unlink()
