"""Pruned mazes."""
