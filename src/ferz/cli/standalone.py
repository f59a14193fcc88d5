"""The start of the program that needs no Python. With no arguments, as after a double click, it does `batch`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from ferz.cli.console import print_note
from ferz.cli.main import Interrupted, exit_at_once, prepare_process, run


def main() -> NoReturn:
    prepare_process()
    exit_at_once(run(sys.argv[1:]) if sys.argv[1:] else _batch_beside_the_program())


def _batch_beside_the_program() -> int:
    folder = Path(sys.executable).parent  # a Mac starts a clicked program in the home folder
    code = run(["batch", "--input", str(folder / "input.txt"), "--output", str(folder / "output.txt")])
    if sys.stdin.isatty():  # the window would close before its message is read
        print_note("Press Enter to close.")
        with suppress(Interrupted, OSError):
            sys.stdin.buffer.readline()
    return code


if __name__ == "__main__":
    main()
