# What a kernel can say that it did. docs/algorithms.md and docs/learning.md have their meanings.
# Users see only the part of a name that comes before any underscore.
cdef enum:
    START, CARVE, JOIN, WALL, KEEP, HUNT, PUSH, PICK_NEWEST, PICK_OLDEST, PICK_RANDOM, DROP,
    FRONTIER, WALK, TRAIL, ERASE, CHAMBER, OPEN_ROOM, OPEN_LOOP, OPEN_CROSSING, CLOSE_DOORWAY,
    CLOSE_LOOP, VISIT, REVISIT, BACK, FILL, OPEN_ROUTE, CLOSE_BORDER
