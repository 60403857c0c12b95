"""A maze in a really scanned room, through a real relay that behaves like busy Wi-Fi."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from lossy import LIVING_ROOM, LossyLink  # noqa: E402
from programs import CHICANE, run  # noqa: E402
from venue import Venue, report_of  # noqa: E402

MEDIUM_COINS = 13


def test_four_bots_share_the_coins_of_a_living_room_and_the_replay_follows(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        started = venue.start_bots("--game", "maze", "--count", 4, "--scan", LIVING_ROOM, port=link.port)
        bots = report_of(started)["bots"]
        for bot in bots:
            assert (bot["finished"], bot["result_checks"]) == (True, 1)
            assert bot["hash_checks"] > 200 and bot["hash_mismatches"] == bot["result_mismatches"] == 0
        coins = [bot["laps"] for bot in sorted(bots, key=lambda bot: bot["place"])]
        assert sum(coins) == MEDIUM_COINS and coins == sorted(coins, reverse=True)

        result = venue.get("/api/results")["results"][0]
        assert result["game"] == "maze" and [player["place"] for player in result["players"]] == [1, 2, 3, 4]
        assert run(CHICANE, "replay", "--data", venue.data).returncode == 0
