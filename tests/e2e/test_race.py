"""The main job: real bots race on a real server, and the result is kept."""

import json
import signal
import socket
import sqlite3

import meshes
import pytest
from programs import CHICANE, run
from venue import SAMPLE_ROOM, SMALL_LOOP, Venue, complaint_of, report_of, wait_for


def checkpoints_file(tmp_path, checkpoints):
    path = tmp_path / "checkpoints.json"
    path.write_text(json.dumps({"checkpoints": checkpoints}))
    return path


def start_short_race(venue, tmp_path, *flags):
    return venue.start_bots("--checkpoints", checkpoints_file(tmp_path, SMALL_LOOP), "--laps", 1, *flags)


def assert_clean_run(clients):
    for client in clients:
        assert client["hash_checks"] > 100 and client["hash_mismatches"] == 0
        assert (client["result_checks"], client["result_mismatches"]) == (1, 0)


def test_two_rooms_race_at_once_and_their_results_survive_a_kill(venue, tmp_path):
    scanned = venue.start_bots("--room", "Lounge", "--count", 4, "--laps", 1, "--spectators", 1,
                               "--scan", SAMPLE_ROOM)
    other = start_short_race(venue, tmp_path, "--room", "Café", "--count", 2, "--rivals", 1, "--laps", 3)
    wait_for(lambda: [room["phase"] for room in venue.rooms().values()] == ["playing"] * 2, "both to race")
    assert {name: room["players"] for name, room in venue.rooms().items()} == {"Lounge": 4, "Café": 2}
    lounge, cafe = report_of(scanned), report_of(other)
    assert [(bot["finished"], bot["laps"]) for bot in lounge["bots"]] == [(True, 1)] * 4
    assert [(bot["finished"], bot["laps"]) for bot in cafe["bots"]] == [(True, 3)] * 2
    assert_clean_run(lounge["bots"] + lounge["spectators"] + cafe["bots"])

    venue.stop(signal.SIGKILL)
    venue.start()
    results = venue.get("/api/results")["results"]
    assert [result["id"] for result in results] == [2, 1]
    players = {result["room"]: result["players"] for result in results}
    assert [player["place"] for player in players["Lounge"]] == [1, 2, 3, 4]
    by_place = sorted(lounge["bots"], key=lambda bot: bot["place"])
    assert [player["name"] for player in players["Lounge"]] == [bot["name"] for bot in by_place]
    assert sorted(player["rival"] for player in players["Café"]) == [False, False, True]
    assert [result["id"] for result in venue.get("/api/results?limit=1&before=2")["results"]] == [1]
    assert all(room["has_world"] for room in venue.rooms().values())


def test_a_replay_verifies_beside_the_server_and_notices_an_edited_result(venue, tmp_path):
    report_of(start_short_race(venue, tmp_path, "--count", 2))
    saved = tmp_path / "match.replay"
    done = run(CHICANE, "replay", "--data", venue.data, "--json", "--save", saved)
    assert json.loads(done.stdout)["result"] == venue.get("/api/results")["results"][0]
    assert "Verified" in run(CHICANE, "replay", "--file", saved).stdout
    assert run(CHICANE, "replay", 2, "--data", venue.data).returncode == 1

    assert venue.stop() == 0
    with sqlite3.connect(venue.data / "chicane.db") as database:
        database.execute("UPDATE players SET time_us = time_us - 1 WHERE name = 'bot-2'")
    done = run(CHICANE, "replay", 1, "--data", venue.data)
    assert done.returncode == 1 and "result for bot-2 is not what the inputs give" in done.stderr


def test_bots_come_back_by_themselves_when_the_server_is_killed_in_a_race(venue, tmp_path):
    bots = start_short_race(venue, tmp_path, "--room", "r", "--count", 2)
    venue.wait_for_phase("r", "playing")
    venue.stop(signal.SIGKILL)
    venue.start()
    for bot in report_of(bots)["bots"]:
        assert bot["finished"] and bot["reconnections"] >= 1 and bot["hash_mismatches"] == 0
    assert len(venue.get("/api/results")["results"]) == 1


def test_junk_at_the_port_disturbs_no_race_and_metrics_count_every_input(venue, tmp_path):
    bots = start_short_race(venue, tmp_path, "--room", 'a "quoted" room', "--count", 2, "--laps", 2)
    wait_for(lambda: venue.metrics()["chicane_inputs_total"] > 0, "play")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
        for size in [0, 1, 128, 1400, 5000, 60000] * 20:
            stranger.sendto(b"\xff" * size, ("127.0.0.1", venue.port))
    metrics = venue.metrics()
    for name in ["round_trip_ms", "loss_ppm", "inputs_late_total", "sent_bytes_total"]:
        rows = [row for row in metrics if row.startswith(f"chicane_client_{name}{{")]
        assert len(rows) == 2 and all('room="a \\"quoted\\" room",seat="' in row for row in rows)
    assert_clean_run(report_of(bots)["bots"])

    metrics = venue.metrics()
    slowest = max(player["time"] for player in venue.get("/api/results")["results"][0]["players"])
    assert metrics["chicane_inputs_total"] == pytest.approx(2 * 120 * slowest, abs=4)
    assert metrics["chicane_tick_seconds_count"] == metrics["chicane_ticks_total"] > 120 * slowest


def test_a_refused_track_names_its_checkpoint_and_leaves_the_last_one(venue, tmp_path):
    report_of(start_short_race(venue, tmp_path))
    outside = checkpoints_file(tmp_path, [SMALL_LOOP[0], [40, 0, 0], SMALL_LOOP[2]])
    assert "checkpoint 2 is outside the room" in complaint_of(venue.start_bots("--checkpoints", outside))
    report_of(venue.start_bots("--laps", 1))
    first, second = venue.get("/api/results")["results"]
    assert first["world"] == second["world"]


def test_a_bot_with_a_new_scan_costs_its_room_one_track(venue, tmp_path):
    report_of(start_short_race(venue, tmp_path, "--seconds", 1))
    mesh, scan = tmp_path / "room.obj", tmp_path / "room.json"
    mesh.write_bytes(meshes.obj(meshes.furnished_room(spacing=0.05)))  # several round trips long
    assert run(CHICANE, "scene", mesh, "--save", scan).returncode == 0
    before = len(venue.log())
    bots = venue.start_bots("--scan", scan)
    wait_for(lambda: "a race starts" in venue.log()[before:], "the race")
    bots.terminate()
    report_of(bots)
    assert venue.log()[before:].count("built a new track") == 1


def test_rooms_are_filled_by_number_for_so_many_seconds_and_left_empty(venue, tmp_path):
    bots = start_short_race(venue, tmp_path, "--room", "r", "--rooms", 3, "--count", 2, "--seconds", 3)
    report = report_of(bots)
    assert [(bot["name"], bot["room"]) for bot in report["bots"]][1:3] == [("bot-2", "r-1"), ("bot-3", "r-2")]
    assert {name: room["players"] for name, room in venue.rooms().items()} == {"r-1": 0, "r-2": 0, "r-3": 0}


def test_bots_say_what_is_wrong(venue, tmp_path):
    wrong = tmp_path / "wrong.key"
    wrong.write_text("not the key at all\n")
    assert "the join key is wrong" in complaint_of(venue.start_bots("--key-file", wrong))
    assert "the join key is wrong" in venue.log()
    assert "missing.json: No such file" in complaint_of(venue.start_bots("--scan", tmp_path / "missing.json"))
    assert "wrong.key: line 1" in complaint_of(venue.start_bots("--scan", wrong))
    assert "race allows 1 to 99" in complaint_of(venue.start_bots("--laps", 100))
    assert "is not a number from 1 to 65535" in complaint_of(venue.start_bots("--server", "127.0.0.1:80a"))
    usage = venue.start_bots("--count", 9)
    assert "from 1 to 8" in usage.communicate()[1] and usage.returncode == 2


def test_each_mode_is_played_verified_and_ranked_apart(venue, tmp_path):
    party = report_of(start_short_race(venue, tmp_path, "--room", "Hall", "--count", 3))["bots"]
    knockout = report_of(venue.start_bots("--room", "Hall", "--count", 3, "--set", "mode=knockout"))["bots"]
    assert_clean_run(party + knockout)
    assert sorted((bot["place"], bot["laps"], bot["finished"]) for bot in knockout) == [
        (1, 2, True), (2, 1, False), (3, 0, False)]
    results = venue.get("/api/results")["results"]
    assert [(result["mode"], result["goal"]) for result in results] == [("Knockout", 2), ("Party", 1)]
    assert results[0]["world"] == results[1]["world"]
    boards = venue.get("/api/leaderboards")["boards"]
    assert [(board["mode"], board["subtitle"], len(board["rows"])) for board in boards] == [
        ("Knockout", "Knockout", 2), ("Party", "Party", 3)]
    for result in results:
        assert run(CHICANE, "replay", result["id"], "--data", venue.data).returncode == 0


def test_a_configured_mode_wins_over_the_stored_one(tmp_path):
    config = tmp_path / "venue.json"
    for room, mode in [({}, 1), ({"mode": "Knockout"}, 2), ({"mode": "pure"}, 0)]:
        config.write_text(json.dumps({"rooms": [{"name": "Hall", **room}]}))
        with Venue(tmp_path, "--config", config) as venue:
            assert venue.rooms()["Hall"]["options"]["mode"] == mode
