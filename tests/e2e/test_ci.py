"""The CI script's tally, on a copy of it beside a Makefile whose steps print what each test needs."""

import shutil

import pytest

from programs import ROOT, run

GOOD_TEST = r"[ RUN      ] a\n[       OK ] a\n"


def tally(folder, output, status):
    """The script's verdict when `make test` prints `output` and ends with `status`, and all else passes."""
    project = folder / "project"
    shutil.copytree(ROOT / ".ci", project / ".ci")
    installer = project / "deploy/install-packages"
    installer.parent.mkdir()
    installer.write_text("#!/bin/sh\n")
    installer.chmod(0o755)
    (project / "Makefile").write_text(f"test:\n\t@printf '{output}'; exit {status}\n.DEFAULT:\n\t@true\n")
    done = run(project / ".ci/run")
    passed, _, failed, _ = done.stdout.splitlines()[-1].split()
    return int(passed), int(failed), done.returncode


@pytest.mark.parametrize("output, status, more_passed, failed", [
    pytest.param(2 * GOOD_TEST + r"=== 5 passed in 0.1s ===\n", 0, 7, 0, id="all pass"),
    pytest.param(GOOD_TEST + r"[ RUN      ] b\n[ RUN      ] c\n[  FAILED  ] c\n", 1, 1, 2, id="a crash"),
    pytest.param(r"=== 2 failed, 3 passed, 1 error in 61.5s (0:01:01) ===\n", 1, 3, 3, id="pytest fails"),
    pytest.param(r"ℹ tests 5\nℹ pass 3\nℹ fail 2\n", 1, 3, 2, id="node fails"),
    pytest.param(GOOD_TEST, 1, 1, 1, id="a leak at exit"),
])
def test_the_tally_counts_every_test_and_every_failure(tmp_path, output, status, more_passed, failed):
    other_steps, failed_builds, exit_code = tally(tmp_path / "broken", "no such header", 1)
    assert other_steps > 0 and (failed_builds, exit_code) == (1, 1)
    assert tally(tmp_path / "tried", output, status) == (other_steps + more_passed, failed, status)
