"""Run the compiler. A package's build does, and so does a checkout on first use.

The compiler runs in a process of its own. So this one never imports Numba, no setting of the user's reaches it, and a
compile that fails or is interrupted leaves nothing behind.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from ferz.errors import GaveUpError
from ferz.kernels.machine.paths import Variant

_IMPORT_ROOT = Path(__file__).parents[3]
_UNWANTED_SETTINGS = "NUMBA_", "LLVMLITE_", "PYTHONSAFEPATH"


def build(variants: Sequence[Variant]) -> dict[Variant, bytes]:
    """An object file for each variant. Either all of them have bounds checks, or none has."""
    if not find_spec("numba"):
        cure = 'run `pip install -e ".[compile]"` in the checkout, or install it without -e'
        raise GaveUpError(f"this copy of ferz must compile its kernels, which needs Numba; {cure}")
    groups = dict.fromkeys(variant.group for variant in variants)
    failure = f"could not compile the kernels of {', '.join(groups)}"
    try:
        compiler = subprocess.run(
            [sys.executable, "-m", "ferz.kernels.compiler"],
            input=pickle.dumps((variants, os.getpid())),
            capture_output=True,
            # From there Python finds this ferz, which pip may have taken off PYTHONPATH, and Numba no user's settings.
            cwd=_IMPORT_ROOT,
            env=_environment(),
        )
    except OSError as error:
        raise GaveUpError(f"{failure} ({error}); install ferz without -e, so that it comes compiled") from error
    if compiler.returncode:
        report = compiler.stderr.decode(errors="replace").strip() or f"exit status {compiler.returncode}"
        cause = report.splitlines()[-1]
        cure = f"`python -m ferz.kernels.compiler {' '.join(groups)}` shows the whole report"
        raise GaveUpError(f"{failure} ({cause}); {cure}") from RuntimeError(report)
    objects: dict[Variant, bytes] = pickle.loads(compiler.stdout)
    return objects


def _environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_UNWANTED_SETTINGS)}
    folders = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    import_path = os.pathsep.join(str(Path(folder).absolute()) for folder in folders if folder)
    # The compiler has no use for the threads that NumPy's BLAS would start.
    return kept | {"PYTHONPATH": import_path, "OPENBLAS_NUM_THREADS": "1"}
