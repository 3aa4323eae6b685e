"""Making puzzles. A run is a row of numbered attempts, each decided by the seed and its number.

request -> run -> attempts:  grids (regions) -> dig, or ladder -> judge
"""
