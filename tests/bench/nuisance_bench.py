"""A race of eight beside a host that misbehaves, against the same race in peace."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from nuisance import NUISANCES, bothering  # noqa: E402
from venue import Venue, report_of  # noqa: E402

SECONDS = 12


def race_beside(names):
    with tempfile.TemporaryDirectory() as folder, Venue(Path(folder)) as venue:
        with bothering(venue, *names):
            bots = report_of(venue.start_bots("--room", "A", "--count", 8, "--seconds", SECONDS))["bots"]
        counts = {name.removeprefix("chicane_"): value for name, value in venue.metrics().items()}
    return (100 * counts["ticks_late_total"] / counts["ticks_total"],
            100 * counts["inputs_late_total"] / counts["inputs_total"],
            sum(bot["reconnections"] for bot in bots))


if __name__ == "__main__":
    print(f"{'8 players beside':<18}{'late ticks':>12}{'late inputs':>13}{'reconnections':>15}")
    for label, names in [("nothing", []), *((name, [name]) for name in NUISANCES)]:
        print("{:<18}{:>11.2f}%{:>12.2f}%{:>15}".format(label, *race_beside(names)))
