"""Draws other people's SVG and PDF files."""
