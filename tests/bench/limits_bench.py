"""Processor time and peak memory at the usual size and at ten times it, under the memory cap."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from programs import CHICANE  # noqa: E402
from sizes import pillared_plan, run_capped, scene  # noqa: E402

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


for label, words, suffix, make in CASES:
    usual, tenfold = (measure(words, suffix, make(times)) for times in (1, 10))
    assert usual.status == tenfold.status == 0, usual.errors + tenfold.errors
    time, memory = tenfold.seconds / usual.seconds, tenfold.megabytes / usual.megabytes
    print(f"{cost(label, usual)}   at ten times: {time:4.1f} x the time, {memory:4.1f} x the memory")
for label, words, suffix, make in LARGEST:
    outcome = measure(words, suffix, make(), tries=1)
    assert outcome.status == 0, outcome.errors
    print(cost(label, outcome))
