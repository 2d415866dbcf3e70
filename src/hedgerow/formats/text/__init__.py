"""Writes mazes as characters and as tables of numbers."""
