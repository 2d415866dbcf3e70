"""Reads a data set that is finished."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from hedgerow.dataset.folder import MANIFEST, stored_manifest
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values


def manifest_in(folder: Path, option: str | None = None) -> Values:
    manifest = stored_manifest(folder) if (folder / MANIFEST).is_file() else None
    if not manifest:
        raise MazeError(
            "{folder} is not a data set's folder: it has no {file}",
            option,
            folder=folder,
            file=MANIFEST,
        )
    return manifest


def tables(
    folder: Path, manifest: Values, columns: Collection[str], option: str | None = None
) -> Iterator[tuple[str, Any]]:
    """Each shard's split, and its table with as many of these columns as it has."""
    try:
        rows_left = sum(manifest["counts"].values())
        for split in manifest["counts"]:
            for path in sorted((folder / split).glob("part-*")):
                present = [name for name in pq.read_schema(path).names if name in columns]
                table = pq.read_table(path, columns=present)
                rows_left -= len(table)
                yield split, table
    except (pa.ArrowException, OSError, KeyError) as error:
        raise MazeError(
            "{folder} has a damaged shard: {reason}", option, folder=folder, reason=error
        ) from error
    if rows_left > 0:
        raise MazeError("{folder} lacks some of its rows; finish it first", option, folder=folder)
