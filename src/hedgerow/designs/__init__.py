"""Puzzles that are built for their endpoints."""
