"""chicane-client under Xvfb, against the real server."""

import math
import socket
import subprocess

import pytest
from PIL import Image

from programs import PATIENCE
from venue import SAMPLE_ROOM, wait_for
from window import CLIENT, Window

CHECKPOINTS = [(-2.2, 0, -1.0), (0.0, 0, -1.5), (2.0, 0, -0.2), (0.2, 0, 0.6)]


def run_client(environment, *flags):
    return subprocess.run([str(word) for word in (CLIENT, *flags)], env=environment, capture_output=True,
                          text=True, timeout=PATIENCE)


def has_track_through(count):
    return lambda shown: len(shown["checkpoints"]) == count and shown["has_track"] and not shown["is_busy"]


def furnish(venue, room):
    """A window has no scan to give, so a bot brings the sample room and leaves."""
    bot = venue.start_bots("--room", room, "--scan", SAMPLE_ROOM)
    venue.wait_for_phase(room, "playing")
    bot.terminate()
    venue.wait_for_phase(room, "lobby")


def lay_out_a_track(window):
    window.press("Edit track")
    window.press("Clear")
    window.wait("no checkpoints", lambda shown: shown["checkpoints"] == [])
    window.wait_for_still_camera()
    for count, point in enumerate(CHECKPOINTS, 1):
        window.click(window.pixel_of(point))
        window.wait(f"checkpoint {count}", lambda shown: len(shown["checkpoints"]) == count)
    placed = window.wait("a track", has_track_through(4))["checkpoints"]
    assert max(map(math.dist, placed, CHECKPOINTS)) < 0.06

    target = (1.9, 0.02, 0.5)
    window.move(window.pixel_of(placed[2]))
    window.xdotool("mousedown", 1)
    window.move(window.pixel_of(target))
    window.wait("a preview while the button is down",
                lambda shown: math.dist(shown["checkpoints"][2], target) < 0.06
                and has_track_through(4)(shown))
    x, y = window.pixel_of(target)
    window.xdotool("keydown", "shift")
    window.move((x, y - 12))
    window.wait("it to rise", lambda shown: shown["checkpoints"][2][1] > 0.12)
    window.xdotool("mouseup", 1, "keyup", "shift")

    window.click(window.pixel_of((1.9, 0, 2.1)))
    forgiven = window.wait("the one in the door's zone to be moved or left out", lambda shown: (
        len(shown["checkpoints"]) == 5 and not shown["is_busy"]
        and any("was moved" in text or "leaves out" in text for text in shown["texts"])))
    window.click(window.pixel_of(forgiven["checkpoints"][4]), button=3)
    window.wait("the track again", has_track_through(4))
    window.press("Done")


def test_a_player_chooses_a_room_lays_out_a_track_and_drives_it(environment, venue):
    furnish(venue, "lounge")
    with Window(environment, venue, "--key-file", venue.key_file, "--name", "Ada") as window:
        window.press("lounge")
        window.wait("a first track", lambda shown: shown.get("has_track"))
        assert venue.rooms()["lounge"]["players"] == 1
        lay_out_a_track(window)

        window.press("Assist on")  # or it would keep the wheels from turning toward a rail
        window.wait("the assist to be off", lambda shown: "Assist off" in shown["buttons"])
        window.xdotool("key", "Return")
        venue.wait_for_phase("lounge", "playing")
        grid = window.wait("the car", lambda shown: "car" in shown)["car"]["progress"]
        window.xdotool("key", "c", "keydown", "Up")
        shown = window.wait("a metre of road", lambda shown: shown["car"]["progress"] > grid + 1)
        assert shown["camera"]["kind"] == "chase"
        assert math.dist(shown["camera"]["position"], shown["car"]["position"]) < 0.6
        window.xdotool("keyup", "Up", "keydown", "Left")
        window.wait("the wheels to turn", lambda shown: shown["car"]["wheel"] < -0.5)
        window.xdotool("keyup", "Left", "key", "Escape")
        window.press("Leave")
        wait_for(lambda: venue.rooms()["lounge"]["players"] == 0, "the seat to be given up")
        window.press("Quit")
        assert window.process.wait(PATIENCE) == 0


def test_a_spectator_saves_a_picture_of_the_race(environment, venue, tmp_path):
    venue.start_bots("--room", "show", "--count", 4, "--scan", SAMPLE_ROOM, "--laps", 50)
    venue.wait_for_phase("show", "playing")
    result = run_client(environment, "--server", f"127.0.0.1:{venue.port}", "--room", "show", "--spectate",
                        "--frames", 3, "--screenshot", tmp_path / "race.png")
    assert result.returncode == 0, result.stderr
    assert venue.rooms()["show"]["players"] == 4
    picture = Image.open(tmp_path / "race.png").convert("HSV")
    assert picture.size == (1280, 720)
    middle = picture.crop((320, 180, 960, 540)).getdata()
    assert len(set(middle)) > 1000
    assert len({hue // 32 for hue, saturation, value in middle if saturation > 150 and value > 150}) >= 3


def test_a_missing_room_or_replay_ends_with_its_name_and_no_picture(environment, venue, tmp_path):
    cases = [(["--room", "attic", "--spectate"], 'no room called "attic"'), (["--replay", 41], "41")]
    for flags, words in cases:
        result = run_client(environment, "--server", f"127.0.0.1:{venue.port}", *flags, "--size", "320x200",
                            "--frames", 1, "--screenshot", tmp_path / "none.png")
        assert (result.returncode, words in result.stderr) == (1, True), result.stderr
        assert not (tmp_path / "none.png").exists()


def test_a_server_that_never_answers_is_named(environment):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        result = run_client(environment, "--server", address, "--size", "200x200", "--samples", 1,
                            "--frames", 1)
    assert (result.returncode, f"no answer from {address}" in result.stderr) == (1, True), result.stderr


@pytest.mark.parametrize("flags, code, words", [
    (["--size", "800by600"], 2, "expected WIDTHxHEIGHT"),
    (["--screenshot", "a.png"], 2, "--screenshot needs --frames"),
    (["--camera", "drone"], 2, "orbit"),
    (["--room", ""], 2, "--room must be a name"),
    (["--key-file", "missing.key"], 1, "missing.key: No such file"),
])
def test_a_mistake_on_the_command_line_is_named(environment, venue, flags, code, words):
    result = run_client(environment, "--server", f"127.0.0.1:{venue.port}", *flags)
    assert (result.returncode, words in result.stderr) == (code, True), result.stderr
