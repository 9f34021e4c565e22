"""The process that makes PDFs. A job is a line of JSON, and its answer a line of JSON and then the PDF.

It ends with its standard input, which the system closes however the parent ends.
"""

import json
import os
import queue
import shutil
import signal
import sys
import tempfile
import threading
from typing import BinaryIO

_NICENESS = 5


def main(scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is meant for the parent.
    tempfile.tempdir = scratch
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # WeasyPrint prints advice when it cannot load.
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs, scratch), daemon=True).start()
    try:
        from scorekeeper.printing.rendering import Renderer
    except (ImportError, OSError) as error:
        jobs.get()
        _answer(answers, {"missing": str(error)})
        return
    renderer = Renderer()
    while True:
        pdf = renderer.pdf(**json.loads(jobs.get()))
        _answer(answers, {"size": len(pdf)}, pdf)


def _listen(jobs: "queue.SimpleQueue[bytes]", scratch: str) -> None:
    """In a thread, so that the parent's end is noticed in the middle of a job too."""
    # Not sys.stdin, whose lock the interpreter wants when it shuts down.
    for line in os.fdopen(0, "rb"):
        jobs.put(line)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _answer(answers: BinaryIO, head: dict[str, object], body: bytes = b"") -> None:
    answers.write(json.dumps(head).encode() + b"\n" + body)
    answers.flush()


if __name__ == "__main__":
    main(sys.argv[1])
