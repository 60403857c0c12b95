"""Requires the right floor from real plain meshes, and valid tracks in them in every style.

    check_meshes.py build/bin/chicane SHARED

SHARED holds meshes/, rooms/expected/ and tools/track_rules.py. They are other people's data, so they are not
in the project. The reference rooms' meshes are written again as other exporters would. Needs numpy and scipy.
"""

import base64
import json
import re
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import meshes  # noqa: E402

TOLERANCE = 0.03
EXPORTS = {"polycam_room.glb": (-1.12, 1.22), "quest_room_z_up.obj": (-1.41, 1.35),
           "slab_house.obj": (0, 2.37)}
MESH_FLOORS = {"music_room": 0.0}  # its headset put the floor's plane 5.5 cm above its own mesh of it


def read_scene(chicane, path, saved):
    subprocess.run([chicane, "scene", path, "--save", saved], check=True, stdout=subprocess.DEVNULL)
    scene = json.loads(saved.read_text())
    return scene | {"floor_y": min(floor["y"] for floor in scene["floors"])}


def styles_of(chicane):
    said = subprocess.run([chicane, "track", "x", "--style", "?"], capture_output=True, text=True).stderr
    return re.findall(r"\w+", re.sub(r"\bor\b", "", said.split("expected")[1].splitlines()[0].split(":")[-1]))


def track_faults(chicane, rules, path, scene, saved):
    """The judge gets the file's own triangles, and none of the walls or boxes that were found."""
    vertices, triangles = (np.frombuffer(base64.b64decode(scene["mesh"][key]), kind).reshape(-1, 3)
                           for key, kind in (("vertices", "<f4"), ("indices", "<u4")))
    np.savez(saved.with_suffix(".mesh.npz"), vertices=vertices, triangles=triangles)
    saved.write_text(json.dumps(scene | {"walls": [], "boxes": [], "mesh": None}))
    room = rules.Room(saved)
    for style in styles_of(chicane):
        command = [chicane, "track", path, "--auto", "--style", style, "--json"]
        planned = subprocess.run(command, capture_output=True, text=True)
        track = json.loads(planned.stdout)
        faults = [planned.stderr] if planned.returncode else rules.faults(room, track["checkpoints"], track)
        yield from (f"{style}: {fault}" for fault in faults)


def check_exports(chicane, shared, folder):
    sys.path.insert(0, str(shared / "tools"))
    import track_rules
    for name, (floor, ceiling) in EXPORTS.items():
        path, saved = shared / "meshes" / name, folder / "scene.json"
        scene = read_scene(chicane, path, saved)
        faults = list(track_faults(chicane, track_rules, path, scene, saved))
        if abs(scene["ceiling_y"] - ceiling) > TOLERANCE:
            faults.append(f"ceiling at {scene['ceiling_y']}")
        yield name, scene["floor_y"] - floor, faults


def check_rooms(chicane, shared, folder):
    forms = cycle([(meshes.obj, "y", "m"), (meshes.ply, "z", "cm"), (meshes.glb, "y", "m"),
                   (meshes.ply, "z", "m"), (meshes.obj, "y", "mm")])
    for path, (write, up, unit) in zip(sorted(shared.glob("rooms/expected/*.mesh.npz")), forms):
        name = path.name.removesuffix(".mesh.npz")
        arrays, expected = np.load(path), json.loads(path.with_name(f"{name}.json").read_text())
        mesh = meshes.Mesh(arrays["vertices"].tolist(), arrays["triangles"].tolist())
        (folder / "mesh").write_bytes(write(mesh.exported(up, unit)))
        scene = read_scene(chicane, folder / "mesh", folder / "scene.json")
        floor = MESH_FLOORS.get(name, expected["floor_y"])
        yield f"{name}, {write.__name__}, {up} up, {unit}", scene["floor_y"] - floor, []


def main(chicane, shared):
    with tempfile.TemporaryDirectory() as folder:
        results = [result for check in (check_exports, check_rooms)
                   for result in check(chicane, Path(shared), Path(folder))]
    for name, error, faults in results:
        print(f"{name:36} floor {100 * error:+.1f} cm", *faults, sep="  ")
    wrong = sum(abs(error) > TOLERANCE or bool(faults) for _, error, faults in results)
    print(f"{len(results)} meshes, {wrong} wrong; tracks in the styles", *styles_of(chicane))
    return 0 if styles_of(chicane) and not wrong else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
