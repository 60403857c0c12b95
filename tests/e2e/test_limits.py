"""Past a limit, the refusal names it, and needs less than the memory cap to get there."""

import json

import pytest

from api import operator
from programs import CHICANE
from sizes import MEMORY_CAP, run_capped, scene, square
from venue import SAMPLE_ROOM, Venue

MOST_VALUES = "[" + '"",' * 4_999_990 + '""]'
PAST_A_LIMIT = {
    "bytes": (lambda: " " * (64 << 20) + "{}", "64 MiB"),
    "depth": (lambda: "[" * 100_000, "64"),
    "values": (lambda: "[" + "0," * 30_000_000 + "0]", "5000000"),
    "boxes": (lambda: scene(boxes=4097), "4096"),
    "walls": (lambda: scene(walls=4097), "4096"),
    "zones": (lambda: scene(zones=65), "64"),
    "floors": (lambda: scene(floors=[{"y": 0, "outline": square(x, 0, 1)} for x in range(65)]), "64"),
    "corners": (lambda: scene(floors=[{"y": 0, "outline": square(0, 0, 5) * 2049}]), "8192"),
    "span": (lambda: scene(side=101), "100"),
    "reach": (lambda: scene(floors=[{"y": 501, "outline": square(0, 0, 5)}]), "500"),
    "triangles": (lambda: scene(mesh={"vertices": "A" * 48, "indices": "A" * 16 * 2_000_001}), "2000000"),
}


def said(outcome, folder):
    """Without the folder's path, which could hold any number or word."""
    return outcome.errors.replace(str(folder), "")


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_scan_past_a_limit_is_refused_by_its_number(tmp_path, limit):
    make, number = PAST_A_LIMIT[limit]
    (tmp_path / "scan.json").write_text(make())
    outcome = run_capped(CHICANE, "track", tmp_path / "scan.json", "--auto")
    assert outcome.status == 1 and number in said(outcome, tmp_path).replace(",", ""), outcome.errors


def test_the_most_values_that_are_allowed_fit_in_the_memory(tmp_path):
    (tmp_path / "scan.json").write_text(MOST_VALUES)
    outcome = run_capped(CHICANE, "scene", tmp_path / "scan.json")
    assert outcome.status == 1 and "memory" not in said(outcome, tmp_path), outcome.errors


def test_a_capped_server_refuses_each_in_turn_and_still_has_room_for_the_largest_scan(tmp_path):
    with Venue(tmp_path, prefix=["prlimit", f"--as={MEMORY_CAP}"]) as venue:
        desk = operator(venue)
        desk.do("POST", "/api/scenes", name="Hall")

        def upload(text):
            return desk.send("PUT", "/api/scenes/Hall/scan", text)

        # One of too many bytes is turned away by its Content-Length, while it is still being sent.
        for make, number in (PAST_A_LIMIT[limit] for limit in PAST_A_LIMIT if limit != "bytes"):
            assert number in upload(make()).json["error"].replace(",", "")
        for _ in range(2):
            assert "not a room scan" in upload(MOST_VALUES).json["error"]
        assert upload(scene(side=20, triangles=2_000_000)).status == 200


def test_too_many_checkpoints_rooms_or_clients_are_refused_by_their_numbers(tmp_path):
    (tmp_path / "many.json").write_text(json.dumps({"checkpoints": [[0, 0, 0]] * 33}))
    (tmp_path / "rooms.json").write_text(json.dumps({"rooms": [{"name": f"r{i}"} for i in range(1025)]}))
    serve = "serve", "--data", tmp_path / "data", "--bind", "127.0.0.1", "--port", 0, "--http-port", 0
    for words, number in [
        (("track", SAMPLE_ROOM, "--checkpoints", tmp_path / "many.json"), "32"),
        ((*serve, "--config", tmp_path / "rooms.json"), "1024"),
        ((*serve, "--max-clients", 4096), "4095"),
    ]:
        outcome = run_capped(CHICANE, *words)
        assert outcome.status in (1, 2) and number in said(outcome, tmp_path), outcome.errors
