"""strace fails each write, sync, rename and deletion of a real run in turn, those inside SQLite too."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest
from ledgers import SAVE_INTERVAL_SECONDS, Run
from support import needs_strace, output_of

import ferz

pytestmark = [needs_strace, pytest.mark.slow]
CALLS = "write|pwrite64|fsync|fdatasync|ftruncate|rename|renameat|renameat2|unlink|unlinkat|chmod|fchmodat"
OLD = b"what was here before"
JOBS = {
    "count": ("count 3 --block a1 -o out", lambda: ferz.count(ferz.Puzzle(3, blocked=["a1"]), checkpoint="ledger")),
    "colours": ("count 6 --method colours -o out", lambda: ferz.count(6, method="colours", checkpoint="ledger")),
    "list": ("list 4 -o out", lambda: ferz.write_solutions(4, "out", checkpoint="ledger")),
    "batch": ("batch -o out", lambda: ferz.batch(output="out", checkpoint="ledger").solutions),
}


def start_afresh():
    for path in Path().iterdir():
        path.unlink()
    Path("input.txt").write_text("4")
    Path("out").write_bytes(OLD)


def traced(line, *options):
    """Return a run's exit code, its stderr and its calls. Only the main thread writes, so no other is traced."""
    arguments = *line.split(), "--checkpoint", "ledger", "--threads", 1
    strace = "-o", "calls", "-e", f"trace=/^({CALLS})$", *options
    # Saving after every batch gives a small job several saves, and the same ones each time.
    with Run(*arguments, patches={SAVE_INTERVAL_SECONDS: -1}, strace=strace) as run:
        return run.wait(), run.stderr, Path("calls").read_text()


@pytest.mark.timeout(900)
@pytest.mark.parametrize("name", JOBS)
def test_after_any_failed_call_the_run_resumes_exactly(name):
    line, resume = JOBS[name]
    rng = random.Random(name)
    start_afresh()
    output_of(*line.split(), "--checkpoint", "ledger")  # it loads what each forked run would otherwise load again
    start_afresh()
    code, _, calls = traced(line)
    assert code == 0
    due = Path("out").read_bytes(), resume()
    made = Counter(re.findall(rf"^({CALLS})\(", calls, re.MULTILINE))
    assert made["pwrite64"] > 2
    assert made["fsync"] > 0

    stopped = 0
    for call, times in made.items():
        for turn in range(1, times + 1):
            error = rng.choice(["EIO", "ENOSPC", "EDQUOT"])
            from_then_on = rng.choice(["", "+"])
            fault = f"inject={call}:error={error}:when={turn}{from_then_on}"
            start_afresh()
            code, stderr, _ = traced(line, "-e", fault)
            assert "Traceback" not in stderr, fault
            assert "damaged" not in stderr, fault
            assert code in (0, 2), fault
            stopped += code == 2
            left = Path("out").read_bytes()
            if code == 0:
                assert left == due[0], fault
            else:
                assert left in (OLD, due[0]), fault
            assert resume() == due[1], fault
            if name in ("list", "batch"):
                assert Path("out").read_bytes() == due[0], fault
    assert stopped > made.total() / 2
