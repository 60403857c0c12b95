"""Rooms as plain meshes, and the files that scanning apps would write of them."""

import base64
import io
import json
import math
import random
import struct
import zipfile
from array import array
from itertools import chain
from typing import NamedTuple

# From +Y up to a file's own frame.
UPS = {
    "y": lambda x, y, z: (x, y, z), "-y": lambda x, y, z: (x, -y, -z),
    "z": lambda x, y, z: (x, -z, y), "-z": lambda x, y, z: (x, z, -y),
    "x": lambda x, y, z: (y, -x, z), "-x": lambda x, y, z: (-y, x, z),
}
UNITS = {"m": 1, "cm": 100, "mm": 1000, "in": 1 / 0.0254, "ft": 1 / 0.3048}


class Mesh(NamedTuple):
    vertices: list
    triangles: list

    def moved(self, move):
        return Mesh([move(*vertex) for vertex in self.vertices], self.triangles)

    def turned(self, yaw, shift=(0, 0, 0)):
        c, s = math.cos(yaw), math.sin(yaw)
        return self.moved(lambda x, y, z: (c * x + s * z + shift[0], y + shift[1], c * z - s * x + shift[2]))

    def exported(self, up="y", unit="m"):
        return self.moved(lambda *point: tuple(UNITS[unit] * value for value in UPS[up](*point)))

    def noisy(self, error):
        rng = random.Random(1)
        return self.moved(lambda *point: tuple(value + rng.uniform(-error, error) for value in point))

    def without(self, is_missing):
        kept = [face for face in self.triangles if not is_missing(*self.vertices[face[0]])]
        return Mesh(self.vertices, kept)


def merged(*meshes):
    whole = Mesh([], [])
    for mesh in meshes:
        first = len(whole.vertices)
        whole.vertices.extend(mesh.vertices)
        whole.triangles.extend((a + first, b + first, c + first) for a, b, c in mesh.triangles)
    return whole


def sheet(corner, u, v, spacing):
    across, along = (max(1, round(math.hypot(*side) / spacing)) for side in (u, v))
    vertices = [tuple(p + a * i / across + b * j / along for p, a, b in zip(corner, u, v))
                for j in range(along + 1) for i in range(across + 1)]
    row = across + 1
    firsts = (j * row + i for j in range(along) for i in range(across))
    faces = [face for i in firsts for face in ((i, i + 1, i + row), (i + 1, i + row + 1, i + row))]
    return Mesh(vertices, faces)


def block(low, high, spacing=0.2):
    """Its sides and top."""
    (x0, y0, z0), (x1, y1, z1) = low, high
    wide, tall, deep = (x1 - x0, 0, 0), (0, y1 - y0, 0), (0, 0, z1 - z0)
    return merged(sheet((x0, y1, z0), deep, wide, spacing), sheet(low, tall, wide, spacing),
                  sheet(low, deep, tall, spacing), sheet((x0, y0, z1), wide, tall, spacing),
                  sheet((x1, y0, z0), tall, deep, spacing))


def shell(size=(6, 2.6, 4.5), spacing=0.2):
    floor = sheet((0, 0, 0), (0, 0, size[2]), (size[0], 0, 0), spacing)
    return merged(floor, block((0, 0, 0), size, spacing))


def furnished_room(spacing=0.2):
    """6 by 4.5 m and 2.6 m high, with a couch against a wall and a table with its top at 0.75 m."""
    return merged(shell(spacing=spacing), block((0.5, 0, 0.05), (2.5, 0.45, 0.95), spacing),
                  sheet((3.6, 0.75, 2.4), (0, 0, 0.9), (1.4, 0, 0), spacing))


def obj(mesh):
    return "".join(chain(("v %.5f %.5f %.5f\n" % tuple(vertex) for vertex in mesh.vertices),
                         (f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in mesh.triangles))).encode()


def textured_obj(mesh):
    """As phone apps write it, with a material file, texture coordinates and normals."""
    lines = chain(["mtllib room.mtl\nusemtl scan\n"],
                  ("v %.5f %.5f %.5f\nvt 0.5 0.5\nvn 0 1 0\n" % tuple(vertex) for vertex in mesh.vertices),
                  ("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n".format(a + 1, b + 1, c + 1)
                   for a, b, c in mesh.triangles))
    return "".join(lines).encode()


def ply_header(mesh, form):
    return (f"ply\nformat {form} 1.0\nelement vertex {len(mesh.vertices)}\n"
            "property float x\nproperty float y\nproperty float z\n"
            f"element face {len(mesh.triangles)}\n"
            "property list uchar int vertex_indices\nend_header\n").encode()


def ply(mesh):
    faces = b"".join(struct.pack("<B3i", 3, *face) for face in mesh.triangles)
    return ply_header(mesh, "binary_little_endian") + array("f", chain(*mesh.vertices)).tobytes() + faces


def text_ply(mesh):
    lines = chain(("%.5f %.5f %.5f\n" % tuple(vertex) for vertex in mesh.vertices),
                  ("3 %d %d %d\n" % tuple(face) for face in mesh.triangles))
    return ply_header(mesh, "ascii") + "".join(lines).encode()


def gltf_parts(mesh, members):
    points = array("f", chain(*mesh.vertices)).tobytes()
    indices = array("I", chain(*mesh.triangles)).tobytes()
    return points + indices, {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(mesh.vertices), "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5125, "count": len(indices) // 4, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(points)},
                        {"buffer": 0, "byteOffset": len(points), "byteLength": len(indices)}],
        "buffers": [{"byteLength": len(points + indices)}], **members,
    }


def gltf(mesh, uri=None, **members):
    data, document = gltf_parts(mesh, members)
    embedded = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    document["buffers"][0]["uri"] = uri or embedded
    return json.dumps(document).encode()


def glb(mesh, **members):
    data, document = gltf_parts(mesh, members)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON") + text +
            struct.pack("<I4s", len(data), b"BIN\0") + data)


def archive(files, compression=zipfile.ZIP_STORED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as writer:
        for name, contents in files.items():
            writer.writestr(name, contents)
    return packed.getvalue()


def usd_part(name, category, size, center, yaw=0):
    c, s = math.cos(yaw), math.sin(yaw)
    return f'''#usda 1.0
(
    defaultPrim = "{name}"
    metersPerUnit = 1
    upAxis = "Y"
)
def Xform "{name}" (
    customData = {{
        string Category = "{category}"
    }}
)
{{
    def Cube "{name}"
    {{
        rel material:binding = </{name}/{name}_color>
        double size = 1
        double3 xformOp:scale = {size}
        matrix4d xformOp:transform = ( ({c}, 0, {-s}, 0), (0, 1, 0, 0), ({s}, 0, {c}, 0), {(*center, 1)} )
        uniform token[] xformOpOrder = ["xformOp:transform", "xformOp:scale"]
    }}
}}
'''


USD_FLOOR = '''#usda 1.0
def Mesh "Floor0"
{
    int[] faceVertexCounts = [4, 4]
    int[] faceVertexIndices = [0, 1, 2, 3, 7, 6, 5, 4]
    point3f[] points = [(0, 0, 0), (6, 0, 0), (6, -4, 0), (0, -4, 0),
                        (0, 0, -0.16), (6, 0, -0.16), (6, -4, -0.16), (0, -4, -0.16)]
    float xformOp:rotateX = -90
    double3 xformOp:translate = (0, -1, 0)
    uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateX"]
}
'''


def roomplan_layers():
    """6 by 4 m with its floor at -1, and a wall across it at x = 3 that has an opening of 1.2 m."""
    across = math.pi / 2
    parts = {
        "Wall0": ("Wall", (6, 2.5, 0.0001), (3, 0.25, 0)), "Wall1": ("Wall", (6, 2.5, 0.0001), (3, 0.25, 4)),
        "Wall2": ("Wall", (4, 2.5, 0.0001), (0, 0.25, 2), across),
        "Wall3": ("Wall", (4, 2.5, 0.0001), (6, 0.25, 2), across),
        "Wall4": ("Wall", (4, 2.5, 0.16), (3, 0.25, 2), across),
        "Opening0": ("Opening", (1.2, 2, 0.0001), (3, 0, 2), across),
        "Door0": ("Door(Isopen: False)", (0.9, 2, 0.0001), (1, 0, 0)),
        "Window0": ("Window", (1, 1, 0.0001), (5, 0.5, 0)),
        "Table0": ("Table", (1.2, 0.7, 0.8), (4.8, -0.65, 3), 0.3),
    }
    layers = {f"assets/{name}.usda": usd_part(name, *part) for name, part in parts.items()}
    layers["assets/Floor0.usda"] = USD_FLOOR
    references = ", ".join(f"@./{name}@" for name in layers)
    group = f'def Xform "All_grp" (prepend references = [{references}])\n{{\n}}'
    root = f'#usda 1.0\ndef Xform "Room"\n{{\n{group}\n}}\n'
    return {"Room.usda": root, **layers}
