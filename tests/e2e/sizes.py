"""Inputs of any size, and a way to run a program on them with its memory capped."""

import base64
import json
import math
import os
import resource
import subprocess
from array import array
from typing import NamedTuple

MEMORY_CAP = 1 << 30


class Outcome(NamedTuple):
    status: int
    errors: str
    seconds: float  # of processor time
    megabytes: float


def run_capped(*command):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    # The measure of a forked child would start from this process's own memory, so `time` starts it.
    words = ["/usr/bin/time", "--quiet", "--format=\n%M", *map(str, command)]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True,
                          preexec_fn=cap) as child:
        errors, _, kilobytes = child.stderr.read().rstrip().rpartition("\n")
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return Outcome(child.returncode, errors, usage.ru_utime + usage.ru_stime, int(kilobytes) / 1000)


def square(x, z, side):
    return [[x, z], [x + side, z], [x + side, z + side], [x, z + side]]


def spread(count, side):
    """Places in rows across a square."""
    across = math.ceil(math.sqrt(count))
    return [((i % across + 0.5) * side / across, (i // across + 0.5) * side / across) for i in range(count)]


def rug(triangles, side):
    """A mesh that lies on the floor."""
    across = math.ceil(math.sqrt(triangles / 2))
    step, row = side / across, across + 1
    vertices = array("f", (value for i in range(row * row)
                           for value in (i % row * step, i % 7 / 500, i // row * step)))
    corners = (z * row + x for z in range(across) for x in range(across))
    indices = array("I",
                    (i + offset for i in corners for offset in (0, row, 1, 1, row, row + 1)))[:3 * triangles]
    return {"vertices": base64.b64encode(vertices).decode(), "indices": base64.b64encode(indices).decode()}


def scene(side=6, boxes=0, walls=0, zones=0, triangles=0, **members):
    return json.dumps({
        "type": "chicane_scene",
        "version": 1,
        "ceiling_y": 2.5,
        "floors": [{"y": 0, "outline": square(0, 0, side)}],
        "boxes": [{"center": [x, 0.2, z], "half": [0.15, 0.2, 0.15], "yaw": x % 3}
                  for x, z in spread(boxes, side)],
        "walls": [{"a": [x, z], "b": [x + 0.05, z], "y0": 0, "y1": 2} for x, z in spread(walls, side)],
        "keep_outs": [{"outline": square(x, z, 0.1)} for x, z in spread(zones, side)],
        **({"mesh": rug(triangles, side)} if triangles else {}),
        **members,
    })


def pillared_plan(pillars):
    """An OBJ of square cells, with every other one of every other row left out."""
    across = 2 * math.ceil(math.sqrt(pillars)) + 1
    row = across + 1
    vertices = [f"v {i % row} 0 {i // row}" for i in range(row * row)]
    corners = (z * row + x + 1 for z in range(across) for x in range(across) if not (x % 2 and z % 2))
    return "\n".join([*vertices, *(f"f {i} {i + 1} {i + row + 1} {i + row}" for i in corners)])
