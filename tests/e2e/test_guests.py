"""A guest is a record: found again, kept apart from a namesake, merged, hidden and erased."""

import csv
import io
import json
import shutil
import signal
import time
from urllib.parse import quote

import pytest

from api import Caller, operator, pair_bots
from programs import CHICANE, ROOT, run
from test_backup import back_up, restore
from test_names import is_on_disk, is_served
from test_saving import locked, open_database
from venue import SAMPLE_ROOM, Venue, wait_for


def add_guests(staff, *names):
    return [staff.do("POST", "/api/guests", name=name) for name in names]


def add_wins(venue, game, *wins):
    """A match for each guest and best time, as another program would store it."""
    with open_database(venue) as database:
        database.execute("BEGIN IMMEDIATE")
        for guest, seconds in wins:
            match = database.execute("INSERT INTO matches (room, game, rules_version, goal, ended_at) "
                                     "VALUES ('Hall', ?, 1, 1, ?)", [game, int(time.time())]).lastrowid
            database.execute("INSERT INTO players (match_id, seat, name, is_rival, place, finished, score,"
                             "  time_us, best_us, contacts, guest_id)"
                             "  VALUES (?, 0, ?, 0, 1, 1, 1, ?, ?, 0, ?)",
                             [match, guest["name"], seconds * 10**6, seconds * 10**6, guest["id"]])
        database.execute("COMMIT")


def await_tallies(venue):
    whole = "SELECT count(*) FROM tallies WHERE last_match = (SELECT max(id) FROM matches)"
    with open_database(venue) as database:
        wait_for(lambda: database.execute(whole).fetchone() == (3,), "the tallies")


def rows(staff, game="race"):
    boards = staff.get(f"/api/leaderboards?game={game}")["boards"]
    return [(row["name"], row["value"]) for board in boards for row in board["rows"]]


def found(staff, typed):
    return [guest["label"] for guest in staff.get(f"/api/guests?search={quote(typed)}")["guests"]]


def test_a_guest_is_found_by_a_few_letters_or_a_code_and_only_by_staff(venue):
    staff = operator(venue)
    sam, *others = add_guests(staff, "Sam", "Rosamund", "SAM", "Samira", "Zoë Müller")
    assert (sam["name"], others[1]["name"], others[1]["label"]) == ("Sam", "SAM", "SAM #2")
    assert found(staff, "sam") == ["SAM #2", "Sam", "Samira", "Rosamund"]
    assert (found(staff, "sam #2"), found(staff, "%")) == (["SAM #2"], [])
    assert found(staff, "ZOE MUL") == found(staff, "mül") == ["Zoë Müller"]
    code = sam["code"].lower()
    assert found(staff, f"{code[:4]}-{code[4:8]} {code[8:]}") == found(staff, code[:6]) == ["Sam"]
    assert staff.get("/api/guests?limit=2")["total"] == 5
    assert Caller(venue).refusal("GET", "/api/guests")[0] == 401
    assert sam["code"] not in staff.send("GET", "/api/venue").text + venue.log()


def test_a_hidden_name_is_erased_with_the_last_guest_who_has_it(venue, tmp_path):
    staff = operator(venue)
    guests = add_guests(staff, "Zebedee", "ZEBEDEE")
    staff.do("POST", "/api/names/hide", name="Zebedee")
    backup = back_up(venue.data, tmp_path / "stick")
    for guest, still_hidden in zip(guests, [["Zebedee"], []]):
        staff.do("DELETE", f"/api/guests/{guest['id']}")
        assert staff.get("/api/names/hidden")["names"] == still_hidden
    wait_for(lambda: not is_on_disk(venue, "Zebedee"), "the erasure")
    venue.stop()
    restore(backup, venue.data)
    venue.start()
    assert staff.get("/api/names/hidden")["names"] == []


def test_an_erasure_that_a_kill_cuts_short_can_be_done_again(venue):
    staff = operator(venue)
    (guest,) = add_guests(staff, "Zebedee")
    add_wins(venue, "race", (guest, 10))
    with open_database(venue) as database:
        database.execute("CREATE TRIGGER stall BEFORE UPDATE ON players BEGIN SELECT raise(FAIL, 'no'); END")
        assert staff.send("DELETE", f"/api/guests/{guest['id']}").status == 202
        venue.stop(signal.SIGKILL)
        database.execute("DROP TRIGGER stall")
    venue.start()
    assert staff.do("DELETE", f"/api/guests/{guest['id']}") == {"matches": 1}


def test_no_two_guests_are_shown_alike_whatever_they_call_themselves(venue):
    long = "W" * 47
    names = ["Sam #2", "Sam", "Sam", "Sam #3", "Sam", long, long, long[:-1] + "X", long[:-1] + "X"]
    labels = [guest["label"] for guest in add_guests(operator(venue), *names)]
    assert len(set(labels)) == len(names) and max(len(label) for label in labels) == 47


@pytest.mark.parametrize("body, field", [({}, "name"), ({"name": "  "}, "name"), ({"name": "W" * 48}, "name"),
                                         ({"name": "Ann", "email": "a@example.com"}, "email")])
def test_a_guest_has_a_nickname_and_nothing_more(venue, body, field):
    answer = operator(venue).send("POST", "/api/guests", body)
    assert (answer.status, answer.json["field"]) == (400, field)


def test_a_request_that_is_sent_twice_adds_one_guest_and_a_kill_loses_none(venue):
    staff = operator(venue)
    first, again, other = [staff.do("POST", "/api/guests", name="Sam", request=request) for request in "aab"]
    assert first == again and other["id"] != first["id"]
    changed = staff.do("PATCH", f"/api/guests/{first['id']}", color="pink", assist=False, handicap=2)
    assert (changed["color"], changed["assist"], changed["handicap"]) == ("pink", False, 2)
    assert staff.refusal("PATCH", f"/api/guests/{first['id']}", name="Al", color="x")[:2] == (400, "color")
    venue.stop(signal.SIGKILL)
    venue.start()
    assert staff.get("/api/guests")["guests"] == [other, changed]


def test_two_of_one_name_race_and_stay_apart_when_one_is_hidden_and_erased(tmp_path):
    with Venue(tmp_path, "--room", "Lounge", "--scene", SAMPLE_ROOM) as venue:
        staff = operator(venue)
        staff.do("PATCH", "/api/rooms/Lounge", goal=1)
        first, second = add_guests(staff, "Sam", "Sam")
        staff.do("PATCH", f"/api/guests/{second['id']}", color="pink")
        players = [{"station": station, "guest": guest["id"]}
                   for station, guest in zip(pair_bots(venue, tmp_path, 2), [first, second])]
        staff.do("POST", "/api/bookings", players=players, minutes=5, room="Lounge")
        result = wait_for(lambda: staff.get("/api/results")["results"], "a race")[-1]
        staff.do("POST", "/api/bookings/1/pause")

        def names():
            stored = staff.get(f"/api/results?before={result['id'] + 1}")["results"][0]["players"]
            seated = staff.get("/api/venue")["rooms"][0]["seated"]
            assert sorted(each["name"] for each in stored) == sorted(each["name"] for each in seated)
            replay = run(CHICANE, "replay", result["id"], "--data", venue.data).stdout
            assert all(each["name"] in replay for each in stored)
            assert replay.count("Sam") == sum("Sam" in each["name"] for each in stored)
            return [each["name"] for each in seated], sorted(name for name, _ in rows(staff))

        assert {player["guest"] for player in result["players"]} == {first["id"], second["id"]}
        assert staff.get("/api/venue")["rooms"][0]["seated"][1]["color"] == "pink"
        assert names() == (["Sam", "Sam #2"], ["Sam", "Sam #2"])
        staff.do("PATCH", f"/api/guests/{second['id']}", hidden=True)
        assert names() == (["Sam", "Guest"], ["Sam"])
        staff.do("PATCH", f"/api/guests/{second['id']}", hidden=False)
        assert staff.refusal("POST", "/api/names/erase", name="sam")[:2] == (409, "name")
        assert staff.do("DELETE", f"/api/guests/{first['id']}")["matches"] >= 1
        assert names() == (["Guest", "Sam #2"], ["Sam #2"])
        assert staff.refusal("DELETE", f"/api/guests/{first['id']}")[0] == 404
        staff.do("PATCH", f"/api/guests/{second['id']}", name="Samuel")
        assert names() == (["Guest", "Samuel"], ["Samuel"])


@pytest.mark.parametrize("is_merged", [False, True], ids=["corrected", "merged"])
def test_a_name_that_is_given_up_is_left_in_no_replay(tmp_path, is_merged):
    (tmp_path / "data").mkdir()
    shutil.copyfile(ROOT / "tests/compat/0.1.0/chicane.db", tmp_path / "data/chicane.db")
    with Venue(tmp_path) as venue:
        staff = operator(venue)
        player = next(each for each in staff.get("/api/results")["results"][0]["players"] if each["guest"])
        if is_merged:
            staff.do("POST", f"/api/guests/{player['guest']}/merge", into=add_guests(staff, "Roz")[0]["id"])
        else:
            staff.do("PATCH", f"/api/guests/{player['guest']}", name="Roz")
        with open_database(venue) as database:
            replays = dict(database.execute("SELECT match_id, bytes FROM replays"))
        assert not any(player["name"].encode() in replay for replay in replays.values())
        assert any("Roz" in run(CHICANE, "replay", match, "--data", venue.data).stdout for match in replays)


def test_the_results_file_names_guests_as_the_screens_do_and_runs_in_no_spreadsheet(venue):
    staff = operator(venue)
    guests = add_guests(staff, "Sam", "Sam", "Rudolph", "Erasmus", 'a;"=1+1;')
    add_wins(venue, "race", *[(guest, 10) for guest in guests])

    def cells(delimiter):
        return list(csv.reader(io.StringIO(staff.send("GET", "/api/results.csv").text), delimiter=delimiter))

    assert not any(cell.startswith("=") for row in cells(";") for cell in row)
    staff.do("PATCH", f"/api/guests/{guests[2]['id']}", hidden=True)
    with locked(venue):
        assert staff.send("DELETE", f"/api/guests/{guests[3]['id']}").status == 202
        assert [row[7] for row in cells(",")[:5]] == ["name", "Sam", "Sam #2", "Guest", "Guest"]
    wait_for(lambda: cells(",")[4][7] == "", "the erasure")


def test_a_code_that_is_typed_or_scanned_as_a_name_never_becomes_one(venue, tmp_path):
    staff, (station,) = operator(venue), pair_bots(venue, tmp_path, 1)
    sam, ann = add_guests(staff, "Sam", "Ann")
    code = sam["code"]
    for name in code, f"{code[:8]} {code[8:]}".lower(), f"http://10.0.0.2/card#{code}":
        assert "guest's code" in staff.refusal("POST", "/api/guests", name=name)[2]
        assert "guest's code" in staff.refusal("PATCH", f"/api/guests/{ann['id']}", name=name)[2]
        assert staff.refusal("POST", "/api/bookings", minutes=5,
                             players=[{"station": station, "name": name}])[:2] == (400, "players[0].name")
    staff.do("PATCH", "/api/queue", open=True)
    group = Caller(venue).do("PUT", f"/api/queue/tickets/{'a' * 32}", members=[{"name": code.lower()}])
    assert [(member["name"], member["guest"]) for member in group["members"]] == [("Sam", sam["id"])]


def test_erasing_a_guest_works_while_the_disk_refuses_and_leaves_nothing_on_it(venue):
    staff = operator(venue)
    erasmus, rudolph = add_guests(staff, "Erasmus", "Rudolph")
    add_wins(venue, "race", (erasmus, 10), (rudolph, 11))
    with locked(venue):
        assert staff.send("DELETE", f"/api/guests/{erasmus['id']}").status == 202
        assert staff.send("PATCH", f"/api/guests/{rudolph['id']}", {"hidden": True}).status == 202
        assert not is_served(staff, "Erasmus") and not is_served(staff, "Rudolph")
        assert venue.stop() == 0
    venue.start()
    assert not is_served(staff, "Rudolph") and found(staff, "") == ["Rudolph"]
    wait_for(lambda: not any(is_on_disk(venue, erasmus[part]) for part in ("name", "code")), "the erasure")


def test_merged_records_share_their_bests_and_wins_and_both_codes_work(venue):
    staff = operator(venue)
    sam, twin, third, ann = add_guests(staff, "Sam", "Sam", "Sammy", "Ann")
    staff.do("PATCH", f"/api/guests/{sam['id']}", handicap=1)
    add_wins(venue, "race", (sam, 10), (twin, 12), (ann, 11), (third, 9))
    add_wins(venue, "curveball", (sam, 1), (twin, 1), (twin, 1), (ann, 1), (ann, 1))
    await_tallies(venue)
    for _ in range(2):
        merged = staff.do("POST", f"/api/guests/{sam['id']}/merge", into=twin["id"])
        assert (merged["id"], merged["label"], merged["handicap"]) == (twin["id"], "Sam", 1)
    assert rows(staff) == [("Sammy", 9), ("Sam", 10), ("Ann", 11)]
    staff.do("POST", f"/api/guests/{twin['id']}/merge", into=third["id"])
    kept = rows(staff), rows(staff, "curveball")
    assert kept == ([("Sammy", 9), ("Ann", 11)], [("Sammy", 3), ("Ann", 2)])
    venue.stop(signal.SIGKILL)
    with open_database(venue) as database:
        assert database.execute("DELETE FROM tallies").rowcount == 3, "a merge must not cost the tallies"
    venue.start()
    assert (rows(staff), rows(staff, "curveball")) == kept
    assert found(staff, sam["code"]) == found(staff, twin["code"]) == found(staff, "sam") == ["Sammy"]
    assert staff.get(f"/api/guests/{sam['id']}")["id"] == third["id"]


def test_a_guest_has_bests_and_a_history_and_a_name_with_its_number_is_that_guest(venue):
    staff = operator(venue)
    sam, twin = add_guests(staff, "Sam", "Sam")
    add_wins(venue, "race", (twin, 12), (sam, 10), (twin, 11))
    for search in f"guest={twin['id']}", "name=sam+%232":
        (board,) = staff.get(f"/api/leaderboards?{search}")["boards"]
        assert [(row["place"], row["guest"], row["value"]) for row in board["rows"]] == [(2, twin["id"], 11)]
    for search, matches in ("", [3, 1]), ("&before=3", [1]), ("&limit=1", [3]):
        results = staff.get(f"/api/results?guest={twin['id']}{search}")["results"]
        assert [result["id"] for result in results] == matches
    staff.do("POST", "/api/names/hide", name="Sam #2")
    hidden = staff.get("/api/names/hidden")
    assert (rows(staff), hidden["names"], hidden["guests"][0]["id"]) == ([("Sam", 10)], [], twin["id"])
    staff.do("POST", "/api/names/show", name="Sam #2")
    assert len(rows(staff)) == 2 and staff.do("POST", "/api/names/erase", name="sam #2") == {"matches": 2}
    assert rows(staff) == [("Sam", 10)]


def test_a_party_is_larger_than_its_headsets_and_changes_while_its_time_runs(venue, tmp_path):
    staff, (first, second, spare) = operator(venue), pair_bots(venue, tmp_path, 3)
    (ann,) = add_guests(staff, "Ann")
    launch = {"players": [{"station": first, "name": "Bo"}], "minutes": 30}
    assert staff.refusal("POST", "/api/bookings", **launch, party=[{}])[:2] == (400, "party[0].name")
    assert staff.refusal("POST", "/api/bookings", **launch, party=[{"guest": ann["id"]}] * 2) == (
        409, "party[1]", "Ann is listed twice")
    staff.do("POST", "/api/bookings", **launch, party=[{"guest": ann["id"]}])

    def twice(method, path, **fields):
        parties = [staff.do(method, f"/api/bookings/1/{path}", **fields)["party"] for _ in range(2)]
        assert parties[0] == parties[1]
        return {member["name"]: member["station"] for member in parties[0]}

    assert twice("POST", "players", name="Cy") == {"Bo": first, "Ann": None, "Cy": None}
    assert twice("POST", "turn", guests=[ann["id"]]) == {"Bo": None, "Ann": first, "Cy": None}
    assert twice("POST", "players", name="Cy", station=second) == {"Bo": None, "Ann": first, "Cy": second}
    assert twice("POST", f"stations/{first}/swap", spare=spare) == {"Bo": None, "Ann": spare, "Cy": second}
    assert twice("DELETE", f"stations/{second}") == {"Bo": None, "Ann": spare, "Cy": None}
    assert "only headset" in staff.refusal("DELETE", f"/api/bookings/1/stations/{spare}")[2]
    assert "another booking" in staff.refusal("POST", "/api/bookings", minutes=5,
                                              players=[{"station": first, "guest": ann["id"]}])[2]
    assert twice("DELETE", f"guests/{ann['id']}") == {"Bo": None, "Cy": None}
    party = staff.get("/api/bookings/1")["party"]
    venue.stop(signal.SIGKILL)
    venue.start()
    booking, usage = staff.get("/api/bookings/1"), staff.get("/api/usage")
    assert (booking["party"], booking["seconds_booked"]) == (party, 1800)
    assert (usage["bookings"], usage["guests"]) == (1, 3)


def test_a_bare_name_comes_back_to_its_record_and_a_new_guest_does_not(venue, tmp_path):
    staff, stations = operator(venue), pair_bots(venue, tmp_path, 2)

    def visit(*players):
        players = [{"station": station, **player} for station, player in zip(stations, players)]
        booking = staff.do("POST", "/api/bookings", minutes=5, players=players)
        handicaps = [station["handicap"] for station in staff.get("/api/stations")["stations"]]
        staff.do("POST", f"/api/bookings/{booking['id']}/end")
        return [(player["name"], handicap) for player, handicap in zip(booking["players"], handicaps)]

    assert visit({"name": "Sam", "handicap": 2}, {"name": "Sam"}) == [("Sam", 2), ("Sam #2", 0)]
    assert visit({"name": "Sam", "new": True}, {"name": "sam"}) == [("Sam #3", 0), ("Sam", 2)]
    assert visit({"name": "Sam"}, {"guest": 1}) == [("Sam #2", 0), ("Sam", 2)]


def test_each_name_that_the_release_stored_becomes_a_guest_with_its_results(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(ROOT / "tests/compat/0.1.0/chicane.db", tmp_path / "data/chicane.db")
    with open_database(Venue(tmp_path)) as database:
        database.executescript("UPDATE players SET name = iif(match_id % 2, 'Zoë', 'ZOË') WHERE seat = 0;"
                               "UPDATE stations SET guest = 'zoë'")
        (count,) = database.execute("SELECT count(*) FROM players WHERE seat = 0").fetchone()
    with Venue(tmp_path) as venue:
        staff = operator(venue)
        (zoe,) = staff.get("/api/guests?search=zo")["guests"]
        players = [player for result in staff.get("/api/results")["results"] for player in result["players"]]
        assert [player["guest"] for player in players].count(zoe["id"]) == count > 0
        assert [each["guest"] for each in staff.get("/api/bookings")["bookings"][0]["party"]] == [zoe["id"]]
        assert len(zoe["code"]) == 16 and add_guests(staff, "Zoë")[0]["label"] == "Zoë #2"


def test_a_restore_brings_back_no_guest_who_was_erased_or_hidden_and_spares_their_namesakes(venue, tmp_path):
    staff = operator(venue)
    guests = first, second, third = add_guests(staff, "Sam", "Sam", "Sam")
    add_wins(venue, "race", *zip(guests, [10, 11, 12]))
    backup = back_up(venue.data, tmp_path / "stick")
    staff.do("DELETE", f"/api/guests/{first['id']}")
    staff.do("PATCH", f"/api/guests/{second['id']}", hidden=True)
    (later,) = add_guests(staff, "Later")
    venue.stop()
    carried = json.loads(restore(backup, venue.data).stdout)["carried_over"]
    assert (carried["erasures"], carried["hidden_names"]) == (1, 1)
    venue.start()
    assert rows(staff) == [("Sam #3", 12)] and add_guests(staff, "Next")[0]["id"] > later["id"]


def test_an_erasure_outlasts_the_restore_of_a_backup_from_before_the_guest(venue, tmp_path):
    staff = operator(venue)
    too_old = back_up(venue.data, tmp_path / "old")
    sam, double, _ = add_guests(staff, "Sam", "Sammy", "Ann")
    wanted = back_up(venue.data, tmp_path / "new")
    staff.do("POST", f"/api/guests/{double['id']}/merge", into=sam["id"])
    staff.do("DELETE", f"/api/guests/{sam['id']}")
    venue.stop()
    for backup in too_old, wanted:
        restore(backup, venue.data)
    venue.start()
    assert found(staff, "") == ["Ann"]
