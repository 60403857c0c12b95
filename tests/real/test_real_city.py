"""Deliveries among 200 cars in a really scanned room, through a real relay that behaves like busy Wi-Fi."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from lossy import LIVING_ROOM, LossyLink  # noqa: E402
from programs import CHICANE, run  # noqa: E402
from venue import Venue, report_of  # noqa: E402


def test_two_bots_deliver_among_200_cars_and_the_stored_round_replays(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        bots = venue.start_bots("--game", "city", "--count", 2, "--laps", 1, "--set", "cars=200",
                                "--scan", LIVING_ROOM, port=link.port)
        for bot in report_of(bots, 150)["bots"]:
            assert (bot["finished"], bot["laps"], bot["result_checks"]) == (True, 1, 1)
            assert bot["hash_checks"] > 200 and bot["hash_mismatches"] == bot["result_mismatches"] == 0
        assert max(client["down_bytes_per_s"] for client in link.stop()) <= 30000

        result = venue.get("/api/results")["results"][0]
        assert (result["game"], [player["place"] for player in result["players"]]) == ("city", [1, 2])
        assert run(CHICANE, "replay", result["id"], "--data", venue.data).returncode == 0
