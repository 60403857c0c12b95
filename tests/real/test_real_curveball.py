"""Curveball through a real relay that behaves like busy Wi-Fi."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from lossy import LossyLink  # noqa: E402
from programs import CHICANE, run  # noqa: E402
from venue import Venue, report_of  # noqa: E402


def test_two_bots_finish_a_stored_match_whose_replay_gives_the_same_result(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        bots = venue.start_bots("--game", "curveball", "--count", 2, "--laps", 1, "--skill", "novice",
                                "--set", "speed=fast", port=link.port)
        for bot in report_of(bots)["bots"]:
            assert (bot["finished"], bot["result_checks"]) == (True, 1)
            assert bot["hash_checks"] > 100 and bot["hash_mismatches"] == bot["result_mismatches"] == 0
        assert max(client["largest_down"] for client in link.stop()) <= 1200
        (result,) = venue.get("/api/results")["results"]
        assert result["game"] == "curveball"
        assert [(player["place"], player["score"]) for player in result["players"]] == [(1, 1), (2, 0)]
        assert run(CHICANE, "replay", "--data", venue.data).returncode == 0
