"""Real Ray nodes on loopback. Each coordinator is a process of its own, so that it can be killed."""

import ipaddress
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from ray.cluster_utils import Cluster

import sprouts
from sprouts import cluster
from sprouts.cluster._connection import secluded


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """The address of two nodes with a core each, and the environment in which to join them."""
    with secluded(str(tmp_path_factory.mktemp("home"))):
        ray = Cluster(initialize_head=True, head_node_args={"num_cpus": 1, "include_dashboard": False})
        ray.add_node(num_cpus=1)
        environment = dict(os.environ)
    yield ray.address, environment
    ray.shutdown()


@contextmanager
def coordinator(*words, nodes=(None, None)):
    address, environment = nodes
    line = [
        sys.executable,
        "-m",
        "sprouts.cluster",
        *words,
        *(["--address", address] if address else []),
        "--json",
    ]
    with psutil.Popen(
        line, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def result(process):
    output, messages = process.communicate(timeout=300)
    assert process.returncode == 0, messages
    return json.loads(output)


def until(process, find):
    while not (found := find()):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)
    return found


def titled(title):
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * " ".join(process.cmdline()).startswith(title)
    return found


def working(process, *others):
    """The next worker to be seen at a job, apart from `others`."""
    return until(process, lambda: set(titled("ray::SproutsWorker.work")) - set(others)).pop()


def lines(name):
    return set(Path(name).read_text().splitlines()) if Path(name).exists() else set()


def assert_all_on_loopback():
    hosts = set()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            hosts |= {end.ip for link in process.net_connections() for end in (link.laddr, link.raddr) if end}
    assert hosts
    assert all(ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback for host in hosts), hosts


def test_a_process_can_start_ray_again():
    assert [cluster.solve(spots, book=False, workers=1).outcome for spots in (2, 4)] == ["loss", "win"]


def test_the_coordinator_heeds_the_limit_while_it_makes_trees(monkeypatch):
    monkeypatch.setattr(cluster._solve, "connection", None)
    with pytest.raises(sprouts.LimitError, match="time limit"):
        cluster.solve(5, misere=True, book=False, tree_lives=14, time_limit=0.01)


def test_killing_a_worker_loses_one_job(nodes, command):
    with coordinator(
        "15", "--no-book", "--job-size", "25", "--db", "db.spr", "--proof", "15.spr", nodes=nodes
    ) as process:
        # One worker alone would end the search before Ray has started the other, or started it again.
        held = working(process)
        held.suspend()
        try:
            killed = working(process, held)
            assert killed.ppid() != held.ppid(), "one on each node"
            killed.kill()
            working(process, held, killed)
        finally:
            held.resume()
        assert_all_on_loopback()
        solution = result(process)
    assert (solution["outcome"], solution["traffic"]["lost_jobs"]) == ("win", 1)
    assert "proved a win" in command("verify", "15", "15.spr").stdout
    again = command("solve", "15", "--no-book", "--db", "db.spr", "--proof", "again.spr", "--json")
    assert json.loads(again.stdout)["expansions"] < 100
    assert "proved a win" in command("verify", "15", "again.spr").stdout


def test_a_killed_coordinator_resumes_from_its_last_save(nodes, command):
    words = ["12", "--misere", "--no-book", "--db", "db.spr", "--proof", "12.spr"]
    # Such small jobs make the search last far beyond its first saves.
    with coordinator(*words, "--job-size", "1", nodes=nodes) as process:
        until(process, lambda: len(lines("db.spr")) > 100)
        process.kill()
        assert "of 2 workers" in process.stderr.read()
    assert not Path("12.spr").exists()
    saved = sum(" *" in line for line in lines("db.spr"))
    with coordinator(*words, "--job-size", "100", nodes=nodes) as process:
        solution = result(process)
    assert solution["outcome"] == "win"
    assert sum(" *" in line for line in lines("db.spr")) >= saved + solution["traffic"]["solved"] - 1
    assert "proved a win" in command("verify", "12", "12.spr", "--misere").stdout
    with coordinator(*words[:-2], nodes=nodes) as process:
        assert result(process)["traffic"]["jobs"] == 0


def test_a_cluster_of_its_own_keeps_to_loopback_and_saves_when_it_is_stopped():
    with coordinator("63", "--no-book", "--workers", "1", "--db", "db.spr") as process:
        until(process, lambda: len(lines("db.spr")) > 1)
        assert_all_on_loopback()
        ray = process.children(recursive=True)
        process.terminate()
        assert process.communicate(timeout=100)[1].endswith("stopped: interrupted\n")
    assert process.returncode == 3
    _, alive = psutil.wait_procs(ray, timeout=60)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("words", [["0*3.A"], ["3", "--misere", "--nimber"]])
def test_bad_input_is_refused_as_by_the_program(command, words):
    with coordinator(*words) as process:
        assert process.communicate()[1] == command("solve", *words).stderr
    assert process.returncode == 2
