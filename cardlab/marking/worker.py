"""A worker process. It gives each job a child process, watches it, and clears up after it.

The worker itself runs none of a learner's code. On Linux it prepares the checker once and forks
its children; elsewhere, where forking is missing or unsafe, each child is a new Python.
"""

import gc
import json
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory

import psutil

from cardlab.assignments.catalogue import assignment_for
from cardlab.assignments.checks import warm_up
from cardlab.checking.edition import Edition
from cardlab.errors import InternalError
from cardlab.handin.tasks import Job, TaskResult, perform
from cardlab.marking.worker_pool import BUG, kill_descendants
from cardlab.running.budget import Budget

if sys.platform != "win32":
    import resource

Results = dict[str, TaskResult]

MOST_MEMORY = 1024 * 2**20
MOST_WRITTEN = 10 * 2**20  # to any one file
_PATIENCE = 3  # a task that waits, and so uses no processor time, gets this many times as long
_SECONDS_TO_START = 120
_SECONDS_BETWEEN_LOOKS = 0.05
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # cases are many small lists, and hardly ever a cycle
_PR_SET_CHILD_SUBREAPER = 36


def serve(start_method: str, scratch_home: str) -> None:
    """Answer each pickled job on standard input with a line of JSON."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    multiprocessing.set_start_method(start_method)
    # Nothing that a submission reads or prints may go through these.
    jobs, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    for descriptor in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    if sys.platform == "linux":
        os.register_at_fork(after_in_child=jobs.close)
        os.register_at_fork(after_in_child=answers.close)
        # Become the parent of every descendant whose own parent ends, so that none gets away.
        import_module("ctypes").CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # to clear up before leaving
        while True:
            (job, many), results = pickle.load(jobs), Results()
            if many and start_method == "fork":
                _prepare(job.edition)
            while len(results) < len(job.tasks):
                with TemporaryDirectory(dir=scratch_home, ignore_cleanup_errors=True) as scratch:
                    _run_child(job, results, scratch)
            answers.write(json.dumps(results).encode() + b"\n")
            answers.flush()
    except (EOFError, BrokenPipeError):  # the pool was killed, and could not remove its folder
        shutil.rmtree(scratch_home, ignore_errors=True)
    except KeyboardInterrupt:
        pass
    kill_descendants(os.getpid())
    os._exit(0)


@cache
def _prepare(edition: Edition) -> None:
    """Do once what every child would have to. It involves nobody's code but our own."""
    warm_up(assignment_for(edition))
    for module in "cardlab.charts.diagram", "pure_eval":  # which a failure's report imports late
        import_module(module)
    gc.freeze()  # or each child's collector would copy every page that it looks at


def _run_child(job: Job, results: Results, scratch: str) -> None:
    """Add at least one result, from a new child. Afterwards, nothing that it started is left."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.Process(target=_be_child, args=(job, results, scratch, sender))
    with sender:
        child.start()
    process = psutil.Process(child.pid)
    try:
        if "stopped" in _receive(receiver, process, _SECONDS_TO_START):
            raise InternalError("A process for marking could not be started.")
        for task in job.tasks[len(results) :]:
            results[task] = _receive(receiver, process, job.seconds)
            if results[task].pop("spoilt", False) or "stopped" in results[task]:
                break
    finally:
        receiver.close()
        if sys.platform != "linux":
            kill_descendants(process.pid, wait=False)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        child.kill()
        child.join()
        with suppress(ChildProcessError):
            if sys.platform == "linux":
                os.waitpid(-1, os.WNOHANG)  # which raises if there is no orphan
                kill_descendants(os.getpid())


def _receive(receiver: Connection, child: psutil.Process, seconds: float) -> TaskResult:
    """Return the child's next result, or why it has to be stopped.

    Time spent waiting for a processor does not count, so a busy machine changes nothing.
    """
    worked: list[float] = []  # by each look. Most tasks are over before the first.
    waited = 0.0
    with suppress(EOFError, OSError, psutil.Error):
        while not receiver.poll(_SECONDS_BETWEEN_LOOKS):
            status = child.status()
            if status == psutil.STATUS_ZOMBIE and not receiver.poll():
                return {"stopped": "crash"}  # something that it started holds the pipe open
            worked.append(sum(child.cpu_times()[:2]))
            # Only Linux tells a process that sleeps from one that is ready to run.
            is_idle = status != psutil.STATUS_RUNNING
            if is_idle if sys.platform == "linux" else worked[-1] in worked[-2:-1]:
                waited += _SECONDS_BETWEEN_LOOKS
            if child.memory_info().rss > MOST_MEMORY:
                return {"stopped": "memory"}
            if worked[-1] - worked[0] > seconds or waited > seconds * _PATIENCE:
                return {"stopped": "time"}
        return dict(json.loads(receiver.recv_bytes()))
    return {"stopped": "crash"}


def _be_child(job: Job, results: Results, scratch: str, sender: Connection) -> None:
    """Do the tasks that have no result yet, and send each result at once. Never returns."""
    os.dup2(1, 2)
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch))
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    me = psutil.Process()
    _limit(me, job.seconds * len(job.tasks) + _SECONDS_TO_START)
    sender.send_bytes(b"{}")
    for task in job.tasks[len(results) :]:
        result: TaskResult
        try:
            result = perform(job, task, results)
            # What one function leaves behind must not count against the next.
            if threading.active_count() > 1 or me.memory_info().rss > MOST_MEMORY / 4:
                result["spoilt"] = True
            message = json.dumps(result)
        except BaseException as error:
            message = json.dumps(result := _result_of(error))
        if os.getpid() != me.pid:  # the learner's code forked
            os._exit(0)
        sender.send_bytes(message.encode())
        if "spoilt" in result or "stopped" in result:
            break
        results[task] = result
    # Staying alive keeps whatever this process started within the worker's reach.
    if sys.platform != "linux":
        threading.Event().wait(_SECONDS_TO_START)
    os._exit(0)


def _result_of(error: BaseException) -> TaskResult:
    if isinstance(error, MemoryError):
        return {"stopped": "memory"}
    if isinstance(error, Exception):  # the learner's own are caught where their code is called
        return {BUG: InternalError(error).args[0]}
    return {"stopped": "error", "error": type(error).__name__}


def _limit(me: psutil.Process, seconds: float) -> None:
    if sys.platform != "win32":
        os.setsid()  # so that a signal to its group cannot reach the worker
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
