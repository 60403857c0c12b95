"""What staff have settled since a backup stays settled, however many backups are then restored."""

import json
import shutil

import pytest

from api import Caller, operator, pair_bots
from faults import LIBFAKETIME
from programs import ROOT
from test_backup import back_up, restore, ruin
from test_cups import open_short_race, play_next
from test_guests import add_guests, add_wins, found, rows
from test_names import is_on_disk
from test_saving import open_database
from venue import Venue

BY_WAY_OF_AN_OLDER = pytest.mark.parametrize("detours", [0, 1], ids=["directly", "after an older backup"])


def restart_from(venue, *backups):
    """Restores each in turn, and gives what the last one carried over."""
    venue.stop()
    for backup in backups:
        done = restore(backup, venue.data)
        assert done.returncode == 0, done.stderr
    venue.start()
    return json.loads(done.stdout).get("carried_over")


def rename(staff, guest, name):
    staff.do("PATCH", f"/api/guests/{guest['id']}", name=name)


def merge(staff, guest, into):
    staff.do("POST", f"/api/guests/{guest['id']}/merge", into=into["id"])


@BY_WAY_OF_AN_OLDER
def test_guests_stay_renamed_merged_and_hidden(venue, tmp_path, detours):
    staff = operator(venue)
    older = [back_up(venue.data, tmp_path / "stick")][:detours]
    guests = real, sam, twin, shy, early = add_guests(staff, "Rosalind Quirke", "Sam", "Sam", "Shy", "Early")
    staff.do("PATCH", f"/api/guests/{sam['id']}", handicap=2)
    add_wins(venue, "race", *zip(guests, [10, 11, 12, 13, 14]))
    backup = back_up(venue.data, tmp_path / "stick")
    late, _ = add_guests(staff, "Late", "Passer-by")
    rename(staff, real, "Roz")
    merge(staff, sam, twin)
    merge(staff, early, late)
    staff.do("PATCH", f"/api/guests/{shy['id']}", hidden=True)

    carried = restart_from(venue, *older, backup)
    assert rows(staff) == [("Roz", 10), ("Sam", 11), ("Late", 14)]
    assert (carried["renames"], carried["merges"], carried["hidden_names"]) == (1, 2, 1)
    assert sorted(found(staff, "")) == ["Late", "Roz", "Sam", "Shy"]
    assert [found(staff, each["code"]) for each in (sam, twin, early, late)] == [["Sam"]] * 2 + [["Late"]] * 2
    assert staff.get(f"/api/guests/{twin['id']}")["handicap"] == 2
    assert not is_on_disk(venue, "Quirke") and not is_on_disk(venue, "Early")


@BY_WAY_OF_AN_OLDER
def test_a_merge_and_then_an_erasure_leave_neither_name_nor_code(venue, tmp_path, detours):
    staff = operator(venue)
    older = [back_up(venue.data, tmp_path / "stick")][:detours]
    guests = first, second, third, _ = add_guests(staff, "Erasmus", "Rasmus", "Desiderius", "Ann")
    add_wins(venue, "race", *zip(guests, [10, 11, 12, 13]))
    merge(staff, first, second)
    backup = back_up(venue.data, tmp_path / "stick")
    merge(staff, second, third)
    staff.do("DELETE", f"/api/guests/{third['id']}")

    def traces():
        secrets = [each[part] for each in guests[:3] for part in ("name", "code")]
        return [secret for secret in secrets if is_on_disk(venue, secret)]

    assert traces() == []
    restart_from(venue, *older, backup)
    assert (traces(), rows(staff), found(staff, "")) == ([], [("Ann", 13)], ["Ann"])


def test_erasing_a_name_spares_who_gave_it_up_before_and_who_took_it_afterwards(venue, tmp_path):
    staff = operator(venue)
    guests = before, afterwards = add_guests(staff, "Sam", "Bo")
    add_wins(venue, "race", *zip(guests, [10, 11]))
    backup = back_up(venue.data, tmp_path / "stick")
    rename(staff, before, "Samuel")
    add_guests(staff, "Sam")
    staff.do("POST", "/api/names/erase", name="Sam")
    rename(staff, afterwards, "Sam")
    restart_from(venue, backup)
    assert rows(staff) == [("Samuel", 10), ("Sam", 11)]


def test_a_name_erased_while_its_guest_was_restored_away_is_erased_when_they_come_back(venue, tmp_path):
    staff = operator(venue)
    older = back_up(venue.data, tmp_path / "stick")
    add_wins(venue, "race", *zip(add_guests(staff, "Erasmus", "Ann"), [10, 11]))
    backup = back_up(venue.data, tmp_path / "stick")
    restart_from(venue, older)
    assert staff.send("POST", "/api/names/erase", {"name": "erasmus"}).status == 404
    assert restart_from(venue, backup)["erasures"] == 1
    assert rows(staff) == [("Ann", 11)] and not is_on_disk(venue, "Erasmus")


def test_a_newer_backup_gets_no_old_name_from_the_data_that_it_replaces(venue, tmp_path):
    staff = operator(venue)
    rude, sam, twin = add_guests(staff, "Rudolph", "Sam", "Sam")
    older = back_up(venue.data, tmp_path / "stick")
    rename(staff, rude, "Rudy")
    merge(staff, sam, twin)
    newer = back_up(venue.data, tmp_path / "stick")
    venue.stop()
    ruin(venue.data / "chicane.db")
    assert restart_from(venue, older) is None
    merge(staff, twin, sam)
    restart_from(venue, newer)
    assert sorted(found(staff, "")) == ["Rudy", "Sam"]
    assert found(staff, sam["code"]) == found(staff, twin["code"]) == ["Sam"]


def test_namesakes_whom_a_restore_brings_together_are_told_apart(venue, tmp_path):
    staff = operator(venue)
    older = back_up(venue.data, tmp_path / "stick")
    (first,) = add_guests(staff, "Sam")
    newer = back_up(venue.data, tmp_path / "stick")
    restart_from(venue, older)
    rename(staff, *add_guests(staff, "Samm"), "Sam")
    restart_from(venue, newer)
    assert (sorted(found(staff, "")), found(staff, first["code"])) == (["Sam", "Sam #2"], ["Sam"])


def test_the_backup_from_before_an_update_keeps_the_codes_on_cards_and_what_was_erased(tmp_path):
    backup = tmp_path / "data"
    backup.mkdir()
    shutil.copyfile(ROOT / "tests/compat/0.1.0/chicane.db", backup / "chicane.db")
    with open_database(Venue(tmp_path)) as database:
        database.executescript("UPDATE players SET name = 'Zoe' WHERE seat = 0;"
                               "UPDATE stations SET guest = 'Erasmus'")
    backup = shutil.copytree(backup, tmp_path / "backup")
    with Venue(tmp_path, prefix=("env", f"LD_PRELOAD={LIBFAKETIME}", "FAKETIME=-1d")) as venue:
        staff = operator(venue)
        (zoe,) = staff.get("/api/guests?search=zoe")["guests"]
        for guest in staff.get("/api/guests?search=erasmus")["guests"]:
            staff.do("DELETE", f"/api/guests/{guest['id']}")
        restart_from(venue, backup)
        assert Caller(venue).do("POST", "/api/card", code=zoe["code"])["name"] == "Zoe"
        assert found(staff, "erasmus") == []


def test_a_guest_merged_since_is_in_one_party_and_in_a_running_cup_once(venue, tmp_path):
    staff, stations = operator(venue), pair_bots(venue, tmp_path, 2)
    staff.do("POST", "/api/rooms", name="Court", game="curveball")
    sam, twin, ann, annie, bo = add_guests(staff, "Sam", "Sammy", "Ann", "Annie", "Bo")
    staff.do("POST", "/api/bookings", minutes=30, players=[{"station": stations[0], "guest": ann["id"]}])
    staff.do("POST", "/api/cups", room="Court", stations=stations[1:], format="heats",
             guests=[each["id"] for each in (sam, twin, bo)])
    backup = back_up(venue.data, tmp_path / "stick")
    staff.do("DELETE", f"/api/cups/1/guests/{twin['id']}")
    merge(staff, twin, sam)
    merge(staff, ann, annie)
    restart_from(venue, backup)
    party = staff.get("/api/bookings/1")["party"]
    assert [(each["guest"], each["station"]) for each in party] == [(annie["id"], stations[0])]
    standings = staff.get("/api/cups/1")["standings"]
    assert [row["name"] for row in standings if not row["has_left"]] == ["Sam", "Bo"]


def test_a_cup_that_has_finished_since_keeps_its_table_and_its_league_points(venue, tmp_path):
    staff, stations = operator(venue), pair_bots(venue, tmp_path, 3)
    open_short_race(venue)
    guests = [guest["id"] for guest in add_guests(staff, "Ann", "Bo")]
    staff.do("POST", "/api/cups", room="Race", guests=guests, stations=stations, format="grand_prix",
             rounds=1)
    staff.do("POST", "/api/cups/1/next")
    backup = back_up(venue.data, tmp_path / "stick")
    staff.do("DELETE", "/api/cups/1/heats/1")
    staff.do("PUT", f"/api/cups/1/guests/{add_guests(staff, 'Late')[0]['id']}")
    staff.do("PATCH", "/api/cups/1", league=staff.do("POST", "/api/leagues", name="Spring")["id"])
    cup, league = play_next(staff, "/api/cups/1"), staff.get("/api/leagues/1")
    assert cup["state"] == "finished" and len(league["rows"]) == 3

    carried = restart_from(venue, backup)
    assert (staff.get("/api/cups/1"), staff.get("/api/leagues/1")) == (cup, league)
    assert carried["ended_cups"] == 1 and venue.rooms()["Race"]["held_by_cup"] is None
    assert not any(each["guest"] or each["room"] for each in staff.get("/api/stations")["stations"])


@BY_WAY_OF_AN_OLDER
def test_what_was_called_off_or_ended_does_not_run_again_and_the_rest_does(venue, tmp_path, detours):
    staff, stations = operator(venue), pair_bots(venue, tmp_path, 4)
    older = [back_up(venue.data, tmp_path / "stick")][:detours]
    for room, for_cup, booked in zip("AB", stations[:2], stations[2:]):
        staff.do("POST", "/api/rooms", name=room, game="curveball")
        staff.do("POST", "/api/cups", room=room, stations=[for_cup], format="heats",
                 guests=[guest["id"] for guest in add_guests(staff, "Ann", "Bo")])
        staff.do("POST", "/api/bookings", minutes=30, players=[{"station": booked, "name": room}])
    backup = back_up(venue.data, tmp_path / "stick")
    staff.do("DELETE", "/api/cups/1")
    staff.do("POST", "/api/bookings/1/end", at_once=True)

    carried = restart_from(venue, *older, backup)
    assert [(cup["id"], cup["state"]) for cup in staff.get("/api/cups")["cups"]] == [(2, "running")]
    assert [booking["id"] for booking in staff.get("/api/bookings")["bookings"]] == [2]
    assert (carried["ended_cups"], carried["ended_bookings"]) == (1, 1)
