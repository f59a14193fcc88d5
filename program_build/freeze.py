"""Pack the ferz that is installed, with this Python, into FOLDER/ferz. Usage: freeze.py FOLDER"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PyInstaller.__main__ import run as pyinstaller

from ferz.cli import standalone

ROOT = Path(__file__).resolve().parent.parent


def freeze(folder: Path) -> Path:
    with TemporaryDirectory() as work:
        # A copy, since the modules beside a script, such as ferz's `list`, would hide others of their names.
        script = shutil.copy(standalone.__file__, work)
        packed = Path(work, "dist")
        pyinstaller(
            [
                str(script),
                "--name=ferz",
                "--collect-all=ferz",  # it imports by name, and has machine code and a page's parts as data
                "--recursive-copy-metadata=ferz",  # which holds each package's licence
                "--recursive-copy-metadata=reportlab",  # an extra, which brings Pillow
                "--log-level=ERROR",
                f"--distpath={packed}",
                f"--workpath={work}",
                f"--specpath={work}",
            ]
        )
        return install(packed / "ferz", folder / "ferz")


def install(packed: Path, program: Path) -> Path:
    """Replace an earlier build, but keep the user's own files beside it."""
    shutil.rmtree(program / "_internal", ignore_errors=True)
    shutil.copytree(packed, program, symlinks=True, dirs_exist_ok=True)
    for notice in "LICENSE", "NOTICE":
        shutil.copy(ROOT / notice, program / f"{notice}.txt")
    example = program / "input.txt"
    if not example.exists():
        example.write_text("8\n")
    return program


if __name__ == "__main__":
    print(f"The program is in {freeze(Path(sys.argv[1]))}.")
