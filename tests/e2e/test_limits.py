"""Past a limit, the refusal names it, and needs less than the memory cap to get there."""

import json

import pytest

from programs import CHICANE, ROOT
from sizes import run_capped, scene, square

PAST_A_LIMIT = {
    "bytes": (lambda: " " * (64 << 20) + "{}", str(64 << 20)),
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


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_scan_past_a_limit_is_refused_by_its_number(tmp_path, limit):
    make, number = PAST_A_LIMIT[limit]
    (tmp_path / "scan.json").write_text(make())
    outcome = run_capped(CHICANE, "track", tmp_path / "scan.json", "--auto")
    assert outcome.status == 1 and number in outcome.errors.replace(",", "").replace(str(tmp_path),
                                                                                     ""), outcome.errors


def test_the_most_values_that_are_allowed_fit_in_the_memory(tmp_path):
    (tmp_path / "scan.json").write_text("[" + '"",' * 4_999_990 + '""]')
    outcome = run_capped(CHICANE, "scene", tmp_path / "scan.json")
    assert outcome.status == 1 and "memory" not in outcome.errors.replace(str(tmp_path), ""), outcome.errors


def test_too_many_checkpoints_rooms_or_clients_are_refused_by_their_numbers(tmp_path):
    (tmp_path / "many.json").write_text(json.dumps({"checkpoints": [[0, 0, 0]] * 33}))
    (tmp_path / "rooms.json").write_text(json.dumps({"rooms": [{"name": f"r{i}"} for i in range(1025)]}))
    serve = "serve", "--data", tmp_path / "data", "--bind", "127.0.0.1", "--port", 0, "--http-port", 0
    for words, number in [(("track", ROOT / "deploy/sample-room.json", "--checkpoints",
                            tmp_path / "many.json"), "32"),
                          ((*serve, "--config", tmp_path / "rooms.json"), "1024"),
                          ((*serve, "--max-clients", 4096), "4095")]:
        outcome = run_capped(CHICANE, *words)
        assert outcome.status in (1, 2) and number in outcome.errors.replace(str(tmp_path),
                                                                             ""), outcome.errors
