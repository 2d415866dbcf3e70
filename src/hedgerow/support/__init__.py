"""Plumbing that knows nothing of mazes: options, files, limits, errors, progress and fonts."""
