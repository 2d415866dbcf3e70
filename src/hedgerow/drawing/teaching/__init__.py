"""Mazes that teach: what a sheet tells its solver, and quizzes."""
