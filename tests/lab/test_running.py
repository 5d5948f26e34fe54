import itertools
import multiprocessing
import os
import re
import signal
import socket
import sys
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from derring.errors import DerringError, Unreadable
from derring.lab import cluster as running_cluster
from derring.lab.executor import IN_FLIGHT
from derring.lab.fight import Fight
from derring.lab.questions import Work
from derring.lab.sweep import Sweep
from derring.lab.workers import Pool, in_order
from derring.table.host import Host

posix = pytest.mark.skipif(sys.platform == "win32", reason="It uses POSIX signals or priorities.")
ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}


def brawl():
    return Host.new("phase-turns", lines=["hero Ash str=25", "npc Thug str=25", "session"]).state


def test_results_keep_their_order_and_few_batches_are_in_flight():
    drawn = itertools.count()
    with closing(in_order(str, drawn, Work(2), 10**9)) as results:
        assert list(itertools.islice(results, 50)) == [(n, str(n)) for n in range(50)]
    assert next(drawn) <= 50 + 2 * IN_FLIGHT
    assert not multiprocessing.active_children()


@posix
def test_background_work_leaves_a_servers_thread_for_a_process_of_low_priority():
    before = os.nice(0)
    with ThreadPoolExecutor() as server, closing(Pool(1, background=True)) as pool:
        assert server.submit(list, in_order(os.nice, [0], Work(executor=pool), 1)).result() == [(0, 19)]
    assert list(in_order(os.nice, [0], Work(), 1)) == [(0, before)]


def test_an_abandoned_pool_does_not_finish_its_work(capfd):
    pool = Pool(1, background=False)
    tickets = [pool.submit(time.sleep, 600) for _ in range(5)]
    tickets[-1].cancel()
    [worker] = multiprocessing.active_children()
    pool.abandon()
    worker.join(60)
    assert multiprocessing.connection.wait([worker.sentinel], 0)
    assert capfd.readouterr().err == ""


@posix
def test_workers_ignore_ctrl_c_even_as_they_start(capfd):
    def batches():
        for number in range(20):
            yield number
            for worker in multiprocessing.active_children():
                os.kill(worker.pid, signal.SIGINT)

    assert len(list(in_order(str, batches(), Work(2), 100))) == 20
    assert capfd.readouterr().err == ""


def test_a_worker_that_dies_is_reported():
    with pytest.raises(DerringError, match="worker process ended"):
        list(in_order(os._exit, [1], Work(2), 100))


def test_no_workers_is_refused():
    with pytest.raises(Unreadable, match="at least 1"):
        Fight().answer(brawl(), Work(0))


def test_a_real_cluster_gives_the_same_answers_on_both_its_workers():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=2, processes=True, **ON_LOOPBACK) as cluster:
        work = Work(scheduler=cluster.scheduler_address)
        for question in (Fight(runs=40), Sweep(vary="Ash.spd=2..3", runs=10)):
            assert question.answer(brawl(), work) == question.answer(brawl(), Work(1))
        with distributed.Client(cluster) as client:
            jobs = client.run(lambda dask_worker: dask_worker.state.executed_count)
        assert len(jobs) == 2
        assert all(jobs.values())


def test_a_scheduler_without_workers_is_reported(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(running_cluster, "PATIENCE", 1.5)
    with (
        distributed.LocalCluster(n_workers=0, **ON_LOOPBACK) as cluster,
        pytest.raises(Unreadable, match="has no workers"),
    ):
        Fight().answer(brawl(), Work(scheduler=cluster.scheduler_address))


def test_a_cluster_that_goes_away_is_reported(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(running_cluster, "PATIENCE", 2)
    with distributed.LocalCluster(n_workers=1, processes=True, **ON_LOOPBACK) as cluster:
        work = Work(scheduler=cluster.scheduler_address, progress=lambda done, _: done and cluster.close())
        with pytest.raises(DerringError, match="was lost"):
            Fight(runs=500).answer(brawl(), work)


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "pigeon://127.0.0.1:{}", "127.0.0.1:x{}"])
def test_a_scheduler_that_cannot_be_reached_is_reported(form, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(running_cluster, "PATIENCE", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(Unreadable, match="Cannot reach a Dask scheduler"):
            Fight().answer(brawl(), Work(scheduler=form.format(ours.getsockname()[1])))


@pytest.mark.parametrize(
    ("marker", "command"),
    [
        ("pipx_metadata.json", "pipx inject derring"),
        ("uv-receipt.toml", f'uv pip install --python "{sys.executable}"'),
        ("pyvenv.cfg", f'"{sys.executable}" -m pip install'),
    ],
    ids=["pipx", "uv", "pip"],
)
def test_the_hint_for_dask_suits_how_derring_was_installed(monkeypatch, tmp_path, marker, command):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    [extra] = project["optional-dependencies"]["cluster"]
    (tmp_path / marker).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Unreadable, match=re.escape(f'{command} "{extra}"')):
        Fight().answer(brawl(), Work(scheduler="unused"))
