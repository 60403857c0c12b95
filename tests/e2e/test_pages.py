"""The daemon finds its pages beside itself, wherever it has been put."""

import shutil

from programs import CHICANE, ROOT
from venue import Venue


def test_a_server_built_without_the_game_pages_says_how_to_build_them(tmp_path):
    shutil.copytree(ROOT / "build/share", tmp_path / "share", ignore=shutil.ignore_patterns("watch", "play"))
    (tmp_path / "bin").mkdir()
    venue = Venue(tmp_path)
    venue.command[0] = shutil.copy(CHICANE, tmp_path / "bin")
    with venue:
        for path in "/play", "/watch":
            status, page = venue.request(path)
            assert status == 200 and "make watch" in page
        assert venue.get("/watch/host") == {"host": "127.0.0.1"}
