"""A hidden or erased name is gone: from every route, the log and the disk, and after a restore."""

import json
import random
import shutil
import sqlite3
import time
from contextlib import closing
from urllib.parse import quote

import pytest

from api import operator, pair_bots
from programs import CHICANE, ROOT, run
from test_backup import back_up, restore, ruin
from test_saving import locked, open_database
from venue import SAMPLE_ROOM, Venue, wait_for

ROUTES = ["/api/venue", "/api/results", "/api/leaderboards", "/api/bookings", "/api/stations", "/metrics"]


def add_results(venue, names):
    """As another program would, and with the names as 0.1.0 took them. The first is the quickest."""
    with open_database(venue) as database:
        database.execute("BEGIN IMMEDIATE")
        for order, name in enumerate(names):
            match = database.execute("INSERT INTO matches (room, game, rules_version, goal, ended_at) "
                                     "VALUES ('Hall', 'race', 1, 1, ?)", [int(time.time())]).lastrowid
            database.execute("INSERT INTO players VALUES (?, 0, ?, 0, 1, 1, 1, 1, ?, 0, 0, NULL)",
                             [match, name, 1000 + order])
        database.execute("COMMIT")


def board(staff, query=""):
    boards = staff.get(f"/api/leaderboards?{query}")["boards"]
    return [(row["place"], row["name"]) for each in boards for row in each["rows"]]


def is_served(staff, name):
    return any(name in staff.send("GET", path).text for path in ROUTES)


def is_on_disk(venue, name):
    files = [path.read_bytes() for path in [venue.log_path, *venue.data.iterdir()] if path.is_file()]
    return any(spelling.encode() in file for file in files for spelling in (name, name.casefold()))


def test_case_and_composition_make_no_difference(venue, tmp_path):
    staff, names = operator(venue), ["Zo\u00eb", "Zoe\u0308", "Иван", "иван"]
    add_results(venue, names)
    assert board(staff) == [(1, "Zo\u00eb"), (2, "Иван")]
    players = [{"station": station, "name": name}
               for station, name in zip(pair_bots(venue, tmp_path, 4), names)]
    for bad in "\u200b", "Ann\u202e":
        refusal = staff.refusal("POST", "/api/bookings", players=[{**players[0], "name": bad}], minutes=5)
        assert refusal[:2] == (400, "players[0].name")
    booking = staff.do("POST", "/api/bookings", players=players, minutes=5)
    assert [player["name"] for player in booking["players"]] == ["Zo\u00eb", "Zo\u00eb #2", "Иван", "иван #2"]
    staff.do("POST", "/api/names/hide", name="ИВАН")
    assert board(staff) == [(1, "Zo\u00eb")] and not is_served(staff, "ван")
    assert staff.do("POST", "/api/names/erase", name="ZOE\u0308") == {"matches": 2}
    assert not is_served(staff, "Zo")


def test_hiding_and_erasing_work_at_once_while_the_disk_refuses(tmp_path):
    with Venue(tmp_path, "--room", "Lounge", "--scene", SAMPLE_ROOM) as venue:
        staff = operator(venue)
        add_results(venue, ["Rudolph", "Erasmus"])
        players = [{"station": station, "name": name}
                   for station, name in zip(pair_bots(venue, tmp_path, 2), ["Rudolph", "Erasmus"])]
        staff.do("POST", "/api/bookings", players=players, minutes=5, room="Lounge")
        wait_for(lambda: len(staff.get("/api/venue")["rooms"][0]["seated"]) == 2, "both to be seated")
        assert "Rudolph" not in venue.request("/metrics")[1] + venue.log()
        with locked(venue):
            for action, name, expected in [("hide", "Rudolph", False), ("show", "Rudolph", True),
                                           ("hide", "Rudolph", False), ("erase", "Erasmus", False)]:
                assert staff.send("POST", f"/api/names/{action}", {"name": name}).status == 202
                assert is_served(staff, name) == expected
            assert staff.get("/api/names/hidden")["names"] == ["Rudolph"]
            assert venue.stop() == 0
        venue.start()
        assert not is_served(staff, "Rudolph") and not is_on_disk(venue, "Erasmus")
        staff.do("POST", "/api/names/show", name="rudolph")
        assert staff.get("/api/bookings")["bookings"][0]["players"][0]["name"] == "Rudolph"


def test_an_erased_name_leaves_the_hidden_list_and_the_log_of_a_database_that_was_being_read(venue):
    staff = operator(venue)
    add_results(venue, ["Erasmus"])
    staff.do("POST", "/api/names/hide", name="Erasmus")
    with open_database(venue) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM players").fetchall()
        assert staff.do("POST", "/api/names/erase", name="erasmus") == {"matches": 1}
    assert staff.get("/api/names/hidden")["names"] == []
    wait_for(lambda: not is_on_disk(venue, "Erasmus"), "the log to be emptied")


def test_no_page_of_a_well_used_file_keeps_a_copy(venue):
    staff, rng = operator(venue), random.Random(1)
    names = [f"{rng.getrandbits(48):012X}{'Q' * rng.randrange(30)}" for _ in range(1500)]
    add_results(venue, rng.choices(names, k=4000))
    venue.stop()
    venue.start()
    erased = names[:200]
    for name in erased:
        assert staff.send("POST", "/api/names/erase", {"name": name}).status in (200, 404)
    assert [name for name in erased if is_on_disk(venue, name)] == []


def test_a_name_that_the_release_stored_is_erased_from_its_results_and_replays(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(ROOT / "tests/compat/0.1.0/chicane.db", tmp_path / "data/chicane.db")
    with Venue(tmp_path) as venue:
        staff = operator(venue)
        result = staff.get("/api/results")["results"][0]
        name = next(player["name"] for player in result["players"] if not player["rival"])

        def replay():
            checked = run(CHICANE, "replay", result["id"], "--data", venue.data)
            assert checked.returncode == 0, checked.stderr
            with open_database(venue) as database:
                return database.execute("SELECT bytes FROM replays WHERE match_id = ?",
                                        [result["id"]]).fetchone()[0]

        before = replay()
        assert staff.do("POST", "/api/names/erase", name=name.upper())["matches"] > 0
        assert replay() != before and name not in staff.send("GET", "/api/results.csv").text


def test_rows_below_the_tenth_are_paged_and_searched(venue):
    staff = operator(venue)
    add_results(venue, [f"Ölaf {n}" for n in range(1, 1001)] + [f"Bo {n}" for n in range(4000)])
    assert board(staff, "page=2") == [(n, f"Ölaf {n}") for n in range(11, 21)]
    assert board(staff, "period=today&name=" + quote("öLAF 987")) == [(987, "Ölaf 987")]
    assert board(staff, "name=laf&limit=1&page=700") == [(700, "Ölaf 700")]
    assert board(staff, "name=bo&limit=2&page=2") == [(1003, "Bo 2"), (1004, "Bo 3")]
    assert [staff.get(f"/api/leaderboards?page={page}")["boards"][0]["has_more"] for page in (499, 500)] == [
        True, False]
    assert staff.refusal("GET", "/api/leaderboards?page=0")[:2] == (400, "page")


@pytest.mark.parametrize("is_saved", [True, False], ids=["saved", "kept by the stop"])
def test_a_restore_undoes_no_revocation_erasure_or_ending_and_reuses_no_id(venue, tmp_path, is_saved):
    staff = operator(venue)
    stolen, booked = pair_bots(venue, tmp_path, 2)
    add_results(venue, ["Sam"])
    staff.do("POST", "/api/names/erase", name="Sam")
    add_results(venue, ["Erasmus", "Rudolph", "Sam"])
    booking = staff.do("POST", "/api/bookings", players=[{"station": booked, "name": "Kofi"}], minutes=5)
    backup = back_up(venue.data, tmp_path / "stick")
    add_results(venue, ["Later"])
    with open_database(venue) as other:
        other.execute("BEGIN" if is_saved else "BEGIN IMMEDIATE")
        for method, path, body in [("DELETE", f"/api/stations/{stolen}", None),
                                   ("POST", "/api/names/erase", {"name": "ERASMUS"}),
                                   ("POST", "/api/names/hide", {"name": "Rudolph"}),
                                   ("POST", f"/api/bookings/{booking['id']}/end", {"at_once": True})]:
            assert staff.send(method, path, body).status == (200 if is_saved else 202)
        assert venue.stop() == 0

    done = restore(backup, venue.data)
    assert json.loads(done.stdout)["carried_over"] == {
        "revocations": 1, "erasures": 1, "hidden_names": 1, "renames": 0, "merges": 0, "ended_bookings": 1,
        "ended_cups": 0, "next_match_id": 6}
    venue.start()
    assert [station["id"] for station in staff.get("/api/stations")["stations"]] == [booked]
    assert staff.get("/api/bookings") == {"bookings": []} and board(staff) == [(1, "Sam")]
    assert not is_on_disk(venue, "Erasmus") and not is_served(staff, "Kofi")
    add_results(venue, ["Next"])
    assert [result["id"] for result in staff.get("/api/results")["results"]] == [6, 4, 3, 2, 1]


def test_a_restore_over_a_ruined_database_says_that_it_carried_nothing_over(venue, tmp_path):
    backup = back_up(venue.data, tmp_path / "stick")
    venue.stop()
    ruin(venue.data / "chicane.db")
    done = restore(backup, venue.data)
    assert done.returncode == 0 and "nothing is carried over" in done.stderr and "damaged" in done.stderr
    with closing(sqlite3.connect(venue.data / "chicane.db")) as database:
        assert database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
