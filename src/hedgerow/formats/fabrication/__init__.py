"""Mazes in millimetres, for plotters, lasers and 3D printers."""
