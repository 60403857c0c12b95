"""What a route acknowledges is on the disk, and a stop that cannot save loses nothing without saying so."""

import csv
import io
import os
import resource
import shutil
import signal
import socket
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from api import operator, pair_bots
from faults import HURRIED, fill, on_a_small_disk, start_racing
from programs import run
from venue import SAMPLE_ROOM, Venue, wait_for

ZONE = {"label": "Door", "outline": [[2.5, 1.55], [3.0, 1.55], [3.0, 1.65]]}
MARKS = [[-3.1, 0, -2.5], [3.1, 0, -2.5], [-3.1, 0, 2.5]]


def open_database(venue):
    return closing(sqlite3.connect(venue.data / "chicane.db", isolation_level=None, timeout=60))


@contextmanager
def locked(venue):
    with open_database(venue) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def kill_and_restart(venue):
    venue.stop(signal.SIGKILL)
    venue.start()


def built(staff, room):
    def look():
        layout = staff.get(f"/api/rooms/{room}/layout")
        return not layout["busy"] and layout
    return wait_for(look, "the build")


def test_each_kind_of_change_outlives_a_kill_straight_after_its_answer(venue, tmp_path):
    [station] = pair_bots(venue, tmp_path, 1)
    staff = operator(venue)

    def do_and_kill(method, path, **fields):
        answer = staff.do(method, path, **fields)
        kill_and_restart(venue)
        return answer

    do_and_kill("POST", "/api/rooms", name="A", game="race", bay="hall", goal=7)
    assert venue.rooms()["A"]["goal"] == 7 and built(staff, "A")["world"]
    assert staff.send("PUT", "/api/scenes/hall/scan", SAMPLE_ROOM.read_bytes()).status == 200
    kill_and_restart(venue)
    assert staff.get("/api/scenes/hall/plan")["boxes"]
    do_and_kill("PATCH", "/api/scenes/hall", keep_outs=[ZONE], marks=MARKS)
    assert staff.get("/api/scenes/hall/plan")["keep_outs"] == [ZONE]
    assert staff.get("/api/scenes")["scenes"][0]["marks"] == MARKS

    do_and_kill("PUT", "/api/rooms/A/layout", seed=5)
    first = built(staff, "A")
    assert first["seed"] == 5
    track = do_and_kill("POST", "/api/tracks", name="GP", room="A")
    do_and_kill("PUT", "/api/rooms/A/layout", seed=6)
    assert built(staff, "A")["world"] != first["world"]
    do_and_kill("POST", f"/api/tracks/{track['id']}/use", room="A")
    assert built(staff, "A")["world"] == first["world"]

    do_and_kill("POST", "/api/bookings", players=[{"station": station, "name": "Ann"}], minutes=10, room="A")
    do_and_kill("PATCH", "/api/rooms/A", name="B")
    [booking] = staff.get("/api/bookings")["bookings"]
    assert (booking["room"], booking["players"][0]["name"]) == ("B", "Ann")
    do_and_kill("POST", f"/api/bookings/{booking['id']}/end", at_once=True)
    do_and_kill("DELETE", "/api/rooms/B")
    assert staff.get("/api/bookings")["bookings"] == [] and not {"A", "B"} & venue.rooms().keys()


def shuffle_rooms(staff):
    """Out of order, these would leave other rooms behind."""
    for method, path, fields in [
        ("PATCH", "/api/rooms/A", {"name": "C"}), ("DELETE", "/api/rooms/B", None),
        ("POST", "/api/rooms", {"name": "A", "game": "maze"}), ("PATCH", "/api/rooms/C", {"name": "B's"}),
    ]:
        assert staff.send(method, path, fields).status == 202
    assert staff.get("/api/status")["storage"]["unsaved"] >= 4


def two_rooms(venue):
    staff = operator(venue)
    staff.do("POST", "/api/rooms", name="A", game="race")
    staff.do("POST", "/api/rooms", name="B", game="curveball")
    return staff


def games_of(venue):
    return {name: room["game"] for name, room in venue.rooms().items()}


SHUFFLED = {"B's": "race", "A": "maze"}


def test_changes_made_while_the_database_is_locked_are_saved_in_order_once_it_clears(tmp_path):
    with Venue(tmp_path) as venue:
        staff = two_rooms(venue)
        with locked(venue):
            shuffle_rooms(staff)
        wait_for(lambda: staff.get("/api/status")["storage"]["unsaved"] == 0, "the saves")
        kill_and_restart(venue)
        assert games_of(venue) == SHUFFLED


def test_a_stop_with_the_database_locked_keeps_results_and_bookings_and_applies_them_once(tmp_path):
    with Venue(tmp_path, prefix=HURRIED) as venue:
        [station] = pair_bots(venue, tmp_path, 1)
        staff = two_rooms(venue)
        with locked(venue):
            shuffle_rooms(staff)
            booking = {"players": [{"station": station, "name": "Zoë'); --"}], "minutes": 600}
            assert staff.send("POST", "/api/bookings", booking).status == 202
            assert staff.send("PUT", "/api/rooms/A/layout", {"seed": 1}).status == 202
            bots = start_racing(venue, "--room", "r")
            wait_for(lambda: "came first" in venue.log(), "a result")
            bots.kill()
            assert venue.stop() == 0
            played = venue.log().count("came first")
        journal = (venue.data / "unsaved.sql").read_bytes()
        for _ in range(2):
            venue.start()
            assert games_of(venue) == {**SHUFFLED, "r": "race"}
            assert len(venue.get("/api/results")["results"]) == played
            assert staff.get("/api/bookings")["bookings"][0]["players"][0]["name"] == "Zoë'); --"
            assert run(venue.bot.with_name("chicane"), "replay", "--data", venue.data).returncode == 0
            assert venue.stop() == 0
            (venue.data / "unsaved.sql").write_bytes(journal)  # as if a kill had kept it from being deleted


@pytest.mark.parametrize("has_reserve", [True, False], ids=["in its reserve", "on another disk"])
def test_a_stop_on_a_full_disk_keeps_what_waits(tmp_path, has_reserve):
    small_disk = on_a_small_disk(tmp_path / "data")
    if run(*small_disk, "true").returncode != 0 and not os.environ.get("CI"):
        pytest.skip("this user may not mount a disk of its own here")
    spare = tmp_path / "spare"
    spare.mkdir()
    with_spare = "env", f"CACHE_DIRECTORY={spare}"
    with Venue(tmp_path, prefix=[*small_disk, *with_spare]) as venue:
        disk = os.open(f"/proc/{venue.process.pid}/root{venue.data}", os.O_RDONLY)  # outlives the server
        venue.data = Path(f"/proc/{os.getpid()}/fd/{disk}")
        staff = two_rooms(venue)
        if not has_reserve:
            (venue.data / "chicane.db-reserve").unlink()
        fill(venue.data / "photos")
        shuffle_rooms(staff)
        assert venue.stop() == 0
    assert len(list(spare.iterdir())) == (not has_reserve)
    (venue.data / "photos").unlink()
    shutil.copytree(venue.data, tmp_path / "data", dirs_exist_ok=True)
    os.close(disk)
    with Venue(tmp_path, prefix=with_spare) as venue:
        assert games_of(venue) == SHUFFLED and not list(spare.iterdir())


def test_a_stop_with_no_room_anywhere_says_what_is_lost_and_fails(tmp_path):
    log_through_a_pipe = "bash", "-c", 'exec "$@" 2> >(exec cat >&2)', "-"
    with Venue(tmp_path, prefix=log_through_a_pipe) as venue:
        staff = two_rooms(venue)
        resource.prlimit(venue.process.pid, resource.RLIMIT_FSIZE, (0, 0))
        assert staff.send("DELETE", "/api/rooms/B").status == 202
        assert venue.stop() == 1
        wait_for(lambda: "no room to keep them" in venue.log(), "the last line")
        assert "the closing of B" in venue.log().split("lost: ", 1)[1]


def add_matches(venue, count, ended_at):
    with open_database(venue) as database:
        database.executescript(f"""
            BEGIN IMMEDIATE;
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
                INSERT INTO matches (room, game, rules_version, goal, ended_at)
                SELECT 'Hall', 'race', 1, 3, {ended_at} FROM n;
            INSERT INTO players
                (match_id, seat, name, is_rival, place, finished, score, time_us, best_us, contacts)
                SELECT id, 0, 'Zoë ' || id, 0, 1, 1, 3, id, id, 0 FROM matches
                WHERE id NOT IN (SELECT match_id FROM players);
            COMMIT""")


def exported_ids(text):
    return [int(row["match"]) for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))]


def ask_raw(venue, request):
    connection = socket.create_connection(("127.0.0.1", venue.http_port), timeout=60)
    connection.sendall(f"{request}\r\nAuthorization: Bearer {venue.operator_key()}\r\n\r\n".encode())
    return connection


def test_a_long_export_comes_whole_in_parts_and_one_that_is_dropped_harms_nothing(venue):
    add_matches(venue, 1500, 1000)
    add_matches(venue, 2500, 2_000_000_000)
    add_matches(venue, 40000, 1000)
    staff = operator(venue)
    answer = staff.send("GET", "/api/results.csv")
    assert answer.headers["transfer-encoding"] == "chunked"
    assert exported_ids(answer.text) == [*range(1, 44001)]
    with_a_gap = staff.send("GET", "/api/results.csv?to=2000-01-01").text
    assert exported_ids(with_a_gap) == [*range(1, 1501), *range(4001, 44001)]
    with ask_raw(venue, "GET /api/results.csv HTTP/1.0") as old:
        assert old.makefile("rb").read().decode().partition("\r\n\r\n")[2] == answer.text

    for _ in range(70):  # more than may wait at once
        with ask_raw(venue, "GET /api/results.csv HTTP/1.1") as dropped:
            assert dropped.recv(12) == b"HTTP/1.1 200"
    with ask_raw(venue, "GET /api/results.csv HTTP/1.1") as stalled:
        assert stalled.recv(12) == b"HTTP/1.1 200"
        assert staff.send("POST", "/api/rooms", {"name": "New", "game": "maze"}).status == 201
        assert staff.send("HEAD", "/api/results.csv").status == 200
        assert venue.stop() == 0


def test_today_and_this_week_leave_out_the_future(venue):
    add_matches(venue, 2, int(time.time()) + 8 * 86400)
    staff = operator(venue)
    counts = [staff.get(f"/api/usage?period={period}")["matches"] for period in ("today", "week", "all")]
    assert counts == [0, 0, 2]


@pytest.mark.parametrize("path", ["/api/usage", "/api/usage.csv", "/api/results.csv", "/api/leaderboards"])
def test_a_day_that_does_not_exist_and_a_reversed_range_are_refused(venue, path):
    staff = operator(venue)
    assert staff.refusal("GET", f"{path}?from=2027-02-29") == (400, "from", "that month has no such day")
    assert staff.refusal("GET", f"{path}?to=2027-04-31")[:2] == (400, "to")
    assert staff.refusal("GET", f"{path}?from=2027-01-02&to=2027-01-01")[:2] == (400, "to")
    assert staff.send("GET", f"{path}?from=2028-02-29&to=2028-02-29").status == 200
