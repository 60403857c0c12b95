"""Kills, a full disk, a locked or bad database, and a clock that jumps. `make bench-faults` kills more."""

import os
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from api import operator, pair_bots
from faults import HURRIED, LIBFAKETIME, fill, kill_repeatedly, on_a_small_disk, start_racing
from programs import CHICANE, run
from venue import SAMPLE_ROOM, Venue, report_of, wait_for


def test_no_result_reported_as_saved_is_lost_to_a_kill(tmp_path):
    assert kill_repeatedly(tmp_path, kills=8, seed=1)["reported as saved"] > 0


def assert_play_outlasts(venue, cause, clear):
    """Call it with the fault in place."""
    def storage():
        return venue.get("/api/status", venue.operator_key())["storage"]

    def winners():
        return venue.log().count("came first")

    before = winners()
    wait_for(lambda: winners() >= before + 3 and storage()["unsaved"] >= 2, "results to queue")
    assert storage()["problem"] == cause and len(venue.get("/api/results")["results"]) <= before
    status = run(CHICANE, "status", "--data", venue.data)
    assert status.returncode == 1 and f"cannot save: {cause}" in status.stderr

    clear()
    wait_for(lambda: storage()["problem"] is None, "the trouble to clear")
    assert venue.stop() == 0 and "unsaved.sql" not in venue.log()
    assert venue.log().count("saved the result") == winners()
    return winners()


def test_play_goes_on_while_the_database_is_locked_and_its_results_are_written_after(tmp_path):
    with Venue(tmp_path, prefix=HURRIED) as venue:
        with closing(sqlite3.connect(venue.data / "chicane.db", isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            start_racing(venue)
            played = assert_play_outlasts(venue, "the database is locked by another program", other.rollback)
        venue.start()
        assert len(venue.get("/api/results")["results"]) == played


@pytest.fixture
def small_disk(tmp_path):
    prefix = on_a_small_disk(tmp_path / "data")
    if run(*prefix, "true").returncode != 0 and not os.environ.get("CI"):
        pytest.skip("this user may not mount a disk of its own here")
    return prefix


def test_play_goes_on_while_the_disk_is_full_and_its_results_are_written_after(tmp_path, small_disk):
    with Venue(tmp_path, prefix=[*small_disk, *HURRIED]) as venue:
        venue.data = Path(f"/proc/{venue.process.pid}/root{venue.data}")
        venue.key_file = venue.data / "join.key"
        disk = os.open(venue.data, os.O_RDONLY)  # keeps it after the server has gone
        fill(venue.data / "photos")
        start_racing(venue)
        played = assert_play_outlasts(venue, "the disk is full", (venue.data / "photos").unlink)
    with open(os.open("chicane.db", os.O_RDONLY, dir_fd=disk), "rb") as file:
        (tmp_path / "copy.db").write_bytes(file.read())
    os.close(disk)
    with closing(sqlite3.connect(tmp_path / "copy.db")) as database:
        assert database.execute("SELECT count(*) FROM replays").fetchone() == (played,)


def test_a_backup_that_does_not_fit_says_so_and_leaves_nothing(tmp_path, small_disk):
    (tmp_path / "venue").mkdir()
    with Venue(tmp_path / "venue") as venue:
        script = 'cat /dev/zero >"$0/photos" 2>&-; "$1" backup "$0" --data "$2"; echo $? $(ls "$0")'
        done = run(*small_disk, "sh", "-c", script, tmp_path / "data", CHICANE, venue.data)
    assert done.stdout == "1 photos\n" and "the disk is full" in done.stderr


def overwrite(offset, contents):
    def spoil(file):
        file.seek(offset)
        file.write(contents)
    return spoil


@pytest.mark.parametrize("spoil, cause", [
    pytest.param(overwrite(0, b"not SQLite"), "not a database", id="ruined header"),
    pytest.param(overwrite(3 * 4096, b"\xff" * 4096), "is damaged", id="ruined page"),
    pytest.param(lambda file: file.truncate(5 * 4096), "is damaged", id="cut short"),
    pytest.param(overwrite(60, (999).to_bytes(4, "big")), "written by a newer Chicane", id="newer"),
])
def test_a_damaged_or_newer_database_ends_the_start_and_is_left_as_it_was(tmp_path, spoil, cause):
    with Venue(tmp_path, "--room", "Lounge") as venue:
        assert venue.stop() == 0
    database = venue.data / "chicane.db"
    with database.open("r+b") as file:
        spoil(file)
    before = database.read_bytes(), database.stat().st_mtime_ns
    done = run(*venue.command, "--port", 0, "--http-port", 0)
    assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1, done.stderr
    assert (database.read_bytes(), database.stat().st_mtime_ns) == before


def test_a_start_on_a_full_disk_ends_with_that_cause(tmp_path, small_disk):
    (tmp_path / "earlier").mkdir()
    with Venue(tmp_path / "earlier") as earlier:
        assert earlier.stop() == 0
    script = 'cp "$0"/../earlier/data/* "$0"; cat /dev/zero >"$0/photos" 2>&-; exec "$@"'
    done = run(*small_disk, "sh", "-c", script, tmp_path / "data", *Venue(tmp_path).command,
               "--port", 0, "--http-port", 0)
    assert done.returncode == 1 and done.stderr.endswith("chicane.db: the disk is full\n"), done.stderr


class WallClock:
    """Of a server that is started with `prefix`. As in a real change, the monotonic clock runs on."""

    def __init__(self, folder):
        self.file = folder / "clock"
        self.prefix = ("env", f"LD_PRELOAD={LIBFAKETIME}", f"FAKETIME_TIMESTAMP_FILE={self.file}",
                       "FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1")
        self.set_ahead(0)

    def set_ahead(self, seconds):
        self.file.with_suffix(".new").write_text(f"{seconds:+}")
        self.file.with_suffix(".new").replace(self.file)


YEAR = 365 * 86400
JUMPS = [3600, -3600, YEAR, -20 * YEAR]


def test_a_change_of_the_wall_clock_disturbs_no_match(tmp_path):
    clock = WallClock(tmp_path)
    with Venue(tmp_path, prefix=clock.prefix) as venue:
        bots = venue.start_bots("--room", "r", "--count", 2, "--laps", 1, "--scan", SAMPLE_ROOM)
        venue.wait_for_phase("r", "playing")
        for jump in JUMPS:
            clock.set_ahead(jump)
            ticks = venue.metrics()["chicane_ticks_total"]
            wait_for(lambda: venue.metrics()["chicane_ticks_total"] > ticks + 60, "half a second of ticks")
            assert venue.rooms()["r"]["phase"] == "playing"
        for bot in report_of(bots)["bots"]:
            assert (bot["finished"], bot["reconnections"], bot["hash_mismatches"]) == (True, 0, 0)
        [result] = venue.get("/api/results")["results"]
        assert result["ended_at"] == pytest.approx(time.time() + JUMPS[-1], abs=3600)
        stalls = re.findall(r"stalled for ([\d.]+)", venue.log())
        assert max(map(float, stalls), default=0) < min(map(abs, JUMPS)) / 2


def test_a_change_of_the_wall_clock_disturbs_no_booking_even_across_a_restart(tmp_path):
    clock = WallClock(tmp_path)
    with Venue(tmp_path, prefix=clock.prefix) as venue:
        [station] = pair_bots(venue, tmp_path, 1)
        desk = operator(venue)
        launched_after = time.monotonic()
        desk.do("POST", "/api/bookings", players=[{"station": station, "name": "Ann"}], minutes=10)

        def seconds_used():
            [booking] = desk.get("/api/bookings")["bookings"]
            assert (booking["state"], booking["players"][0]["name"]) == ("running", "Ann")
            return 600 - booking["seconds_left"]

        for count, jump in enumerate(JUMPS, 1):
            clock.set_ahead(jump)
            wait_for(lambda: seconds_used() >= count, "another second of the booking")
            assert seconds_used() <= time.monotonic() - launched_after + 1
        assert venue.stop() == 0
        clock.set_ahead(YEAR)
        venue.start()
        assert len(JUMPS) <= seconds_used() <= time.monotonic() - launched_after + 1
