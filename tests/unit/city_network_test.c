/* A city room on the real server, with real clients on simulated Wi-Fi. */

#include "common/games/city/city.h"
#include "server/room/control.h"
#include "server/venue/admin/room_admin.h"
#include "tests/support/arcade.h"
#include "tests/support/random_rooms.h"

static room *open_city(arcade *arcade, uint32_t goal) {
    reason why = {0};
    room *room = room_admin_create(arcade->venue, "town", "city", "", &why);
    require(room && room_configure(room, &(room_settings){.goal = goal}, &why), "%s", why.text);
    return room;
}

static const city_state *state_in(const room *room) {
    return city_state_of(room->match->state);
}

TEST(a_round_with_200_cars_and_a_scatter_is_stored_and_no_hash_differs_on_busy_wifi) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = open_city(arcade, 1);
    guest *ann = arcade_admit(arcade, "town", (guest_def){.wifi = WIFI_BUSY, .skill = SKILL_ACE});
    guest *bob = arcade_admit(arcade, "town", (guest_def){.wifi = WIFI_BUSY, .skill = SKILL_ACE});
    assert_true(client_build(ann->client, &(layout){.seed = 3}));
    arcade_settle(arcade, ann);
    arcade_start_match(arcade, room);
    assert_true(client_set_option(bob->client, CITY_OPTION_CARS, CITY_MAX_CARS));
    arcade_await(arcade, 4, state_in(room)->car_count == CITY_MAX_CARS);
    guest *late = arcade_admit(arcade, "town", (guest_def){.wifi = WIFI_BUSY, .has_no_key = true});
    assert_true(client_act(ann->client, 0));
    arcade_await(arcade, 2, state_in(room)->scatters == 1);
    assert_granted(control_set_option(room, CITY_OPTION_CARS, 20, &why));
    arcade_finish_match(arcade, room);

    guest *const guests[] = {ann, bob, late};
    for (int i = 0; i < 3; i++) {
        const play_stats *stats = &guests[i]->client->stats;
        assert_true(stats->hash_checks > 200 && stats->hash_mismatches == 0);
        assert_true((double)guests[i]->wifi.down.bytes / arcade->now < 30000);
    }
    assert_true(ann->bot->record.finishes == 1 && bob->bot->record.finishes == 1);
    assert_true(client_fetch_replay(late->client, late->client->match.saved_id));
    arcade_await(arcade, 10, late->client->replay.replay);
    assert_granted(replay_verify(late->client->replay.replay, &why));
    arcade_close(arcade);
}

TEST(more_cars_than_a_small_room_holds_are_clamped_with_a_message) {
    arcade *arcade = arcade_open((arcade_def){.seed = 2});
    room *room = open_city(arcade, 1);
    guest *ann = arcade_admit(arcade, "town", (guest_def){.wifi = WIFI_GOOD});
    guest_send_scene(ann, bare_room(1.5f, 1.5f));
    arcade_settle(arcade, ann);
    assert_true(client_build(ann->client, &(layout){.seed = 1}));
    arcade_settle(arcade, ann);
    arcade_start_match(arcade, room);
    uint32_t capacity = city_world_of(room->match->world)->capacity;
    assert_between(capacity, 10, 79);
    assert_true(client_set_option(ann->client, CITY_OPTION_CARS, CITY_MAX_CARS));
    char words[16];
    snprintf(words, sizeof words, "%u", capacity);
    arcade_expect_refusal(arcade, ann, words);
    arcade_await(arcade, 2, ann->client->room.options.values[CITY_OPTION_CARS] == (int32_t)capacity);
    assert_int_equal(state_in(room)->car_count, capacity);
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_round_with_200_cars_and_a_scatter_is_stored_and_no_hash_differs_on_busy_wifi),
        scratch_test(more_cars_than_a_small_room_holds_are_clamped_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
