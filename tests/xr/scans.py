"""The sample room as Meta's runtime describes one, for the layer to serve.

A plane lies in its entity's XY. A volume has +Z up and its origin on its top, except that a couch's is at
the height of its seat. Furniture has a plane as well, at that origin.
"""

import itertools
import json
import math

from poses import Pose, add
from processes import ROOT

SAMPLE = json.loads((ROOT / "deploy/sample-room.json").read_text())
OUTLINE = SAMPLE["floors"][0]["outline"]
WALLS = SAMPLE["walls"][:len(OUTLINE)]  # without the pillar's
BOXES = SAMPLE["boxes"]
UP = -math.pi / 2  # the pitch that turns +Z upward

# A stool that only the mesh shows: a pyramid.
MESH_VERTICES = [(1.9, 0, -0.2), (2.3, 0, -0.2), (2.3, 0, 0.2), (1.9, 0, 0.2), (2.1, 0.45, 0)]
MESH_INDICES = [0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0]

ids = itertools.count(1)


def entity(pose, **components):
    return {"id": next(ids), "pose": pose, **components}


def level_plane(label, outline, pose, has_boundary=True):
    points = [pose.inverse().apply((x, pose.y, z))[:2] for x, z in outline]
    low = [min(axis) for axis in zip(*points)]
    high = [max(axis) for axis in zip(*points)]
    boundary = [number for point in points for number in point] if has_boundary else []
    return entity(pose, labels=label, plane=[*low, *add(high, low, -1)], boundary=boundary)


def wall(a, b, y0, y1, labels="WALL_FACE"):
    width, height = math.dist(a, b), y1 - y0
    middle = ((a[0] + b[0]) / 2, (y0 + y1) / 2, (a[1] + b[1]) / 2)
    pose = Pose.at(middle, yaw=math.atan2(a[1] - b[1], b[0] - a[0]))
    return entity(pose, labels=labels, plane=[-width / 2, -height / 2, width, height])


def furniture(label, center, half, yaw):
    rise = 0.1 * half[1] if label == "COUCH" else half[1]
    return entity(Pose.at(add(center, (0, rise, 0)), yaw, UP), labels=label,
                  plane=[-half[0], -half[2], 2 * half[0], 2 * half[2]],
                  volume=[-half[0], -half[2], -half[1] - rise, 2 * half[0], 2 * half[2], 2 * half[1]])


def mesh():
    pose = Pose.at((0.3, 1.1, -0.2), 0.7, UP)
    vertices = [number for vertex in MESH_VERTICES for number in pose.inverse().apply(vertex)]
    return entity(pose, labels="GLOBAL_MESH", vertices=vertices, indices=MESH_INDICES,
                  volume=[-4, -4, -2, 8, 8, 4])


def room(floor, ceiling, walls, others):
    members = [floor, ceiling, *walls, *others]
    return [entity(Pose(), floor=floor["id"], ceiling=ceiling["id"], walls=[each["id"] for each in walls],
                   members=[each["id"] for each in members]), *members]


def empty_room():
    return [entity(Pose(), walls=[], members=[])]


def bare_room(outline):
    return room(level_plane("FLOOR", outline, Pose.at((0, 0, 0), pitch=UP)),
                level_plane("CEILING", outline, Pose.at((0, 3, 0), pitch=-UP)), [], [])


def hall_next_door():
    """Larger than the sample room, and nobody is in it."""
    return bare_room([(4, -5), (14, -5), (14, 5), (4, 5)])


def sample_room(has_floor_boundary=True):
    """Its pictures take it past the 50 members that one query may name."""
    walls = [wall(**each) for each in WALLS]
    walls[-1]["labels"] = "INVISIBLE_WALL_FACE,WALL_FACE"
    pictures = [wall((x / 10, -2.49), (x / 10 + 0.08, -2.49), 2, 2.1, "WALL_ART") for x in range(-20, 20)]
    return room(level_plane("FLOOR", OUTLINE, Pose.at((0.2, 0, 0.1), 0.4, UP), has_floor_boundary),
                level_plane("CEILING", OUTLINE, Pose.at((0, SAMPLE["ceiling_y"], 0), 0.4, -UP)),
                walls, [*pictures, *(furniture(**box) for box in BOXES), mesh()])


def without_a_wall(entities):
    """The room still lists it, but no query finds it."""
    missing = entities[0]["walls"][1]
    return [each for each in entities if each["id"] != missing]


def marked(entities, mark):
    """As "captured", they exist only after a room capture; as "elsewhere", they cannot be located."""
    return [each | {mark: True} for each in entities]
