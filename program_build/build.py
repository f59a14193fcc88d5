"""Build FOLDER/ferz, which holds a ferz program that needs no Python, for this system. Usage: build.py [FOLDER]"""

import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

if __name__ == "__main__":
    destination = sys.argv[1] if sys.argv[1:] else ROOT / "dist"
    # A fresh environment, so that the program gets compiled kernels, and no package that merely happens to be here.
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", f"{ROOT}[program]"], check=True)
        subprocess.run([python, HERE / "freeze.py", destination], check=True)
