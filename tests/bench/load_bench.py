"""A full venue on one core and its bots on another, beside a bare ENet loop that moves the same packets."""

import contextlib
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from lossy import LIVING_ROOM, SHARED  # noqa: E402
from programs import ROOT  # noqa: E402
from venue import SAMPLE_ROOM, Venue, report_of, start  # noqa: E402

ROOMS, SEATS = 32, 8
SECONDS = int(os.environ.get("SECONDS_EACH", 30))
ROUNDS = 5  # a shared machine's speed drifts, so the server and the bare loop take turns
UPLOAD_ROUNDS = 5  # each goes through all the scans
SCANS = sorted((SHARED / "rooms/scans").glob("*.json")) or [SAMPLE_ROOM]
CORES = sorted(os.sched_getaffinity(0))
ON_SERVER_CORE, ON_CLIENT_CORE = ("taskset", "-c", CORES[0]), ("taskset", "-c", CORES[-1])


def processor_seconds(process):
    """Of the thread that runs the loop, and of all threads."""
    times = {int(task.name): int((task / "schedstat").read_text().split()[0]) / 1e9
             for task in Path(f"/proc/{process.pid}/task").iterdir()}
    return times[process.pid], sum(times.values())


def stolen_seconds():
    """For which a virtual machine's host has given its cores to others, which makes ticks late."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def core_shares(processes, meanwhile):
    before, started = [processor_seconds(process) for process in processes], time.monotonic()
    meanwhile()
    elapsed = time.monotonic() - started
    return [[(now - then) / elapsed for now, then in zip(processor_seconds(process), earlier)]
            for process, earlier in zip(processes, before)]


def wait_a_round():
    time.sleep(SECONDS / ROUNDS)


def upload_and_plan(venue, scans):
    """Each second, a room gets a scan that the server does not hold, and a track in it."""
    started, uploaders = time.monotonic(), []
    for second in range(len(SCANS)):
        number, scan = next(scans)
        uploaders.append(venue.start_bots("--room", f"extra-{number % 4}", "--scan", scan, "--seed", number,
                                          "--seconds", 1, prefix=("nice", *ON_CLIENT_CORE)))
        time.sleep(max(started + second + 1 - time.monotonic(), 0))
    return uploaders


def measure(label, venue, bots, meanwhile):
    before, stolen = venue.metrics(), stolen_seconds()
    (loop, whole), (_, of_bots) = core_shares([venue.process, bots], meanwhile)
    after = venue.metrics()
    grown = {name: value - before[name] for name, value in after.items() if name in before}

    def share(part, total):
        return 100 * grown[f"chicane_{part}"] / grown[f"chicane_{total}"]

    print(f"{label:<38}{100 * whole:7.1f}%{100 * loop:7.1f}%{share('ticks_late_total', 'ticks_total'):11.3f}%"
          f"{share('inputs_late_total', 'inputs_total'):12.3f}%{venue.peak_megabytes():7.0f} MB"
          f"{100 * of_bots:6.0f}%{stolen_seconds() - stolen:8.2f} s", flush=True)
    return whole, grown


def mean_packet_size(grown, direction):
    totals = [value for name, value in grown.items() if name.startswith(f"chicane_client_{direction}_bytes")]
    return round(sum(totals) / len(totals) / (grown["chicane_ticks_total"] / 2))


def bare_enet(size_down, size_up):
    program, clients = ROOT / "build/bench/load_bench", ROOMS * SEATS
    server = start(*ON_SERVER_CORE, program, "serve", 0, clients, size_down, stdout=subprocess.PIPE)
    senders = start(*ON_CLIENT_CORE, program, "send", int(server.stdout.readline()), clients, size_up,
                    stdout=subprocess.DEVNULL)
    try:
        time.sleep(2)
        return core_shares([server], wait_a_round)[0][1]
    finally:
        server.kill()
        senders.kill()


@contextlib.contextmanager
def empty_venue():
    with tempfile.TemporaryDirectory() as folder, Venue(Path(folder), prefix=ON_SERVER_CORE) as venue:
        yield venue


@contextlib.contextmanager
def full_venue(reports, *flags):
    """With every room racing. The bots' reports are added to the list at the end."""
    with empty_venue() as venue:
        scan = LIVING_ROOM if LIVING_ROOM.exists() else SAMPLE_ROOM
        bots = venue.start_bots("--room", "load", "--rooms", ROOMS, "--count", SEATS, "--scan", scan,
                                "--seconds", 10 * SECONDS + 60, *flags, prefix=ON_CLIENT_CORE)
        for number in range(ROOMS):
            venue.wait_for_phase(f"load-{number + 1}", "playing")
        yield venue, bots
        bots.terminate()
        reports += report_of(bots)["bots"]


def compare_with_bare_enet(reports):
    with full_venue(reports) as (venue, bots):
        cost, grown = measure("racing", venue, bots, wait_a_round)
    sizes = mean_packet_size(grown, "sent"), mean_packet_size(grown, "received")
    baseline = bare_enet(*sizes)
    print(f"{f'  bare ENet, {sizes[0]} B down, {sizes[1]} B up':<38}{100 * baseline:7.1f}%", flush=True)
    return cost / baseline


def compare_with_uploads(venue, bots, scans):
    """Racing alone is measured on both sides, since a shared machine's speed drifts."""
    before, _ = measure("racing", venue, bots, wait_a_round)
    uploaders = []
    busy, _ = measure("  with a new scan every second", venue, bots,
                      lambda: uploaders.extend(upload_and_plan(venue, scans)))
    for uploader in uploaders:
        report_of(uploader)
    after, _ = measure("racing", venue, bots, wait_a_round)
    return busy / statistics.mean([before, after])


def measure_uploads(reports):
    scans = enumerate(itertools.cycle(SCANS))
    with full_venue(reports) as (venue, bots):
        ratios = [compare_with_uploads(venue, bots, scans) for _ in range(UPLOAD_ROUNDS)]
    print(f"a new scan every second costs {statistics.median(ratios):.2f} times the CPU, "
          f"from {min(ratios):.2f} to {max(ratios):.2f}")


def main():
    print(f"load: {ROOMS} rooms of {SEATS}, {SECONDS} s for each figure; {len(SCANS)} scans to upload")
    print(f"{'':<38}{'of a core':>9}{'loop':>7}{'late ticks':>12}{'late inputs':>13}{'peak':>10}{'bots':>7}"
          f"{'stolen':>10}")
    with empty_venue() as venue:
        idle = core_shares([venue.process], lambda: time.sleep(10))[0][1]
    print(f"{'idle':<38}{100 * idle:7.2f}%", flush=True)
    reports = []
    ratios = [compare_with_bare_enet(reports) for _ in range(ROUNDS)]
    measure_uploads(reports)
    print(f"the server costs {statistics.median(ratios):.2f} times bare ENet, "
          f"from {min(ratios):.2f} to {max(ratios):.2f}; "
          f"{sum(bot['hash_mismatches'] for bot in reports)} hash mismatches in "
          f"{sum(bot['hash_checks'] for bot in reports)} checks, "
          f"{sum(bot['reconnections'] for bot in reports)} reconnections\n")


if __name__ == "__main__":
    main()
