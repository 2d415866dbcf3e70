"""Expert mazes."""
