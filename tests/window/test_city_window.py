"""A round of the city in the real window."""

from api import operator
from window import Window


def test_a_player_drives_a_van_scatters_the_traffic_and_thins_it(environment, venue):
    with Window(environment, venue, "--key-file", venue.key_file, "--room", "town", "--game", "city",
                size=(640, 400)) as window:
        window.wait("a town", lambda shown: shown.get("has_track") and "Ready" in shown["buttons"])
        streets = operator(venue).do("GET", "/api/rooms/town/layout")["ribbons"]
        assert len(streets) > 30
        assert all(abs(x) < 3 and abs(z) < 2.5 for street in streets for x, _, z, _ in street)

        window.xdotool("key", "Return")
        shown = window.wait("the round", lambda shown: shown["phase"] == "playing" and "town" in shown)
        assert (shown["town"]["cars"], shown["camera"]["kind"]) == (80, "chase")
        window.xdotool("keydown", "Up")
        window.wait("the van to move", lambda shown: shown["town"]["speed"] > 0)
        window.xdotool("keyup", "Up", "key", "space")
        window.wait("a scatter", lambda shown: shown["town"]["scatters"] == 1)
        window.xdotool("key", "Escape")
        window.press("Fewer cars")
        window.wait("fewer cars", lambda shown: shown["town"]["cars"] == 60)
