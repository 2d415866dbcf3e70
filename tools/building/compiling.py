"""Compiles the kernels where there is no C compiler, with the one in PyPI's `ziglang`."""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

REQUIREMENT = "ziglang>=0.13"


def has_compiler() -> bool:
    """One that works: a Mac has a `cc` that only offers to install itself."""
    from setuptools import Distribution, Extension

    if sys.platform == "darwin" and subprocess.run(["/usr/bin/xcode-select", "-p"]).returncode:
        return False
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "probe.c")).write_text(
            "#include <stdio.h>\nvoid *PyInit_probe(void) { return NULL; }\n"
        )
        probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        command = probe.get_command_obj("build_ext")
        command.build_lib = command.build_temp = folder
        try:
            probe.run_command("build_ext")
        except Exception:  # each platform's compiler class raises its own
            return False
    return True


def require_headers() -> None:
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit(
            "This Python comes without its headers. Install them (on Debian or Ubuntu, the package "
            "python3-dev), or use a Python from python.org or from uv."
        )


def with_zig(source: str, target: str, flags: list[str]) -> None:
    """`flags` say where Python is, and may name another platform."""
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    zig = [sys.executable, "-m", "ziglang", "cc", "-shared", "-fPIC", "-mcpu=baseline"]
    subprocess.run([*zig, "-O2", "-s", "-fwrapv", "-w", source, "-o", target, *flags], check=True)


def flags_for_this_python() -> list[str]:
    flags = [f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")]
    if sys.platform == "darwin":
        return [*flags, "-undefined", "dynamic_lookup"]
    if sys.platform == "win32":
        is_free = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
        name = "python{}{}{}.lib".format(*sys.version_info[:2], "t" * is_free)
        # Its header sees that it is 64-bit Windows only under Microsoft's compiler.
        defined = ["-DMS_WIN64"] * (sys.maxsize > 2**32) + ["-DPy_GIL_DISABLED=1"] * is_free
        return [*flags, *defined, str(Path(sys.base_prefix, "libs", name))]
    return flags
