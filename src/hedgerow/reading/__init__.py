"""Reads other people's mazes."""
