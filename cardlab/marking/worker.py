"""A worker process. It gives each job a child process, watches it, and clears up after it.

The worker itself runs none of a learner's code. On Linux it prepares the checker once and forks
its children; elsewhere, where forking is missing or unsafe, each child is a new Python.
"""

import gc
import json
import os
import pickle
import secrets
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import IO

import psutil

from cardlab.assignments.catalogue import assignment_for
from cardlab.assignments.checks import warm_up
from cardlab.checking.edition import Edition
from cardlab.errors import InternalError
from cardlab.handin.tasks import Job, TaskResult, perform
from cardlab.marking.worker_pool import BUG, adopt_orphans, command, kill_descendants
from cardlab.running.budget import Budget

if sys.platform != "win32":
    import resource

MOST_MEMORY = 1024 * 2**20
MOST_WRITTEN = 10 * 2**20  # to any one file
_LONGEST_RESULT = 4 * 2**20
_PATIENCE = 3  # a task that waits, and so uses no processor time, gets this many times as long
_SECONDS_TO_START = 120
_SECONDS_BETWEEN_LOOKS = 0.05
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # cases are many small lists, and hardly ever a cycle


def serve(mode: str) -> None:
    """Answer each pickled job on standard input with a line of JSON. Be a "child" for one."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    jobs, answers = _private_streams()
    if mode == "child":
        job, earlier, token = pickle.load(jobs)
        _be_child(job, earlier, token, answers)
    adopt_orphans()
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # to clear up before leaving
        while True:
            (job, many), results = pickle.load(jobs), dict[str, TaskResult]()
            if many and mode == "fork":
                _prepare(job.edition)
            while len(results) < len(job.tasks):
                with TemporaryDirectory(prefix="job-", ignore_cleanup_errors=True) as scratch:
                    _supervise(job, results, scratch, mode != "fresh", (jobs, answers))
            answers.write(json.dumps(results).encode() + b"\n")
            answers.flush()
    kill_descendants(os.getpid())
    os._exit(0)


@cache
def _prepare(edition: Edition) -> None:
    """Do once what every child would have to. It involves nobody's code but our own."""
    warm_up(assignment_for(edition))
    for module in "cardlab.charts.diagram", "pure_eval":  # which a failure's report imports late
        import_module(module)
    gc.freeze()  # or each child's collector would copy every page that it looks at


def _private_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Return standard input and output, and leave nothing behind them for others to use."""
    streams = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return streams


def _supervise(
    job: Job, results: dict[str, TaskResult], scratch: str, fork: bool, own: tuple[IO[bytes], ...]
) -> None:
    """Run one child until it ends. It adds at least one result."""
    token, before = secrets.token_hex(16).encode(), len(results)
    with _child(job, results, token, scratch, fork, own) as (pid, pipe):
        watch = _Watch(pid, job.seconds)
        try:
            while line := pipe.readline(_LONGEST_RESULT):
                if line.startswith(token) and line.endswith(b"\n"):
                    task, result, last = json.loads(line[len(token) :])
                    if task:
                        results[task] = result
                    if last:
                        return
                    watch.restart()
        finally:
            watch.end()
    if len(results) == before and not watch.started:
        raise RuntimeError("A process for marking could not be started.")
    results[job.tasks[len(results)]] = {"stopped": watch.reason}


@contextmanager
def _child(
    job: Job,
    earlier: dict[str, TaskResult],
    token: bytes,
    scratch: str,
    fork: bool,
    own: tuple[IO[bytes], ...],
) -> Iterator[tuple[int, IO[bytes]]]:
    """Yield a new child's id and its private pipe. Afterwards, nothing that it started is left."""
    if fork and sys.platform == "linux":
        reading, writing = os.pipe()
        if (pid := os.fork()) == 0:
            try:
                for descriptor in reading, *(stream.fileno() for stream in own):
                    os.close(descriptor)
                os.setsid()
                os.chdir(scratch)
                _be_child(job, earlier, token, open(writing, "wb"))
            finally:
                os._exit(1)
        os.close(writing)
        with open(reading, "rb") as pipe:
            try:
                yield pid, pipe
            finally:
                _kill(pid)
        return
    pipes = subprocess.PIPE
    with subprocess.Popen(
        command("child"), stdin=pipes, stdout=pipes, cwd=scratch, start_new_session=True
    ) as child:
        assert child.stdin and child.stdout
        try:
            pickle.dump((job, earlier, token), child.stdin)
            child.stdin.close()
            yield child.pid, child.stdout
        finally:
            _kill(child.pid)


def _kill(pid: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        if sys.platform == "linux":
            # Every orphan comes to this process, so having no child means that none is left.
            with suppress(ChildProcessError):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
                os.waitpid(-1, os.WNOHANG)
                kill_descendants(os.getpid())
            return
    kill_descendants(os.getpid())


class _Watch:
    """Ends a child whose task takes too long or too much memory, and knows why it ended.

    Time spent waiting for a processor does not count, so a busy machine changes nothing.
    """

    def __init__(self, pid: int, seconds: float) -> None:
        self.reason = "crash"
        self._process, self._seconds = psutil.Process(pid), seconds
        self._tasks = 0  # how many have begun
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self._thread.start()

    @property
    def started(self) -> bool:
        return self._tasks > 0

    def restart(self) -> None:
        """Start the clocks for the next task, at the next look. Most tasks are over by then."""
        self._tasks += 1

    def end(self) -> None:
        self._over.set()
        self._thread.join()

    def _used(self) -> tuple[float, int]:
        # On Windows, the python.exe of a virtual environment only starts the real one.
        family = [self._process, *(self._process.children() if os.name == "nt" else ())]
        return (
            sum(sum(process.cpu_times()[:2]) for process in family),
            sum(process.memory_info().rss for process in family),
        )

    def _watch(self) -> None:
        task, worked, waited = 0, 0.0, 0.0
        most_worked = most_waited = float(_SECONDS_TO_START)
        while not self._over.wait(_SECONDS_BETWEEN_LOOKS):
            with suppress(psutil.Error):
                if (status := self._process.status()) != psutil.STATUS_ZOMBIE:
                    before, (worked, memory) = worked, self._used()
                    # Only Linux tells a process that sleeps from one that is ready to run.
                    ready = status == psutil.STATUS_RUNNING
                    if not (ready if sys.platform == "linux" else worked > before):
                        waited += _SECONDS_BETWEEN_LOOKS
                    if task != self._tasks:
                        task, most_worked = self._tasks, worked + self._seconds
                        most_waited = waited + self._seconds * _PATIENCE
                    if memory > MOST_MEMORY:
                        self.reason = "memory"
                    elif worked > most_worked or waited > most_waited:
                        self.reason = "time"
                    else:
                        continue
            # What the child started may hold its pipe open, so that goes too.
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            kill_descendants(os.getpid(), wait=False)


def _be_child(job: Job, earlier: dict[str, TaskResult], token: bytes, pipe: IO[bytes]) -> None:
    """Do the tasks that have no result yet, and send each result at once. Never returns."""
    os.dup2(1, 2)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    me, pid, encode = psutil.Process(), os.getpid(), json.JSONEncoder().encode
    _limit(me, job.seconds * len(job.tasks) + _SECONDS_TO_START)
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), os.getcwd()))

    def send(task: str, result: TaskResult, last: bool) -> None:
        if os.getpid() != pid:  # the learner's code forked
            os._exit(0)
        pipe.write(b"\n" + token + encode([task, result, last]).encode() + b"\n")
        pipe.flush()

    send("", {}, False)
    for task in job.tasks[len(earlier) :]:
        try:
            earlier[task] = perform(job, task, earlier)
            encode(earlier[task])  # if this failed later, it would look like the learner's crash
        except MemoryError:
            earlier[task] = {"stopped": "memory"}
        except InternalError as error:
            earlier[task] = {BUG: error.args[0]}
        except Exception as error:  # what the learner's code raises is caught where it is called
            earlier[task] = {BUG: f"{type(error).__name__}: {error}"}
        except BaseException as error:
            earlier[task] = {"stopped": "error", "error": type(error).__name__}
        # What one function leaves behind must not count against the next.
        spoilt = threading.active_count() > 1 or me.memory_info().rss > MOST_MEMORY / 4
        last = spoilt or "stopped" in earlier[task] or task == job.tasks[-1]
        send(task, earlier[task], last)
        if last:
            break
    # Staying alive keeps whatever this process started within the worker's reach.
    if sys.platform != "linux":
        threading.Event().wait(_SECONDS_TO_START)
    os._exit(0)


def _limit(me: psutil.Process, seconds: float) -> None:
    if sys.platform != "win32":
        for kind, most in (
            (resource.RLIMIT_AS, MOST_MEMORY + me.memory_info().vms),
            (resource.RLIMIT_FSIZE, MOST_WRITTEN),
            (resource.RLIMIT_CPU, int(seconds)),  # in case the worker itself is killed
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
        capped = resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
        Budget.memory_is_capped = capped and sys.platform == "linux"  # macOS does not enforce it
