"""What 100 browsers watching one race cost the server, and what the page costs a phone."""

import http.client
import json
import subprocess
import tempfile
import time
from pathlib import Path

from load_bench import (LIVING_ROOM, ON_CLIENT_CORE, ON_SERVER_CORE, ROOT, SAMPLE_ROOM, SECONDS, Venue,
                        core_shares, start)

SPECTATORS = 100
PAGES = ROOT / "build/share/chicane/pages"


def bytes_over_the_wire(venue, path):
    connection = http.client.HTTPConnection("127.0.0.1", venue.http_port)
    connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
    answer = connection.getresponse()
    assert answer.status == 200, path
    return len(answer.headers.as_bytes()) + len(answer.read())


def measure_page(venue, name, most_megabytes):
    """Every file that it could ask for."""
    sizes = {file: bytes_over_the_wire(venue, f"/{file.relative_to(PAGES)}")
             for folder in (name, "engine", "common") for file in (PAGES / folder).rglob("*")
             if file.is_file() and file.suffix != ".gz"}
    print(f"/{name}: {sum(sizes.values()) / 1e6:.2f} MB (at most {most_megabytes}) in {len(sizes)} files "
          f"with their headers; the WebAssembly is {sizes[PAGES / 'engine/compiled.wasm'] / 1e6:.2f} MB")


def seconds_kept_waiting(process):
    """How long the loop has been ready to run while other programs had its core."""
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[1]) / 1e9


def wait_out():
    time.sleep(SECONDS)


def measure(label, venue, meanwhile):
    before, waited = venue.metrics(), seconds_kept_waiting(venue.process)
    [(_, share)] = core_shares([venue.process], meanwhile)
    grown = {name: value - before.get(name, 0) for name, value in venue.metrics().items()}
    ticks, late = grown["chicane_ticks_total"], grown["chicane_ticks_late_total"]
    sent = sum(value for name, value in grown.items() if name.startswith("chicane_client_sent_bytes"))
    print(f"{label:<28}{100 * share:8.1f}%{f'{late:.0f} of {ticks:.0f}':>14}"
          f"{sent / 1000 / (ticks / 120):9.0f} kB/s"
          f"{1000 * (seconds_kept_waiting(venue.process) - waited):16.0f} ms", flush=True)
    return share


def main(folder):
    with Venue(folder, prefix=ON_SERVER_CORE) as venue:
        measure_page(venue, "watch", 1.5)
        scan = LIVING_ROOM if LIVING_ROOM.exists() else SAMPLE_ROOM
        venue.start_bots("--room", "watched", "--count", 8, "--laps", 50, "--scan", scan,
                         prefix=ON_CLIENT_CORE)
        venue.wait_for_phase("watched", "playing")
        print(f"{f'8 bots racing, {SECONDS} s':<28}{'of a core':>9}{'late ticks':>14}{'sent':>14}"
              f"{'kept off its core':>19}")
        alone = measure("nobody watching", venue, wait_out)

        def arrive():
            venue.children.append(start(*ON_CLIENT_CORE, ROOT / "build/bench/watch_bench", venue.http_port,
                                        "watched", SPECTATORS, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
            assert venue.children[-1].stdout.readline() == "watching\n"
            time.sleep(5)  # for the scene and the track to reach them all

        measure(f"{SPECTATORS} arriving at once", venue, arrive)
        watched = measure(f"{SPECTATORS} watching", venue, wait_out)
        totals = json.loads(venue.children[-1].communicate()[0])
    print(f"they add {100 * (watched - alone):.1f}% of a core (at most 10); {totals['mismatches']} hash "
          f"mismatches in {totals['checks']} checks, {totals['connections'] - SPECTATORS} reconnections\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
