"""Checks the stored recipes on x86-64, under qemu-user: `make test-x86`. It needs micromamba."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.building import compiling

HOME = Path("build/x86").resolve()
PACKAGES = ("python=3.12", "numpy", "scipy", "pillow", "psutil", "sysroot_linux-64=2.28")


def compile_kernel(module: Path) -> None:
    source = Path("build/cython", module).with_suffix(".c")
    target = (HOME / "project" / module).with_suffix(".so")
    flags = ["-target", "x86_64-linux-gnu.2.28", f"-I{HOME}/python/include/python3.12"]
    compiling.with_zig(str(source), str(target), flags)


if __name__ == "__main__":
    python = HOME / "python/bin/python3.12"
    if not python.exists():
        create = ["micromamba", "create", "-qy", "--no-pyc", "--platform", "linux-64", "-p"]
        settings = os.environ | {"CONDA_OVERRIDE_GLIBC": "2.28"}
        subprocess.run(
            [*create, HOME / "python", "-c", "conda-forge", *PACKAGES], env=settings, check=True
        )
    shutil.rmtree(HOME / "project", ignore_errors=True)
    shutil.copytree("src", HOME / "project/src", ignore=shutil.ignore_patterns("*.so", "*.pyc"))
    kernels = [
        path for path in Path("src").rglob("*.py") if b"\nimport cython\n" in path.read_bytes()
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_kernel, kernels))
    libraries = HOME / "python/x86_64-conda-linux-gnu/sysroot"
    qemu = ["qemu-x86_64", "-L", libraries, "-E", f"PYTHONPATH={HOME}/project/src"]
    subprocess.run([*qemu, python, "tests/pinned.py"], check=True)
