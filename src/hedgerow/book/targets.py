"""The files that a book goes into, and which existing ones it may replace."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from hedgerow.book import seals
from hedgerow.support import drafts, files
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message

ROLES = ("output", "key", "manifest", "cover")


class Targets:
    """A path for each role. The user names one on the command line or in Python.

    The job chooses the others, by default or from a book's file, which may be anybody's. It seals
    those, and replaces them only while they have its seal.
    """

    def __init__(
        self,
        by_user: Mapping[str, Path],
        by_file: Mapping[str, Path],
        source: Path | None,
        format: str,
        is_worksheet: bool,
    ) -> None:
        self._source_name, self._format = source.name if source else "", format
        chosen = dict(by_file)
        if source and format == "pdf":
            chosen.setdefault("output", source.with_suffix(".pdf"))
        output = by_user.get("output") or chosen.get("output")
        if not output:
            raise MazeError("say where to write the book: -o book.pdf, or a path", "output")
        _require_suffix(output, format)
        if is_worksheet and format == "pdf":
            chosen.setdefault("key", output.with_stem(f"{output.stem}-key"))
        paths = {**chosen, **by_user}
        self.paths = {role: paths[role] for role in ROLES if role in paths}
        self._unnamed = chosen.keys() - by_user.keys()
        # Naming a file once, where the job would have put it, does not make it another job's.
        self._sealed = {
            role for role in chosen if files.identity(chosen[role]) == files.identity(paths[role])
        }
        if "key" in paths and not (is_worksheet and format == "pdf"):
            raise MazeError("a separate key applies only to a PDF with layout=worksheet", "key")
        if "cover" in paths and (is_worksheet or paths["cover"].suffix.lower() != ".pdf"):
            raise MazeError("a cover is a .pdf file, and only for layout=book", "cover")

    def check(self, pictures: Iterable[str], sources: Iterable[files.PathLike]) -> None:
        """Refuse, before the long work, whatever would lose a file. `pictures` are file names."""
        single, in_folder = dict(self.paths), []
        if self._format != "pdf":
            in_folder = self._existing_pictures(single.pop("output"), set(pictures))
        files.check_targets([*single.values(), *in_folder], sources)
        for role, path in single.items():
            if role in self._unnamed and not seals.may_replace(path, _kind(role), self._job(role)):
                raise _not_ours(path, Message("give it as {role}", role=Mention(role)), role)
        for path in in_folder:
            if not seals.may_replace(path, self._format, self._job("picture")):
                raise _not_ours(path, Message("choose another folder"), "output")

    def write(self, by_role: Mapping[str, bytes], pictures: Mapping[str, bytes]) -> None:
        contents = {}
        for name, data in pictures.items():
            picture = seals.sealed(data, self._format, self._job("picture"))
            contents[self.paths["output"] / name] = picture
        for role, data in by_role.items():
            is_sealed = role in self._sealed
            sealed = seals.sealed(data, _kind(role), self._job(role)) if is_sealed else data
            contents[self.paths[role]] = sealed
        if pictures:
            files.make_folder(self.paths["output"])
        drafts.write_all(contents)

    def _job(self, role: str) -> str:
        return f"{role} of {self._source_name}"

    def _existing_pictures(self, folder: Path, wanted: set[str]) -> list[Path]:
        """The pictures to replace. Those left from a longer book would pass for this one's."""
        if not os.path.lexists(folder):
            files.check_targets([folder])
            return []
        try:
            names = sorted(path.name for path in folder.iterdir())
        except OSError as error:
            raise MazeError(
                "cannot write {folder}: {cause}", folder=folder, cause=error.strerror
            ) from error
        pattern = re.compile(rf"(puzzle|solution)-\d+\.{self._format}", re.IGNORECASE)
        existing = list(filter(pattern.fullmatch, names))
        if others := [name for name in existing if name not in wanted]:
            raise MazeError(
                "{path} is left from another book; clear the folder, or choose another",
                path=folder / others[0],
            )
        return [folder / name for name in existing]


def _kind(role: str) -> str:
    return "json" if role == "manifest" else "pdf"


def _require_suffix(output: Path, format: str) -> None:
    if (output.suffix.lower() == ".pdf") != (format == "pdf"):
        raise MazeError(
            "a book is a PDF, so {name} should end in .pdf; "
            "for a folder of pictures, give a folder and {@format=png} or svg",
            "format",
            name=repr(output.name),
        )


def _not_ours(path: Path, way_out: Message, role: str) -> MazeError:
    return MazeError(
        "this would replace {path}, which another job wrote or someone changed; "
        "move it away, or {way_out}",
        role,
        path=path,
        way_out=way_out,
    )
