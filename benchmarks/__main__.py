"""python -m benchmarks [SECTION]...  prints a Markdown table a section."""

import importlib
import os
import platform
import sys

SECTIONS = (
    "algorithms",
    "grids",
    "scale",
    "puzzles",
    "tasks",
    "files",
    "everyday",
    "books",
    "batches",
    "environment",
    "page",
)


def main(names: list[str]) -> None:
    if not set(names) <= set(SECTIONS):
        sys.exit(f"the sections are {', '.join(SECTIONS)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in names or SECTIONS:
        section = importlib.import_module(f"benchmarks.{name}")
        print(f"\n## {section.TITLE}\n\n{section.__doc__}\n")
        print(f"| {' | '.join(section.COLUMNS)} |\n|{'---|' * len(section.COLUMNS)}")
        for row in section.rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
