"""Processor time and peak memory at the usual size and at ten times it, under the memory cap."""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from api import operator  # noqa: E402
from programs import CHICANE  # noqa: E402
from sizes import pillared_plan, run_capped, scene  # noqa: E402
from venue import Venue  # noqa: E402

TRACK = "track", "--auto", "--seed", 1
CASES = [
    ("reading 100,000 triangles", ["scene"], "json", lambda times: scene(triangles=100_000 * times)),
    ("a track on 100,000 triangles", TRACK, "json", lambda times: scene(triangles=100_000 * times)),
    ("a track in 40 m2, 20 boxes", TRACK, "json",
     lambda times: scene(side=(40 * times)**0.5, boxes=20 * times)),
    ("gaps in 40 m2, 20 boxes", ["gaps"], "json",
     lambda times: scene(side=(40 * times)**0.5, boxes=20 * times)),
    ("gaps among 1,000 pillars", ["gaps"], "obj", lambda times: pillared_plan(1000 * times)),
]
LARGEST = [
    ("a track on 2,000,000 triangles", TRACK, "json", lambda: scene(side=20, triangles=2_000_000)),
    ("a track in 64 by 64 m", TRACK, "json", lambda: scene(side=64, boxes=4096)),
    ("gaps in 100 by 100 m", ["gaps"], "json", lambda: scene(side=100, boxes=4096, walls=4096)),
]


def measure(words, suffix, text, tries=3):
    with tempfile.NamedTemporaryFile("w", suffix=f".{suffix}") as file:
        print(text, file=file, flush=True)
        return min((run_capped(CHICANE, words[0], file.name, *words[1:]) for _ in range(tries)),
                   key=lambda o: o.seconds)


def cost(label, outcome):
    return f"{label:<32}{1000 * outcome.seconds:7.0f} ms {outcome.megabytes:5.0f} MB"


def load_all_at_once(venue, scans):
    """Gives each scan to a scene of its own, then asks for a track for the smallest cars in each."""
    staff = operator(venue)
    names = [f"hall-{number}" for number in range(len(scans))]
    for name in names:
        staff.do("POST", "/api/scenes", name=name)
    sent = [staff.begin("PUT", f"/api/scenes/{name}/scan", scan) for name, scan in zip(names, scans)]
    assert all(connection.getresponse().status == 200 for connection in sent)
    while any(found["busy"] for found in staff.get("/api/scenes")["scenes"]):
        time.sleep(0.2)
    layouts = [f"/api/rooms/{name}/layout" for name in names]
    for name, layout in zip(names, layouts):
        staff.do("POST", "/api/rooms", name=name, game="race", bay=name, options={"class": 0})
        staff.do("PUT", layout, seed=1)
    while any(staff.get(layout)["busy"] for layout in layouts):
        time.sleep(0.2)
    assert all(staff.get(layout)["world"] for layout in layouts)


def measure_commands():
    for label, words, suffix, make in CASES:
        usual, tenfold = (measure(words, suffix, make(times)) for times in (1, 10))
        assert usual.status == tenfold.status == 0, usual.errors + tenfold.errors
        longer, larger = tenfold.seconds / usual.seconds, tenfold.megabytes / usual.megabytes
        print(f"{cost(label, usual)}   at ten times: {longer:4.1f} x the time, {larger:4.1f} x the memory")
    for label, words, suffix, make in LARGEST:
        outcome = measure(words, suffix, make(), tries=1)
        assert outcome.status == 0, outcome.errors
        print(cost(label, outcome))


def measure_server():
    with tempfile.TemporaryDirectory() as folder, Venue(Path(folder)) as server:
        load_all_at_once(server, [*(scene(side=64 - less, boxes=4096) for less in range(4)),
                                  *(scene(side=20 - less, triangles=2_000_000) for less in range(4))])
        print(f"a server given four of each of the largest scans at once: {server.peak_megabytes():.0f} MB")


if __name__ == "__main__":
    measure_commands()
    measure_server()
