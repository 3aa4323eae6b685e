import pytest

import sudokit


@pytest.fixture(autouse=True)
def quick_children(monkeypatch, tmp_path_factory):
    """Where bytecode is not cached, each child would compile the package again."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture
def audit_text(tmp_path):
    """Audit a file with the given text."""

    def run(text, function="", timeout=0.15):
        path = tmp_path / "solver.py"
        path.write_text(text)
        return sudokit.audit(f"{path}:{function}" if function else path, timeout=timeout)

    return run
