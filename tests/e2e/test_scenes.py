"""Scenes, layouts and saved tracks, through the API."""

import json

from api import operator
from venue import SAMPLE_ROOM, wait_for

SCAN = SAMPLE_ROOM.read_bytes()
PLAYERS = {"label": "Players", "outline": [[2.5, 1.55], [3.0, 1.55], [3.0, 1.65]]}
MARKS = [[-3.1, 0, -2.5], [3.1, 0, -2.5], [-3.1, 0, 2.5]]


def settled(staff, path, condition=lambda _: True):
    def look():
        found = staff.get(path)
        found = found.get("scenes", [found])[0]
        return not found["busy"] and condition(found) and found
    return wait_for(look, path)


def upload(staff, scan=SCAN, query=""):
    answer = staff.send("PUT", "/api/scenes/hall/scan" + query, scan)
    assert answer.status == 200, answer.text
    return settled(staff, "/api/scenes")


def furnished(venue):
    staff = operator(venue)
    staff.do("POST", "/api/rooms", name="Lounge", game="race")
    staff.do("POST", "/api/scenes", name="hall")
    upload(staff)
    staff.do("PUT", "/api/rooms/Lounge/layout", seed=1)
    return staff, settled(staff, "/api/rooms/Lounge/layout", lambda layout: layout["world"])


def test_a_saved_track_comes_back_exactly_after_a_restart_and_a_new_zone_that_it_misses(venue):
    staff, first = furnished(venue)
    x, y, z = first["markers"][0]
    staff.do("PATCH", "/api/rooms/Lounge/layout", edit="move", marker=0, position=[x + 0.02, y, z])
    dragged = settled(staff, "/api/rooms/Lounge/layout")
    track = staff.do("POST", "/api/tracks", name="Sofa GP", room="Lounge")
    assert track["world"] == dragged["world"] != first["world"]
    assert staff.refusal("POST", "/api/tracks", name="Sofa GP", room="Lounge")[:2] == (400, "name")

    staff.do("PUT", "/api/rooms/Lounge/layout", seed=2)
    staff.do("PATCH", "/api/scenes/hall", keep_outs=[PLAYERS], marks=MARKS, locked=True)
    settled(staff, "/api/scenes")
    venue.stop()
    venue.start()
    scene = settled(staff, "/api/scenes", lambda scene: scene["scan"])
    assert scene["locked"] and scene["marks"] == MARKS
    staff.do("POST", f"/api/tracks/{track['id']}/use", room="Lounge")
    assert settled(staff, "/api/rooms/Lounge/layout")["world"] == track["world"]


def test_a_zone_across_the_road_moves_it(venue):
    staff, first = furnished(venue)
    x, _, z, _ = first["ribbons"][0][len(first["ribbons"][0]) // 2]
    square = [[x - 0.1, z - 0.1], [x + 0.1, z - 0.1], [x + 0.1, z + 0.1], [x - 0.1, z + 0.1]]
    staff.do("PATCH", "/api/scenes/hall", keep_outs=[{"label": "Post", "outline": square}])
    moved = settled(staff, "/api/rooms/Lounge/layout",
                    lambda layout: layout["world"] not in (None, first["world"]))
    assert all(max(abs(px - x), abs(pz - z)) > 0.1 for px, _, pz, _ in moved["ribbons"][0])


def test_zones_and_marks_outlive_a_scan_only_in_the_same_frame(venue):
    staff, _ = furnished(venue)
    staff.do("PATCH", "/api/scenes/hall", keep_outs=[PLAYERS], marks=MARKS)
    emptier = json.loads(SCAN)
    del emptier["boxes"][0], emptier["keep_outs"]
    assert upload(staff, json.dumps(emptier), "?same_frame=true")["marks"] == MARKS
    plan = staff.get("/api/scenes/hall/plan")
    assert plan["keep_outs"] == [PLAYERS] and len(plan["boxes"]) == len(emptier["boxes"])
    assert upload(staff, json.dumps(emptier))["marks"] == []
    assert staff.get("/api/scenes/hall/plan")["keep_outs"] == []


def test_a_refused_change_names_its_field_and_changes_nothing(venue):
    staff, _ = furnished(venue)
    before = settled(staff, "/api/scenes")
    close = [[0, 0, 0], [0.2, 0, 0], [0, 0, 2]]
    status, field, cause = staff.refusal("PATCH", "/api/scenes/hall", marks=close, keep_outs=[], locked=True)
    assert (status, field) == (400, "marks") and "20 cm apart" in cause
    line = {"label": "Line", "outline": [[0, 0], [1, 1]]}
    assert staff.refusal("PATCH", "/api/scenes/hall", keep_outs=[line], marks=MARKS)[1] == "keep_outs"
    assert staff.send("PUT", "/api/scenes/hall/scan", b"{}").json["field"] == "file"
    assert "Lounge is in this scene" in staff.refusal("DELETE", "/api/scenes/hall")[2]
    assert staff.get("/api/scenes")["scenes"] == [before]

    staff.do("PATCH", "/api/scenes/hall", locked=True)
    assert "locked" in staff.send("PUT", "/api/scenes/hall/scan", SCAN).json["error"]


def test_a_deleted_scene_takes_its_tracks_and_stays_gone(venue):
    staff, _ = furnished(venue)
    staff.do("POST", "/api/tracks", name="Sofa GP", room="Lounge")
    staff.do("DELETE", "/api/rooms/Lounge")
    staff.do("DELETE", "/api/scenes/hall")
    venue.stop()
    venue.start()
    assert staff.get("/api/scenes")["scenes"] == [] and staff.get("/api/tracks")["tracks"] == []
