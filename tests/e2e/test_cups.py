"""Cups and leagues through the API, with paired bots as the stations."""

import signal
import sqlite3
from contextlib import closing

from api import Caller, operator, pair_bots
from venue import SAMPLE_ROOM, SMALL_LOOP, wait_for


def add_guests(staff, *names):
    return [staff.do("POST", "/api/guests", name=name)["id"] for name in names]


def wait_for_world(venue, name, other_than=None):
    def built():
        room = venue.rooms()[name]
        return not room["is_busy"] and room["world"] != other_than and room["world"]
    return wait_for(built, "a track")


def open_short_race(venue, **fields):
    staff = operator(venue)
    staff.do("POST", "/api/rooms", name="Race", game="race", goal=1, **fields)
    first = wait_for_world(venue, "Race")
    staff.do("PUT", "/api/rooms/Race/layout", markers=SMALL_LOOP)
    return wait_for_world(venue, "Race", first)


def wait_for_results(staff, path):
    def settled():
        cup = staff.get(path)
        return all(heat["state"] == "done" for heat in cup["heats"]) and cup
    return wait_for(settled, "the heat to end")


def play_next(staff, path):
    staff.do("POST", f"{path}/next")
    assert staff.refusal("POST", f"{path}/next")[0] == 409
    return wait_for_results(staff, path)


def order_of(rows):
    return [row["guest"] for row in rows]


def test_a_cup_survives_kills_and_its_league_follows_corrections_merges_and_erasures(venue, tmp_path):
    staff, anyone = operator(venue), Caller(venue)
    stations = pair_bots(venue, tmp_path, 3)
    open_short_race(venue)
    staff.do("PATCH", "/api/desk", mode="bookings_only")
    guests = add_guests(staff, "Sam", "Sam", "<b>Zoë</b>")
    league = f"/api/leagues/{staff.do('POST', '/api/leagues', name='Spring')['id']}"
    made = staff.send("POST", "/api/cups", {"name": "Party", "room": "Race", "guests": guests,
                                            "stations": stations, "rounds": 1, "league": 1})
    assert (made.status, made.json["state"], made.json["finalists"]) == (201, "running", 3)
    path = f"/api/cups/{made.json['id']}"
    assert venue.rooms()["Race"]["held_by_cup"] == 1
    assert staff.refusal("POST", f"/api/guests/{guests[0]}/merge", into=guests[1])[0] == 409

    for _ in range(2):
        assert len(staff.do("POST", f"{path}/next", after=0)["heats"]) == 1
    venue.wait_for_phase("Race", "countdown")
    venue.stop(signal.SIGKILL)
    venue.start()
    assert staff.refusal("POST", f"{path}/next")[0] == 409
    assert [row["points"] for row in wait_for_results(staff, path)["standings"]] == [10, 8, 6]
    assert anyone.get(league)["rows"] == []

    cup = play_next(staff, path)
    venue.stop(signal.SIGKILL)
    venue.start()
    results = anyone.get("/api/results")["results"]
    assert (cup["state"], len(results)) == ("finished", 2)
    assert staff.get(path)["standings"] == cup["standings"]
    assert order_of(cup["standings"]) == order_of(results[0]["players"])
    assert staff.refusal("POST", f"{path}/next") == (409, None, "Party has finished")
    assert venue.rooms()["Race"]["held_by_cup"] is None
    assert anyone.get("/api/scoreboards")["cups"][0]["standings"] == cup["standings"]

    # A cup from last week is only in the store.
    venue.stop()
    with closing(sqlite3.connect(venue.data / "chicane.db")) as database, database:
        database.execute("UPDATE cups SET finished_at = finished_at - 7 * 86400")
    venue.start()
    assert anyone.get("/api/scoreboards")["cups"] == []
    assert staff.refusal("PATCH", f"{path}/heats/2", order=guests[:1] * 3)[0] == 409
    for _ in range(2):
        assert order_of(staff.do("PATCH", f"{path}/heats/2", order=guests)["standings"]) == guests

    def table():
        return [(row["name"], row["points"], row["wins"], row["cups"]) for row in anyone.get(league)["rows"]]

    assert table() == [("Sam", 25, 1, 1), ("Sam #2", 18, 0, 1), ("<b>Zoë</b>", 15, 0, 1)]
    staff.do("PATCH", f"/api/guests/{guests[0]}", hidden=True)
    assert [row["name"] for row in staff.get(path)["standings"]] == ["Guest", "Sam #2", "<b>Zoë</b>"]
    staff.do("POST", f"/api/guests/{guests[2]}/merge", into=guests[1])
    assert table() == [("Guest", 25, 1, 1), ("Sam #2", 18, 0, 1)]
    staff.do("DELETE", f"/api/guests/{guests[1]}")
    assert "Sam" not in staff.send("GET", path).text + anyone.send("GET", league).text
    assert staff.get("/api/cups?league=1")["cups"][0]["leader"] == {"guest": guests[0], "name": "Guest"}
    staff.do("PATCH", path, name="Renamed")
    assert table() == [("Guest", 25, 1, 1), ("Guest", 18, 0, 1)]
    staff.do("DELETE", path)
    assert (table(), staff.refusal("GET", path)[0]) == ([], 404)


def test_a_grand_prix_lays_each_saved_track_and_goes_on_to_another_game(venue, tmp_path):
    staff = operator(venue)
    stations = pair_bots(venue, tmp_path, 2)
    assert staff.send("PUT", "/api/scenes/Hall/scan?create=true", SAMPLE_ROOM.read_bytes()).status < 202
    small = open_short_race(venue, bay="Hall")
    track = staff.do("POST", "/api/tracks", name="Small", room="Race")["id"]
    staff.do("PUT", "/api/rooms/Race/layout", seed=5)
    wait_for_world(venue, "Race", small)
    staff.do("POST", "/api/rooms", name="Court", game="curveball", goal=1)
    plan = {"guests": add_guests(staff, "Ann", "Bo"), "stations": stations, "minutes": 1,
            "stops": [{"room": "Race", "track": track}, {"room": "Court"}]}

    cup = staff.do("POST", "/api/cups", **plan)
    assert (cup["format"], cup["rounds"], cup["finalists"]) == ("grand_prix", 2, 0)
    play_next(staff, "/api/cups/1")
    cup = play_next(staff, "/api/cups/1")
    results = staff.get("/api/results")["results"]
    assert [result["game"] for result in results] == ["curveball", "race"]
    assert results[1]["world"] == small
    assert (cup["state"], sum(row["points"] for row in cup["standings"])) == ("finished", 36)

    x, _, z = SMALL_LOOP[0]
    corners = [[x + dx, z + dz] for dx, dz in [(-0.2, -0.2), (0.2, -0.2), (0.2, 0.2), (-0.2, 0.2)]]
    staff.do("PATCH", "/api/scenes/Hall", keep_outs=[{"label": "Cake", "outline": corners}])
    wait_for(lambda: not venue.rooms()["Race"]["is_busy"], "the zone")
    assert staff.refusal("POST", "/api/cups", **plan)[2].startswith("Small no longer fits")


def test_an_erased_guest_leaves_the_party_once_a_cup_takes_their_headset(venue, tmp_path):
    staff = operator(venue)
    stations = pair_bots(venue, tmp_path, 2)
    staff.do("POST", "/api/rooms", name="Race", game="race")
    erased, *others = add_guests(staff, "Ann", "Bo", "Cy")
    staff.do("POST", "/api/bookings", players=[{"station": stations[0], "guest": erased}], minutes=20,
             party=[{"guest": guest} for guest in others])
    staff.do("DELETE", f"/api/guests/{erased}")
    staff.do("POST", "/api/cups", room="Race", guests=others, stations=stations)
    staff.do("POST", "/api/cups/1/next")
    wait_for(lambda: order_of(staff.get("/api/bookings/1")["party"]) == others, "Ann to leave the party")


def test_no_screen_shows_the_podium_of_a_cup_that_its_guests_have_left(venue, tmp_path):
    staff, anyone = operator(venue), Caller(venue)
    stations = pair_bots(venue, tmp_path, 2)
    open_short_race(venue)
    guests = add_guests(staff, "Ann", "Bo")
    for number, plan in enumerate([{"format": "bracket"}, {"rounds": 2}, {"rounds": 2}], 1):
        path = f"/api/cups/{number}"
        staff.do("POST", "/api/cups", room="Race", guests=guests, stations=stations, **plan)
        if number == 3:
            play_next(staff, path)
        assert [cup["id"] for cup in anyone.get("/api/scoreboards")["cups"]] == [number]
        for guest in guests[:1] if number == 1 else guests:
            staff.do("DELETE", f"{path}/guests/{guest}")
        assert (staff.get(path)["state"], anyone.get("/api/scoreboards")["cups"]) == ("finished", [])
    assert [cup["leader"] is not None for cup in staff.get("/api/cups")["cups"]] == [True, False, False]


def test_a_cup_that_cannot_be_run_says_why_and_changes_nothing(venue, tmp_path):
    staff = operator(venue)
    stations = pair_bots(venue, tmp_path, 3)
    for name, game in [("Race", "race"), ("Court", "curveball")]:
        staff.do("POST", "/api/rooms", name=name, game=game)
    guests = add_guests(staff, "Ann", "Bo", "Cy", "Di")
    usual = {"room": "Race", "guests": guests[:2], "stations": stations[:2]}

    def refused(expected, words, **fields):
        for path in "/api/cups/plan", "/api/cups":
            status, field, cause = staff.refusal("POST", path, **{**usual, **fields})
            assert (status, field) == expected and words in cause, cause

    refused((400, "guests"), "at least two", guests=guests[:1])
    refused((400, "guests[1]"), "no guest 99", guests=[guests[0], 99])
    refused((400, "stations"), "at least one", stations=[])
    refused((400, "stations[0]"), "no station 99", stations=[99])
    refused((400, "room"), "no room called Nowhere", room="Nowhere")
    refused((400, "league"), "no league 3", league=3)
    refused((409, "guests"), "Ann is listed twice", guests=guests[:1] * 2)
    refused((409, "stations"), "listed twice", stations=stations[:1] * 2)
    refused((409, "stations"), "two headsets", format="bracket", stations=stations[:1])
    refused((409, "finalists"), "from 2 to 2", finalists=3)
    booking = staff.do("POST", "/api/bookings", players=[{"station": stations[2]}], minutes=5, room="Race")
    refused((409, "room"), "Headset 3 is booked into Race")
    staff.do("POST", f"/api/bookings/{booking['id']}/end", at_once=True)
    assert staff.get("/api/cups")["cups"] == []
    assert Caller(venue).refusal("POST", "/api/cups", **usual)[0] == 401

    plan = staff.do("POST", "/api/cups/plan", **usual, new_guests=3, minutes=30)
    assert (plan["format"], plan["rounds"], plan["heats"], plan["minutes"]) == ("heats", 3, 10, 25)
    assert staff.do("POST", "/api/cups", **{**usual, "room": "Court"}, name="First")["format"] == "bracket"
    refused((409, "room"), "in use for First", room="Court")
    refused((409, "guests"), "Ann is in First")
    refused((409, "stations"), "in use for First", guests=guests[2:])
    assert "in a cup" in staff.refusal("PATCH", f"/api/stations/{stations[0]}", room="Race")[2]
    assert "no heat has been played" in staff.refusal("POST", "/api/cups/1/end")[2]
    staff.do("DELETE", "/api/cups/1")
    assert staff.do("POST", "/api/cups", **usual)["id"] == 2
