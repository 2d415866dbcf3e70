"""Compiles the kernels: every module that imports `cython`."""

import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, "tools/building")
import compiling

FLAGS = [] if os.name == "nt" else ["-O2", "-g0"]
JOBS = os.cpu_count() or 1
# A worker that is not forked would run this file again.
TRANSLATING_JOBS = JOBS if multiprocessing.get_start_method() == "fork" else 0

kernels = [
    Extension(
        ".".join(path.with_suffix("").parts[1:]),
        [path.as_posix()],
        extra_compile_args=FLAGS,
        define_macros=[("CYTHON_CLINE_IN_TRACEBACK", "0")],
    )
    for path in sorted(Path("src").rglob("*.py"))
    if "\nimport cython\n" in path.read_text(encoding="utf-8")
]


class BuildKernels(build_ext):
    def run(self) -> None:
        self.needs_zig = not compiling.has_compiler()
        super().run()

    def build_extension(self, kernel: Extension) -> None:
        if not self.needs_zig:
            return super().build_extension(kernel)
        flags = [*compiling.flags_for_this_python(), "-DCYTHON_CLINE_IN_TRACEBACK=0"]
        compiling.with_zig(*kernel.sources, self.get_ext_fullpath(kernel.name), flags)


setup(
    cmdclass={"build_ext": BuildKernels},
    ext_modules=cythonize(
        kernels,
        nthreads=TRANSLATING_JOBS,
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,  # threads share no kernel's memory
        },
    ),
    options={"build_ext": {"parallel": JOBS}},
)
