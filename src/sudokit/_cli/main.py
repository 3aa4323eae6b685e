"""The entry point."""

import click


@click.group()
def main() -> None:
    """Solve, check, explain, generate and print Sudoku puzzles."""
