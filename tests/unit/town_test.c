/* Streets laid out in scenes, and a town as bytes. */

#include "common/base/memory.h"
#include "common/games/city/routes.h"
#include "common/math/trig.h"
#include "proto/stored/world_codec.h"
#include "server/games/city/generator.h"
#include "tests/support/check.h"
#include "tests/support/random_rooms.h"
#include "tests/support/test_city.h"

static game_world *town_in(const scene *scene, uint32_t seed) {
    reason why = {0};
    game_world *world = town_build(scene, seed, &why);
    require(world, "seed %u: %s", seed, why.text);
    return world;
}

static bool is_under_box(const scene_box *box, vec3 point) {
    vec2 x = trig_direction(-box->yaw);
    vec2 at = vec3_on_plan(vec3_sub(point, box->center));
    const float graze = 0.02f;
    return box->center.y - box->half.y < point.y + 0.5f && fabsf(vec2_dot(x, at)) < box->half.x - graze &&
           fabsf(vec2_cross(x, at)) < box->half.z - graze;
}

static void require_free(const scene *scene, vec3 point, float tile_size) {
    float y = 0;
    assert_true(scene_floor_at(scene, vec3_on_plan(point), &y));
    assert_near(y, point.y, 0.02);
    for (uint32_t i = 0; i < scene->box_count; i++) {
        assert_false(is_under_box(&scene->boxes[i], point));
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        assert_false(ring_contains(&scene->keep_outs[i].outline, vec3_on_plan(point)));
    }
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        vec2 nearest = segment_nearest_point(scene->walls[i].a, scene->walls[i].b, vec3_on_plan(point));
        assert_true(vec2_distance(nearest, vec3_on_plan(point)) > 0.1f * tile_size);
    }
}

static void require_on_free_floor(const scene *scene, const city_plan *plan) {
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        for (int way = 0; way < CITY_WAYS && plan->tiles[tile].kind != TILE_NONE; way++) {
            vec2 inside = vec2_add_scaled(city_tile_center(plan, tile), 0.3f, way_vector(way));
            require_free(scene, city_plan_point(plan, inside), plan->tile_size);
        }
    }
    for (uint32_t i = 0; i < scene->mesh.vertex_count; i++) {
        vec3 at = vec3_scale(vec3_sub(scene->mesh.vertices[i], plan->origin), 1 / plan->tile_size);
        vec2 on_grid = {vec3_dot(at, city_plan_direction(plan, (vec2){1, 0})),
                        vec3_dot(at, city_plan_direction(plan, (vec2){0, 1}))};
        float height = at.y * plan->tile_size;
        assert_true(height < 0.1f || height > 0.8f ||
                    plan->tiles[city_tile_at(plan, on_grid)].kind == TILE_NONE);
    }
}

TEST(a_town_keeps_off_walls_steps_furniture_and_what_only_the_mesh_shows) {
    for (uint32_t seed = 1; seed <= 12; seed++) {
        scene scene = random_room(seed);
        game_world *world = town_in(&scene, seed);
        require_on_free_floor(&scene, &city_world_of(world)->plan);
        city_world_free(world);
        scene_free(&scene);
    }
}

TEST(a_living_room_holds_200_cars_and_every_kind_of_street) {
    scene scene = bare_room(6, 5);
    room_add_box(&scene, "COUCH", (vec2){2, 4.4f}, (vec3){2, 0.8f, 0.9f}, 0);
    room_add_box(&scene, "TABLE", (vec2){2, 2.8f}, (vec3){1.1f, 0.4f, 0.6f}, 0.3f);
    room_add_square_keep_out(&scene, "door", (vec2){5.4f, 0.6f}, 0.9f);
    for (uint32_t seed = 1; seed <= 4; seed++) {
        game_world *world = town_in(&scene, seed);
        const city_plan *plan = &city_world_of(world)->plan;
        unsigned kinds = 0;
        unsigned shapes = 0;
        for (int tile = 0; tile < city_tile_count(plan); tile++) {
            kinds |= 1U << plan->tiles[tile].kind;
            shapes |= 1U << plan->tiles[tile].arms;
        }
        assert_int_equal(kinds, (1U << TILE_KIND_COUNT) - 1);
        assert_true(__builtin_popcount(shapes) >=
                    1 + 1 + 2 + 4 + 4 + 1); /* lot, end, straights, bends, Ts, cross */
        assert_int_equal(city_world_of(world)->capacity, CITY_MAX_CARS);
        require_on_free_floor(&scene, plan);
        city_world_free(world);
    }
    scene_free(&scene);
}

TEST(the_scale_follows_the_room_and_a_hall_gets_no_more_than_a_frame_can_draw) {
    float last_size = 0;
    for (int side = 2; side <= 32; side *= 4) {
        scene scene = bare_room((float)side, (float)side);
        game_world *world = town_in(&scene, 1);
        const city_plan *plan = &city_world_of(world)->plan;
        int used = 0;
        for (int tile = 0; tile < city_tile_count(plan); tile++) {
            used += plan->tiles[tile].kind != TILE_NONE;
        }
        assert_between(used, 150, 1100);
        assert_between(plan->tile_size, float_max(last_size, 0.12f), 0.24f);
        last_size = plan->tile_size;
        city_world_free(world);
        scene_free(&scene);
    }
    assert_near(last_size, 0.24, 1e-6);
}

TEST(a_floor_with_no_room_is_refused_with_what_to_do) {
    scene scene = bare_room(3, 3);
    room_add_box(&scene, "BED", (vec2){1.5f, 1.7f}, (vec3){3, 0.5f, 2.6f}, 0);
    reason why = {0};
    assert_null(town_build(&scene, 1, &why));
    assert_contains(why.text, "no room for a town");
    assert_contains(why.text, "move some furniture");
    scene_free(&scene);
}

static buffer bytes_of(game_world *world) {
    buffer bytes = {0};
    world_encode(&city_game, world, &bytes);
    city_world_free(world);
    return bytes;
}

TEST(a_seed_gives_one_town_which_survives_the_wire) {
    scene scene = bare_room(5, 4);
    buffer first = bytes_of(town_in(&scene, 7));
    buffer again = bytes_of(town_in(&scene, 7));
    buffer other = bytes_of(town_in(&scene, 8));
    reason why = {0};
    const game *game = NULL;
    buffer decoded = bytes_of(world_decode(first.data, first.size, &game, &why));
    assert_ptr_equal(game, &city_game);
    assert_between(first.size, 100, 1024);
    assert_int_equal(hash_bytes(again.data, again.size), hash_bytes(first.data, first.size));
    assert_int_equal(hash_bytes(decoded.data, decoded.size), hash_bytes(first.data, first.size));
    assert_int_not_equal(hash_bytes(other.data, other.size), hash_bytes(first.data, first.size));
    buffer_free(&first);
    buffer_free(&again);
    buffer_free(&other);
    buffer_free(&decoded);
    scene_free(&scene);
}

static void assert_plan_refused(city_plan plan, const char *words) {
    city_tuning tuning = city_default_tuning();
    assert_denied(city_world_create(&plan, &tuning, &why), words);
}

TEST(a_plan_that_cannot_be_driven_is_refused_by_its_fault) {
    assert_plan_refused(plan_of_drawing("D--.\n"), "wrong number of streets");
    assert_plan_refused(plan_of_drawing("D---D\n"), "too short a loop");
    assert_plan_refused(plan_of_drawing("+-+\n|.|\n+-+\n"), "has 0 junctions");
    assert_plan_refused(plan_of_drawing("+------X-+..+------+\n|......|.|..|......|\n+------X-+..+------+\n"),
                        "separate parts");
    city_plan plan = plan_of_drawing(TEST_TOWN);
    plan.tiles[plan.columns + 3].arms = 0x6;
    assert_plan_refused(plan, "column 3, row 1 has a street that leads nowhere");
    plan.tile_size = NAN;
    assert_plan_refused(plan, "out of range");
}

static void play_briefly(const game_world *world) {
    city_state *state = memory_new(1, sizeof *state);
    city_game.start(world, (game_state *)state, &(game_setup){.seats = 0xFF, .goal = 1, .options = {{20}}});
    state->tick = CITY_COUNTDOWN_TICKS;
    game_frame frame = {0};
    for (int tick = 0; tick < 60; tick++) {
        frame.inputs[0] = city_game.pilot(world, (game_state *)state, 0, &(game_pilot){0});
        city_game.step(world, (game_state *)state, &frame);
        assert_true(city_game.state_is_sound(world, (game_state *)state));
    }
    free(state);
}

TEST(a_world_with_any_bit_flipped_is_refused_or_plays) {
    city_plan plan = plan_of_drawing(TEST_TOWN);
    city_tuning tuning = city_default_tuning();
    reason why = {0};
    buffer bytes = bytes_of(city_world_create(&plan, &tuning, &why));
    uint32_t played = 0;
    const game *game = NULL;
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        game_world *world = world_decode(bytes.data, bytes.size, &game, &why);
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (world) {
            play_briefly(world);
            played++;
            game->free_world(world);
        }
        assert_null(world_decode(bytes.data, bit / 8, &game, &why));
    }
    assert_between(played, bytes.size, 7 * bytes.size);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_town_keeps_off_walls_steps_furniture_and_what_only_the_mesh_shows),
        cmocka_unit_test(a_living_room_holds_200_cars_and_every_kind_of_street),
        cmocka_unit_test(the_scale_follows_the_room_and_a_hall_gets_no_more_than_a_frame_can_draw),
        cmocka_unit_test(a_floor_with_no_room_is_refused_with_what_to_do),
        cmocka_unit_test(a_seed_gives_one_town_which_survives_the_wire),
        cmocka_unit_test(a_plan_that_cannot_be_driven_is_refused_by_its_fault),
        cmocka_unit_test(a_world_with_any_bit_flipped_is_refused_or_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
