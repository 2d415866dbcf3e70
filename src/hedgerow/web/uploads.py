"""Files that a request cannot carry in its link: fonts, icons, lists of names and opened mazes.

The server keeps the latest in memory, and a request names one by its token.
"""

import hashlib

from hedgerow.drawing.teaching import arithmetic
from hedgerow.support.errors import MazeError
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Mention
from hedgerow.web.queries import UPLOADED, Query

_MOST_BYTES, _MOST_FILES = 100_000_000, 500


class LostFileError(MazeError):
    """The refusal for a token whose file is gone, as after a restart."""


class Uploads:
    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}  # the one that has gone unused longest is first

    def keep(self, data: bytes) -> str:
        token = f"upload-{hashlib.sha256(data).hexdigest()[:24]}"
        self._kept[token] = self._kept.pop(token, data)
        while len(self._kept) > _MOST_FILES or sum(map(len, self._kept.values())) > _MOST_BYTES:
            del self._kept[next(iter(self._kept))]
        return token

    def put_into(self, query: Query) -> Query:
        """Put each file in place of its token, so that no value is taken for a server's path."""
        for name in UPLOADED & query.keys():
            if (token := query[name]) in self._kept:
                query[name] = self._kept[token] = self._kept.pop(token)
            elif token.startswith("upload-"):
                raise LostFileError("the server no longer has this file; choose it again", name)
            elif name == "quiz" and arithmetic.is_named(token):
                continue
            elif not name.endswith(("_icon", "picture")):
                raise MazeError("{name} must be an uploaded file", name, name=Mention(name))
            elif not typesetting.is_emoji(token):
                raise MazeError(
                    "{name} must be one emoji, or an uploaded file", name, name=Mention(name)
                )
        return query
