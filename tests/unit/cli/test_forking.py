"""Each test forks from an interpreter of its own, since pytest's has threads."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only on Linux are the services forked")

PRELUDE = """
import atexit, os, random, signal, subprocess, sys, threading
from lettrine.cli.run.forking import Fork, can_fork, load_shared_modules

def fork(main, kept=()):
    return Fork("child", main, {"GIVEN": "yes"}, kept, os.getpgrp())

def status_of(main, kept=()):
    (child := fork(main, kept)).wait()
    return child.poll()
"""


def said_by(*lines):
    command = [sys.executable, "-c", "\n".join([PRELUDE, *lines])]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_the_shared_modules_bring_no_thread_and_no_library_that_few_services_need():
    assert said_by(
        "import lettrine.cli.main, lettrine.cli.run.product",
        "lettrine.cli.services.hide_unused_libraries()",
        "load_shared_modules()",
        "large = 'numpy', 'numba', 'litestar', 'sqlalchemy', 'celery', 'rich'",
        "print(can_fork(), *filter(sys.modules.get, large))",
    ) == ["True"]


def test_a_process_with_threads_does_not_fork():
    thread = "threading.Thread(target=threading.Event().wait, daemon=True)"
    assert said_by(f"{thread}.start()", "print(can_fork())") == ["False"]


def test_a_fork_ends_with_the_status_that_a_command_would():
    assert said_by(
        "signal.signal(signal.SIGTERM, lambda *_: None)",
        "for main in (dict, lambda: sys.exit(2), lambda: 1 / 0, lambda: signal.raise_signal(15)):",
        "    print(status_of(main))",
    ) == ["0", "2", "1", "-15"]


def test_a_fork_that_runs_on_is_waited_for_only_so_long():
    assert said_by(
        "child = fork(signal.pause)",
        "try: child.wait(0)",
        "except subprocess.TimeoutExpired: child.kill()",
        "child.wait()",
        "print(child.poll())",
    ) == ["-9"]


def test_forks_that_end_while_others_start_disturb_none_and_leave_no_descriptor():
    assert (
        said_by(
            "before = len(os.listdir('/proc/self/fd'))",
            "for _ in range(3):",
            "    children = [fork(dict), fork(dict)]",
            "    for child in children: child.wait(); print(child.poll())",
            "    del children, child",
            "print(len(os.listdir('/proc/self/fd')) - before)",
        )
        == ["0"] * 7
    )


def test_a_fork_has_its_variables_and_only_the_descriptors_that_it_is_given():
    assert said_by(
        "pipe = os.pipe()",
        "def main(): print(os.environ['GIVEN'], *(os.path.exists(f'/proc/self/fd/{end}') for end in pipe))",
        "status_of(main, kept=pipe[:1])",
    ) == ["yes", "True", "False"]


def test_a_fork_runs_none_of_its_parent_s_clean_up():
    assert said_by(
        "atexit.register(print, 'at-exit')",
        "try: status_of(sys.exit)",
        "finally: print('finally')",
    ) == ["finally", "at-exit"]


def test_each_fork_has_its_own_randomness():
    first, second = said_by("for _ in range(2): status_of(lambda: print(random.getrandbits(128)))")
    assert first != second


def test_no_two_forks_give_the_same_trace_id():
    ids = said_by(
        "from lettrine.streams.tracing import begin_trace",
        "begin_trace()",
        "for _ in range(2): status_of(lambda: print(begin_trace()))",
    )
    assert len(set(ids)) == 2
