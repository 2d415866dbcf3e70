"""Reads mazes from pictures."""
