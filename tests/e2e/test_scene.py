import json

from programs import CHICANE, ROOT, run

SAMPLE = ROOT / "deploy/sample-room.json"


def scene_of(*arguments):
    done = run(CHICANE, "scene", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def square_room(side):
    floor = {"SemanticClassifications": ["FLOOR"], "PlaneBounds": {"Min": [0, 0], "Max": [side, side]},
             "Transform": {"Translation": [0, 0, 0], "Rotation": [270, 0, 0]}}
    return {"Anchors": [floor]}


def test_json_shows_the_sample_room_as_it_is_written():
    scene, written = scene_of(SAMPLE), json.loads(SAMPLE.read_text())
    assert (scene["floor_y"], scene["mesh_triangles"]) == (0, 0)
    for key in ("floors", "walls", "boxes", "keep_outs", "ceiling_y"):
        assert scene[key] == written[key]


def test_the_summary_names_the_furniture():
    done = run(CHICANE, "scene", SAMPLE)
    assert (done.returncode, done.stderr) == (0, "")
    assert "30.3 m²" in done.stdout and "COUCH" in done.stdout


def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path):
    copy = tmp_path / "Salle à manger.JSON"
    copy.write_bytes(SAMPLE.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert scene_of(copy) == scene_of(SAMPLE)


def test_the_largest_of_several_rooms_is_announced_and_another_can_be_chosen(tmp_path):
    scan = tmp_path / "house.json"
    scan.write_text(json.dumps({"CoordinateSystem": "Unity", "Rooms": [square_room(2), square_room(3)]}))
    largest = run(CHICANE, "scene", scan, "--json")
    assert json.loads(largest.stdout)["room"] == 2
    assert "took the largest, room 2" in largest.stderr and "room 1: 4.0 m²" in largest.stderr
    chosen = run(CHICANE, "scene", scan, "--room", 1)
    assert chosen.stderr == "" and "4.0 m²" in chosen.stdout


def test_a_saved_scene_keeps_the_zones_that_were_added(tmp_path):
    zone = {"label": "queue", "outline": [[0, 0], [1, 0], [1, 1]]}
    zones, saved = tmp_path / "zones.json", tmp_path / "saved.json"
    zones.write_text(json.dumps({"keep_outs": [zone]}))
    shown = scene_of(SAMPLE, "--keep-out", zones, "--save", saved)
    assert shown["keep_outs"][-1] == zone
    assert scene_of(saved) == shown


def test_saving_never_overwrites_a_scan_that_cannot_be_made_again(tmp_path):
    scan = tmp_path / "house.json"
    text = json.dumps({"CoordinateSystem": "Unity", "Rooms": [square_room(2)]})
    scan.write_text(text)
    done = run(CHICANE, "scene", scan, "--save", f"{tmp_path}/./house.json")
    assert done.returncode == 1 and "another name" in done.stderr
    assert scan.read_text() == text


def test_a_bad_scan_is_refused_with_its_name_and_line(tmp_path):
    scan = tmp_path / "typo.json"
    scan.write_text(SAMPLE.read_text().replace("2.7,", '"2,7",', 1))
    done = run(CHICANE, "scene", scan, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert 'typo.json: line 4: "ceiling_y" is "2,7"' in done.stderr
