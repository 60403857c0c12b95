"""Kills the server 200 times, or as often as KILLS says. It stops at the first result that is lost."""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from faults import kill_repeatedly  # noqa: E402

if __name__ == "__main__":
    kills = int(os.environ.get("KILLS", 200))
    with tempfile.TemporaryDirectory() as scratch:
        tally = kill_repeatedly(Path(scratch), kills, seed=2)
    print(f"{kills} kills: the database opened whole after each, and nothing reported as saved was lost")
    for name, count in tally.items():
        print(f"{count:6}  {name}")
    print()
