"""The on-device edition, built once for a whole test run."""

import fcntl
import os
import pickle
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.offline.building.contents import Contents, gather
from scorekeeper.offline.building.site import write_site


@dataclass(frozen=True)
class Built:
    contents: Contents
    folder: Path


def built_once(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    kept, folder = shared / "contents.pickle", shared / "site"
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            tarball = os.environ.get("SCOREKEEPER_PYODIDE")
            contents = gather(Path(tarball) if tarball else None)
            write_site(contents, folder)
            kept.write_bytes(pickle.dumps(contents))
    return Built(pickle.loads(kept.read_bytes()), folder)
