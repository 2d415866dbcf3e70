"""Mazes as pictures."""
