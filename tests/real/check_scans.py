"""Compares all that `chicane scene` reads from real scans with their reference geometry.

    check_scans.py build/bin/chicane ROOMS

ROOMS holds scans/NAME.json, expected/NAME.json and expected/NAME.mesh.npz. They are other people's data, so
they are not in the project. Needs Debian's python3-numpy.
"""

import base64
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

TOLERANCE = 0.01  # half of the margin that a track keeps


def landmarks(scene):
    """For each kind of part, rows of lengths that pin it down, in no particular order."""
    return {
        "floors": [[x, floor["y"], z] for floor in scene["floors"] for x, z in floor["outline"]],
        "holes": [corner for floor in scene["floors"] for hole in floor["holes"] for corner in hole],
        "walls": [[*wall[end], wall["y0"], wall["y1"]] for wall in scene["walls"] for end in "ab"],
        "boxes": [[*box["center"], *box["half"], np.cos(2 * box["yaw"]), np.sin(2 * box["yaw"])]
                  for box in scene["boxes"]],
        "ceiling": [] if scene["ceiling_y"] is None else [[scene["ceiling_y"]]],
    }


def farthest(ours, theirs):
    if len(ours) != len(theirs):
        return np.inf
    if not ours:
        return 0
    distances = np.linalg.norm(np.array(ours)[:, None] - np.array(theirs), axis=2)
    return max(distances.min(0).max(), distances.min(1).max())


def mesh_error(scene, reference):
    if "mesh" not in scene or not reference.exists():
        return np.inf if "mesh" in scene or reference.exists() else 0
    vertices, indices = (np.frombuffer(base64.b64decode(scene["mesh"][key]), kind).reshape(-1, 3)
                         for key, kind in (("vertices", "<f4"), ("indices", "<u4")))
    mesh = np.load(reference)
    ours, theirs = vertices[indices], mesh["vertices"][mesh["triangles"]]
    return abs(ours - theirs).max() if ours.shape == theirs.shape else np.inf


def errors_in(chicane, scan, expected):
    with tempfile.NamedTemporaryFile() as saved:
        subprocess.run([chicane, "scene", scan, "--save", saved.name], check=True, stdout=subprocess.DEVNULL)
        scene = json.load(saved)
    reference = json.loads(expected.read_text())
    reference["walls"] = reference.get("walls_with_doorways", reference["walls"])
    if reference["ceiling_y"] is None:
        reference["ceiling_y"] = max(wall["y1"] for wall in reference["walls"])
        for wall in reference["walls"]:  # those of a lower room reach its own ceiling
            if reference["floor_y"] + 2 <= wall["y1"] < reference["ceiling_y"] - 0.1:
                wall["y1"] = reference["ceiling_y"]
    ours, theirs = landmarks(scene), landmarks(reference)
    errors = {part: farthest(ours[part], theirs[part]) for part in ours}
    return errors | {"mesh": mesh_error(scene, expected.with_suffix(".mesh.npz"))}


def main(chicane, rooms):
    scans = sorted(Path(rooms, "scans").glob("*.json"))
    misread = 0
    for scan in scans:
        errors = errors_in(chicane, scan, Path(rooms, "expected", scan.name))
        misread += max(errors.values()) > TOLERANCE
        figures = (f"{part} {1000 * error:.1f} mm" for part, error in errors.items())
        print(f"{scan.stem:25}", *figures, sep="  ")
    print(f"{len(scans)} scans, {misread} misread")
    return 0 if scans and not misread else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
