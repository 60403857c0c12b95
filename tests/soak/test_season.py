"""Real processes on bad Wi-Fi: every game, with guests who come, drop out, upload and watch."""

import json
import os
import random
import re
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from api import Caller, operator  # noqa: E402
from lossy import LossyLink  # noqa: E402
from programs import CHICANE, PATIENCE, ROOT  # noqa: E402
from venue import Venue, report_of, wait_for  # noqa: E402

SECONDS = int(os.environ.get("SOAK_SECONDS", 3600))
PROGRAMS = Path(os.environ.get("SOAK_PROGRAMS", CHICANE.parent)).resolve()
LONGEST_VISIT = min(150, SECONDS / 2)
LONG_ENOUGH_TO_SETTLE = 900  # by then the rooms are at their limit, and SQLite's cache is full
GAMES = "race", "curveball", "city", "maze"


def rearranged_room(chance):
    room = json.loads((ROOT / "deploy/sample-room.json").read_text())
    room["boxes"][1]["center"][0] += chance.uniform(-0.3, 0.3)
    return json.dumps(room)


class Party:
    """Two players and a spectator of one game, who leave when their time is up or vanish before."""

    def __init__(self, venue, link, game, chance):
        self.game, name = game, f"{game}-{chance.getrandbits(24)}"
        scan = venue.data.parent / f"{game}.json"
        scan.write_text(rearranged_room(chance))
        seconds = int(chance.uniform(0.4, 1) * LONGEST_VISIT)
        self.vanishes_at = time.monotonic() + (seconds / 2 if chance.random() < 0.2 else 2 * PATIENCE +
                                               seconds)
        self.bots = venue.start_bots("--game", game, "--room", name, "--count", 2, "--spectators", 1,
                                     "--laps", 1, "--scan", scan, "--seconds", seconds, "--seed",
                                     chance.getrandbits(24), port=link.port)

    def reports(self):
        """None while they are here."""
        if time.monotonic() > self.vanishes_at:
            self.bots.kill()
            self.bots.communicate()
            return []
        if self.bots.poll() is None:
            return None
        report = report_of(self.bots)
        return report["bots"] + report["spectators"]


def do_chores(staff, chance):
    staff.get(chance.choice(["/api/venue", "/api/results", "/api/leaderboards", "/api/status",
                             "/api/tracks"]))
    staff.send("GET", chance.choice(["/metrics", "/watch", "/console/", "/api/results.csv"]))
    if chance.random() < 0.1:
        assert staff.send("PUT", "/api/scenes/hall/scan", rearranged_room(chance)).status == 200
        staff.send("GET", "/api/scenes/hall/plan")
    status, stream = staff.open_live()
    assert status == 101
    stream.close()


def usage(venue):
    """Megabytes and descriptors."""
    folder = Path(f"/proc/{venue.process.pid}")
    return int(re.search(r"VmRSS:\s*(\d+)",
                         (folder / "status").read_text())[1]) / 1000, len(os.listdir(folder / "fd"))


def keep_busy(venue, chance):
    link, staff = LossyLink(venue, "busy", SECONDS + 10 * PATIENCE), operator(venue)
    # A venue's only scene would take in a party's new room, in the moment before its own scan is offered.
    for scene in "hall", "annexe":
        staff.do("POST", "/api/scenes", name=scene)
    parties = [Party(venue, link, game, chance) for game in GAMES]
    reports, samples, end = {game: [] for game in GAMES}, [], time.monotonic() + SECONDS
    while parties:
        assert venue.process.poll() is None, venue.log()
        is_open = time.monotonic() < end
        for party in list(parties):
            if (theirs := party.reports()) is not None:
                reports[party.game] += theirs
                parties.remove(party)
                parties += [Party(venue, link, party.game, chance)] if is_open else []
        do_chores(staff, chance)
        samples += [usage(venue)] if is_open else []
        time.sleep(1)
    return reports, samples


def test_every_game_plays_on_with_no_crash_no_mismatch_and_no_growth(tmp_path):
    with Venue(tmp_path, "--max-rooms", 16, programs=PROGRAMS, prefix=["setarch", "-R"]) as venue:
        descriptors_at_rest = usage(venue)[1]
        reports, samples = keep_busy(venue, random.Random(1))
        wait_for(lambda: usage(venue)[1] <= descriptors_at_rest + 2, "every connection to be closed")
        matches = len(Caller(venue).get("/api/results?limit=1000")["results"])
        assert venue.stop() == 0 and "Sanitizer" not in venue.log(), venue.log()
    everyone = [report for game in GAMES for report in reports[game]]
    checks = sum(report["hash_checks"] for report in everyone)
    assert checks > 0 and sum(report["hash_mismatches"] + report["result_mismatches"]
                              for report in everyone) == 0
    third = len(samples) // 3
    middle, last = ([*map(statistics.median, zip(*part))]
                    for part in (samples[third:-third], samples[-third:]))
    print(
        f"\n{SECONDS} s: {matches} matches, {len(everyone)} clients that stayed, {checks} hash checks; "
        f"middle and last third: {middle[0]:.1f} and {last[0]:.1f} MB, {middle[1]} and {last[1]} descriptors")
    if SECONDS >= LONG_ENOUGH_TO_SETTLE:
        assert all(any(report["matches"] for report in reports[game]) for game in GAMES)
        assert last[0] < 1.1 * middle[0] and last[1] <= middle[1] + 1
