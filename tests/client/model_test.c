/* The meshes that are made from scenes and tracks. */
#include "tests/support/check.h"

#include "client/view/draw/draw_data.h"
#include "client/view/draw/shapes.h"
#include "client/view/environment/environment.h"
#include "client/view/environment/floors.h"
#include "client/view/environment/furniture.h"
#include "client/view/environment/occluder.h"
#include "client/view/race/road_model.h"
#include "client/view/race/supports.h"
#include "common/base/memory.h"
#include "tests/support/sample_tracks.h"

static const vec2 SQUARE[] = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};

static scene square_room(void) {
    scene room = {.has_ceiling = true, .ceiling_y = 2.5f};
    scene_add_floor(&room, 0, SQUARE, COUNT_OF(SQUARE));
    for (size_t i = 0; i < COUNT_OF(SQUARE); i++) {
        scene_add_wall(&room, (scene_wall){SQUARE[i], SQUARE[(i + 1) % COUNT_OF(SQUARE)], 0, room.ceiling_y});
    }
    return room;
}

/* Frees the mesh. */
static terrain *terrain_of(mesh *source) {
    terrain *made = memory_new(1, sizeof *made);
    mesh_seal(source);
    terrain_build(made, (const mesh *[]){source}, 1);
    mesh_free(source);
    return made;
}

static void release(terrain *terrain) {
    terrain_free(terrain);
    free(terrain);
}

/* Minus infinity where there is nothing. */
static float height_below(const terrain *terrain, vec3 point) {
    float y = -INFINITY;
    terrain_below(terrain, point, &y);
    return y;
}

TEST(a_floor_covers_its_outline_and_not_its_notch_or_pillar) {
    const vec2 outline[] = {{0, 0}, {0.2f, 4}, {2, 4.1f}, {2.1f, 2}, {4, 2}, {4, -0.3f}};
    const vec2 pillar[] = {{1, 0.5f}, {1.5f, 1}, {1, 1.5f}, {0.5f, 1}};
    scene room = {0};
    scene_add_floor(&room, 1, outline, COUNT_OF(outline));
    scene_add_hole(&room.floors[0], pillar, COUNT_OF(pillar));
    mesh floor = {0};
    floors_add_tops(&floor, &room, COLOR_WHITE);
    for (uint32_t i = 0; i < floor.vertex_count; i++) {
        assert_near(floor.vertices[i].normal.y, 1, 1e-4);
    }
    terrain *terrain = terrain_of(&floor);
    rng rng = rng_seeded(1);
    for (int i = 0; i < 1000; i++) {
        vec3 point = {rng_between(&rng, -1, 5), 2, 0};
        point.z = rng_between(&rng, -1, 5);
        float y = 0;
        assert_int_equal(terrain_below(terrain, point, &y), scene_floor_at(&room, vec3_on_plan(point), &y));
    }
    release(terrain);
    scene_free(&room);
}

TEST(every_piece_of_furniture_stays_inside_its_box) {
    const char *labels[] = {"TABLE",   "COUCH",  "sofa", "chair", "BED",
                            "STORAGE", "SCREEN", "LAMP", "PLANT", ""};
    scene room = square_room();
    for (uint32_t i = 0; i < COUNT_OF(labels); i++) {
        scene_box box = {.center = {1, 0.5f, 0}, .half = {0.3f, i % 2 ? 0.5f : 0.2f, 0.7f}, .yaw = (float)i};
        snprintf(box.label, sizeof box.label, "%s", labels[i]);
        scene_add_box(&room, box);
        mesh piece = {0};
        furniture_add(&piece, &room, i);
        assert_true(piece.vertex_count > 0);
        for (uint32_t v = 0; v < piece.vertex_count; v++) {
            vec3 local = rigid_apply(rigid_inverse(furniture_pose(&box)), piece.vertices[v].position);
            assert_between(fabsf(local.x), 0, box.half.x + 1e-4f);
            assert_between(fabsf(local.y), 0, box.half.y + 1e-4f);
            assert_between(fabsf(local.z), 0, box.half.z + 1e-4f);
        }
        mesh_free(&piece);
    }
    scene_free(&room);
}

/* Lumps of up to 6 cm, and a platform 50 cm high wherever x is over the edge. */
static void scan_floor(scene *room, uint32_t side, float edge, float size) {
    scene_mesh *scan = &room->mesh;
    *scan = (scene_mesh){memory_new(side * side, sizeof(vec3)), memory_new(6 * side * side, sizeof(uint32_t)),
                         side * side, 0};
    rng rng = rng_seeded(side);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            uint32_t at = row * side + column;
            float x = size * ((float)column / (float)(side - 1) - 0.5f);
            float z = size * ((float)row / (float)(side - 1) - 0.5f);
            scan->vertices[at] = (vec3){x, x > edge ? 0.5f : rng_between(&rng, -0.02f, 0.06f), z};
            if (row > 0 && column > 0) {
                const uint32_t quad[] = {at, at - side, at - 1, at - 1, at - side, at - side - 1};
                memcpy(&scan->indices[3 * scan->triangle_count], quad, sizeof quad);
                scan->triangle_count += 2;
            }
        }
    }
}

TEST(the_occluder_drops_a_lumpy_floor_and_keeps_what_stands_on_it) {
    scene room = square_room();
    scan_floor(&room, 120, 1, 4);
    mesh occluder = {0};
    occluder_add(&occluder, &room);
    terrain *terrain = terrain_of(&occluder);
    for (int step = 0; step < 40; step++) {
        float z = -1.9f + 0.09f * (float)step;
        assert_true(height_below(terrain, (vec3){-1.9f + 0.07f * (float)step, 2, z}) < 0);
        assert_near(height_below(terrain, (vec3){1.08f + 0.02f * (float)step, 2, z}), 0.5, 0.001);
    }
    release(terrain);
    scene_free(&room);
}

TEST(a_huge_scan_is_simplified_to_the_budget) {
    scene room = square_room();
    scan_floor(&room, 250, -INFINITY, 14);
    mesh occluder = {0};
    occluder_add(&occluder, &room);
    assert_in_range(room.mesh.triangle_count, 3 * OCCLUDER_MAX_TRIANGLES, UINT32_MAX);
    assert_in_range(occluder.index_count / 3, OCCLUDER_MAX_TRIANGLES / 2, OCCLUDER_MAX_TRIANGLES);
    mesh_free(&occluder);
    scene_free(&room);
}

/* Shows a second of the model, and gives the top of whatever is drawn over a point of the plan. */
static float top_over(environment *environment, const scene *room, vec3 viewer, vec2 point) {
    draw_list *list = draw_list_create();
    view_input view_input = {.scene = room};
    view_frame frame = {.view_input = &view_input, .list = list, .viewer = viewer, .elapsed = 1};
    environment_update(environment, &view_input);
    environment_show(environment, &frame);
    draw_data data = draw_list_sort(list);
    float top = 0;
    for (uint32_t b = 0; b < data.batch_count; b++) {
        const draw_batch *batch = &data.batches[b];
        vec3 middle = vec3_lerp(batch->mesh->low, batch->mesh->high, 0.5f);
        for (uint32_t i = 0; batch->material == MATERIAL_MATTE && i < batch->instance_count; i++) {
            const draw_instance *instance = &data.instances[batch->first_instance + i];
            if (vec2_distance(vec3_on_plan(vec3_add(instance->origin, middle)), point) < 0.1f) {
                top = float_max(top, instance->origin.y + instance->y.y * batch->mesh->high.y);
            }
        }
    }
    draw_list_free(list);
    return top;
}

TEST(near_walls_and_wardrobes_sink_for_a_viewer_outside_and_stand_for_one_inside) {
    scene room = square_room();
    const vec2 near_wall = {0, 2};
    const vec2 far_wall = {0, -2};
    const vec2 wardrobe = {1, 1.7f};
    scene_add_box(&room, (scene_box){"STORAGE", {wardrobe.x, 1, wardrobe.y}, {0.5f, 1, 0.3f}, 0});
    environment *environment = memory_new(1, sizeof *environment);
    vec3 outside = {0, 4, 6};
    assert_between(top_over(environment, &room, outside, near_wall), 0.01, 0.1);
    assert_between(top_over(environment, &room, outside, wardrobe), 0.01, 0.1);
    assert_near(top_over(environment, &room, outside, far_wall), 2.5, 0.01);
    assert_near(top_over(environment, &room, (vec3){0, 1.6f, 0}, near_wall), 2.5, 0.01);
    assert_near(top_over(environment, &room, (vec3){0, 1.6f, 0}, wardrobe), 2, 0.02);
    assert_near(top_over(environment, &room, (vec3){0, 4, -6}, wardrobe), 2, 0.02);
    environment_free(environment);
    free(environment);
    scene_free(&room);
}

static road sample_road(sample_track_kind kind, float lift) {
    track track = sample_track(kind);
    for (uint32_t i = 0; i < track.point_count; i++) {
        track.points[i].position.y += lift;
    }
    road road = road_build(&track);
    track_free(&track);
    return road;
}

static terrain *drawn_surface(const road *road) {
    mesh surface = {0};
    mesh rails = {0};
    road_model_add(&surface, &rails, road);
    mesh_free(&rails);
    return terrain_of(&surface);
}

TEST(the_drawn_road_is_within_a_decals_lift_of_the_one_that_cars_drive_on) {
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        road road = sample_road(kind, 0);
        terrain *surface = drawn_surface(&road);
        rng rng = rng_seeded(kind);
        for (int i = 0; i < 1000; i++) {
            road_sample at = road_at(&road, rng_between(&rng, 0, road.length));
            vec3 point = vec3_add_scaled(at.position, rng_between(&rng, -0.45f, 0.45f) * at.width, at.right);
            float drawn = height_below(surface, vec3_add_scaled(point, 0.02f, VEC3_UP));
            assert_near((drawn - point.y) * at.up.y, 0, 0.0015);
        }
        release(surface);
        road_free(&road);
    }
}

TEST(supports_reach_the_floor_or_a_table_and_never_stand_in_a_road) {
    const float table_top = 0.2f;
    mesh room = {0};
    shape_box(&room, rigid_at((vec3){0, -1, 0}), (vec3){20, 1, 20}, COLOR_WHITE);
    shape_box(&room, rigid_at((vec3){10.5f, 0, 0}), (vec3){10, table_top, 20}, COLOR_WHITE);
    terrain *below = terrain_of(&room);
    int feet[2] = {0};
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        road road = sample_road(kind, 0.6f);
        mesh supports = {0};
        supports_add(&supports, &road, below);
        for (uint32_t i = 0; i < supports.vertex_count; i++) {
            vec3 point = supports.vertices[i].position;
            bool is_over_table = point.x > 0.55f;
            float floor = is_over_table ? table_top : 0;
            assert_between(point.y, floor - 0.005f, INFINITY);
            feet[is_over_table] += point.y < floor;
        }
        terrain *posts = terrain_of(&supports);
        for (uint32_t i = 0; i < 5 * road.count; i++) {
            road_sample at = road.samples[i / 5];
            vec3 point = vec3_add_scaled(at.position, ((float)(i % 5) - 2) * at.width / 4.5f, at.right);
            float foot = height_below(posts, (vec3){point.x, 0.25f, point.z});
            float head = height_below(posts, (vec3){point.x, INFINITY, point.z});
            bool is_on_a_post = foot - (point.x > 0.5f ? table_top : 0) > 0.012f;
            assert_false(is_on_a_post && head > point.y + 0.02f);
        }
        release(posts);
        road_free(&road);
    }
    assert_true(feet[0] > 0 && feet[1] > 0);
    release(below);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_covers_its_outline_and_not_its_notch_or_pillar),
        cmocka_unit_test(every_piece_of_furniture_stays_inside_its_box),
        cmocka_unit_test(the_occluder_drops_a_lumpy_floor_and_keeps_what_stands_on_it),
        cmocka_unit_test(a_huge_scan_is_simplified_to_the_budget),
        cmocka_unit_test(near_walls_and_wardrobes_sink_for_a_viewer_outside_and_stand_for_one_inside),
        cmocka_unit_test(the_drawn_road_is_within_a_decals_lift_of_the_one_that_cars_drive_on),
        cmocka_unit_test(supports_reach_the_floor_or_a_table_and_never_stand_in_a_road),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
