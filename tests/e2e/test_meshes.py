"""Plain meshes and USDZ, through `chicane scene` and the upload route."""

import json
import math
import os
import signal
import zipfile
from pathlib import Path

import pytest

import meshes
from api import operator
from meshes import Mesh, archive, block, furnished_room, glb, gltf, merged, obj, ply, sheet, shell
from programs import CHICANE, run
from sizes import run_capped
from venue import SAMPLE_ROOM, wait_for

ROOM = furnished_room()
FLOOR = -1.3
SCANNED = ROOM.noisy(0.008).turned(0.5, (1, FLOOR, -2))


@pytest.fixture
def saved(tmp_path):
    def save(contents, name="scan"):
        (tmp_path / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return tmp_path / name
    return save


def scene_of(path, *flags):
    result = run(CHICANE, "scene", path, "--json", *flags)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def assert_is_the_room(scene):
    assert scene["floor_y"] == pytest.approx(FLOOR, abs=0.01)
    assert scene["rooms"][0]["floor_area"] == pytest.approx(27, abs=0.4)
    corners = Mesh([(0, 0, 0), (6, 0, 0), (6, 0, 4.5), (0, 0, 4.5)], []).turned(0.5, (1, 0, -2)).vertices
    [floor] = scene["floors"]
    for x, _, z in corners:
        assert min(math.dist((x, z), corner) for corner in floor["outline"]) < 0.02
    tops = sorted(box["center"][1] + box["half"][1] - FLOOR for box in scene["boxes"])
    assert (tops, len(scene["walls"])) == (pytest.approx([0.45, 0.75], abs=0.02), 4)


@pytest.mark.parametrize("write", [obj, meshes.textured_obj, ply, meshes.text_ply, gltf, glb])
def test_every_format_gives_the_same_room_in_the_frame_of_its_file(saved, write):
    scene = scene_of(saved(write(SCANNED)))
    assert_is_the_room(scene)
    assert scene["ceiling_y"] == pytest.approx(FLOOR + 2.6, abs=0.02)
    assert (scene["mesh_triangles"], scene["up"], scene["unit"]) == (len(ROOM.triangles), "y", "m")


@pytest.mark.parametrize("up, unit", [("z", "m"), ("y", "cm"), ("z", "mm"), ("x", "m"), ("y", "in")])
def test_the_way_up_and_the_unit_are_found(saved, up, unit):
    scene = scene_of(saved(ply(SCANNED.exported(up, unit))))
    assert (scene["up"], scene["unit"]) == (up, unit)
    assert_is_the_room(scene)


@pytest.mark.parametrize("up", meshes.UPS)
def test_flags_settle_them(saved, up):
    assert_is_the_room(scene_of(saved(ply(SCANNED.exported(up, "ft"))), "--up", up, "--unit", "ft"))


def test_a_gltf_is_placed_by_its_nodes(saved):
    nodes = [{"children": [1], "rotation": [-math.sqrt(0.5), 0, 0, math.sqrt(0.5)]},
             {"mesh": 0, "scale": [0.01] * 3}]
    assert_is_the_room(scene_of(saved(glb(SCANNED.exported("z", "cm"), nodes=nodes))))


@pytest.mark.parametrize("byte", b"\0\t\n\f\r ")
def test_a_binary_ply_may_start_with_a_byte_that_looks_like_text(saved, byte):
    header, mark, body = ply(SCANNED).partition(b"end_header\n")
    assert_is_the_room(scene_of(saved(header + mark + bytes([byte]) + body[1:])))


def test_an_obj_reads_alike_however_it_was_saved(saved):
    text = b"\xef\xbb\xbf" + obj(SCANNED).replace(b"\n", b" # note\r\n\t").replace(b"f ", b"f \\\r\n ")
    assert scene_of(saved(text)) == scene_of(saved(obj(SCANNED)))


def test_a_room_with_no_ceiling_and_holes_in_its_floor_is_whole(saved):
    worn = ROOM.without(lambda x, y, z: y > 1.7 or (y == 0 and math.dist((x, z), (2, 2.5)) < 0.8))
    scene = scene_of(saved(obj(worn.turned(0.5, (1, FLOOR, -2)))))
    assert_is_the_room(scene)
    assert scene["floors"][0]["holes"] == []


def test_a_mesh_that_leans_is_stood_up(saved):
    c, s = math.cos(0.2), math.sin(0.2)
    scene = scene_of(saved(ply(ROOM.moved(lambda x, y, z: (x, c * y - s * z, s * y + c * z)))))
    assert (scene["floor_y"], scene["ceiling_y"]) == pytest.approx((0, 2.6), abs=0.01)


def test_storeys_are_rooms_and_a_step_is_a_second_floor(saved):
    upstairs = merged(shell((5, 2.5, 4)), block((0, 0, 0), (2, 0.18, 4))).turned(0, (0, 2.85, 0))
    house = saved(obj(merged(ROOM, upstairs)))
    lower, upper = scene_of(house), scene_of(house, "--room", 2)
    assert (len(lower["rooms"]), lower["floor_y"], lower["ceiling_y"]) == pytest.approx((2, 0, 2.6), abs=0.01)
    assert [floor["y"] for floor in upper["floors"]] == pytest.approx([2.85, 3.03], abs=0.01)


def test_gaps_tells_the_mesh_of_a_room_from_a_floor_plan(saved):
    gaps = json.loads(run(CHICANE, "gaps", saved(obj(ROOM), "room.obj"), "--json").stdout)["gaps"]
    assert [gap["width"] for gap in gaps[:2]] == pytest.approx([1.0, 1.2], abs=0.02)


def ball():
    grid = sheet((0, 0, 0), (2 * math.pi, 0, 0), (0, 0, math.pi), 0.1)
    return grid.moved(lambda u, _, v: (1.5 * math.cos(u) * math.sin(v), 1.5 * math.cos(v),
                                       1.5 * math.sin(u) * math.sin(v)))


def cut(contents):
    return contents[:len(contents) * 2 // 3].rstrip()


AMBIGUOUS = obj(shell((2.7, 2.7, 2.7)))
LOOP = '#usda 1.0\ndef "A" (references = [@a.usda@, @./a.usda@]) {\n}\n'
REFUSED = {
    "empty": (lambda: b"", "empty"),
    "a ball": (lambda: obj(ball()), "an object, not a room"),
    "a cube": (lambda: glb(shell((2, 2, 2))), "an object, not a room"),
    "a crate on the ground": (lambda: ply(merged(sheet((-2, 0, -2), (0, 0, 5), (5, 0, 0), 0.2),
                                                 block((0, 0, 0), (1, 2, 1)))), "an object, not a room"),
    "ambiguous": (lambda: AMBIGUOUS, "say which with --up"),
    **{f"cut {write.__name__}": (lambda write=write: cut(write(ROOM)), "cut short")
       for write in (obj, ply, meshes.text_ply, glb, gltf)},
    "cut usdz": (lambda: cut(archive(meshes.roomplan_layers())), "cut short"),
    "cut usda": (lambda: cut(meshes.USD_FLOOR.encode()), "cut short"),
    "a point cloud": (lambda: ply(Mesh(ROOM.vertices, [])), "point cloud"),
    "a false count": (lambda: ply(ROOM).replace(b"element vertex ", b"element vertex 99999"), "limit"),
    "an index in obj": (lambda: obj(ROOM) + b"f 1 2 99999\n", "index 99999"),
    "an index in glb": (lambda: glb(Mesh(ROOM.vertices, [*ROOM.triangles, (0, 1, 99999)])), "index"),
    "not a number": (lambda: ply(Mesh([(math.nan, 0, 0), *ROOM.vertices], ROOM.triangles)), "not finite"),
    "a cycle of nodes": (lambda: glb(ROOM, nodes=[{"children": [1]}, {"children": [0]}]), "itself"),
    "a cycle of layers": (lambda: archive({"a.usda": LOOP}), "itself"),
    "another file": (lambda: gltf(ROOM, uri="room.bin"), "export it as GLB"),
    "meshopt": (lambda: glb(ROOM, extensionsRequired=["EXT_meshopt_compression"]), "EXT_meshopt"),
    "a bomb": (lambda: archive({"a.usda": " " * (80 << 20)}, zipfile.ZIP_DEFLATED), "limit of 64 MiB"),
    "a zipped obj": (lambda: archive({"room.obj": obj(ROOM)}), "unpack it, and give the file room.obj"),
    "binary usdz": (lambda: archive({"a.usdc": b"PXR-USDC\0\1"}), "binary kind of USDZ"),
    "fbx": (lambda: b"Kaydara FBX Binary  \0", "FBX, which Chicane does not read; export the scan as GLB"),
    "stl": (lambda: bytes(80) + b"\1\0\0\0" + bytes(50), "STL"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(saved, tmp_path, case):
    make, cause = REFUSED[case]
    outcome = run_capped(CHICANE, "scene", saved(make()))
    assert outcome.status == 1 and cause in outcome.errors.replace(str(tmp_path), ""), outcome.errors


def test_no_file_that_a_mesh_names_is_opened(saved, tmp_path):
    os.mkfifo(tmp_path / "pipe")  # opening it would wait for ever
    scene_of(saved(f"mtllib {tmp_path}/pipe\n".encode() + obj(ROOM)))
    scene_of(saved(glb(ROOM, images=[{"uri": f"{tmp_path}/pipe"}])))


def test_a_usdz_from_roomplan_has_its_walls_doorways_and_furniture(saved):
    path = saved(archive(meshes.roomplan_layers()))
    scene = scene_of(path)
    assert (scene["floor_y"], scene["ceiling_y"], scene["rooms"][0]["floor_area"]) == (-1, 1.5, 24)
    [table] = scene["boxes"]
    assert table == {"label": "table", "center": [4.8, -0.65, 3], "half": [0.6, 0.35, 0.4], "yaw": 0.3}
    assert (len(scene["walls"]), len(scene["doors"])) == (7, 2)
    gaps = json.loads(run(CHICANE, "gaps", path, "--from", "1.5,2", "--to", "4.5,1.2", "--json").stdout)
    assert gaps["route"]["widest"] == pytest.approx(1.2, abs=0.001)


@pytest.mark.parametrize("yaw", [0, 1, 2.2, math.pi, -1.57])
def test_a_new_scan_is_laid_on_the_old_one_from_any_origin(saved, yaw):
    old = saved(ply(SCANNED), "old")
    new = merged(ROOM, block((4, 0, 0.2), (4.6, 0.5, 0.8))).noisy(0.01).turned(yaw, (-7, 0.4, 3))
    scene = scene_of(saved(glb(new)), "--match", old)
    scene["boxes"] = sorted(scene["boxes"], key=lambda box: box["half"][0] * box["half"][2])[1:]
    assert_is_the_room(scene)
    assert math.remainder(scene["match"]["yaw"] + yaw - 0.5, 2 * math.pi) == pytest.approx(0, abs=0.005)


def test_a_bare_rectangle_is_not_matched_by_a_guess(saved):
    result = run(CHICANE, "scene", saved(obj(shell().turned(1))), "--match", saved(obj(shell()), "old"))
    assert result.returncode == 1 and "more ways than one" in result.stderr


def settled(staff, path):
    return wait_for(lambda: not (found := staff.get(path))["busy"] and found["world"] and found, path)


def test_all_four_games_are_built_in_an_uploaded_mesh_and_a_new_file_keeps_what_was_marked(venue):
    staff = operator(venue)
    staff.do("POST", "/api/scenes", name="hall")

    def upload(contents, query=""):
        return staff.send("PUT", "/api/scenes/hall/scan" + query, contents)

    asked = upload(AMBIGUOUS)
    assert (asked.status, asked.json["field"]) == (400, "up")
    assert upload(AMBIGUOUS, "?up=z").json["up"] == "z"
    assert upload(glb(SCANNED)).json["format"] == "GLB"
    marks = [[x, FLOOR, z] for x, z in staff.get("/api/scenes/hall/plan")["floors"][0]["outline"][:3]]
    zone = {"label": "Players", "outline": [[2, -1], [2.3, -1], [2.3, -0.7]]}
    staff.do("PATCH", "/api/scenes/hall", marks=marks, keep_outs=[zone])
    for game in "race", "maze", "city", "curveball":
        staff.do("POST", "/api/rooms", name=game, game=game, bay="hall")
        staff.do("PUT", f"/api/rooms/{game}/layout", seed=1)
        settled(staff, f"/api/rooms/{game}/layout")
    before, track = staff.get("/api/scenes/hall/plan"), settled(staff, "/api/rooms/race/layout")

    other = upload(obj(shell((8, 2.6, 3))), "?match=true")
    assert (other.status, other.json["field"]) == (409, "match")
    assert upload(cut(glb(ROOM))).status == 400
    assert staff.get("/api/scenes/hall/plan") == before

    assert upload(ply(ROOM.noisy(0.008).turned(2, (5, 0, 5))), "?match=true").json["match"]["error"] < 0.01
    after = staff.get("/api/scenes/hall/plan")
    assert after["scan"] != before["scan"] and after["keep_outs"] == [zone]
    assert_is_the_room({**after, "floor_y": after["floors"][0]["y"], "rooms": [after]})
    assert staff.get("/api/scenes")["scenes"][0]["marks"] == marks
    kept = settled(staff, "/api/rooms/race/layout")["markers"]
    assert all(math.dist(*pair) < 0.03 for pair in zip(kept, track["markers"], strict=True))


def test_a_reader_that_hangs_or_crashes_costs_only_its_file(venue):
    staff = operator(venue)
    staff.do("POST", "/api/scenes", name="hall")
    threads = Path(f"/proc/{venue.process.pid}/task")
    large = obj(ROOM) + b"f 1 2 3\n" * 1_500_000
    sent = staff.begin("PUT", "/api/scenes/hall/scan", large)
    [reader] = wait_for(lambda: [int(pid) for thread in threads.iterdir()
                                 for pid in (thread / "children").read_text().split()], "the reader")
    wait_for(lambda: "1073741824" in Path(f"/proc/{reader}/limits").read_text(), "its cap")
    os.kill(reader, signal.SIGSTOP)
    assert staff.send("PUT", "/api/scenes/hall/scan", SAMPLE_ROOM.read_bytes()).status == 200
    os.kill(reader, signal.SIGSEGV)
    os.kill(reader, signal.SIGCONT)
    answer = sent.getresponse()
    assert answer.status == 400 and "reader stopped (SIGSEGV)" in answer.read().decode()
    assert staff.get("/api/scenes/hall/plan")["mesh_triangles"] == 0
