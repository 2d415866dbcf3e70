"""Installs Hedgerow beside this file, if it must, and opens its page. It needs only Python.

Further arguments go to `hedgerow serve`.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv-app"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = HOME / "installed"

if sys.version_info < (3, 11):  # noqa: UP036 (an older Python may run this)
    sys.exit("Hedgerow needs Python 3.11 or later.")

sources = [ROOT / "pyproject.toml", *(ROOT / "src/hedgerow").rglob("*.*")]
if not INSTALLED.exists() or INSTALLED.stat().st_mtime < max(p.stat().st_mtime for p in sources):
    print("Installing Hedgerow. The first time takes a few minutes.", file=sys.stderr, flush=True)
    # A copy of a Python from uv cannot find its library on macOS.
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--prefer-binary",
    ]
    if subprocess.run([*pip, ".[maker]"], cwd=ROOT).returncode:
        sys.exit("Hedgerow could not be installed; the messages above say why.")
    INSTALLED.touch()

command = [str(PYTHON), "-m", "hedgerow", "serve", *sys.argv[1:]]
if os.name != "nt":
    os.execv(PYTHON, command)
try:
    sys.exit(subprocess.call(command))
except KeyboardInterrupt:
    sys.exit(130)
