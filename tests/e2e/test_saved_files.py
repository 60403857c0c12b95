"""Scans, checkpoints and the configuration, as Notepad and people save them."""

import json
import re

import pytest
from programs import CHICANE, run
from venue import SAMPLE_ROOM, SMALL_LOOP, Venue


def shout(text):
    return re.sub(r'"\w+":|"race"', lambda word: word[0].upper(), text)


WAYS = {
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "in capitals": lambda text: shout(text).encode(),
}


def track_from(folder, save):
    scan, checkpoints = folder / "Salle à manger.JSON", folder / "チェック.json"
    scan.write_bytes(save(SAMPLE_ROOM.read_text()))
    checkpoints.write_bytes(save(json.dumps({"checkpoints": SMALL_LOOP}, indent=1)))
    done = run(CHICANE, "track", scan, "--checkpoints", checkpoints, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["samples"]


@pytest.mark.parametrize("save", WAYS.values(), ids=WAYS)
def test_each_reads_like_a_clean_one(tmp_path, save):
    assert track_from(tmp_path, save) == track_from(tmp_path, str.encode)
    config = tmp_path / "réglages.json"
    room = {"name": "Café 東京", "game": "race", "goal": 7, "scene": "Salle à manger.JSON"}
    config.write_bytes(save(json.dumps({"rooms": [room]}, indent=1, ensure_ascii=False)))
    with Venue(tmp_path, "--config", config) as venue:
        assert [(name, room["game"], room["goal"]) for name, room in venue.rooms().items()] == [
            ("Café 東京", "race", 7)]


@pytest.mark.parametrize("text, message", [
    ('{\n"name": "Café"}'.encode("cp1252"), r"venue.json:2\b.*UTF-8"),
    ('{\n“name”: “Pier”}'.encode(), r"venue.json:2\b.*quote"),
    (b'{\n"name": "Pier\\tArcade"}', r'venue.json:2: "name" is "Pier\?Arcade".*no tab'),
    (b'{\n"replay_megabyte": 5}', r'venue.json:2: .*did you mean "replay_megabytes"'),
    (b'{"rooms": [\n{"name": "A", "game": "racing"}]}', r'venue.json:2: .*"racing"; expected "race"'),
])
def test_a_doubtful_configuration_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "venue.json").write_bytes(text)
    done = run(*Venue(tmp_path, "--config", tmp_path / "venue.json").command, "--port", 0, "--http-port", 0)
    assert done.returncode == 1 and re.search(message, done.stderr), done.stderr
