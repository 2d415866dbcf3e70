"""The memory and the cores that this process may use."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_MEMBERSHIPS, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# For cgroup v2 and v1: the file with the limit, and the figures of memory that cannot be reclaimed.
_MEMORY_FILES = {
    "memory.max": ("anon", "shmem"),
    "memory.limit_in_bytes": ("total_rss", "total_shmem"),
}
_QUOTA_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))


def free_memory() -> int:
    """The free bytes, within the limits of the process and of every container round it."""
    import psutil

    free: list[int] = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        process = psutil.Process()
        own = process.memory_info()
        address_space, _ = process.rlimit(psutil.RLIMIT_AS)
        if address_space != psutil.RLIM_INFINITY:
            free.append(address_space - own.vms)
        for group in _groups("memory"):
            for name, held in _MEMORY_FILES.items():
                with suppress(OSError, ValueError):  # absent, or "max"
                    free.append(int((group / name).read_text()) - max(_used(group, held), own.rss))
    return max(min(free), 0)


def cores() -> int:
    if sys.platform != "linux":
        return os.cpu_count() or 1
    allowed = [len(os.sched_getaffinity(0))]
    for group in _groups("cpu"):
        for names in _QUOTA_FILES:
            with suppress(OSError, ValueError):
                quota, period = map(int, " ".join((group / n).read_text() for n in names).split())
                if quota > 0:
                    allowed.append(math.ceil(quota / period))
    return min(allowed)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's control groups and of those above them."""
    with suppress(OSError):
        for line in _MEMBERSHIPS.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own, top = Path(path.lstrip("/")), _CGROUPS / (controllers and controller)
                yield from (top / part for part in (own, *own.parents))


def _used(group: Path, figures: tuple[str, ...]) -> int:
    with suppress(OSError):
        lines = map(str.split, (group / "memory.stat").read_text().splitlines())
        return sum(int(amount) for name, amount in lines if name in figures)
    return 0
