"""sudokit audit."""

import json
import math

import click

from .._learn.audit.auditor import DEFAULT_TIMEOUT, audit
from .._learn.audit.report import as_json, as_text
from .options import examples, output_options, timeout_option
from .output import Output
from .status import Exit, say

_EXITS = {"passed": Exit.OK, "failed": Exit.NO, "not_audited": Exit.ERROR}


@click.command(
    epilog=examples(
        "sudokit audit my_solver.py",
        "sudokit audit my_solver.py:Solution.solveSudoku",
        "sudokit audit my_solver.py --format json",
    )
)
@click.argument("solver", metavar="FILE.py[:FUNCTION]")
@output_options("grid", "json")
@timeout_option("The solver's time for each board.", DEFAULT_TIMEOUT)
def command(solver: str, output: Output, timeout: float) -> Exit:
    """Find what your own solver gets wrong, and why.

    This runs the code in the file, with your permissions: it is no sandbox.

    Exit status: 0 passed, 1 a fault was found, 2 the solver could not be audited.
    """
    if not 0 < timeout < math.inf:
        raise click.BadParameter("a solver needs a positive time", param_hint="'--timeout'")
    report = audit(solver, timeout=timeout)
    with output.text() as stream:
        is_json = output.format == "json"
        print(
            json.dumps(as_json(report)) if is_json else as_text(report, output.style), file=stream
        )
    if report.problem and output.path:
        say(report.problem)
    return _EXITS[report.status]
