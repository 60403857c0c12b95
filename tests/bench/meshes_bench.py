"""Processor time and peak memory of reading plain meshes, with the reader's process, under the memory cap."""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import meshes  # noqa: E402
from programs import CHICANE  # noqa: E402
from sizes import run_capped  # noqa: E402

SPACINGS = 0.047, 0.0149  # for 100,000 and 1,000,000 triangles


def cost(*words):
    outcome = min((run_capped(CHICANE, *words) for _ in range(2)), key=lambda outcome: outcome.seconds)
    assert outcome.status == 0, outcome.errors
    return f"{1000 * outcome.seconds:6.0f} ms {outcome.megabytes:4.0f} MB"


def main():
    for mesh in map(meshes.furnished_room, SPACINGS):
        for write in meshes.obj, meshes.textured_obj, meshes.ply, meshes.glb:
            with tempfile.NamedTemporaryFile() as file:
                size = file.write(write(mesh))
                file.flush()
                print(f"{len(mesh.triangles):9,} triangles, {write.__name__:12} {size / 1e6:5.1f} MB  read",
                      cost("scene", file.name), flush=True)
    shared = Path(os.environ.get("SHARED", "../shared"))
    real = [*shared.glob("meshes/*.obj"), *shared.glob("meshes/*.glb"), *shared.glob("rooms/scans/*.json")]
    for path in sorted(real):
        print(f"{path.name:30} read", cost("scene", path), "  with a track", cost("track", path, "--auto"))
    if not real:
        print(f"no real scans in {shared}")


if __name__ == "__main__":
    main()
