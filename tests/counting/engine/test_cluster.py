"""A real scheduler and real workers, on loopback."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import oracle
import psutil
import pytest
from distributed import Client
from support import ROOT, Notes, Stop, output_of, run_process, start, wait_for_a_save, wait_until

import ferz
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job
from ferz.counting.runner import Runner
from ferz.watch import Watch

pytestmark = pytest.mark.slow


@pytest.fixture
def dask():
    started = []

    def launch(*arguments, python=(sys.executable,), env=None):
        command = [*python, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        started.append(subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(dask):
    process, file = dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json"), Path("scheduler.json")
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    return process, json.loads(file.read_text())["address"]


def add_worker(dask, address):
    return dask("worker", address, "--nthreads", "1", "--no-nanny")


def test_workers_may_die_and_join(dask, scheduler):
    address = scheduler[1]
    workers, shares = [add_worker(dask, address) for _ in range(2)], []

    def upset(done, total):
        if done > 0.2 * total and not shares:
            shares.append(done / total)
            workers[0].kill()
            add_worker(dask, address)

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
        assert ferz.count(19, executor=client, progress=upset) == oracle.TOTALS[19]
    assert shares[0] < 0.9
    assert output_of("count", 18, "--cluster", address) == f"{oracle.TOTALS[18]}\n"


def set_status(dask_worker, name):
    """What a worker does by itself when its memory passes four fifths of its limit, and when it falls back."""
    dask_worker.memory_manager.memory_pause_fraction = False
    dask_worker.status = type(dask_worker.status)[name]


set_status.__module__ = "__main__"  # so that it is sent whole: the workers cannot import this file


class Pauser(Notes):
    """Pauses a worker in the middle of a count, and lets it go on again if it hears that nobody else can run."""

    def __init__(self, client):
        super().__init__()
        self.client = client
        self.paused = None

    def show(self, progress):
        if (progress.share_done or 0) > 0.1 and not self.paused:
            self.paused = min(self.client.nthreads())
            self.client.run(set_status, name="paused", workers=[self.paused])

    def note(self, text):
        super().note(text)
        if "Dask has paused" in text and len(self.client.nthreads()) == 1:
            self.client.run(set_status, name="running")


@pytest.mark.parametrize("workers", [2, 1])
def test_a_paused_worker_is_named_and_its_work_is_moved(dask, scheduler, workers):
    for _ in range(workers):
        add_worker(dask, scheduler[1])
    with Client(scheduler[1], set_as_default=False) as client:
        client.wait_for_workers(workers)
        pauser = Pauser(client)
        assert ferz.count(19, executor=client, progress=pauser) == oracle.TOTALS[19]
    said = " ".join(pauser.notes)
    assert f"Dask has paused {pauser.paused}, as it does when memory runs short" in said
    assert ("waiting for one to join or to go on" in said) == (workers == 1)


def test_a_dead_scheduler_is_reported_and_the_ledger_resumes(dask, scheduler):
    process, address = scheduler
    add_worker(dask, address)
    count = start("count", 20, "--cluster", address, "--checkpoint", "ledger")
    wait_for_a_save("ledger")
    process.kill()
    printed, said = count.communicate(timeout=120)
    assert (count.returncode, printed) == (3, "")
    assert "scheduler" in said
    assert "run the same command again" in said
    assert "Traceback" not in said
    assert ferz.count(20, checkpoint="ledger") == 39029188884


def test_the_recipe_in_the_docs_lets_in_only_those_who_have_the_key(tmp_path):
    """The machines are other loopback addresses here, which tells their ports from those kept to 127.0.0.1."""
    page = (ROOT / "docs" / "records.md").read_text().partition("## With Dask")[2]
    with socket.create_server(("127.0.0.2", 0)) as free:
        port = free.getsockname()[1]
    for old, new in ("node1", "127.0.0.2"), ("node2", "127.0.0.3"), ("8786", str(port)), ("count 26", "count 16"):
        page = page.replace(old, new)
    making_a_key, settings, commands = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)[:3]
    scheduler, worker, count = commands.splitlines()
    env = os.environ | {"HOME": str(tmp_path), "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}

    def shell(text):
        return subprocess.Popen(["bash", "-ec", text], env=env, stdout=subprocess.PIPE, text=True, process_group=0)

    assert shell(making_a_key).wait() == 0
    assert (tmp_path / "dask.pem").stat().st_mode & 0o077 == 0
    servers = [shell(f"{settings}exec {line}") for line in (scheduler, worker)]
    try:
        assert shell(settings + count).communicate(timeout=200)[0] == f"{oracle.TOTALS[16]}\n"
        processes = [psutil.Process(server.pid) for server in servers]
        processes += processes[1].children(recursive=True)
        listening = [each.laddr for process in processes for each in process.net_connections() if not each.raddr]
        web_pages = ["127.0.0.1", "127.0.0.1"]
        scheduler_nanny_and_worker = ["127.0.0.2", "127.0.0.3", "127.0.0.3"]
        assert sorted(each.ip for each in listening) == web_pages + scheduler_nanny_and_worker
        with pytest.raises(OSError, match=r"[Cc]onnect"):
            Client(f"tcp://127.0.0.2:{port}", timeout=2, set_as_default=False)
    finally:
        for server in servers:
            os.killpg(server.pid, signal.SIGKILL)
            server.communicate()


def test_an_unreachable_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr("ferz.counting.engine.dask._SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as deaf:  # bound but not listening, so the port is ours and refuses
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ferz.ClusterError, match="cannot reach"):
            ferz.count(8, cluster=address)


@pytest.mark.parametrize("version", [None, "1.0.0"])
def test_a_worker_without_this_ferz_is_named(dask, scheduler, version, tmp_path):
    """The worker's Python sees every installed package but ferz, and perhaps a ferz that has none of its modules."""
    packages = tmp_path / "packages"
    packages.mkdir()
    for package in Path(psutil.__file__).parent.parent.iterdir():
        if "ferz" not in package.name:
            (packages / package.name).symlink_to(package)
    if version:
        (packages / "ferz.py").touch()
        (packages / f"ferz-{version}.dist-info").mkdir()
        (packages / f"ferz-{version}.dist-info" / "METADATA").write_text(f"Name: ferz\nVersion: {version}\n")
    env = os.environ | {"PYTHONPATH": str(packages)}
    worker = dask("worker", scheduler[1], "--nthreads", "1", "--no-nanny", python=(sys.executable, "-S"), env=env)
    with pytest.raises(
        ferz.ClusterError, match=rf"tcp://127.0.0.1:\d+ has {f'ferz {version}' if version else 'no ferz'}"
    ):
        ferz.count(12, cluster=scheduler[1], timeout=100)
    assert worker.poll() is None


@pytest.mark.parametrize("is_frozen_at_first", [True, False])
def test_a_frozen_scheduler_is_waited_for_aloud_and_only_until_the_timeout(scheduler, is_frozen_at_first, monkeypatch):
    class Freezer(Notes):
        def note(self, text):
            super().note(text)
            process.send_signal(signal.SIGSTOP)  # the first note is that there are no workers

    monkeypatch.setattr("ferz.counting.engine.dask._SECONDS_TO_CONNECT", 200)
    monkeypatch.setattr("ferz.counting.engine.dask._SECONDS_TO_ANSWER", 200)
    process, address = scheduler
    if is_frozen_at_first:
        process.send_signal(signal.SIGSTOP)
    freezer = Freezer()
    with pytest.raises(ferz.GaveUpError, match="gave up after 8 s"):
        ferz.count(18, cluster=address, timeout=8, progress=freezer)
    assert freezer.notes[-1] == "Waiting for the scheduler to answer."
    process.send_signal(signal.SIGCONT)  # which ends the abandoned wait


def test_a_frozen_worker_is_named(dask, scheduler, monkeypatch):
    class Thawer(Notes):
        def note(self, text):
            super().note(text)
            worker.send_signal(signal.SIGCONT)

    monkeypatch.setattr("ferz.counting.engine.dask._SECONDS_OF_SILENCE", 2)
    worker = add_worker(dask, scheduler[1])
    with Client(scheduler[1], set_as_default=False) as client:
        client.wait_for_workers(1)
        worker.send_signal(signal.SIGSTOP)
        thawer = Thawer()
        assert ferz.count(12, executor=client, progress=thawer) == oracle.TOTALS[12]
        assert thawer.notes[0].startswith(f"No word from {min(client.nthreads())};")


def test_a_dead_address_does_not_outlast_the_timeout():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run_process("count", 8, "--cluster", f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "--timeout", 3)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (3, "ferz: gave up after 3 s")


def test_an_interruption_frees_the_workers_of_their_long_batches(dask, scheduler):
    def stop_once_running(done, total):
        if any(client.run(lambda dask_worker: len(dask_worker.active_threads)).values()):
            raise Stop

    add_worker(dask, scheduler[1])
    with Client(scheduler[1], set_as_default=False) as client:
        client.wait_for_workers(1)
        with pytest.raises(Stop):
            Runner(Watch(stop_once_running), executor=client).add_up(ColoursPlan(Job("count", ferz.Puzzle(30))))
        assert ferz.count(8, executor=client) == 92  # on the one thread, whose batch would outlast the test's limit
