"""A user's own algorithm or solver: finding the function, and running it with care."""
