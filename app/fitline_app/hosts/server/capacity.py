"""What this machine, or this container, has room for."""

import contextlib
import ctypes
import gc
import math
import os
import platform
import sys
from dataclasses import replace
from pathlib import Path

import psutil

from .settings import Settings

CGROUP = Path("/sys/fs/cgroup")
# Only on Linux is forking safe after the system's libraries have loaded.
CAN_FORK = sys.platform == "linux"
# In MB: what the workers share, what each needs with no table, and the least to start one for.
_SHARED, _EACH, _WORTH_A_WORKER = 150, 70, 500
_MOST_FOR_TABLES = 2000
# Open files that are not visitors' sockets: the store, readers' pipes, modules being loaded.
_OTHER_FILES = 40
# Tornado uses `select` there, which CPython builds for 512.
SOCKETS_ON_WINDOWS = 512 - _OTHER_FILES


def cores(cgroup: Path = CGROUP) -> int:
    """The cores that this process may use. A container's quota can be fewer than it sees."""
    seen = len(os.sched_getaffinity(0))
    with contextlib.suppress(OSError, ValueError):
        quota, period = map(int, (cgroup / "cpu.max").read_text().split())
        return min(seen, math.ceil(quota / period))
    return seen


def memory_mb(cgroup: Path = CGROUP) -> int:
    """The container's limit, under cgroup version 2 or 1, or else half of the machine's memory."""
    whole: int = psutil.virtual_memory().total
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError):
            if (limit := int((cgroup / name).read_text())) < whole:
                return limit >> 20
    return whole >> 21


def with_defaults(settings: Settings, cgroup: Path = CGROUP) -> Settings:
    """Fills in the workers and their memory, where the host has not chosen them."""
    memory, workers = memory_mb(cgroup), 1
    if CAN_FORK:
        workers = settings.workers or max(1, min(cores(cgroup), memory // _WORTH_A_WORKER))
    for_tables = min(_MOST_FOR_TABLES, max(1, (memory - _SHARED) // workers - _EACH))
    return replace(
        settings, workers=workers, table_memory_mb=settings.table_memory_mb or for_tables
    )


def memory_held() -> int:
    """This process's resident bytes, after handing back what it no longer uses."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
    return int(psutil.Process().memory_info().rss)


def most_sockets() -> int:
    """For one process, after raising its limit on open files as far as it may."""
    if sys.platform == "win32":
        return SOCKETS_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit unlimited, but may refuse more than 10,240.
    for wanted in (hard, 10_240):
        with contextlib.suppress(ValueError, OSError):
            if soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    return soft - _OTHER_FILES
