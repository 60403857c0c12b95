/* Alignment, and what the server allows a headset that has it or lacks it. */

#include "common/base/text.h"
#include "common/math/trig.h"
#include "tests/support/arcade.h"
#include "tests/support/sample_scene.h"

static const bay_frame frame = {.marks = {{{-1.0f, 0.8f, 0.0f}, {1.0f, 0.75f, 0.2f}, {0.0f, 0.0f, 1.5f}}}};

static vec3 touch(alignment to_headset, vec3 mark, rng *rng) {
    vec3 slip = {rng_between(rng, -0.002f, 0.002f), rng_between(rng, -0.002f, 0.002f),
                 rng_between(rng, -0.002f, 0.002f)};
    return vec3_add(alignment_apply(to_headset, mark), slip);
}

TEST(two_touches_from_any_origin_put_a_far_point_within_a_centimetre) {
    rng rng = rng_seeded(1);
    const vec3 *points = frame.marks.points;
    for (int i = 0; i < 500; i++) {
        alignment to_headset = {rng_between(&rng, -PI, PI),
                                {rng_between(&rng, -5, 5), -1.6f, rng_between(&rng, -5, 5)}};
        alignment found;
        reason why;
        assert_true(alignment_solve(&frame.marks, touch(to_headset, points[0], &rng),
                                    touch(to_headset, points[1], &rng), &found, &why));
        assert_true(alignment_confirm(&frame.marks, found, touch(to_headset, points[2], &rng), &why));
        vec3 far = {2.0f, 1.0f, -2.5f};
        assert_near(vec3_distance(alignment_apply(found, alignment_apply(to_headset, far)), far), 0, 0.01);
        assert_near(
            vec3_distance(alignment_apply(alignment_inverse(found), alignment_apply(found, far)), far), 0,
            1e-5);
    }
}

TEST(poor_marks_and_wrong_touches_are_refused_with_the_distance) {
    reason why;
    assert_true(marks_check(&frame.marks, &why));
    assert_false(marks_check(&(marks){{{0, 0, 0}, {0.4f, 1.5f, 0}, {0, 0, 2}}}, &why));
    assert_contains(why.text, "marks 1 and 2 are 40 cm apart");
    assert_false(marks_check(&(marks){{{0, 0, 0}, {2, 0, 0}, {1, 1, 0.1f}}}, &why));
    assert_contains(why.text, "mark 3 is 10 cm from the line");
    assert_false(marks_check(&(marks){{{0, 0, 0}, {2, NAN, 0}, {1, 1, 1}}}, &why));

    const marks level = {{{0, 0, 0}, {2, 0, 0}, {1, 0, 1}}};
    alignment found;
    assert_false(alignment_solve(&level, level.points[0], (vec3){1.9f, 0, 0}, &found, &why));
    assert_contains(why.text, "190 cm apart, but marks 1 and 2 are 200 cm apart");
    assert_true(alignment_solve(&level, level.points[1], level.points[0], &found, &why));
    assert_false(alignment_confirm(&level, found, level.points[2], &why));
    assert_contains(why.text, "200 cm from where mark 3 should be");
}

TEST(a_moved_scene_keeps_its_parts_together) {
    scene scene = sample_scene(1, 1);
    alignment move = {1.0f, {3.0f, 0.5f, -2.0f}};
    const scene_box *box = &scene.boxes[0];
    vec2 axis = trig_direction(box->yaw);
    vec3 end = alignment_apply(move, vec3_add(box->center, (vec3){axis.x, 0, -axis.y}));
    vec3 corner = alignment_apply(move, (vec3){-3.0f, 0.0f, -2.5f});
    vec3 vertex = alignment_apply(move, scene.mesh.vertices[0]);
    alignment_move_scene(move, &scene);
    axis = trig_direction(box->yaw);
    assert_near(vec3_distance(vec3_add(box->center, (vec3){axis.x, 0, -axis.y}), end), 0, 1e-5);
    assert_near(vec2_distance(scene.floors[0].outline.points[0], vec3_on_plan(corner)), 0, 1e-5);
    assert_near(vec2_distance(scene.walls[0].a, vec3_on_plan(corner)), 0, 1e-5);
    assert_near(vec3_distance(scene.mesh.vertices[0], vertex), 0, 1e-5);
    assert_near(scene.floors[0].y + scene.walls[0].y0 + scene.ceiling_y, 0.5 + 0.5 + 2.9, 1e-5);
    scene_free(&scene);
}

static void report(arcade *arcade, guest *guest, const char *bay, bool is_aligned) {
    station_report station = {.is_worn = true};
    if (is_aligned) {
        station.aligned_to = bay_frame_id(&frame);
    }
    text_copy(station.bay, sizeof station.bay, bay);
    client_report_station(guest->client, &station);
    arcade_settle(arcade, guest);
}

static guest *put_on_headset(arcade *arcade, const char *bay, bool is_aligned) {
    guest *guest = arcade_add_guest(arcade, (guest_def){.wifi = WIFI_GOOD});
    report(arcade, guest, bay, is_aligned);
    return guest;
}

static content_id send_scene(arcade *arcade, guest *guest, uint64_t seed) {
    scene scene = sample_scene(100, seed);
    content_id id = client_upload(guest->client, &scene);
    scene_free(&scene);
    arcade_settle(arcade, guest);
    return id;
}

static room *travel(arcade *arcade, guest *guest, const char *room) {
    client_enter(guest->client, room, "race", true);
    arcade_settle(arcade, guest);
    return directory_find(arcade->venue, room);
}

TEST(an_unaligned_headset_may_play_alone_but_cannot_start_a_shared_match) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    guest *first = put_on_headset(arcade, "", false);
    travel(arcade, first, ARCADE_ROOM);
    arcade_start_match(arcade, room);
    client_set_marks(first->client, &frame);
    arcade_expect_refusal(arcade, first, "a match is under way");
    arcade_finish_match(arcade, room);

    client_set_marks(first->client, &frame);
    report(arcade, first, "", true);
    guest *second = put_on_headset(arcade, "", false);
    travel(arcade, second, ARCADE_ROOM);
    client_set_ready(second->client, true);
    arcade_expect_refusal(arcade, second, "not aligned");
    arcade_await(arcade, 1, first->client->room.seats[1].is_unaligned);

    report(arcade, second, "", true);
    client_set_ready(second->client, true);
    report(arcade, second, "", false); /* as after a recentre */
    client_set_ready(first->client, true);
    arcade_run(arcade, 5);
    assert_int_equal(room->match_status.saved_id, 1);
    report(arcade, second, "", true);
    arcade_await(arcade, 1,
                 room->phase == PHASE_COUNTDOWN && entrant_count(room->match_status.entrants) == 2);
    arcade_close(arcade);
}

TEST(a_bays_marks_and_scan_reach_its_rooms_and_outlive_a_restart) {
    arcade *arcade = arcade_open((arcade_def){.seed = 2});
    guest *staff = put_on_headset(arcade, "north", true);
    client_set_marks(staff->client, &(bay_frame){0});
    arcade_expect_refusal(arcade, staff, "marks 1 and 2 are 0 cm apart");
    client_set_marks(staff->client, &frame);
    send_scene(arcade, staff, 1);
    guest *player = put_on_headset(arcade, "north", false);
    arcade_await(arcade, 1, player->client->scene.box_count == 1);
    send_scene(arcade, player, 3);
    arcade_expect_refusal(arcade, player, "align this headset first");
    travel(arcade, player, "ours");
    content_id rescan = send_scene(arcade, staff, 2);
    arcade_await(arcade, 1, content_id_equal(player->client->room.scene, rescan));

    arcade_stop_server(arcade);
    arcade_start_server(arcade);
    const client *next_day = put_on_headset(arcade, "north", true)->client;
    assert_true(content_id_equal(next_day->bay.frame_id, bay_frame_id(&frame)));
    assert_true(content_id_equal(next_day->bay.scene, rescan));
    assert_string_equal(directory_find(arcade->venue, "ours")->bay->status.name, "north");
    arcade_close(arcade);
}

TEST(a_locked_bay_refuses_scans_and_marks_and_its_zones_outlive_a_new_scan) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = put_on_headset(arcade, "", false);
    client_set_marks(guest->client, &frame);
    report(arcade, guest, "", true);
    send_scene(arcade, guest, 1);
    bay *bay = arcade->venue->bays[0];
    arcade_await(arcade, 2, bay->scan.current);
    scene zones = {0};
    scene_add_keep_out(&zones, "door", (vec2[]){{0, 0}, {1, 0}, {1, 1}}, 3);
    assert_granted(bay_set_zones(bay, &zones, &why));
    arcade_await(arcade, 2, !scan_slot_is_busy(&bay->scan));

    bay_set_locked(bay, true);
    send_scene(arcade, guest, 2);
    arcade_expect_refusal(arcade, guest, "locked");
    client_set_marks(guest->client, &(bay_frame){.marks = {{{0, 0, 0}, {2, 0, 0}, {1, 0, 1}}}});
    arcade_expect_refusal(arcade, guest, "locked");

    bay_set_locked(bay, false);
    content_id before = bay->scan.current->id;
    send_scene(arcade, guest, 2);
    arcade_await(arcade, 2, !content_id_equal(bay->scan.current->id, before));
    arcade_run(arcade, 1);
    assert_int_equal(guest->client->scene.keep_out_count, 1);
    assert_string_equal(guest->client->scene.keep_outs[0].label, "door");
    arcade_close(arcade);
}

TEST(a_headset_is_offered_only_the_rooms_of_its_own_bay) {
    arcade *arcade = arcade_open((arcade_def){.seed = 3});
    travel(arcade, put_on_headset(arcade, "north", false), "northern");
    guest *window = arcade_admit(arcade, "private", (guest_def){0});
    send_scene(arcade, window, 1);
    arcade_add_room(arcade, "unplaced", SAMPLE_OVAL, 1);
    arcade_run(arcade, 2);
    arcade_stop_server(arcade);
    arcade_start_server(arcade);
    arcade_run(arcade, 2);

    guest *southerner = put_on_headset(arcade, "south", false);
    client_list_rooms(southerner->client);
    arcade_settle(arcade, southerner);
    assert_int_equal(southerner->client->room_count, 1);
    assert_string_equal(southerner->client->rooms[0].name, "unplaced");
    travel(arcade, southerner, "northern");
    arcade_expect_refusal(arcade, southerner,
                          "northern is played in another space; this headset is in south");

    travel(arcade, window, "northern");
    send_scene(arcade, window, 2);
    arcade_expect_refusal(arcade, window, "takes its scene from the headsets in north");
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(two_touches_from_any_origin_put_a_far_point_within_a_centimetre),
        scratch_test(poor_marks_and_wrong_touches_are_refused_with_the_distance),
        scratch_test(a_moved_scene_keeps_its_parts_together),
        scratch_test(an_unaligned_headset_may_play_alone_but_cannot_start_a_shared_match),
        scratch_test(a_bays_marks_and_scan_reach_its_rooms_and_outlive_a_restart),
        scratch_test(a_locked_bay_refuses_scans_and_marks_and_its_zones_outlive_a_new_scan),
        scratch_test(a_headset_is_offered_only_the_rooms_of_its_own_bay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
