"""The daemon's start, its routes and its stop."""

import json
import os
import re
import subprocess

import pytest
from programs import BOT, CHICANE, run
from venue import SAMPLE_ROOM, Venue, complaint_of, report_of, start, wait_for

IS_ROOT = os.geteuid() == 0
NEW_NETWORK = ["unshare", "--net"] if IS_ROOT else ["unshare", "--net", "--map-root-user"]


def serve_once(data, *flags):
    return run(CHICANE, "serve", "--data", data, "--bind", "127.0.0.1", "--port", 0, "--http-port", 0, *flags)


def config_of(folder, **room):
    config = folder / "venue.json"
    config.write_text(json.dumps({"rooms": [{"name": "Lounge", **room}]}))
    return config


def test_a_first_start_makes_the_data_folder_and_sigterm_stops_it_cleanly(tmp_path):
    with Venue(tmp_path) as venue:
        assert venue.request("/healthz") == (200, "ok\n")
        assert (venue.get("/api/rooms"), venue.get("/api/results")) == ({"rooms": []}, {"results": []})
        assert venue.request("/api/results?limit=many")[0] == 400
        assert venue.stop() == 0
        names = {path.name for path in venue.data.iterdir()}
        assert {"chicane.db", "join.key", "operator.key"} <= names and "chicane.db-wal" not in names


def test_a_new_venue_has_a_room_for_each_game_and_keeps_them_at_the_limit(tmp_path):
    refusal = serve_once(tmp_path / "other", "--config", config_of(tmp_path, game="chess")).stderr
    games = re.findall(r'"(\w+)"', refusal.split("expected")[1])
    with Venue(tmp_path, "--max-rooms", len(games), default_rooms=True) as venue:
        for _ in range(2):
            assert {name: room["game"] for name, room in venue.rooms().items()} == {
                game.capitalize(): game for game in games}
            assert "none is free to close" in complaint_of(venue.start_bots("--room", "one more"))
            assert venue.stop() == 0
            venue.start()


def test_the_configuration_changes_a_stored_rooms_game_only_if_it_names_one(tmp_path):
    for room, game in [({"game": "race"}, "race"), ({"game": "maze"}, "maze"), ({}, "maze")]:
        with Venue(tmp_path, "--config", config_of(tmp_path, **room)) as venue:
            assert [room["game"] for room in venue.rooms().values()] == [game]
            assert venue.stop() == 0


def test_a_venue_that_names_its_rooms_gets_no_others(tmp_path):
    with Venue(tmp_path, "--room", "Lounge", default_rooms=True) as venue:
        assert list(venue.rooms()) == ["Lounge"]


def test_only_the_operator_sees_the_stations(tmp_path):
    with Venue(tmp_path) as venue:
        for key in [None, "guess", venue.operator_key()[:-1], venue.key_file.read_text().strip()]:
            assert venue.request("/api/stations", key)[0] == 401
        assert venue.get("/api/stations", venue.operator_key()) == {"stations": []}


def test_a_configured_room_opens_with_its_scene_and_a_track(tmp_path):
    with Venue(tmp_path, "--config", config_of(tmp_path, scene=str(SAMPLE_ROOM), goal=5)) as venue:
        wait_for(lambda: venue.rooms()["Lounge"]["has_world"], "a track")
        assert venue.rooms()["Lounge"]["goal"] == 5
        assert venue.stop() == 0
        venue.start()
        assert venue.rooms()["Lounge"]["has_world"] and "built a new track" not in venue.log()


def test_a_standing_room_opens_even_when_stored_rooms_fill_the_limit(tmp_path):
    with Venue(tmp_path, "--max-rooms", 1) as venue:
        report_of(venue.start_bots("--room", "stored", "--seconds", 1))
        assert venue.stop() == 0
    with Venue(tmp_path, "--max-rooms", 1, "--room", "Lounge") as venue:
        assert list(venue.rooms()) == ["stored", "Lounge"]


def test_a_start_that_cannot_work_ends_with_its_cause(tmp_path):
    config = config_of(tmp_path, game="chess")
    with Venue(tmp_path) as venue:
        for data, flags, cause in [
            (tmp_path / "a", ["--port", venue.port], f"UDP port {venue.port}"),
            (tmp_path / "b", ["--http-port", venue.http_port], str(venue.http_port)),
            (venue.data, [], "another Chicane server is using the data folder"),
            (config / "data", [], "cannot create the data folder"),
            ("/proc/sys", [], "cannot write in the data folder /proc/sys"),
            (tmp_path / "c", ["--config", config], '"rooms[0].game" is "chess"'),
        ]:
            done = serve_once(data, *flags)
            assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1, done.stderr


def in_namespaces_of(process, *command):
    as_user = [] if IS_ROOT else ["--user", "--preserve-credentials"]
    return ["nsenter", "--target", process.pid, "--net", *as_user, *command]


def hold_namespace(*prefix):
    """A process in a new network namespace, which ends when its input is closed."""
    holder = start(*prefix, "sh", "-c", "echo made; read line", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert holder.stdout.readline() == "made\n"
    assert os.readlink(f"/proc/{holder.pid}/ns/net") != os.readlink("/proc/self/ns/net")
    return holder


def test_a_client_finds_the_server_by_broadcast_on_a_lan_with_no_router(tmp_path):
    """Two network namespaces of the test's own, joined by a cable. No datagram can leave them."""
    if run(*NEW_NETWORK, "true").returncode != 0 and not os.environ.get("CI"):
        pytest.skip("this user may not make network namespaces here, as in a container or a chroot")
    with hold_namespace(*NEW_NETWORK) as desk, \
            hold_namespace(*in_namespaces_of(desk, "unshare", "--net")) as headset:
        for host, script in [
            (desk, f"ip link add desk type veth peer name headset netns {headset.pid} &&"
                   "ip address add 192.0.2.1/24 dev desk && ip link set desk up"),
            (headset, "ip address add 192.0.2.2/24 dev headset && ip link set headset up"),
        ]:
            done = run(*in_namespaces_of(host, "sh", "-c", f"PATH=$PATH:/sbin; {script}"))
            assert done.returncode == 0, done.stderr

        def look_for(venue):
            return run(*in_namespaces_of(headset, BOT, "--discover", venue.port, "--key-file", venue.key_file,
                                         "--seconds", 2))

        with Venue(tmp_path, "--name", "Pier Arcade", prefix=in_namespaces_of(desk), bind="0.0.0.0") as venue:
            done = look_for(venue)
            assert done.returncode == 0 and f"Found Pier Arcade at 192.0.2.1:{venue.port}" in done.stderr
            assert "seat 1 sat down" in venue.log()
        with Venue(tmp_path, "--no-discovery", prefix=in_namespaces_of(desk), bind="0.0.0.0") as venue:
            done = look_for(venue)
            assert done.returncode == 1 and "no server answered" in done.stderr
