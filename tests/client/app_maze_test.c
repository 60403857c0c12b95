/* The maze in the app: placing its corners, running from any side, and the twist. */

#include "client/app/state/app_state.h"
#include "client/view/draw/draw_data.h"
#include "common/base/memory.h"
#include "common/games/maze/maze.h"
#include "tests/client/player.h"

#define ORIGIN ((alignment){0.9f, {1.0f, -1.6f, -2.0f}})
#define WINDOW .server = ARCADE_ADDRESS, .room = "maze", .game = "maze"
#define FADE 0.6 /* seconds, and ample */

/* How much of each is drawn, from 0 to 1. */
typedef struct {
    float walls, coins, runner;
} seen;

static const maze_design *design_of(const player *player) {
    return maze_design_of(app_client(player->app)->world);
}

/* From the draw list alone. The walls are the one mesh at the maze's corner that is not matte. */
static seen look(const player *player) {
    const view_input *view_input = &player->app->view_input;
    const maze_design *design = maze_design_of(view_input->world);
    vec3 coin = maze_cell_middle(design, design->coins[0]);
    draw_data data = draw_list_sort(player->output->list);
    seen seen = {0};
    for (const draw_batch *batch = data.batches; batch < data.batches + data.batch_count; batch++) {
        for (uint32_t i = 0; i < batch->instance_count; i++) {
            const draw_instance *instance = &data.instances[batch->first_instance + i];
            float opacity = (float)instance->tint.a / UINT8_MAX;
            if (batch->material != MATERIAL_MATTE &&
                vec3_distance(instance->origin, design->area.corner) < 0.02f) {
                seen.walls = opacity;
            } else if (vec2_distance(vec3_on_plan(instance->origin), vec3_on_plan(coin)) < 0.001f) {
                seen.coins = opacity;
            } else if (vec3_distance(instance->origin, view_input->seats[0].pose.position) <
                       maze_scale(design) / 2) {
                seen.runner = opacity;
            }
        }
    }
    return seen;
}

#define assert_sees(player, has_walls, has_pieces) \
    do {                                           \
        party_run((player)->party, FADE);          \
        seen seen_ = look(player);                 \
        assert_near(seen_.walls, has_walls, 0);    \
        assert_near(seen_.coins, has_pieces, 0);   \
        assert_near(seen_.runner, has_pieces, 0);  \
    } while (0)

static player *enter_by_headset(party *party) {
    player *player = party_add_headset(party, ORIGIN);
    player_touch_marks(player);
    player_press(player, "New room");
    player_press(player, "Maze");
    player_await(player, "\"has_track\":true");
    return player;
}

static player *enter_by_window(party *party) {
    player *player = party_add(party, (app_def){WINDOW, .join_key = ARCADE_KEY});
    player_await(player, "\"has_track\":true");
    return player;
}

static void begin(player *player) {
    player_press(player, "Ready");
    player_await(player, "\"phase\":\"playing\"");
}

static void move_head(player *player, float metres) {
    enum { FRAMES = 6 };
    for (int i = 0; i < FRAMES; i++) {
        player->head.position =
            vec3_add_scaled(player->head.position, metres / FRAMES, rigid_forward(player->head));
        party_frame(player->party);
    }
}

/* What the server is being asked for, as a direction in the true room. */
static vec3 asked_way(player *player) {
    party_run(player->party, 0.1);
    game_input input = app_controls(player->app);
    vec2 push = {input.axes[MAZE_AXIS_EAST], input.axes[MAZE_AXIS_SOUTH]};
    const maze_area *area = &design_of(player)->area;
    return vec3_sub(player_sees_at(player, maze_area_point(area, vec2_scale(push, 1.0f / MAZE_AXIS_LIMIT))),
                    player_sees_at(player, area->corner));
}

TEST(corners_are_placed_by_hand_refused_in_words_and_kept_for_a_new_maze) {
    party *party = party_open();
    player *player = enter_by_headset(party);
    const client *client = app_client(player->app);
    player_press(player, "Edit maze");
    player_press(player, "Clear");
    player_await(player, "Place 2 more, diagonally opposite");
    player_touch(player, (vec3){-2.5f, 0.05f, 0.9f});
    player_settle(player);
    player_touch(player, (vec3){-2.3f, 0.05f, 1.1f});
    player_await(player, "Corner 2 is too close to corner 1");
    assert_true(player_sees(player, "\"refused_checkpoint\":2"));
    player_touch(player, (vec3){-1.0f, 0.9f, 1.9f});
    player_await(player, "different heights");
    player_touch(player, (vec3){-1.0f, 0.1f, 1.9f});
    player_await(player, "\"has_track\":true");
    player_press(player, "Done");

    maze_design before = *design_of(player);
    vec3 middle = maze_area_point(&before.area, vec2_scale(before.area.size, 0.5f));
    assert_near(vec3_distance(player_sees_at(player, middle), (vec3){-1.75f, 0, 1.4f}), 0, 0.01);
    assert_near(before.area.size.x * before.area.size.y, 1.5, 0.01);
    player_press(player, "New maze");
    player_settle(player);
    assert_memory_equal(&design_of(player)->area, &before.area, sizeof before.area);
    assert_memory_not_equal(&design_of(player)->grid, &before.grid, sizeof before.grid);
    player_press(player, "Expert");
    player_settle(player);
    assert_true(client_has_room_world(client) && design_of(player)->grid.rows > before.grid.rows);
    party_close(party);
}

TEST(leaning_in_shows_only_the_pieces_and_pulling_back_only_the_walls_at_any_height) {
    party *party = party_open();
    player *player = enter_by_headset(party);
    player_press(player, "Ready");
    player_await(player, "\"phase\":\"countdown\"");
    assert_sees(player, 1, 1);
    player_await(player, "\"phase\":\"playing\"");
    const float heights[] = {1.7f, 0.9f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        player->head = rigid_looking_at((vec3){2.5f, heights[i], 2.2f}, (vec3){1.0f, 0, 1.0f});
        assert_sees(player, 1, 0);
        move_head(player, 0.07f);
        assert_sees(player, 1, 0);
        move_head(player, 0.25f);
        assert_sees(player, 0, 1);
        move_head(player, -0.07f);
        assert_sees(player, 0, 1);
        move_head(player, -0.1f);
        assert_sees(player, 1, 0);
    }
    assert_true(player->heard[SOUND_SINK] == 2 && player->heard[SOUND_RISE] == 2);
    party_close(party);
}

TEST(the_childrens_setting_shows_walls_and_runners_together_and_its_results_are_assisted) {
    party *party = party_open();
    player *player = enter_by_window(party);
    player_press(player, "See it all");
    begin(player);
    assert_sees(player, 1, 1);
    client_set_option(player->app->server_link.client, MAZE_OPTION_CHILDREN, 0);
    assert_sees(player, 1, 0);
    const view_input *shown = &player->app->view_input;
    assert_int_equal(seat_division(shown->game, shown->world, shown->state, 0), DIVISION_ASSISTED);
    party_close(party);
}

TEST(a_window_leans_by_key_or_wheel_with_a_fade_and_no_camera_sees_both) {
    party *party = party_open();
    player *player = enter_by_window(party);
    window_input *window = &player->input.window;
    begin(player);
    assert_sees(player, 1, 0);
    vec3 runner = player->app->view_input.seats[0].pose.position;
    float distance = vec3_distance(player->output->viewer.position, runner);
    window->leans = true;
    int fading_frames = 0;
    for (int frame = 0; frame < 15; frame++) {
        party_frame(party);
        seen seen = look(player);
        fading_frames += seen.walls < 1 && seen.coins < 1;
        assert_between(seen.walls + seen.coins, 0, 1);
    }
    assert_between(fading_frames, 4, 10);
    assert_sees(player, 0, 1);
    assert_between(vec3_distance(player->output->viewer.position, runner) / distance, 0.8, 0.9);
    window->leans = false;
    assert_sees(player, 1, 0);
    window->wheel = 1;
    assert_sees(player, 0, 1);
    window->wheel = -1;
    assert_sees(player, 1, 0);
    window->pressed[PRESS_CAMERA] = true;
    assert_sees(player, 1, 0);
    party_close(party);
}

/* By the keys that a player would press: those whose way on the screen is nearest to the computer's choice.
 */
static void run_to_the_finish(player *player) {
    game_pilot pilot = {.skill = SKILL_ACE};
    const client *client = app_client(player->app);
    maze_area directions = {.east = design_of(player)->area.east};
    for (double end = player->party->arcade->now + 120; client->match.saved_id == 0;
         party_frame(player->party)) {
        require(player->party->arcade->now < end, "the coins were never all collected");
        game_input input = maze_game.pilot(client->world, play_shown_state(client->play), 0, &pilot);
        vec3 way = vec3_unit(maze_area_point(&directions, (vec2){input.axes[0], input.axes[1]}));
        player->input.window.stick = (vec2){roundf(vec3_dot(way, rigid_right(player->output->viewer))),
                                            roundf(vec3_dot(way, level_forward(player->output->viewer)))};
    }
}

TEST(keys_clear_a_maze_from_a_turned_camera_and_watchers_see_everything) {
    party *party = party_open();
    player *runner = enter_by_window(party);
    player *spectator = party_add(party, (app_def){WINDOW, .spectates = true});
    player_press(runner, "Easy");
    player_settle(runner);
    runner->app->camera.turn = 2.0f;
    begin(runner);
    assert_sees(runner, 1, 0);
    assert_sees(spectator, 1, 1);
    assert_int_equal(spectator->app->view_input.own_seat, 0);
    run_to_the_finish(runner);
    assert_int_equal(runner->heard[SOUND_COIN], design_of(runner)->coin_count);
    assert_true(runner->heard[SOUND_FINISH] == 1 && runner->heard[SOUND_STEP] > 20);
    party_run(party, FADE);
    assert_true(look(runner).walls == 1 && look(runner).runner == 1);

    player_press(runner, "Watch replay");
    party_await(party, 10,
                app_is_watching_replay(runner->app) &&
                    maze_seconds(maze_state_of(runner->app->view_input.state)) > 0);
    assert_sees(runner, 1, 1);
    party_close(party);
}

TEST(a_stick_and_a_bare_hand_go_the_way_that_they_are_pushed_from_any_side) {
    party *party = party_open();
    player *player = enter_by_headset(party);
    hand_input *hands = player->input.headset.hands;
    begin(player);
    for (int side = 0; side < 5; side++) {
        quat facing = quat_about(VEC3_UP, 1.3f * (float)side);
        vec3 ahead = quat_rotate(facing, (vec3){0, 0, -1});
        vec3 right = quat_rotate(facing, (vec3){1, 0, 0});
        player->head.rotation = quat_multiply(facing, quat_about((vec3){1, 0, 0}, -0.38f * (float)side));
        hands[HAND_LEFT] = (hand_input){HAND_CONTROLLER, .stick = {0, 1}};
        hands[HAND_RIGHT] = (hand_input){.kind = HAND_CONTROLLER};
        assert_near(vec3_distance(asked_way(player), ahead), 0, 0.03);
        hands[HAND_LEFT].stick.y = 0;
        hands[HAND_RIGHT].stick.x = 1;
        assert_near(vec3_distance(asked_way(player), right), 0, 0.03);

        hands[HAND_LEFT] = (hand_input){.kind = HAND_BARE};
        hands[HAND_RIGHT] = (hand_input){HAND_BARE, .grab = 1};
        assert_near(vec3_length(asked_way(player)), 0, 0);
        player->hands[HAND_RIGHT] = vec3_add_scaled(player->hands[HAND_RIGHT], 0.3f, right);
        assert_near(vec3_distance(asked_way(player), right), 0, 0.03);
        player->hands[HAND_RIGHT] = vec3_add_scaled(player->hands[HAND_RIGHT], -0.1f, right);
        assert_near(vec3_dot(asked_way(player), right), -1, 0.03);
        hands[HAND_RIGHT].grab = 0;
        assert_near(vec3_length(asked_way(player)), 0, 0);
    }
    party_close(party);
}

TEST(a_wall_is_felt_and_a_player_who_stops_to_think_is_left_in_peace) {
    party *party = party_open();
    player *player = enter_by_headset(party);
    begin(player);
    party_run(party, 12);
    assert_true(player_sees(player, "\"page\":\"\""));
    player_await(player, "\"page\":\"match\"");
    player->input.headset.hands[HAND_LEFT].stick.y = 1;
    party_await(party, 10, player->output->sounds.pulse.strength > 0 && player->heard[SOUND_BONK] > 0);
    assert_true(player_sees(player, "\"page\":\"\""));
    party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(corners_are_placed_by_hand_refused_in_words_and_kept_for_a_new_maze),
        scratch_test(leaning_in_shows_only_the_pieces_and_pulling_back_only_the_walls_at_any_height),
        scratch_test(the_childrens_setting_shows_walls_and_runners_together_and_its_results_are_assisted),
        scratch_test(a_window_leans_by_key_or_wheel_with_a_fade_and_no_camera_sees_both),
        scratch_test(keys_clear_a_maze_from_a_turned_camera_and_watchers_see_everything),
        scratch_test(a_stick_and_a_bare_hand_go_the_way_that_they_are_pushed_from_any_side),
        scratch_test(a_wall_is_felt_and_a_player_who_stops_to_think_is_left_in_peace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
