"""A race in a really scanned room, through a real relay that behaves like busy Wi-Fi."""

import signal
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from lossy import LIVING_ROOM, LossyLink  # noqa: E402
from venue import Venue, report_of  # noqa: E402


def test_four_bots_race_in_a_scanned_living_room_and_the_places_survive_a_kill(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        bots = venue.start_bots("--count", 4, "--laps", 2, "--scan", LIVING_ROOM, port=link.port)
        for bot in report_of(bots)["bots"]:
            assert (bot["finished"], bot["laps"], bot["result_checks"]) == (True, 2, 1)
            assert bot["hash_checks"] > 500 and bot["hash_mismatches"] == bot["result_mismatches"] == 0
        assert max(client["largest_down"] for client in link.stop()) <= 1200

        venue.stop(signal.SIGKILL)
        venue.start()
        players = venue.get("/api/results")["results"][0]["players"]
        assert [player["place"] for player in players] == [1, 2, 3, 4]
