import json
import xml.etree.ElementTree as ElementTree

import pytest
from programs import CHICANE, run

ROOM = {
    "type": "chicane_scene",
    "version": 1,
    "floors": [{"y": 0, "outline": [[0, 0], [4, 0], [4, 4], [0, 4]]}],
    "boxes": [
        {"label": "COUCH", "center": [1, 0.4, 2], "half": [1, 0.4, 0.5]},
        {"label": "TOYS_&_<GAMES>", "center": [3.6, 1.2, 2], "half": [1, 0.2, 0.3]},
    ],
}
HOURGLASS = "v 0 0 0\nv 4 0 0\nv 4 0 3\nv 2 0 0.5\nv 0 0 3\nf 1 2 4\nf 2 3 4\nf 1 4 5\n"


@pytest.fixture
def room(tmp_path):
    path = tmp_path / "room.json"
    path.write_text(json.dumps(ROOM))
    return path


def test_a_plan_gives_the_json_of_the_contract(tmp_path):
    plan = tmp_path / "plan.OBJ"
    plan.write_text(HOURGLASS)
    document = json.loads(run(CHICANE, "gaps", plan, "--json").stdout)
    assert document["compute_ms"] > 0
    assert [(gap["a"], gap["b"], gap["width"]) for gap in document["gaps"]] == [([2, 0.5], [2, 0], 0.5)]
    assert [region["area"] for region in document["regions"]] == [3.5, 3.5]


def test_the_table_names_both_sides_and_warns_of_a_narrow_walkway(room):
    lines = run(CHICANE, "gaps", room).stdout.splitlines()
    assert " ".join(lines[1].split()) == "0.600 m 2.30 2.00 couch and toys & <games> (narrow walkway)"
    assert lines[2] == "1 gap, 2 regions, 1 layer; 1 walkway under 90 cm"


def test_a_low_band_passes_under_a_shelf(room):
    gaps = json.loads(run(CHICANE, "gaps", room, "--high", 20, "--json").stdout)["gaps"]
    assert [(gap["width"], gap["sides"]) for gap in gaps] == [(2, ["couch", "edge of the floor"])]


def test_the_picture_is_well_formed_and_shows_widths_and_names(room, tmp_path):
    picture = tmp_path / "gaps.svg"
    assert run(CHICANE, "gaps", room, "--svg", picture, "--from", "1,0.7", "--to", "1,3.3").returncode == 0
    elements = list(ElementTree.parse(picture).iter())
    assert {"60 cm", "couch", "toys & <games>"} <= {element.text for element in elements}
    assert {"region", "gap walkway", "path"} <= {element.get("class") for element in elements}


def test_a_path_is_given_where_it_fits_and_refused_by_its_gap_where_not(room):
    between = [CHICANE, "gaps", room, "--from", "1,0.7", "--to", "1,3.3"]
    route = json.loads(run(*between, "--width", 60, "--json").stdout)["route"]
    assert (route["widest"], route["path"][0], route["path"][-1]) == (0.6, [1, 0.7], [1, 3.3])
    assert sorted(route["bottleneck"]["sides"]) == ["couch", "toys & <games>"]
    refused = run(*between, "--width", 61, "--json")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "is 60 cm; this path needs 61" in refused.stderr


def test_a_bad_line_is_reported_with_its_file_and_number(tmp_path):
    plan = tmp_path / "plan.obj"
    plan.write_text(HOURGLASS + "f 1 2 six\n")
    result = run(CHICANE, "gaps", plan, "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert f'{plan}: line 9: "six" is not the number of a vertex' in result.stderr


@pytest.mark.parametrize("flags, complaint", [
    (["--from", "1,1"], "both --from and --to"),
    (["--from", "1", "--to", "2,2"], '--from is "1"; expected x and z'),
    (["--low", 50, "--high", 20], "--low must be less than --high"),
])
def test_flags_that_make_no_sense_together_are_wrong_usage(room, flags, complaint):
    result = run(CHICANE, "gaps", room, *flags)
    assert result.returncode == 2 and complaint in result.stderr


def with_alcove(folder, width, depth, **more):
    outline = [[0, 0], [4, 0], [4, 4], [1 + width, 4], [1 + width, 4 + depth], [1, 4 + depth], [1, 4], [0, 4]]
    path = folder / "alcove.json"
    path.write_text(json.dumps({**ROOM, "boxes": [], "floors": [{"y": 0, "outline": outline}], **more}))
    return path


@pytest.mark.parametrize("width, depth", [(0.88, 1.7), (0.57, 1.0), (0.4, 3)])
def test_a_narrow_dead_end_of_more_than_a_step_is_reported_and_is_no_gap(tmp_path, width, depth):
    room = with_alcove(tmp_path, width, depth)
    document = json.loads(run(CHICANE, "gaps", room, "--json").stdout)
    [passage] = document["narrow_passages"]
    assert (passage["width"], passage["leads_to_door"], document["gaps"]) == (width, False, [])
    assert passage["length"] == pytest.approx(depth, abs=0.15)
    assert "1 walkway under 90 cm" in run(CHICANE, "gaps", room).stdout


@pytest.mark.parametrize("width, depth", [(0.9, 3), (0.7, 0.5), (0.2, 3)])
def test_a_dead_end_that_is_wide_or_short_or_a_mere_slot_is_not(tmp_path, width, depth):
    assert "0 walkways" in run(CHICANE, "gaps", with_alcove(tmp_path, width, depth)).stdout


def test_a_short_passage_is_reported_if_it_leads_to_a_door(tmp_path):
    room = with_alcove(tmp_path, 0.7, 0.5, doors=[{"a": [1, 4.5], "b": [1.7, 4.5], "y0": 0, "y1": 2}])
    assert "0.700 m" in run(CHICANE, "gaps", room).stdout.split("(narrow passage to a door")[-2]
