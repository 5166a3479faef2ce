"""Starting workers, handing them jobs, and making sure that none of their processes is left."""

import dataclasses
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

import psutil

from cardlab.errors import InternalError

if TYPE_CHECKING:
    from cardlab.handin.tasks import Job, TaskResult

FORKS = sys.platform == "linux"
BUG = "bug"  # the key of a result that is a fault in cardlab, and not in the learner's code

# The same marks on every run, and no windows or pools of threads from what a learner imports.
_VARIABLES = {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}
_SERVE = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from cardlab.marking.worker import serve; serve(*sys.argv[2:])"
)


def cores() -> int:
    """Return how many processors this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def kill_descendants(pid: int, wait: bool = True) -> None:
    """End every process that descends from pid, and with `wait`, any that they start meanwhile."""
    for _ in range(20 if wait else 1):
        family = []
        with suppress(psutil.Error):
            family = psutil.Process(pid).children(recursive=True)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        if not family:
            return
        if wait:
            psutil.wait_procs(family, timeout=1)


class Pool:
    """Workers that do one job each at a time. The first starts at once, to be ready the sooner."""

    def __init__(self) -> None:
        self._scratch = TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True)
        self._threads = ThreadPoolExecutor(1)
        self._workers: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._closed = self._many = False
        self._idle.put(self._started())

    def prepare(self, size: int, jobs: int) -> None:
        """Have so many workers in all, for so many jobs. This comes before the first job."""
        self._threads, self._many = ThreadPoolExecutor(size), jobs > 2 * size
        for _ in range(size - 1):
            self._idle.put(self._started())

    def submit(self, job: "Job") -> "Future[dict[str, TaskResult]]":
        """Return the future result of each of job's tasks, or an InternalError."""
        bare = dataclasses.replace(job.script)  # without the syntax trees that it has cached
        message = pickle.dumps((dataclasses.replace(job, script=bare), self._many))
        return self._threads.submit(self._run, message)

    def _started(self) -> "subprocess.Popen[bytes]":
        scratch, home = self._scratch.name, str(Path(__file__).resolve().parents[2])
        start_method = "fork" if FORKS else "spawn"
        with open(Path(scratch, "errors"), "ab") as errors:
            # In a session of its own a worker never sees Ctrl-C. It is ended from here.
            worker = subprocess.Popen(
                # With -P, a learner's random.py in this folder cannot take the place of Python's.
                [sys.executable, "-P", "-c", _SERVE, home, start_method, scratch],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | _VARIABLES | {"TMPDIR": scratch},
                start_new_session=True,
            )
        self._workers.append(worker)
        return worker

    def _run(self, job: bytes) -> "dict[str, TaskResult]":
        worker, line = self._idle.get(), b""
        assert worker.stdin and worker.stdout
        with suppress(OSError):
            worker.stdin.write(job)
            worker.stdin.flush()
            line = worker.stdout.readline()
        if line.endswith(b"\n"):
            self._idle.put(worker)
            results: dict[str, TaskResult] = json.loads(line)
            if bug := next((result[BUG] for result in results.values() if BUG in result), None):
                raise InternalError(bug)
            return results
        self._idle.put(worker if self._closed else self._started())
        said = Path(self._scratch.name, "errors").read_text("utf-8", "replace").strip()
        last = said.rpartition("\n")[2]
        raise InternalError(f"The process that does the marking ended early. {last}".strip())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._closed:
            return
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            if sys.platform != "win32":  # there it is a kill, and the worker could not clear up
                worker.terminate()
                with suppress(subprocess.TimeoutExpired):
                    worker.wait(3)
            if worker.poll() is None:
                with suppress(psutil.Error):
                    psutil.Process(worker.pid).suspend()  # or it would start the next child
                kill_descendants(worker.pid, wait=False)
                worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            with suppress(OSError), worker:
                pass  # this closes its pipes, and waits for it
        self._scratch.cleanup()
