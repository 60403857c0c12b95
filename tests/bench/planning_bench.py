"""`chicane track` beside release 0.1.0 on the reference layouts; slow requests; the judge of play."""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("SHARED", ROOT.parent / "shared"))
CHICANE = ROOT / "build/bin/chicane"
RELEASE = "e0a8fbc"
TURNS = 3  # a shared machine only ever adds time, and a p95 would be made of its worst moments


def build_release():
    """None in a copy of the source that has no history."""
    folder = ROOT / "build" / RELEASE
    if not (folder / "build/bin/chicane").exists():
        archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], capture_output=True)
        if archive.returncode:
            return None
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        subprocess.run(["make", "-s", "-C", folder, "headless"], check=True, stdout=subprocess.DEVNULL)
    return folder / "build/bin/chicane"


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def track(program, *arguments):
    """What it printed, and the CPU time of the whole command."""
    began = cpu_seconds()
    done = subprocess.run([program, "track", *map(str, arguments), "--json"], capture_output=True, text=True)
    return json.loads(done.stdout), cpu_seconds() - began


def generate_ms(program, scan, checkpoints):
    return track(program, scan, "--checkpoints", checkpoints)[0].get("generate_ms", float("inf"))


def compare_with(release):
    times = {release: [], CHICANE: []}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "checkpoints.json"
        for cases in sorted((SHARED / "rooms/cases").glob("*.json")):
            for case in json.loads(cases.read_text()):
                file.write_text(json.dumps(case["checkpoints"]))
                scan = SHARED / "rooms/scans" / cases.name
                turns = [[generate_ms(program, scan, file) for program in times] for _ in range(TURNS)]
                for taken, own in zip(times.values(), zip(*turns)):
                    taken.append(min(own))
    refused = times[CHICANE].count(float("inf"))
    print(f"generate_ms on {len(times[CHICANE])} reference layouts, of which {refused} were refused")
    for name, share in [("median", 0.5), ("p95", 0.95)]:
        then, now = (sorted(taken)[int(len(taken) * share)] for taken in times.values())
        print(f"  {name:6} {now:6.1f} ms; {then:6.1f} ms in the release: {now / then:.2f}")


def time_slow_requests():
    faults, scans = SHARED / "faults", SHARED / "rooms/scans"
    crowded = [scans / "music_room.json", "--checkpoints", faults / "slow-refusal.json"]
    print("seconds of CPU for the whole command")
    for name, arguments in [
        ("a floor too narrow for trucks", [faults / "narrow-floor.json", "--auto", "--class", "truck"]),
        ("32 careless checkpoints", crowded),
        ("the same, lenient", [*crowded, "--lenient"]),
        ("eight players in a small room", [scans / "office_small.json", "--auto", "--players", 8]),
    ]:
        print(f"  {name:32} {track(CHICANE, *arguments)[1]:.2f}")
    planned = [track(CHICANE, scan, "--auto", "--players", 4)[0] for scan in sorted(scans.glob("*.json"))]
    median = statistics.median(answer["generate_ms"] for answer in planned if "refusal" not in answer)
    print(f"a track for four players: {median:.0f} ms at the median")


def main():
    if not (SHARED / "rooms").exists():
        print(f"no real scans in {SHARED}, so these figures are left out")
        return
    if release := build_release():
        compare_with(release)
    else:
        print(f"commit {RELEASE} is not in this copy, so the comparison is left out")
    time_slow_requests()
    for check in "sight", "hands":
        print(f"check-play {check}", flush=True)
        subprocess.run([sys.executable, SHARED / "tools/check-play", CHICANE, check])


if __name__ == "__main__":
    main()
