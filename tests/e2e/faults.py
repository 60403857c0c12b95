"""Things that go wrong on a real machine, done to a real server."""

import collections
import glob
import json
import os
import random
import re
import sqlite3
import subprocess
import time
from contextlib import closing

from programs import CHICANE, run
from venue import SMALL_LOOP, Venue, start

[LIBFAKETIME] = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")

# For the server and its bots alike. A short race then takes a second or two.
HURRIED = "env", f"LD_PRELOAD={LIBFAKETIME}", "FAKETIME=+0 x6"

# When to kill: a line of the log to wait for, and then the longest wait in seconds.
MOMENTS = {
    "starting": (None, 0.05),
    "playing": (None, 2),
    "at a finish": ("came first", 0.004),
    "just after a save": ("saved the result", 0.001),
}


def start_racing(venue, *flags):
    """Short races, one after another, until the test ends."""
    checkpoints = venue.log_path.parent / "checkpoints.json"
    checkpoints.write_text(json.dumps(SMALL_LOOP))
    return venue.start_bots("--checkpoints", checkpoints, "--laps", 1, "--skill", "ace", "--seconds", 99999,
                            *flags, prefix=HURRIED)


def read_until(server, pattern, log):
    for line in server.stderr:
        log.append(line)
        if found := re.search(pattern, line):
            return found
    raise AssertionError("the server ended by itself:\n" + "".join(log))


def kill_once(venue, moment, dice):
    """Returns all that the server logged. It logs a save before it tells any player of it."""
    server = start(*venue.command, "--port", 0, "--http-port", 0, stderr=subprocess.PIPE)
    venue.children.append(server)
    log = []
    if moment != "starting":
        venue.port = int(read_until(server, r"is ready: .* UDP [\d.]+:(\d+)", log)[1])
        start_racing(venue, "--room", f"r{dice.getrandbits(32)}", "--rooms", 4, "--seed", dice.randrange(99))
    cue, seconds = MOMENTS[moment]
    for _ in range(dice.randint(1, 4) if cue else 0):
        read_until(server, cue, log)
    time.sleep(dice.uniform(0, seconds))
    server.kill()
    log += server.stderr.readlines()
    venue.__exit__()
    return "".join(log)


def stored_matches(venue):
    """Each match's room by its id, once a new server has opened the database and it has proved whole."""
    venue.port = venue.http_port = 0
    with venue, closing(sqlite3.connect(f"file:{venue.data}/chicane.db?mode=ro", uri=True)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        return dict(database.execute("SELECT id, room FROM matches"))


def kill_repeatedly(folder, kills, seed):
    """No server on the folder is ever stopped cleanly. Fails at the first loss, and returns a tally."""
    dice = random.Random(seed)
    venue = Venue(folder, "--max-rooms", 1024, prefix=HURRIED)
    tally, reported, verified = collections.Counter(), {}, set()
    for number in range(kills):
        moment = list(MOMENTS)[number % len(MOMENTS)]
        log = kill_once(venue, moment, dice)
        saves = {int(match): room for room, match in re.findall(r"(\S+): saved .* as match (\d+)", log)}
        assert not saves.keys() & reported.keys()
        reported |= saves
        stored = stored_matches(venue)
        assert reported.items() <= stored.items(), log
        for match in stored.keys() - verified:
            done = run(CHICANE, "replay", match, "--data", venue.data)
            assert done.returncode == 0, done.stderr
        verified |= stored.keys()
        tally[moment] += 1
        tally["with a save under way"] += log.count("came first") > len(saves)
    return {**tally, "reported as saved": len(reported), "stored and replayed": len(verified)}


def on_a_small_disk(folder):
    """A command's prefix that gives it 8 MB at `folder`. Others find that under /proc/PID/root."""
    folder.mkdir()
    as_user = [] if os.geteuid() == 0 else ["--map-root-user"]
    script = 'mount -t tmpfs -o size=8m disk "$0" && exec "$@"'
    return "unshare", "--mount", *as_user, "sh", "-c", script, folder


def fill(path):
    with open(path, "wb", buffering=0) as file:
        try:
            while True:
                file.write(bytes(4096))
        except OSError:
            pass
