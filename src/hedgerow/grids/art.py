"""The picture that a grid was laid over."""

from typing import NamedTuple

PICTURE, PHOTO = "picture", "photo"
KINDS = (PICTURE, PHOTO)


class Art(NamedTuple):
    """A recipe gives a maze's walls without this. Only the maze's JSON carries it."""

    kind: str  # the option that it came from
    picture: bytes  # a PNG file, which covers the grid's whole extent
