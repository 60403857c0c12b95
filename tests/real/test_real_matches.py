"""Each game through a real relay that behaves like busy Wi-Fi; all but Curveball in a scanned living room."""

import signal
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from lossy import LIVING_ROOM, LossyLink  # noqa: E402
from programs import CHICANE, run  # noqa: E402
from venue import Venue, report_of  # noqa: E402

MEDIUM_COINS = 13


def assert_finished_in_step(bot, hash_checks):
    assert (bot["finished"], bot["result_checks"]) == (True, 1)
    assert bot["hash_checks"] > hash_checks and bot["hash_mismatches"] == bot["result_mismatches"] == 0


def test_two_bots_deliver_among_200_cars_and_the_stored_round_replays(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        bots = venue.start_bots("--game", "city", "--count", 2, "--laps", 1, "--set", "cars=200",
                                "--scan", LIVING_ROOM, port=link.port)
        for bot in report_of(bots, 150)["bots"]:
            assert_finished_in_step(bot, hash_checks=200)
            assert bot["laps"] == 1
        assert max(client["down_bytes_per_s"] for client in link.stop()) <= 30000

        result = venue.get("/api/results")["results"][0]
        assert (result["game"], [player["place"] for player in result["players"]]) == ("city", [1, 2])
        assert run(CHICANE, "replay", result["id"], "--data", venue.data).returncode == 0


def test_four_bots_race_in_a_scanned_living_room_and_the_places_survive_a_kill(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        bots = venue.start_bots("--count", 4, "--laps", 2, "--scan", LIVING_ROOM, port=link.port)
        for bot in report_of(bots)["bots"]:
            assert_finished_in_step(bot, hash_checks=500)
            assert bot["laps"] == 2
        assert max(client["largest_down"] for client in link.stop()) <= 1200

        venue.stop(signal.SIGKILL)
        venue.start()
        players = venue.get("/api/results")["results"][0]["players"]
        assert [player["place"] for player in players] == [1, 2, 3, 4]


def test_four_bots_share_the_coins_of_a_living_room_and_the_replay_follows(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        started = venue.start_bots("--game", "maze", "--count", 4, "--scan", LIVING_ROOM, port=link.port)
        bots = report_of(started)["bots"]
        for bot in bots:
            assert_finished_in_step(bot, hash_checks=200)
        coins = [bot["laps"] for bot in sorted(bots, key=lambda bot: bot["place"])]
        assert sum(coins) == MEDIUM_COINS and coins == sorted(coins, reverse=True)

        result = venue.get("/api/results")["results"][0]
        assert result["game"] == "maze" and [player["place"] for player in result["players"]] == [1, 2, 3, 4]
        assert run(CHICANE, "replay", "--data", venue.data).returncode == 0


def test_two_bots_finish_a_match_of_curveball_whose_replay_gives_the_same_result(tmp_path):
    with Venue(tmp_path) as venue:
        link = LossyLink(venue, "busy")
        bots = venue.start_bots("--game", "curveball", "--count", 2, "--laps", 1, "--skill", "novice",
                                "--set", "speed=fast", port=link.port)
        for bot in report_of(bots)["bots"]:
            assert_finished_in_step(bot, hash_checks=100)
        assert max(client["largest_down"] for client in link.stop()) <= 1200
        (result,) = venue.get("/api/results")["results"]
        assert result["game"] == "curveball"
        assert [(player["place"], player["score"]) for player in result["players"]] == [(1, 1), (2, 0)]
        assert run(CHICANE, "replay", "--data", venue.data).returncode == 0
