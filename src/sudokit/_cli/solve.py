"""sudokit solve."""

from functools import partial

import click

from .._errors import PuzzleError
from .._render.scene import plain_scene
from .._render.terminal import draw
from .._solver import Status, solve
from .inputs import Inputs
from .options import examples, input_options, output_options, timeout_option
from .output import Output
from .records import record_writer
from .status import Exit


@click.command(epilog=examples("sudokit solve puzzles.txt -o solutions.txt"))
@input_options
@output_options("grid", "line", "json", "csv")
@timeout_option()
def command(inputs: Inputs, output: Output, timeout: float | None) -> Exit:
    """Solve puzzles, or say why they have no solution."""
    with record_writer(output, ("puzzle", "status", "solution")) as writer:
        for grid in inputs:
            if isinstance(grid, PuzzleError):
                writer.error(grid)
                continue
            result = solve(grid, timeout=timeout)
            failure = Exit.TIMEOUT if result.status is Status.TIMEOUT else Exit.NO
            writer.write(
                {"puzzle": grid, "status": result.status, "solution": result.solution},
                line=result.solution.to_line() if result.solution else result.status,
                text=partial(draw, plain_scene(result.solution or grid, grid), output.style),
                status=Exit.OK if result else failure,
            )
    return writer.status
