"""Fills a new folder with what a venue would have stored with today's programs, and what they said of it."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from api import operator  # noqa: E402
from programs import CHICANE, ROOT  # noqa: E402
from venue import Venue, report_of, wait_for  # noqa: E402

GAMES = "race", "curveball", "city", "maze"

# The members that describe what is stored, and not how things stand.
KEPT = {
    "/api/results": ("results", "id game room rules_version world goal ended_at players"),
    "/api/rooms": ("rooms", "name game bay goal rivals skill options world"),
    "/api/scenes": ("scenes", "name locked scan marks"),
    "/api/tracks": ("tracks", "id name scene game world"),
    "/api/stations": ("stations", "id name booking guest"),
    "/api/bookings": ("bookings", "id state started_at seconds_booked seconds_left players"),
}


def furnish(venue, staff, folder):
    staff.do("POST", "/api/scenes", name="main")
    assert staff.send("PUT", "/api/scenes/main/scan", (folder / "scene.json").read_bytes()).status == 200
    for game in GAMES:
        staff.do("POST", "/api/rooms", name=game, game=game, goal=1,
                 **({} if game == "curveball" else {
                     "bay": "main"
                 }))
    wait_for(
        lambda: all(venue.rooms()[game]["has_world"] and not venue.rooms()[game]["is_busy"]
                    for game in GAMES), "the worlds")
    staff.do("PATCH", "/api/scenes/main", marks=[[0, 0, 0], [2, 0, 0], [1, 0, 1]], locked=True)
    staff.do("POST", "/api/tracks", name="Café circuit", room="race")


def play(venue, staff, folder):
    for bots in [
            venue.start_bots("--game", game, "--room", game, "--count", 2, "--skill", "ace") for game in GAMES
    ]:
        report_of(bots, 600)
    report_of(venue.start_bots("--pair", folder, "--seconds", 1))
    booking = staff.do("POST", "/api/bookings", players=[{"station": 1, "name": "美咲"}], minutes=30)
    staff.do("POST", f"/api/bookings/{booking['id']}/pause")
    staff.do("PUT", "/api/password", password="open sesame")


def record(folder, scratch):
    folder.mkdir(exist_ok=True)
    shutil.copy(ROOT / "deploy/sample-room.json", folder / "scene.json")
    shutil.copy(ROOT / "deploy/config.example.json", folder / "config.json")
    with Venue(scratch) as venue:
        staff = operator(venue)
        furnish(venue, staff, folder)
        play(venue, staff, folder)
        said = {path: {key: [{name: item[name] for name in names.split()} for item in staff.get(path)[key]]}
                for path, (key, names) in KEPT.items()}
        assert venue.stop() == 0
    (folder / "answers.json").write_text(json.dumps(said, indent=1, ensure_ascii=False) + "\n")
    subprocess.run([CHICANE, "replay", "1", "--data", venue.data, "--save", folder / "match.replay"],
                   check=True)
    with sqlite3.connect(venue.data / "chicane.db") as database:
        database.execute("VACUUM INTO ?", [str(folder / "chicane.db")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(Path(sys.argv[1]).resolve(), Path(temporary))
