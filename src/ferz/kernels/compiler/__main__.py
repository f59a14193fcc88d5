"""Compile groups of kernels.

The builder sends its request on standard input, and reads the objects from standard output. A developer can name the
groups instead, to see errors in full and to read the assembly that this processor runs.
"""

import gc
import os
import pickle
import sys
import traceback

from ferz.kernels.compiler import backend, frontend, pool
from ferz.kernels.machine.loader import host_target
from ferz.kernels.machine.paths import variant_for


def serve_the_builder() -> None:
    variants, builder = pickle.load(sys.stdin.buffer)
    pool.exit_with(builder)
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as reply:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing that Numba prints can spoil the reply
        pickle.dump(pool.compile_all(variants), reply)


def print_assembly(groups: list[str]) -> None:
    for group in groups:
        target = variant_for(group, host_target()).target
        print(backend.assembly_of(frontend.translate(group, target.checked), target))


if __name__ == "__main__":
    gc.disable()  # the process is short, and nearly all that Numba makes stays in use
    try:
        if sys.argv[1:]:
            print_assembly(sys.argv[1:])
        else:
            serve_the_builder()
    except Exception as error:
        traceback.print_exc()
        headline = str(error).strip().partition("\n")[0]
        sys.exit(f"{type(error).__name__}: {headline}")  # the builder quotes the last line
    sys.stdout.flush()
    os._exit(0)  # unloading Numba takes as long as compiling a small kernel
