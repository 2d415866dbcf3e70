"""Mazes as maps of tiles, for game engines and arrays."""
