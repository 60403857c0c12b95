"""A station's trust in its server, and a bay's earlier scans, with the real programs."""

import json
import shutil
import sqlite3

from api import operator, pair_bots
from programs import CHICANE, run
from venue import SAMPLE_ROOM, Venue, wait_for

MARKS = [[0, 0, 0], [2, 0, 0], [1, 0, 1]]
ZONE = {"label": "Desk", "outline": [[0, 0], [1, 0], [1, 1]]}


def test_a_station_knows_its_server_and_its_restored_backup_and_no_other(tmp_path):
    def new_server(name):
        (tmp_path / name).mkdir()
        return Venue(tmp_path / name)

    def switch_on(venue):
        return venue.start_stations(keys, "--count", 1, "--seconds", 600)

    keys = tmp_path / "keys"
    with new_server("first") as venue:
        pair_bots(venue, tmp_path, 1)
        wait_for((keys / "bot-1.server").exists, "the station to learn its server")
        backup = json.loads(run(CHICANE, "backup", tmp_path / "stick", "--data", venue.data, "--json").stdout)
    learnt = (keys / "bot-1.server").read_text()

    with new_server("false") as false:
        bots = switch_on(false)
        assert bots.wait(60) == 1 and "shows the code" not in bots.stdout.read()
        assert operator(false).get("/api/venue")["waiting_to_pair"] == 0
        (keys / "bot-1.server").unlink()
        assert "shows the code" in switch_on(false).stdout.readline()

    # As from a release that had no server.key, whose stations had only their own.
    restored = new_server("restored")
    assert run(CHICANE, "restore", backup["backup"], "--data", restored.data).returncode == 0
    shutil.move(restored.data / "server.key", tmp_path)
    with restored:
        switch_on(restored)
        wait_for((keys / "bot-1.server").exists, "the station to learn its server again")
        assert (keys / "bot-1.server").read_text() == learnt


def test_the_last_five_scans_come_back_with_their_marks_and_zones(venue):
    def upload(number):
        scene = {**json.loads(SAMPLE_ROOM.read_text()), "ceiling_y": 2.5 + number / 10}
        assert desk.send("PUT", "/api/scenes/main/scan", scene).status == 200

    def earlier():
        return desk.get("/api/scenes/main/earlier")["earlier"]

    def present():
        return desk.get("/api/scenes")["scenes"][0], desk.get("/api/scenes/main/plan")

    def stored_scans():
        with sqlite3.connect(venue.data / "chicane.db") as database:
            return database.execute("SELECT count(*) FROM scenes").fetchone()[0]

    desk = operator(venue)
    desk.do("POST", "/api/scenes", name="main")
    upload(0)
    desk.do("PATCH", "/api/scenes/main", marks=MARKS, keep_outs=[ZONE])
    good = present()
    assert earlier() == []
    upload(1)
    for number in range(6):
        desk.do("PATCH", "/api/scenes/main", marks=[[0, 0, 0], [2, 0, 0], [1, 0, 1 + number / 10]])
    other = present()
    venue.stop()
    venue.start()
    assert [each["is_present_scan"] for each in earlier()] == [True, True, True, False]

    restore = f"/api/scenes/main/earlier/{earlier()[-1]['id']}/restore"
    desk.do("PATCH", "/api/scenes/main", locked=True)
    assert desk.refusal("POST", restore)[0] == 409
    desk.do("PATCH", "/api/scenes/main", locked=False)
    desk.do("POST", restore)
    assert present() == good and desk.refusal("POST", restore)[0] == 404
    desk.do("POST", f"/api/scenes/main/earlier/{earlier()[0]['id']}/restore")
    assert present() == other

    for number in range(2, 9):
        upload(number)
    assert len(earlier()) == 5 and stored_scans() == 6
    desk.do("DELETE", "/api/scenes/main")
    assert stored_scans() == 0
