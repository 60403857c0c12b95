/* Curveball as a guest meets it, in a headset and in a window. */

#include "client/app/state/app_state.h"
#include "common/games/curveball/curveball.h"
#include "tests/client/player.h"

#define OPEN_FLOOR ((vec3){0.0f, 1.6f, 0.0f})

static const curveball_state *state_of(const player *player) {
    return curveball_state_of(player->app->view_input.state);
}

static vec3 ball_of(const player *player) {
    return player->app->view_input.props[CURVEBALL_PROP_BALL].position;
}

static vec3 court_in_room(const player *player, vec3 seat_point) {
    const view_input *view_input = &player->app->view_input;
    return player_sees_at(player,
                          court_from_seat(court_of(view_input->world), view_input->own_seat, seat_point));
}

/* In line with the ball, and pushing through it when it waits to be served. */
static vec3 where_to_meet(const player *player) {
    const view_input *view_input = &player->app->view_input;
    vec3 ball = court_to_seat(court_of(view_input->world), view_input->own_seat, ball_of(player));
    bool serves =
        state_of(player)->phase == POINT_SERVE && state_of(player)->server == (uint32_t)view_input->own_seat;
    return (vec3){ball.x, ball.y,
                  serves ? -0.3f - 0.005f * (float)(state_of(player)->phase_ticks % 60) : -0.3f};
}

/* Returns how many times that hand alone was buzzed. */
static int play_with_hand(player *player, hand_side side, uint32_t rally) {
    int pulses = 0;
    for (double deadline = player->party->arcade->now + 60; state_of(player)->rally < rally;) {
        require(player->party->arcade->now < deadline, "no rally of %u", rally);
        player->hands[side] = court_in_room(player, where_to_meet(player));
        player->hands[!side] = court_in_room(player, (vec3){0.0f, 0.2f, 0.3f});
        party_frame(player->party);
        pulses += player->output->sounds.hand_pulses[side].strength > 0 &&
                  player->output->sounds.hand_pulses[!side].strength == 0;
    }
    return pulses;
}

static player *add_guest(party *party, alignment origin, vec3 head) {
    player *player = party_add_headset(party, origin);
    player->input.headset.scan.state = SCAN_UNAVAILABLE;
    player->head.position = head;
    player_touch_marks(player);
    return player;
}

static void open_court(player *player) {
    player_press(player, "New room");
    player_press(player, "Curveball");
    player_settle(player);
}

TEST(a_child_practises_at_the_wall_travels_to_a_court_and_rallies_with_the_computer) {
    party *party = party_open();
    player *child =
        add_guest(party, (alignment){.yaw = 2.1f, .shift = {1, 0.3f, -2}}, (vec3){0.0f, 1.15f, 0.0f});
    child->head.rotation = quat_about(VEC3_UP, 0.7f);
    player_press(child, "Practise Curveball");
    party_run(party, 0.2);
    vec3 serve = rigid_apply(rigid_inverse(child->head), player_sees_at(child, ball_of(child)));
    assert_near(vec3_distance(serve, (vec3){0.0f, -0.25f, -0.55f}), 0, 0.01);
    assert_between(play_with_hand(child, HAND_RIGHT, 3), 3, 3);
    assert_int_equal(child->heard[SOUND_PADDLE], 3);
    assert_between(child->heard[SOUND_GLASS], 2, 10);

    child->hands[HAND_RIGHT].y = 0.0f;
    party_await(party, 5, state_of(child)->phase != POINT_RALLY);
    open_court(child);
    player_press(child, "Ready");
    player_await(child, "\"phase\":\"playing\"");
    assert_between(play_with_hand(child, HAND_LEFT, 4), 2, 20);
    assert_int_equal(app_client(child->app)->connection.open_count, 1);
    party_close(party);
}

TEST(two_headsets_that_share_no_space_each_find_the_other_straight_ahead) {
    party *party = party_open();
    player *players[COURT_SEATS];
    for (int i = 0; i < COURT_SEATS; i++) {
        players[i] = party_add_headset(party, (alignment){.yaw = (float)i});
        players[i]->head =
            (rigid){quat_about(VEC3_UP, 2.0f * (float)i), {(float)i, 1.5f + 0.3f * (float)i, 0}};
        player_press(players[i], "Not now");
    }
    open_court(players[0]);
    player_press(players[1], "Room 1");
    player_press(players[1], "Ready");
    player_press(players[0], "Ready");
    player_await(players[0], "\"phase\":\"playing\"");
    for (int i = 0; i < COURT_SEATS; i++) {
        vec3 other = players[i]->app->view_input.props[curveball_prop(other_seat(i), PART_HEAD)].position;
        vec3 seen = rigid_apply(rigid_inverse(players[i]->head), player_sees_at(players[i], other));
        assert_near(vec3_distance(seen, (vec3){0.0f, 0.0f, -8.0f}), 0, 0.02);
    }
    party_close(party);
}

TEST(a_match_holds_its_player_to_the_spot_and_practice_comes_after_them) {
    party *party = party_open();
    player *ann = add_guest(party, (alignment){0}, OPEN_FLOOR);
    player_press(ann, "Practise Curveball");
    party_run(party, 0.2);
    ann->head.position.x += 1.0f;
    party_run(party, 3);
    assert_near(vec3_distance(court_in_room(ann, OPEN_FLOOR), ann->head.position), 0, 0.01);

    open_court(ann);
    player_press(ann, "Ready");
    player_await(ann, "\"phase\":\"playing\"");
    vec3 spot = ann->head.position;
    ann->head.position.x -= 1.0f;
    party_run(party, 4);
    assert_true(player_sees(ann, "Stand in the ring"));
    assert_near(vec3_distance(court_in_room(ann, OPEN_FLOOR), spot), 0, 0.01);
    const court *court = court_of(ann->app->view_input.world);
    assert_false(body_is_on_spot(court, &state_of(ann)->players[0].body));
    assert_near(court->spot_radius, PLAY_AREA_RADIUS, 0);
    party_close(party);
}

TEST(a_spot_that_staff_give_a_station_outlives_the_server_and_the_app) {
    party *party = party_open();
    static const seal_key key = {{1}};
    player *ann = party_add_headset(party, (alignment){.yaw = 0.4f});
    ann->def.station_key = &key;
    player_restart(ann);
    player_touch_marks(ann);
    const rigid marked = {quat_about(VEC3_UP, 1.0f), {0.5f, 1.6f, 0.2f}};
    ann->head = marked;
    player_press(ann, "Set up");
    player_press(ann, "Stand here");
    party_run(party, 3);
    arcade_restart_server(party->arcade);
    ann->head = rigid_at((vec3){-1.0f, 1.6f, 0.0f});
    player_restart(ann);
    player_press(ann, "Practise Curveball");
    party_run(party, 4);
    vec3 ahead = rigid_apply(marked, (vec3){0.0f, 0.0f, -2.0f});
    assert_near(vec3_distance(court_in_room(ann, (vec3){0.0f, 1.6f, -2.0f}), ahead), 0, 0.02);

    player_press(ann, "Set up");
    player_press(ann, "Stand anywhere");
    player_press(ann, "Back");
    party_run(party, 4);
    assert_near(vec3_distance(court_in_room(ann, OPEN_FLOOR), ann->head.position), 0, 0.02);
    party_close(party);
}

TEST(a_player_is_warned_of_a_wall_and_of_furniture_within_reach_even_unaligned) {
    party *party = party_open();
    player *ann = party_add_headset(party, (alignment){.yaw = 1.0f, .shift = {2, 0, 1}});
    scene_free(&ann->scan);
    scene_add_wall(&ann->scan, (scene_wall){{-5, -2}, {5, -2}, 0, 2.5f});
    scene_add_box(&ann->scan, (scene_box){"TABLE", {3, 0.4f, 0}, {1, 0.4f, 0.2f}, PI / 2});
    scene_add_box(&ann->scan, (scene_box){"RUG", {0, 0.01f, 0}, {1, 0.01f, 1}, 0});
    alignment_move_scene((alignment){.yaw = 1.0f, .shift = {2, 0, 1}}, &ann->scan);
    ann->head.position = OPEN_FLOOR;
    player_press(ann, "Not now");
    player_press(ann, "Practise Curveball");
    ann->head.position.z = -1.1f;
    party_run(party, 0.5);
    assert_false(player_sees(ann, "Careful"));
    ann->head.position.z = -1.3f;
    party_run(party, 0.5);
    assert_true(player_sees(ann, "within reach of a wall"));
    assert_int_equal(ann->heard[SOUND_REFUSAL], 1);
    ann->head.position = (vec3){1.8f, 1.6f, 0.0f};
    party_run(party, 0.5);
    assert_false(player_sees(ann, "Careful"));
    ann->head.position.x = 2.1f;
    player_await(ann, "within reach of furniture");
    party_close(party);
}

TEST(a_headset_with_no_scan_of_its_own_is_warned_of_its_bays_walls_in_a_match) {
    party *party = party_open();
    player_touch_marks(party_add_headset(party, (alignment){0}));
    player_settle(party->players[0]);
    player *ann = add_guest(party, (alignment){.yaw = 1.0f}, (vec3){-1.5f, 1.6f, -1.5f});
    party->players[0]->input.headset.is_worn = false;
    open_court(ann);
    player_press(ann, "Ready");
    player_await(ann, "\"phase\":\"playing\"");
    assert_false(player_sees(ann, "of a wall"));
    ann->head.position.z = -1.9f;
    player_await(ann, "within reach of a wall");
    party_close(party);
}

TEST(a_player_is_warned_of_another_who_comes_near_whatever_that_one_is_playing) {
    party *party = party_open();
    player *ann = add_guest(party, (alignment){.yaw = 0.5f}, OPEN_FLOOR);
    player *ben = add_guest(party, (alignment){.yaw = -2.0f, .shift = {3, 0, 1}}, (vec3){1.8f, 1.6f, 0.0f});
    player_press(ann, "Practise Curveball");
    party_run(party, 1);
    assert_false(player_sees(ann, "Careful"));
    ben->head.position.x = 1.4f;
    party_run(party, 0.5);
    assert_true(player_sees(ann, "another player"));
    ben->input.headset.is_worn = false;
    party_run(party, 1.5);
    assert_false(player_sees(ann, "Careful"));
    party_close(party);
}

static void point_at(player *player, vec3 point) {
    vec3 seen = rigid_apply(rigid_inverse(player->output->viewer), point);
    field_of_view fov = player->output->fov;
    window_input *window = &player->input.window;
    window->pointer.x =
        window->size.x * (seen.x / -seen.z - tanf(fov.left)) / (tanf(fov.right) - tanf(fov.left));
    window->pointer.y = window->size.y * (seen.y / -seen.z - tanf(fov.up)) / (tanf(fov.down) - tanf(fov.up));
}

TEST(the_mouse_plays_from_either_camera_at_either_end) {
    party *party = party_open();
    const app_def def = {
        .server = ARCADE_ADDRESS, .join_key = ARCADE_KEY, .room = "court", .game = "curveball"};
    player *players[COURT_SEATS] = {party_add(party, def), party_add(party, def)};
    for (int i = 0; i < COURT_SEATS; i++) {
        player_press(players[i], "Ready");
    }
    player_await(players[1], "\"phase\":\"playing\"");
    players[1]->input.window.pressed[PRESS_CAMERA] = true;
    for (double deadline = party->arcade->now + 20; state_of(players[0])->rally < 6; party_frame(party)) {
        require(party->arcade->now < deadline, "no rally");
        for (int i = 0; i < COURT_SEATS; i++) {
            const view_input *view_input = &players[i]->app->view_input;
            vec3 place = where_to_meet(players[i]);
            place.z = -0.55f;
            point_at(players[i], court_from_seat(court_of(view_input->world), view_input->own_seat, place));
        }
    }
    assert_false(players[0]->app->view_input.is_in_cockpit);
    assert_true(players[1]->app->view_input.is_in_cockpit);
    party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_child_practises_at_the_wall_travels_to_a_court_and_rallies_with_the_computer),
        scratch_test(two_headsets_that_share_no_space_each_find_the_other_straight_ahead),
        scratch_test(a_match_holds_its_player_to_the_spot_and_practice_comes_after_them),
        scratch_test(a_spot_that_staff_give_a_station_outlives_the_server_and_the_app),
        scratch_test(a_player_is_warned_of_a_wall_and_of_furniture_within_reach_even_unaligned),
        scratch_test(a_headset_with_no_scan_of_its_own_is_warned_of_its_bays_walls_in_a_match),
        scratch_test(a_player_is_warned_of_another_who_comes_near_whatever_that_one_is_playing),
        scratch_test(the_mouse_plays_from_either_camera_at_either_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
