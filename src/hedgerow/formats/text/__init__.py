"""Mazes as characters and as tables of numbers."""
