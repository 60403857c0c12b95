"""`make demo`, as someone at a terminal runs it."""

import os
import re
import signal
import subprocess
from pathlib import Path

from programs import PATIENCE, ROOT
from venue import Venue, start, wait_for


def test_the_demo_plays_every_game_until_ctrl_c_and_leaves_nothing(tmp_path):
    scratch, screen = tmp_path / "tmp", tmp_path / "screen"
    scratch.mkdir()
    with screen.open("w") as output:
        demo = start("env", "--default-signal=INT", f"TMPDIR={scratch}", ROOT / "deploy/demo",
                     stdout=output, stderr=subprocess.STDOUT, start_new_session=True)
    try:
        printed = r"Watch: +http://127.0.0.1:(\d+)/watch\s+Console: +http://127.0.0.1:\1/console/#key=(\w+)"
        port, key = wait_for(lambda: re.search(printed, screen.read_text()), "the two addresses").groups()
        venue = Venue(tmp_path)
        venue.http_port = port
        assert "Race" in venue.rooms() and venue.get("/api/status", key)["bind"] == "127.0.0.1"
        for room in venue.rooms().keys() - {"Play"}:
            venue.wait_for_phase(room, "playing")
        address = screen.read_text().split()[:2]
        [join_key] = [file.read_text().strip() for file in scratch.glob("*/data/join.key")]
        assert address == ["Play:", f"http://127.0.0.1:{port}/play#key={join_key}&room=Play"]
        assert venue.rooms()["Play"]["phase"] == "lobby"
        children = Path(f"/proc/{demo.pid}/task/{demo.pid}/children").read_text().split()
        os.killpg(demo.pid, signal.SIGINT)
        assert demo.wait(PATIENCE) == 0, screen.read_text()
    finally:
        demo.kill()
    assert len(children) > 1 and not [child for child in children if Path("/proc", child).exists()]
    assert not list(scratch.iterdir())
