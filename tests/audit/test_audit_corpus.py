import pytest
from audit_corpus import CORRECT, FAULTS, SOLVERS, source

import sudokit


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_solver_passes(name):
    report = sudokit.audit(SOLVERS / f"{name}.py", timeout=0.3)
    assert report.passed, str(report)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gets_its_cause_and_no_other(name, tmp_path):
    base, kinds, *edits = FAULTS[name]
    path = tmp_path / "solver.py"
    path.write_text(source(base, *edits))
    report = sudokit.audit(path, timeout=0.3)
    assert report.status == "failed", str(report)
    assert [failure.kind for failure in report.failures] == kinds.split(), str(report)
