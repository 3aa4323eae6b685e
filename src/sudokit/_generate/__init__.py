"""Making puzzles. A run is a row of numbered attempts, each decided by the seed and its number.

request   what is wanted, checked          attempts   full grid -> dig -> judge, in batches
grids     full grids                       run        attempts -> distinct puzzles, in time
regions   random jigsaw layouts            ladder     the grader's lower techniques, fast
"""
