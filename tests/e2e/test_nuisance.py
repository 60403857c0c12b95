"""One host that misbehaves in every way at once keeps nobody else from playing."""

from nuisance import NUISANCES, bothering
from venue import Venue, report_of, wait_for

MAX_CLIENTS, SPARE_VISITORS = 8, 32


def test_players_join_and_race_through_a_flood_of_calls_and_requests(tmp_path):
    with Venue(tmp_path, "--max-clients", MAX_CLIENTS) as venue, bothering(venue, *NUISANCES):
        wait_for(lambda: venue.metrics()["chicane_clients"] == MAX_CLIENTS + SPARE_VISITORS,
                 "every place to be taken")
        bots = report_of(venue.start_bots("--room", "A", "--count", 2, "--laps", 1))["bots"]
        assert [(bot["finished"], bot["hash_mismatches"]) for bot in bots] == [(True, 0)] * 2
        assert len(venue.log().splitlines()) < 100
