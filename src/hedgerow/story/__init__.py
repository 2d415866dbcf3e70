"""What an algorithm or a solver tells its story on: a picture and a line of words, step by step."""
