"""Scores `chicane gaps` on the reference floor plans: as they are, turned by odd angles, and badly meshed.

    check_plans.py CHICANE SHARED [--quick]

Each plan needs a precision and a recall of 0.95, and the plans together 0.98, in every variant. With --quick,
plans of over a thousand gaps, which take the scorer longest, are left out of all but the first two variants.
"""

import json
import math
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

EACH_PLAN, ALL_PLANS = 0.95, 0.98
LARGE_PLAN = 1000  # gaps


def read_plan(path):
    """The faces, each as its corners (x, z)."""
    rows = [line.split() for line in path.read_text().splitlines()]
    points = [(float(row[1]), float(row[3])) for row in rows if row[:1] == ["v"]]
    return [[points[int(word.split("/")[0]) - 1] for word in row[1:]] for row in rows if row[:1] == ["f"]]


def turned(point, degrees):
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cosine - point[1] * sine, point[0] * sine + point[1] * cosine


def badly_meshed(faces):
    """The same floor with T-junctions, quads, flat triangles, overlaps and both windings."""
    dice = random.Random(1)
    for a, b, c in faces:
        share = dice.uniform(0.2, 0.8)
        cut = tuple(p + share * (q - p) for p, q in zip(a, b))
        middle = tuple(sum(values) / 3 for values in zip(a, b, c))
        yield from dice.choice([
            [(a, b, c)],
            [(c, b, a), (a, b, c)],
            [(a, cut, c), (c, b, cut)],
            [(a, cut, b, c), (a, a, b), (a, cut, b)],
            [(a, b, c), (cut, middle, c)],
        ])


def write_plan(path, faces, degrees, decimals):
    """Every face gets vertices of its own."""
    with path.open("w") as file:
        for face in faces:
            for x, z in (turned(corner, degrees) for corner in face):
                print(f"v {x:.{decimals}f} 0 {z:.{decimals}f}", file=file)
            print("f", *range(-len(face), 0), file=file)


def score(chicane, shared, plan, variant, degrees):
    """Hits, gaps found and gaps in the reference. Gaps are turned back before they are scored."""
    gaps = json.loads(subprocess.check_output([chicane, "gaps", variant, "--json"]))["gaps"]
    document = json.dumps({"gaps": [{end: turned(gap[end], -degrees) for end in "ab"} for gap in gaps]})
    command = [sys.executable, shared / "tools/score-gaps", plan, plan.with_suffix(".csv"), "-"]
    report = subprocess.check_output(command, input=document, text=True)
    found, wanted, precision, recall = map(float, re.findall(r"[\d.]+", report))
    return min(precision * found, recall * wanted), found, wanted


def passes(name, hits, found, wanted, least):
    precision, recall = hits / max(found, 1), hits / wanted
    is_enough = min(precision, recall) >= least
    print(f"  {name:11} {found:5.0f} of {wanted:5.0f} gaps, precision {precision:.3f}, recall {recall:.3f}",
          "" if is_enough else f"FAILED: under {least}", flush=True)
    return is_enough


def main(chicane, shared, *flags):
    plans = sorted(Path(shared, "plans").glob("*.obj"))
    if not plans:
        sys.exit(f"no floor plans in {shared}/plans")
    variants = [
        ("as given", 0, None, None),
        ("turned by 37.3 degrees", 37.3, list, 6),
        ("turned by 0.7 degrees, to three decimals", 0.7, list, 3),
        ("turned by 118.9 degrees and badly meshed", 118.9, badly_meshed, 6),
    ]
    is_good = True
    scores = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, (title, degrees, remesh, decimals) in enumerate(variants):
            print(title)
            skips_large = number >= 2 and "--quick" in flags
            tried = [plan for plan in plans if not skips_large or scores[plan][2] <= LARGE_PLAN]
            for plan in tried:
                variant = Path(folder, plan.name) if remesh else plan
                if remesh:
                    write_plan(variant, remesh(read_plan(plan)), degrees, decimals)
                scores[plan] = score(chicane, Path(shared), plan, variant, degrees)
                is_good &= passes(plan.stem, *scores[plan], EACH_PLAN)
            if tried == plans:
                is_good &= passes("all", *map(sum, zip(*scores.values())), ALL_PLANS)
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
