"""The maze through the real programs."""

import json

from venue import SAMPLE_ROOM, Venue, complaint_of, report_of

DESK = [[2.4, 0.76, -2.4], [3.05, 0.76, -1.1]]


def start_maze(venue, tmp_path, corners, *flags):
    path = tmp_path / "corners.json"
    path.write_text(json.dumps({"checkpoints": corners}))
    return venue.start_bots("--game", "maze", "--scan", SAMPLE_ROOM, "--checkpoints", path, *flags)


def test_bots_are_told_what_is_wrong_with_their_corners_and_then_play_on_a_table(tmp_path):
    with Venue(tmp_path) as venue:
        complaint = complaint_of(start_maze(venue, tmp_path, [[0, 0, 0], DESK[0]]))
        assert "corner 2 is on the table, 74 cm above corner 1 on the floor" in complaint

        flags = "--count", 3, "--skill", "ace", "--set", "difficulty=easy"
        bots = report_of(start_maze(venue, tmp_path, DESK, *flags))["bots"]
        assert sum(bot["laps"] for bot in bots) == 7
        for bot in bots:
            assert bot["finished"] and bot["hash_checks"] > 100 and bot["hash_mismatches"] == 0
        assert venue.get("/api/results")["results"][0]["game"] == "maze"
