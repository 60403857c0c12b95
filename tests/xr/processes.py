"""The programs under test, and waiting for conditions."""

import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILT = ROOT / "build/debian13"
SANITIZERS = {"LSAN_OPTIONS": f"suppressions={ROOT}/tests/xr/mesa.supp"}
PATIENCE = 60  # seconds before a test gives up on a condition; nothing waits this long when all is well


def wait_for(condition, describe):
    """Returns the condition's first true value. `describe` says what was wrong if there is none."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.01)
    return value


class Process:
    def __init__(self, command, log, environment=None):
        self.log = log
        with open(log, "ab") as output:
            self.child = subprocess.Popen([str(word) for word in command], env=environment,
                                          stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, condition, describe):
        def check():
            assert self.child.poll() is None, f"{self.child.args} ended:\n{self.output()}"
            return condition()
        return wait_for(check, describe)

    def stop(self):
        self.child.terminate()
        return self.child.wait(PATIENCE)

    def kill(self):
        self.child.kill()
        self.child.wait()
