"""The check behind `make lint-layers`, on small source trees."""

import subprocess
import sys
from pathlib import Path

import pytest
from programs import ROOT, run

Tree = dict[str, list[str]]

SOUND: Tree = {
    "common/games/race/race.h": [],
    "common/games/maze/maze.h": [],
    "server/api/routes.c": ["server/http/http.h", "server/venue/venue.h", "proto/wire.h", "sys/stat.h"],
    "server/http/http.h": ["server/access/gate.h", "server/base/log.h"],
    "server/games/registry/table.c": ["server/games/race/build.h", "server/games/maze/build.h"],
    "server/games/race/build.h": ["server/games/builder.h", "server/games/race/road/road.h"],
    "client/app/app.c": ["client/app/app.h", "client/view/view.h", "common/base/text.h"],
}

FAULTS: list[tuple[Tree, str]] = [
    ({"server/room/a.c": ["server/venue/b.h"]}, "server/room/a.c:1: includes server/venue/b.h: it is not in"),
    ({"common/base/a.c": ["proto/wire.h"]}, "not in this layer or one below"),
    ({"client/app/a.c": ["server/base/log.h"]}, "not in this layer or one below"),
    ({"server/cli/a.c": ["client/core/b.h"]}, "not in this layer or one below"),
    ({"server/cli/a.c": ["tests/support/b.h"]}, "not in this layer or one below"),
    ({"server/base/a.c": ["../http/http.h"]}, "includes server/http/http.h: it is not in"),
    ({"server/access/a.c": ["server/room/b.h"]}, "know nothing of the venue"),
    ({"proto/stored/a.c": ["proto/net/b.h"]}, "must not change stored bytes"),
    ({"server/games/maze/a.c": ["server/games/race/build.h"]}, "one game may not include another"),
    ({"server/rooms/a.c": []}, "server/rooms is in no layer"),
    ({"client/a.c": []}, "client is in no layer"),
    ({"server/access/a.c": ["server/http/http.h"]}, "server/access -> server/http"),
    ({"server/games/race/road/a.c": ["server/games/race/build.h"]},
     "server/games/race/road -> server/games/race/*"),
    ({"common/a/x/a.c": ["common/b/b.h"], "common/b/b.h": ["common/c/c.h"],
      "common/c/c.h": ["common/a/y/a.h"]},
     "common/b -> common/c"),
]


def check(root: Path, tree: Tree) -> subprocess.CompletedProcess[str]:
    for name, includes in tree.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("".join(f'#include "{include}"\n' for include in includes))
    return run(sys.executable, ROOT / "tests/lint/check_layers.py", root)


def test_includes_that_point_down_pass(tmp_path: Path) -> None:
    done = check(tmp_path, SOUND)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("files, message", FAULTS)
def test_a_fault_is_refused_by_name(tmp_path: Path, files: Tree, message: str) -> None:
    done = check(tmp_path, SOUND | files)
    assert done.returncode == 1 and message in done.stderr, done.stderr
