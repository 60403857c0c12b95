/* A headset's app: lining up with the room, staying lined up, and giving the bay its scan. */

#include "tests/client/player.h"

#define FIRST_ORIGIN ((alignment){0.4f, {1.0f, -1.6f, -2.0f}})
#define SECOND_ORIGIN ((alignment){-2.5f, {-3.0f, 0.0f, 0.7f}})
#define ALIGNED "\"is_aligned\":true"
#define UNALIGNED "\"is_aligned\":false"

static const vec3 COUCH = {0.0f, 0.4f, 0.0f};

static player *set_up_bay(party *party) {
    player *first = party_add_headset(party, FIRST_ORIGIN);
    player_touch_marks(first);
    return first;
}

static void assert_couch_is_in_place(player *player) {
    const scene *scene = &app_client(player->app)->scene;
    party_await(player->party, 5, scene->box_count == 1);
    assert_near(vec3_distance(player_sees_at(player, scene->boxes[0].center), COUCH), 0, 0.002);
}

static void recentre(player *player, bool is_move_known) {
    rigid move = {quat_about(VEC3_UP, 1.1f), {0.5f, 0.1f, -0.8f}};
    player->tracking_from_room = rigid_multiply(move, player->tracking_from_room);
    player->input.headset.has_origin_moved = true;
    player->input.headset.is_move_known = is_move_known;
    player->input.headset.new_from_old = is_move_known ? move : RIGID_IDENTITY;
    party_run(player->party, 0.2);
}

TEST(two_headsets_with_different_origins_see_the_scan_on_the_real_furniture) {
    party *party = party_open();
    player *first = set_up_bay(party);
    assert_true(player_sees(first, "The server has the room"));
    content_id scene = app_client(first->app)->bay.scene;
    player *second = party_add_headset(party, SECOND_ORIGIN);
    player_await(second, "Line up with the room");
    player_touch_marks(second);
    assert_couch_is_in_place(first);
    assert_couch_is_in_place(second);
    assert_true(content_id_equal(app_client(second->app)->bay.scene, scene));

    player_press(second, "Set up");
    player_press(second, "Send my scan");
    player_settle(second);
    assert_false(content_id_equal(app_client(first->app)->bay.scene, scene));
    assert_couch_is_in_place(first);
    party_close(party);
}

TEST(a_controller_whose_place_is_only_guessed_touches_no_mark) {
    party *party = party_open();
    player *first = party_add_headset(party, FIRST_ORIGIN);
    player_await(first, "Touch mark 1");
    first->input.headset.hands[HAND_RIGHT].is_guessed = true;
    player_touch(first, ROOM_MARKS.points[0]);
    assert_true(player_sees(first, "cannot see that controller") && player_sees(first, "Touch mark 1"));
    first->input.headset.hands[HAND_RIGHT].is_guessed = false;
    player_touch(first, ROOM_MARKS.points[0]);
    assert_true(player_sees(first, "Touch mark 2"));
    party_close(party);
}

TEST(poor_marks_and_wrong_touches_are_refused_and_start_again) {
    party *party = party_open();
    player *first = party_add_headset(party, FIRST_ORIGIN);
    player_await(first, "Set the room's marks");
    player_touch(first, ROOM_MARKS.points[0]);
    player_touch(first, vec3_add(ROOM_MARKS.points[0], (vec3){0.3f, 0.0f, 0.0f}));
    player_touch(first, ROOM_MARKS.points[2]);
    assert_true(player_sees(first, "Marks 1 and 2 are 30 cm apart"));
    player_touch_marks(first);

    player *second = party_add_headset(party, SECOND_ORIGIN);
    player_await(second, "Touch mark 1");
    player_touch(second, ROOM_MARKS.points[0]);
    player_touch(second, vec3_add(ROOM_MARKS.points[1], (vec3){0.2f, 0.0f, 0.0f}));
    assert_true(player_sees(second, "You touched points 261 cm apart") &&
                player_sees(second, "Touch mark 1"));
    player_touch(second, ROOM_MARKS.points[0]);
    player_touch(second, ROOM_MARKS.points[1]);
    player_touch(second, vec3_add(ROOM_MARKS.points[2], (vec3){0.1f, 0.0f, 0.0f}));
    assert_true(player_sees(second, "10 cm from where mark 3 should be") && player_sees(second, UNALIGNED));
    assert_int_equal(second->heard[SOUND_REFUSAL], 2);
    party_close(party);
}

TEST(a_bare_hand_touches_a_mark_while_the_other_pinches) {
    party *party = party_open();
    player *player = party_add_headset(party, FIRST_ORIGIN);
    hand_input *hands = player->input.headset.hands;
    hands[HAND_LEFT].kind = hands[HAND_RIGHT].kind = HAND_BARE;
    player_await(player, "pinch with your other hand");
    for (int step = 0; step < 2 * MARK_COUNT; step++) {
        player->hands[HAND_RIGHT] = ROOM_MARKS.points[step / 2];
        hands[HAND_LEFT].grab = (float)(step % 2);
        party_frame(party);
    }
    player_await(player, ALIGNED);
    vec3 mark = player_sees_at(player, app_client(player->app)->bay.frame.marks.points[1]);
    assert_near(vec3_distance(mark, ROOM_MARKS.points[1]), 0, 0.001);
    party_close(party);
}

TEST(the_saved_anchor_survives_recentring_and_a_restart) {
    party *party = party_open();
    player *player = set_up_bay(party);
    recentre(player, false);
    assert_true(player_sees(player, ALIGNED));
    assert_couch_is_in_place(player);

    player->tracking_from_room = rigid_at((vec3){2.0f, 0.0f, 2.0f});
    player_restart(player);
    while (!player_sees(player, "New room")) {
        assert_false(player_sees(player, "Touch mark"));
        assert_between(party->arcade->now, 0, 60);
        party_frame(party);
    }
    assert_true(player_sees(player, ALIGNED));
    assert_couch_is_in_place(player);
    party_close(party);
}

TEST(without_an_anchor_a_known_move_is_followed_and_any_other_asks_again) {
    party *party = party_open();
    player *player = party_add_headset(party, FIRST_ORIGIN);
    player->has_anchors = false;
    player_touch_marks(player);
    recentre(player, true);
    assert_true(player_sees(player, ALIGNED));
    assert_couch_is_in_place(player);

    recentre(player, false);
    assert_true(player_sees(player, "recentred") && player_sees(player, UNALIGNED));
    player_touch_marks(player);
    assert_couch_is_in_place(player);

    player->input.headset.is_tracked = false;
    party_run(party, 5);
    player->input.headset.is_tracked = true;
    party_run(party, 0.2);
    assert_true(player_sees(player, "asleep") && player_sees(player, UNALIGNED));
    party_close(party);
}

TEST(an_anchor_may_flicker_but_one_that_stays_lost_asks_for_the_marks) {
    party *party = party_open();
    player *player = set_up_bay(party);
    player->input.headset.anchor.state = ANCHOR_LOST;
    party_run(party, 1);
    assert_true(player_sees(player, ALIGNED));
    party_run(party, 2);
    assert_true(player_sees(player, UNALIGNED) && player_sees(player, "Touch mark 1"));
    player->input.headset.anchor.state = ANCHOR_LOCATED;
    party_run(party, 0.2);
    assert_true(player_sees(player, ALIGNED) && player_sees(player, "\"page\":\"staging\""));
    party_close(party);
}

TEST(a_shared_anchor_spares_the_second_headset_the_marks) {
    party *party = party_open();
    player *first = party_add_headset(party, FIRST_ORIGIN);
    first->input.headset.anchor.can_share = true;
    player_touch_marks(first);
    player *second = party_add_headset(party, SECOND_ORIGIN);
    second->input.headset.anchor.can_share = true;
    player_await(second, ALIGNED);
    assert_couch_is_in_place(second);

    party->shared_group = (content_id){0}; /* the internet is down */
    player *third = party_add_headset(party, SECOND_ORIGIN);
    third->input.headset.anchor.can_share = true;
    player_await(third, "Touch mark 1");
    party_close(party);
}

TEST(new_marks_keep_the_scan_and_send_other_headsets_back_to_the_marks) {
    party *party = party_open();
    player *first = set_up_bay(party);
    player *second = party_add_headset(party, SECOND_ORIGIN);
    player_touch_marks(second);
    content_id scene = app_client(first->app)->bay.scene;
    player_press(second, "Set up");
    player_press(second, "New marks");
    player_press(second, "Replace them");
    for (int i = 0; i < MARK_COUNT; i++) {
        player_touch(second, vec3_add(ROOM_MARKS.points[i], (vec3){0.0f, 0.2f, -0.3f}));
    }
    player_settle(second);
    assert_true(player_sees(first, "The room has new marks") && player_sees(first, UNALIGNED));
    assert_true(player_sees(second, ALIGNED));
    assert_true(content_id_equal(app_client(second->app)->bay.scene, scene));
    assert_couch_is_in_place(second);
    party_close(party);
}

TEST(an_unaligned_headset_cannot_start_a_shared_race_and_is_asked_again) {
    party *party = party_open();
    player *first = set_up_bay(party);
    player_press(first, "New room");
    player_press(first, "Race");
    player *second = party_add_headset(party, SECOND_ORIGIN);
    player_press(second, "Not now");
    player_press(second, "Room 1");
    player_await(second, "\"has_track\":true");
    vec3 middle = player_sees_at(second, app_client(second->app)->scene.boxes[0].center);
    assert_near(vec3_distance(middle, (vec3){second->head.position.x, COUCH.y, second->head.position.z}), 0,
                0.01);
    player_press(first, "Ready");
    player_press(second, "Ready");
    player_await(second, "Touch mark 1");
    assert_true(player_sees(second, "not aligned") && player_sees(first, "\"phase\":\"lobby\""));
    player_touch_marks(second);
    player_press(second, "Ready");
    player_await(first, "\"phase\":\"countdown\"");
    party_close(party);
}

TEST(a_headset_with_no_scan_asks_for_one_and_gives_a_bare_floor_meanwhile) {
    party *party = party_open();
    player *player = party_add_headset(party, FIRST_ORIGIN);
    player->input.headset.scan.state = SCAN_MISSING;
    player_touch_marks(player);
    const scene *scene = &app_client(player->app)->scene;
    assert_int_equal(player->captures_asked, 1);
    assert_int_equal(scene->floor_count + scene->box_count, 1);
    assert_near(player_sees_at(player, (vec3){0.0f, scene->floors[0].y, 0.0f}).y, 0, 0.001);

    player->input.headset.scan = (scan_input){SCAN_READY, &player->scan, 2};
    player->wifi.round_trip = 0.2;
    player_await(player, "Sending the room");
    assert_couch_is_in_place(player);
    assert_int_equal(player->captures_asked, 1);
    party_close(party);
}

TEST(a_server_that_goes_away_can_be_given_up_while_setting_up) {
    party *party = party_open();
    player *player = set_up_bay(party);
    player_press(player, "Set up");

    player->wifi.is_cut = true;
    player_press(player, "Another server");
    assert_true(player_sees(player, "\"page\":\"servers\""));
    assert_true(player_sees(player, "\"car\"")); /* the practice is back */
    party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(two_headsets_with_different_origins_see_the_scan_on_the_real_furniture),
        scratch_test(a_controller_whose_place_is_only_guessed_touches_no_mark),
        scratch_test(poor_marks_and_wrong_touches_are_refused_and_start_again),
        scratch_test(a_bare_hand_touches_a_mark_while_the_other_pinches),
        scratch_test(the_saved_anchor_survives_recentring_and_a_restart),
        scratch_test(without_an_anchor_a_known_move_is_followed_and_any_other_asks_again),
        scratch_test(an_anchor_may_flicker_but_one_that_stays_lost_asks_for_the_marks),
        scratch_test(a_shared_anchor_spares_the_second_headset_the_marks),
        scratch_test(new_marks_keep_the_scan_and_send_other_headsets_back_to_the_marks),
        scratch_test(an_unaligned_headset_cannot_start_a_shared_race_and_is_asked_again),
        scratch_test(a_headset_with_no_scan_asks_for_one_and_gives_a_bare_floor_meanwhile),
        scratch_test(a_server_that_goes_away_can_be_given_up_while_setting_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
