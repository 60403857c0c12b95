/* What a guest sees of pairing and bookings. */

#include "tests/client/player.h"
#include "tests/support/stations.h"

static const seal_key KEY = {{[1] = 1}};

TEST(a_station_shows_its_code_and_its_time_calls_for_help_and_says_goodbye) {
    party *party = party_open();
    venue *venue = party->arcade->venue;
    room *room = arcade_add_room(party->arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    player *player = party_add_headset(party, (alignment){0});
    player->def.join_key = NULL;
    player->def.station_key = &KEY;
    player_restart(player);
    player_await(player, "Pair this headset");
    assert_true(player_sees(player, venue->desk.applicants[0].code));
    assert_granted(pairing_approve(venue, venue->desk.applicants[0].code, "Red", "", &why));

    station *red = arcade_station(party->arcade, "Red");
    assert_granted(bookings_launch(venue, &(booking_def){&(booked_player){red, "Ann"}, 1, 2, room}, &why));
    player_await(player, "Welcome, Ann! You have 2 minutes.");
    player_press(player, "Not now");
    player_await(player, "Ann · 1:5");
    player_press(player, "Call staff");
    party_await(party, 1, red->is_calling);
    assert_granted(stations_tell(red, "On my way", &why));
    player_await(player, "Staff: On my way");
    party_await(party, 70, player_sees(player, "1 minute left."));
    party_await(party, 70, player_sees(player, "Thanks for playing!"));
    assert_false(player_sees(player, "Ann"));
    player->input.headset.is_worn = false;
    player_await(player, "Choose a room");
    party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_station_shows_its_code_and_its_time_calls_for_help_and_says_goodbye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
