"""Solving as people do: techniques, the path that takes the easiest step each time, and grades."""
