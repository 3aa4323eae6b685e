import os

import pytest

from sudokit._engines import choice


@pytest.mark.skipif(not os.environ.get("CI"), reason="an install may lack a compiler")
def test_ci_has_the_native_engine_and_a_lane_kernel():
    assert choice.available()[0] in ("avx512", "avx2", "sse2", "neon")


@pytest.mark.parametrize("name", choice.available())
def test_the_environment_forces_an_engine(monkeypatch, name):
    monkeypatch.setenv("SUDOKIT_ENGINE", name.upper())
    assert name in choice.from_environment().description.lower()


def test_an_engine_that_is_not_here_is_a_warning_and_no_crash(monkeypatch):
    monkeypatch.setenv("SUDOKIT_ENGINE", "mmx")
    with pytest.warns(UserWarning, match="mmx is ignored: here it can be .*python"):
        assert choice.from_environment().description == choice.load(None).description
