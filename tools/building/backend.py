"""Setuptools, which also asks for a compiler where the machine has none."""

from typing import Any

import compiling
from setuptools.build_meta import *  # noqa: F403


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    compiling.require_headers()
    return [] if compiling.has_compiler() else [compiling.REQUIREMENT]


get_requires_for_build_editable = get_requires_for_build_wheel
