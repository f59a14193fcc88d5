"""Pick the vector path for this processor, and put machine code in memory."""

import os
import threading
from functools import cache
from hashlib import sha256
from typing import Any

import llvmlite.binding as llvm

from ferz.errors import GaveUpError
from ferz.kernels.machine import storage
from ferz.kernels.machine.paths import Target, choose_path, variant_for
from ferz.kernels.registry import LoadedCode, loaded_code

_DIGEST_DIGITS = 16
_loading = threading.Lock()


def address_of(group: str, symbol: str) -> int:
    """Where an entry's machine code starts. It stays there for the life of the process."""
    with _loading:
        address: int = _engine(group).get_function_address(symbol)
    if not address:
        raise GaveUpError(f"the machine code of {group} lacks {symbol}, so it is not from this source; reinstall ferz")
    return address


@cache
def host_target() -> Target:
    """The target that this process runs. `host_target().path.name` is the name of its vector path."""
    triple = host_triple()
    path = choose_path(triple, host_features(), os.environ.get("FERZ_VECTOR_PATH"))
    return Target(triple, path, checked=os.environ.get("FERZ_CHECK_BOUNDS") == "1")


def host_triple() -> str:
    return str(llvm.get_process_triple())


def host_features() -> set[str]:
    """This processor's features, but for those whose registers the operating system does not save."""
    try:
        return {feature for feature, present in llvm.get_host_cpu_features().items() if present}
    except RuntimeError:  # LLVM cannot tell on this system
        return set()


@cache
def _engine(group: str) -> Any:
    code = storage.machine_code(variant_for(group, host_target()))
    try:
        llvm.check_jit_execution()
    except OSError as error:
        raise GaveUpError("this system forbids executable memory, as SELinux can; allow it for Python") from error
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(host_triple()).create_target_machine()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    loaded_code.add(LoadedCode(group, host_target().path.name, sha256(code).hexdigest()[:_DIGEST_DIGITS]))
    return engine
