# What a kernel can say that it did. docs/algorithms.md has their meanings.
cdef enum:
    START, CARVE, JOIN, WALL, KEEP, HUNT, PUSH, PICK, DROP, FRONTIER, WALK, TRAIL, ERASE, CHAMBER,
    OPEN, CLOSE
