/* The app on a phone, worked with nothing but fingers, both ways up. */

#include "client/app/state/app_state.h"
#include "common/base/memory.h"
#include "common/games/curveball/curveball.h"
#include "common/games/maze/maze.h"
#include "common/games/registry/games.h"
#include "tests/client/player.h"

#define DENSITY 2.0f
#define FINGERTIP 42.0f /* points */

static const vec2 SCREENS[] = {{390, 844}, {844, 390}, {375, 553}, {667, 320}, {820, 1180}};

static void turn_to(player *player, vec2 screen) {
    player->input.window.size = vec2_scale(screen, DENSITY);
    party_run(player->party, 1);
}

static player *add_phone(party *party, const char *game, vec2 screen) {
    player *player = party_add(
        party, (app_def){.server = ARCADE_ADDRESS, .join_key = ARCADE_KEY, .room = game, .game = game});
    player->input.window.touch_scale = DENSITY;
    turn_to(player, screen);
    player_await(player, game ? "\"has_track\":true" : "New room");
    return player;
}

static void hold(player *player, int slot, vec2 place) {
    vec2 size = player->input.window.size;
    require(rect_contains((rect){0, 0, size.x, size.y}, place), "%g, %g is off the screen", place.x, place.y);
    player->input.window.fingers[slot] = (finger){true, place};
    party_frame(player->party);
}

static void let_go(player *player) {
    memset(player->input.window.fingers, 0, sizeof player->input.window.fingers);
    party_frame(player->party);
}

static vec2 control_place(const player *player, const char *label) {
    const touch *touch = &player->app->touch;
    int index = 0;
    while (index < touch->control_count && strcmp(touch->controls[index].label, label) != 0) {
        index++;
    }
    require(index < touch->control_count, "no control %s", label);
    return vec2_scale(rect_middle(touch->controls[index].area), touch->scale);
}

static void tap_at(player *player, vec2 place) {
    hold(player, 0, place);
    hold(player, 0, vec2_add(place, (vec2){3 * DENSITY, -4 * DENSITY})); /* no finger keeps still */
    let_go(player);
}

static vec2 button_place(player *player, const char *label) {
    rigid button;
    player_await(player, LABEL("\"%s\":[", label));
    party_await(player->party, 1, app_find_button(player->app, label, &button));
    return (vec2){button.position.x, button.position.y};
}

/* Drags the menu until the button is on the screen. */
static void tap(player *player, const char *label) {
    float foot = player->input.window.size.y - 20 * DENSITY;
    for (int drags = 0; button_place(player, label).y > foot; drags++) {
        require(drags < 10, "%s cannot be reached", label);
        float x = button_place(player, label).x;
        hold(player, 0, (vec2){x, foot});
        hold(player, 0, (vec2){x, foot - 150 * DENSITY});
        let_go(player);
    }
    tap_at(player, button_place(player, label));
}

static void begin(player *player) {
    tap(player, "Ready");
    player_await(player, "\"phase\":\"playing\"");
}

static void assert_controls_fit(const player *player) {
    const touch *touch = &player->app->touch;
    for (const touch_control *one = touch->controls; one < touch->controls + touch->control_count; one++) {
        rect a = one->area;
        require(a.x >= 0 && a.y >= 0 && a.x + a.width <= touch->size.x && a.y + a.height <= touch->size.y &&
                    a.height * touch->scale >= FINGERTIP * DENSITY,
                "%s is off the screen, or too small", one->label);
        for (const touch_control *other = touch->controls; other < one; other++) {
            rect b = other->area;
            require(a.x > b.x + b.width || b.x > a.x + a.width || a.y > b.y + b.height ||
                        b.y > a.y + a.height,
                    "%s is on %s at %g by %g", one->label, other->label, touch->size.x, touch->size.y);
        }
    }
}

TEST(every_game_is_made_started_and_left_with_controls_that_fit_every_screen) {
    party *party = party_open();
    player *player = add_phone(party, NULL, SCREENS[0]);
    for (size_t i = 0; game_at(i); i++) {
        turn_to(player, SCREENS[i % COUNT_OF(SCREENS)]);
        tap(player, "New room");
        tap(player, game_at(i)->card->title);
        begin(player);
        for (size_t screen = 0; screen < COUNT_OF(SCREENS); screen++) {
            turn_to(player, SCREENS[screen]);
            assert_controls_fit(player);
        }
        turn_to(player, SCREENS[i % COUNT_OF(SCREENS)]);
        tap_at(player, control_place(player, "Menu"));
        tap(player, "Leave");
        player_await(player, "\"page\":\"staging\"");
        party_run(party, 3); /* for the list of rooms, which moves the buttons below it */
    }
    party_close(party);
}

TEST(two_thumbs_drive_and_one_rolls_from_go_to_the_brake) {
    party *party = party_open();
    player *player = add_phone(party, NULL, SCREENS[0]);
    const driving *driving = &player->app->driving;
    tap_at(player, control_place(player, "Practise"));
    for (int screen = 0; screen < 2; screen++) {
        turn_to(player, SCREENS[screen]);
        vec2 middle = control_place(player, "Steer");
        hold(player, 0, control_place(player, "Go"));
        hold(player, 1, vec2_add(middle, (vec2){-76 * DENSITY, 0}));
        assert_near(driving->throttle, 1, 0);
        assert_near(driving->steer, -1, 0);
        hold(player, 1, vec2_add(middle, (vec2){20 * DENSITY, -200 * DENSITY}));
        assert_between(driving->steer, 0.2, 0.5);
        hold(player, 0, control_place(player, "Brake"));
        assert_near(driving->throttle, -1, 0);
        let_go(player);
        assert_near(fabsf(driving->throttle) + fabsf(driving->steer), 0, 0);
    }
    tap_at(player, control_place(player, "Menu"));
    assert_true(player_sees(player, "\"page\":\"staging\""));
    party_close(party);
}

TEST(dragging_a_menu_presses_nothing) {
    party *party = party_open();
    player *player = add_phone(party, "race", SCREENS[3]);
    uint32_t goal = app_client(player->app)->room.settings.goal;
    vec2 place = button_place(player, "More laps");
    hold(player, 0, place);
    hold(player, 0, vec2_add(place, (vec2){0, -40 * DENSITY}));
    let_go(player);
    player_settle(player);
    assert_near(button_place(player, "More laps").y, place.y - 40 * DENSITY, 1);
    assert_int_equal(app_client(player->app)->room.settings.goal, goal);
    tap(player, "More laps");
    party_await(party, 2, app_client(player->app)->room.settings.goal == goal + 1);
    party_close(party);
}

TEST(the_runner_goes_the_way_of_a_drag_on_the_screen_while_another_finger_looks) {
    party *party = party_open();
    player *player = add_phone(party, "maze", SCREENS[0]);
    begin(player);
    const maze_area *area = &maze_design_of(app_client(player->app)->world)->area;
    for (int screen = 0; screen < 2; screen++) {
        turn_to(player, SCREENS[screen]);
        hold(player, 0, (vec2){300, 500});
        hold(player, 0, (vec2){500, 500});
        hold(player, 1, control_place(player, "Look"));
        party_run(party, 0.5);
        game_input input = app_controls(player->app);
        vec2 push = {input.axes[MAZE_AXIS_EAST], input.axes[MAZE_AXIS_SOUTH]};
        vec3 way = vec3_sub(maze_area_point(area, vec2_scale(push, 1.0f / MAZE_AXIS_LIMIT)), area->corner);
        assert_near(vec3_dot(way, rigid_right(player->output->viewer)), 1, 0.02);
        assert_true(player->app->view_input.is_leaning_in);
        let_go(player);
    }
    party_close(party);
}

static vec3 paddle_under(player *player, vec2 share) {
    vec2 size = player->input.window.size;
    hold(player, 0, (vec2){size.x / 2, size.y * 0.7f});
    hold(player, 0, (vec2){share.x * size.x, share.y * size.y});
    party_run(player->party, 0.3);
    let_go(player);
    const view_input *view_input = &player->app->view_input;
    return court_to_seat(court_of(view_input->world), 0,
                         view_input->props[curveball_prop(0, PART_RIGHT)].position);
}

TEST(a_finger_takes_the_paddle_to_every_corner_of_the_court) {
    party *party = party_open();
    player *player = add_phone(party, "curveball", SCREENS[0]);
    begin(player);
    const court *court = court_of(app_client(player->app)->world);
    for (int screen = 0; screen < 2; screen++) {
        turn_to(player, SCREENS[screen]);
        vec3 low = paddle_under(player, (vec2){0.02f, 0.99f}),
             high = paddle_under(player, (vec2){0.98f, 0.02f});
        assert_between(high.x - low.x, 2 * (court->half_width - court->paddle_radius), 2 * court->half_width);
        assert_between(low.y, court->bottom, court->bottom + court->paddle_radius);
        assert_between(high.y, court->top - court->paddle_radius, court->top);
    }
    party_close(party);
}

TEST(in_the_editor_a_tap_places_a_checkpoint_and_a_pinch_only_zooms) {
    party *party = party_open();
    player *player = add_phone(party, "race", SCREENS[0]);
    const layout *layout = &app_client(player->app)->layout.layout;
    tap(player, "Edit track");
    tap(player, "Clear");
    player_settle(player);
    hold(player, 0, (vec2){380, 400});
    hold(player, 1, (vec2){440, 400});
    hold(player, 1, (vec2){470, 400});
    let_go(player);
    player_settle(player);
    assert_int_equal(layout->marker_count, 0);
    assert_true(player->app->camera.zoom > 0.2f);

    tap_at(player, (vec2){380, 400});
    player_settle(player);
    assert_int_equal(layout->marker_count, 1);
    vec3 placed = layout->markers[0];
    hold(player, 0, (vec2){410, 420});
    hold(player, 0, (vec2){500, 420});
    let_go(player);
    tap(player, "Higher");
    player_settle(player);
    assert_int_equal(layout->marker_count, 1);
    assert_true(vec2_distance(vec3_on_plan(layout->markers[0]), vec3_on_plan(placed)) > 0.2f);
    assert_near(layout->markers[0].y, placed.y + 0.1f, 0.01);
    party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_game_is_made_started_and_left_with_controls_that_fit_every_screen),
        scratch_test(two_thumbs_drive_and_one_rolls_from_go_to_the_brake),
        scratch_test(dragging_a_menu_presses_nothing),
        scratch_test(the_runner_goes_the_way_of_a_drag_on_the_screen_while_another_finger_looks),
        scratch_test(a_finger_takes_the_paddle_to_every_corner_of_the_court),
        scratch_test(in_the_editor_a_tap_places_a_checkpoint_and_a_pinch_only_zooms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
