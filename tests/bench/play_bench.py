"""What playing in a browser costs: its link beside ENet's, its frames beside the native app's, and its size.

    play_bench.py [link] [frame]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from load_bench import LIVING_ROOM, ROOT, SAMPLE_ROOM, Venue, report_of, start
from api import Caller
from slow_wire import NEAR, SlowWire
from venue import wait_for
from watch_bench import measure_page

SECONDS = int(os.environ.get("SECONDS_EACH", 60))
SCAN = LIVING_ROOM if LIVING_ROOM.exists() else SAMPLE_ROOM
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}


def start_players(venue, kind, host, room, count, prefix=()):
    port = venue.port if kind == "native" else venue.http_port
    venue.children.append(start(*prefix, ROOT / "build/bench/play_bench", kind, host, port,
                                venue.key_file.read_text().strip(), room, count, **PIPES))
    return venue.children[-1]


def reports_of(players):
    return [json.loads(line) for line in players.communicate()[0].splitlines()]


def start_together(venue, room, count):
    wait_for(lambda: venue.rooms().get(room, {}).get("players") == count, f"{count} players in {room}")
    time.sleep(3)  # for the scan and the world to reach them all
    for order in "abort", "start":
        Caller(venue, Authorization=f"Bearer {venue.operator_key()}").send(
            "POST", f"/api/rooms/{room}/match/{order}")
        time.sleep(0.1)
    venue.wait_for_phase(room, "playing")


def of_each(metrics, name, seats):
    return [value for key, value in metrics.items()
            if re.match(rf'chicane_client_{name}{{.*room="race",seat="[{seats}]"', key)]


def print_link(label, metrics, seats, own, rival):
    late, due = of_each(metrics, "inputs_late_total", seats), of_each(metrics, "inputs_total", seats)
    print(f"{label:<22}{max(of_each(metrics, 'round_trip_ms', seats)):7.0f} ms{max(own):11.2f} mm"
          f"{max(rival):11.2f} mm{100 * max(a / b for a, b in zip(late, due)):12.2f}%")


def measure_link(folder):
    with SlowWire(0.04, 0.01) as wire, Venue(folder, bind="0.0.0.0") as venue:
        def join(room, count, *flags):
            bots = venue.start_bots("--server", f"{NEAR}:{venue.port}", "--room", room, "--game", room,
                                    "--count", count, "--seconds", 10 * SECONDS, *flags, prefix=wire.prefix)
            venue.wait_for_phase(room, "playing")
            pages = start_players(venue, "pages", NEAR, room, count, wire.prefix)
            start_together(venue, room, 2 * count)
            return bots, pages

        _, duellist = join("curveball", 1)
        bots, racers = join("race", 4, "--scan", SCAN, "--laps", 50)
        time.sleep(SECONDS)
        metrics = venue.metrics()
        bots.terminate()
        pages, [duel], bots = reports_of(racers), reports_of(duellist), report_of(bots)["bots"]
    print(f"One race for {SECONDS} s at a 40 ms round trip, with 1% loss each way. The worst of each four:")
    print(f"{'':<22}{'round trip':>10}{'own p99':>14}{'rival p99':>14}{'late inputs':>13}")
    print_link("pages, over TCP", metrics, "5-8", [page["own_p99_mm"] for page in pages],
               [page["rival_p99_mm"] for page in pages])
    print_link("bots, over ENet", metrics, "1-4", [bot["own_correction_mm"]["p99"] for bot in bots],
               [bot["rival_correction_mm"]["p99"] for bot in bots])
    print(f"A page may have 5 mm and 2%. They had {sum(page['mismatches'] for page in pages)} hash "
          f"mismatches and {sum(page['connections'] - 1 for page in pages)} reconnections.")
    print(f"Curveball, a page against a bot: {duel['goals_withdrawn']} of {duel['goals']} goals withdrawn\n")


def report_since_last(native):
    print(file=native.stdin, flush=True)
    return json.loads(native.stdout.readline())


def measure_frame(folder):
    with Venue(folder) as venue:
        measure_page(venue, "play", 2)
        venue.start_bots("--room", "race", "--count", 6, "--laps", 50, "--scan", SCAN)
        venue.wait_for_phase("race", "playing")
        native = start_players(venue, "native", "127.0.0.1", "race", 1)
        key = venue.key_file.read_text().strip()
        address = f"http://127.0.0.1:{venue.http_port}/play#room=race&key={key}"
        browser = start("node", ROOT / "tests/browser/frame_cost.js", address, SECONDS / 3, **PIPES)
        venue.children.append(browser)
        start_together(venue, "race", 8)
        # The picture and the machine's load both change, so the two are timed over the same seconds.
        browser.stdout.readline()
        report_since_last(native)
        page = json.loads(browser.stdout.readline())
        native = report_since_last(native)
        browser.wait()
    print(f"A frame of eight cars, outside GL: {page['frame_ms']:.2f} ms of CPU in Chromium's scripts "
          f"(at most 3), over {page['frames']} frames; {native['frame_ms']:.2f} ms native; "
          f"{page['frame_ms'] / native['frame_ms']:.2f} times (at most 2)")
    print(f"With the browser's own timers, messages and collection of garbage, the page's thread takes "
          f"{page['thread_ms']:.2f} ms\n")


if __name__ == "__main__":
    if "IN_OWN_NETWORK" not in os.environ:
        as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        os.environ["IN_OWN_NETWORK"] = "1"
        os.execvp("unshare", ["unshare", "--net", *as_root, sys.executable, *sys.argv])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for part in sys.argv[1:] or ["link", "frame"]:
        with tempfile.TemporaryDirectory() as scratch:
            {"link": measure_link, "frame": measure_frame}[part](Path(scratch))
