/* What the operator does to rooms and their matches. */

#include "server/room/control.h"
#include "server/venue/admin/room_admin.h"
#include "server/venue/core/headset_rules.h"
#include "tests/support/arcade.h"
#include "tests/support/sample_scene.h"

TEST(the_operator_starts_a_match_with_players_who_are_not_ready_and_aborts_it_without_a_result) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 3);
    assert_denied(control_start(room, &why), "no players");
    assert_denied(control_pause(room, true, &why), "no match");
    guest *guest = arcade_admit(arcade, ARCADE_ROOM, (guest_def){.wifi = WIFI_GOOD});
    assert_granted(control_start(room, &why));
    arcade_await(arcade, 5, guest->client->room.phase == PHASE_PLAYING);
    assert_denied(control_act(room, 0, &why), "no such action");
    assert_granted(control_abort(room, &why));
    arcade_run(arcade, 5);
    assert_int_equal(guest->client->room.phase, PHASE_LOBBY);
    assert_true(!room->match_status.is_over && guest->client->room.own_seat == 0);
    arcade_close(arcade);
}

TEST(a_renamed_room_keeps_its_track_and_its_players_even_one_who_is_away) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 3);
    arcade_add_room(arcade, "other", SAMPLE_OVAL, 3);
    guest *here = arcade_admit(arcade, ARCADE_ROOM, (guest_def){.wifi = WIFI_GOOD});
    guest *away = arcade_admit(arcade, ARCADE_ROOM, (guest_def){.wifi = WIFI_GOOD});
    away->wifi.is_cut = true;
    arcade_await(arcade, 5, !room->seats[1].status.is_connected);
    assert_denied(room_admin_rename(arcade->venue, room, "other", &why), "already a room");
    assert_granted(room_admin_rename(arcade->venue, room, "Café", &why));
    away->wifi.is_cut = false;
    arcade_await(arcade, 3, strcmp(away->client->room.name, "Café") == 0 && client_is_settled(away->client));
    assert_int_equal(away->client->room.own_seat, 1);
    content_id world = here->client->room.world;

    arcade_restart_server(arcade);
    room = directory_find(arcade->venue, "Café");
    arcade_await(arcade, 5, room->visitor_count == 2);
    assert_null(directory_find(arcade->venue, ARCADE_ROOM));
    assert_true(content_id_equal(blob_id(room->build.world_bytes), world));
    arcade_close(arcade);
}

TEST(closing_a_room_while_it_builds_sends_everyone_to_staging_for_good) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    reason refusal;
    room *room = room_admin_create(arcade->venue, "Lounge", "race", "", &refusal);
    guest *player = arcade_admit(arcade, "Lounge", (guest_def){.wifi = WIFI_GOOD});
    guest *watcher = arcade_admit(arcade, "Lounge", (guest_def){.wifi = WIFI_GOOD, .has_no_key = true});
    arcade_await(arcade, 2, client_has_room_world(player->client));
    arcade->holds_planning = true;
    client_build(player->client, &(layout){.seed = 2});
    arcade_await(arcade, 1, room->build.building);
    assert_granted(room_admin_close(arcade->venue, room, &why));
    arcade_run(arcade, 2);
    assert_true(!player->client->is_in_room && !watcher->client->is_in_room &&
                arcade->venue->closing_count == 1);
    arcade->holds_planning = false;
    arcade_await(arcade, 2, arcade->venue->closing_count == 0);
    arcade_restart_server(arcade);
    arcade_run(arcade, 3);
    assert_int_equal(arcade->venue->room_count, 0);
    arcade_close(arcade);
}

TEST(a_new_room_is_open_to_any_bay_even_while_it_builds_on_its_empty_floor) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    arcade->holds_planning = true;
    room *room = room_admin_create(arcade->venue, "Lounge", "race", "", &(reason){0});
    arcade_await(arcade, 1, room->build.building);
    assert_true(headset_bay_has_room("loft", room));
    arcade_close(arcade);
}

TEST(closing_a_room_while_its_scan_loads_is_safe) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 3);
    guest *player = arcade_admit(arcade, ARCADE_ROOM, (guest_def){.wifi = WIFI_GOOD});
    arcade->holds_planning = true;
    guest_send_scene(player, sample_scene(100, 1));
    arcade_await(arcade, 2, room->build.scan.incoming);
    assert_granted(room_admin_close(arcade->venue, room, &why));
    arcade_run(arcade, 2);
    arcade->holds_planning = false;
    arcade_await(arcade, 2, !arcade->venue->services.scans.first);
    arcade_close(arcade);
}

TEST(a_rooms_settings_outlive_a_restart_and_bad_rooms_are_refused) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    assert_denied(room_admin_create(arcade->venue, "Lounge", "chess", "", &why), "no game \"chess\"");
    assert_denied(room_admin_create(arcade->venue, "a\tb", "race", "", &why), "unprintable");
    assert_granted(room_admin_create(arcade->venue, "Lounge", "race", "loft", &why));
    assert_granted(
        room_configure(directory_find(arcade->venue, "Lounge"), &(room_settings){7, 2, SKILL_ACE}, &why));
    arcade_run(arcade, 2);
    arcade_restart_server(arcade);
    room *room = directory_find(arcade->venue, "Lounge");
    assert_true(room->settings.goal == 7 && room->settings.rival_count == 2 &&
                room->settings.rival_skill == SKILL_ACE);
    assert_string_equal(room->bay->status.name, "loft");
    room->is_standing = true;
    assert_denied(room_admin_close(arcade->venue, room, &why), "configuration file");
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(
            the_operator_starts_a_match_with_players_who_are_not_ready_and_aborts_it_without_a_result),
        scratch_test(a_renamed_room_keeps_its_track_and_its_players_even_one_who_is_away),
        scratch_test(closing_a_room_while_it_builds_sends_everyone_to_staging_for_good),
        scratch_test(a_new_room_is_open_to_any_bay_even_while_it_builds_on_its_empty_floor),
        scratch_test(closing_a_room_while_its_scan_loads_is_safe),
        scratch_test(a_rooms_settings_outlive_a_restart_and_bad_rooms_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
