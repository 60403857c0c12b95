/* Tracks for people: careless checkpoints, and somewhere to stand. */
#include "common/base/memory.h"
#include "common/track/road.h"
#include "server/games/race/spots/standing_floor.h"
#include "server/geometry/shapes.h"
#include "tests/support/check.h"
#include "tests/support/test_planner.h"

static test_planner *room_with_couch(void) {
    scene room = bare_room(6, 5);
    room_add_box(&room, "COUCH", (vec2){3, 2.5f}, (vec3){1.6f, 0.8f, 1}, 0);
    return test_planner_create(room);
}

static plan must_grant(const test_planner *room, plan_request request) {
    plan made;
    layout_refusal refusal;
    require(planner_plan(room->planner, &request, &made, &refusal), "%s", refusal.why.text);
    layout used = layout_without(&made.layout, plan_skipped(&made));
    const char *broken = judge_scaled_track(&room->scene, gauge_scale(request.gauge), &used, &made.track);
    require(!broken, "the track is invalid: %s", broken);
    assert_true(planner_accepts(room->planner, &made));
    return made;
}

static void check_spots(const test_planner *room, const plan *made) {
    road road = road_build(&made->track);
    for (uint32_t i = 0; i < made->spots.count; i++) {
        vec3 spot = made->spots.places[i];
        for (uint32_t j = 0; j < i; j++) {
            assert_between(vec3_distance(spot, made->spots.places[j]), 0.699, 100);
        }
        for (const road_sample *at = road.samples; at < road.samples + road.count; at++) {
            for (int side = -1; side <= 1; side++) {
                vec3 edge = vec3_add_scaled(at->position, (float)side * at->width / 2, at->right);
                assert_true(edge.y > 1.8f || vec3_plan_distance(edge, spot) >= 0.25f);
            }
        }
        for (uint32_t j = 0; j < room->scene.box_count; j++) {
            cuboid box = cuboid_of_box(&room->scene.boxes[j]);
            assert_between(cuboid_distance(&box, vec3_raised(spot, 0.1f)), 0.25, 100);
        }
    }
    road_free(&road);
}

TEST(a_careless_checkpoint_is_moved_or_left_out_and_the_rest_stay) {
    const struct {
        vec3 place;
        bool is_skipped;
    } cases[] = {
        {{3, 0.55f, 2.5f}, false},     /* deep in the couch */
        {{6.2f, 0.5f, 3.2f}, false},   /* behind a wall */
        {{5.1f, 0.015f, 1.7f}, false}, /* against its neighbour */
        {{9, 0.5f, 2}, true},          {{3e30f, 0, -3e30f}, true},
    };
    test_planner *room = room_with_couch();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        layout given = ring_layout();
        given.markers[2] = cases[i].place;
        plan made = must_grant(room, (plan_request){given, .is_lenient = true});
        assert_int_equal(plan_skipped(&made), cases[i].is_skipped ? 1U << 2 : 0);
        if (!cases[i].is_skipped) {
            assert_between(vec3_distance(made.layout.markers[2], cases[i].place), 0.1, 0.5);
            given.markers[2] = made.layout.markers[2];
        }
        assert_memory_equal(&made.layout, &given, sizeof given);
        track_free(&made.track);
    }
    test_planner_free(room);
}

TEST(a_dragged_checkpoint_gives_way_to_one_that_is_already_on_the_track) {
    test_planner *room = room_with_couch();
    layout given = ring_layout();
    plan first = must_grant(room, (plan_request){given, .is_lenient = true});
    given.markers[0] = vec3_add(given.markers[1], (vec3){-0.1f, 0, -0.1f});
    plan next = must_grant(room, (plan_request){given, &first, .is_lenient = true});
    assert_memory_equal(&next.layout.markers[1], &given.markers[1], 4 * sizeof(vec3));
    assert_between(vec3_distance(next.layout.markers[0], given.markers[1]), 0.3, 0.65);
    track_free(&first.track);
    track_free(&next.track);
    test_planner_free(room);
}

TEST(no_refusal_blames_the_player_for_the_planners_own_move) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    for (int step = 0; step < 4; step++) {
        layout given = ring_layout();
        given.markers[1] = (vec3){5.66f - 0.03f * (float)step, 0.015f, 2.5f};
        given.markers[2] = (vec3){5.99f, 0.015f, 2.5f}; /* at the wall, so it is moved towards the other */
        plan made;
        layout_refusal refusal;
        if (planner_plan(room->planner, &(plan_request){.layout = given}, &made, &refusal)) {
            track_free(&made.track);
        } else {
            assert_int_not_equal(refusal.kind, REFUSAL_TOO_CLOSE);
            assert_memory_equal(&refusal.position, &given.markers[refusal.marker], sizeof(vec3));
        }
    }
    test_planner_free(room);
}

TEST(an_automatic_track_leaves_every_player_a_spot_that_sees_it) {
    test_planner *room = room_with_couch();
    for (road_gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        plan made = must_grant(room, (plan_request){{.seed = gauge}, .gauge = gauge, .players = 4});
        assert_between(made.spots.count, 4, MAX_DRIVER_SPOTS);
        assert_between(driver_spots_least_sight(&made.spots, 4), 0.8, 1);
        check_spots(room, &made);
        track_free(&made.track);
    }
    test_planner_free(room);
}

/* Near 1 where the whole lap lies to one side of a spot, and near 0 where it runs all around. */
static float frontage(const track *track, vec3 spot) {
    vec2 total = {0};
    for (uint32_t i = 0; i < track->point_count; i++) {
        total = vec2_add(total, vec2_unit(vec3_on_plan(vec3_sub(track->points[i].position, spot))));
    }
    return vec2_length(total) / (float)track->point_count;
}

TEST(a_lone_player_faces_the_track_from_its_side_and_spots_are_kept_for_friends) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    for (uint32_t seed = 0; seed < 4; seed++) {
        plan made = must_grant(room, (plan_request){{.seed = seed}, .players = 1, .least_spots = 4});
        assert_between(frontage(&made.track, made.spots.places[0]), 0.6, 1);
        assert_between(made.spots.sight[0], 0.85, 1);
        assert_between(made.spots.count, 4, MAX_DRIVER_SPOTS);
        assert_between(driver_spots_least_sight(&made.spots, 4), 0.75, 1);
        track_free(&made.track);
    }
    test_planner_free(room);
}

TEST(players_stand_in_the_drivers_area_and_see_across_its_edge) {
    scene scene = bare_room(6, 5);
    room_add_square_keep_out(&scene, "Drivers", (vec2){3, 2.5f}, 1.6f);
    room_add_square_keep_out(&scene, "door", (vec2){5.6f, 4.6f}, 0.7f);
    test_planner *room = test_planner_create(scene);
    plan made = must_grant(room, (plan_request){ring_layout(), .players = 3});
    assert_between(made.spots.count, 3, MAX_DRIVER_SPOTS);
    assert_between(driver_spots_least_sight(&made.spots, 3), 0.8, 1);
    for (uint32_t i = 0; i < made.spots.count; i++) {
        assert_ptr_equal(keep_out_around(&room->scene, made.spots.places[i]), &room->scene.keep_outs[0]);
    }
    check_spots(room, &made);
    track_free(&made.track);
    test_planner_free(room);
}

TEST(a_small_room_gets_a_track_and_as_many_spots_as_fit) {
    test_planner *room = test_planner_create(bare_room(2.4f, 2.2f));
    plan made = must_grant(room, (plan_request){.players = MAX_DRIVER_SPOTS});
    assert_between(made.spots.count, 1, MAX_DRIVER_SPOTS - 1);
    check_spots(room, &made);
    track_free(&made.track);
    test_planner_free(room);
}

TEST(no_place_to_stand_is_too_near_a_wall_however_the_room_is_turned) {
    for (int degrees = 41; degrees < 50; degrees++) {
        scene room = bare_room(2.1f, 1.7f);
        turn_room(&room, (float)degrees * DEGREE);
        prepared_scene prepared;
        assert_granted(prepared_scene_build(&prepared, &room, &why));
        standing_floor floor = standing_floor_build(&prepared);
        assert_int_not_equal(floor.count, 0);
        for (uint32_t i = 0; i < floor.count; i++) {
            assert_true(judge_is_clear(&room, vec3_raised(floor.places[i], 1.0f), BODY_RADIUS));
        }
        standing_floor_free(&floor);
        prepared_scene_free(&prepared);
        scene_free(&room);
    }
}

TEST(a_request_that_needs_every_checkpoint_moves_them_but_leaves_none_out) {
    test_planner *room = room_with_couch();
    plan_request request = {ring_layout(), .is_lenient = true, .needs_every_checkpoint = true};
    request.layout.markers[2] = (vec3){3, 0.55f, 2.5f};
    plan made = must_grant(room, request);
    assert_int_equal(plan_skipped(&made), 0);
    track_free(&made.track);

    request.layout.markers[2] = (vec3){9, 0.5f, 2};
    layout_refusal refusal;
    assert_false(planner_plan(room->planner, &request, &made, &refusal));
    assert_int_equal(refusal.marker, 2);
    test_planner_free(room);
}

TEST(the_broadest_gauge_is_the_same_however_a_cramped_room_is_turned) {
    const struct {
        float width, depth;
        road_gauge gauge;
    } cases[] = {{1.2f, 1.2f, GAUGE_NARROW}, {1.9f, 1.9f, GAUGE_STANDARD}, {1.8f, 3.5f, GAUGE_BROAD}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int turn = 0; turn < 4; turn++) {
            scene cramped = bare_room(cases[i].width, cases[i].depth);
            turn_room(&cramped, 0.4f * (float)turn);
            test_planner *room = test_planner_create(cramped);
            assert_int_equal(planner_broadest_gauge(room->planner), cases[i].gauge);
            test_planner_free(room);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_careless_checkpoint_is_moved_or_left_out_and_the_rest_stay),
        cmocka_unit_test(a_dragged_checkpoint_gives_way_to_one_that_is_already_on_the_track),
        cmocka_unit_test(no_refusal_blames_the_player_for_the_planners_own_move),
        cmocka_unit_test(an_automatic_track_leaves_every_player_a_spot_that_sees_it),
        cmocka_unit_test(a_lone_player_faces_the_track_from_its_side_and_spots_are_kept_for_friends),
        cmocka_unit_test(players_stand_in_the_drivers_area_and_see_across_its_edge),
        cmocka_unit_test(a_small_room_gets_a_track_and_as_many_spots_as_fit),
        cmocka_unit_test(no_place_to_stand_is_too_near_a_wall_however_the_room_is_turned),
        cmocka_unit_test(a_request_that_needs_every_checkpoint_moves_them_but_leaves_none_out),
        cmocka_unit_test(the_broadest_gauge_is_the_same_however_a_cramped_room_is_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
