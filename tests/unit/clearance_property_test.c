/* Seeded rooms and plans, against brute force. CLEARANCE_SEEDS=N tries more. */
#include <stdio.h>

#include "common/base/memory.h"
#include "server/geometry/shapes.h"
#include "tests/support/check.h"
#include "tests/support/clearance_judge.h"
#include "tests/support/clearance_queries.h"
#include "tests/support/random_rooms.h"

#define SCENE_SLACK 0.0015 /* corners within half a millimetre are welded, at both ends of a gap */
#define PLAN_SLACK 0.0001

enum { USUAL_SEEDS = 60, ROUTES = 5, SAMPLES = 60, CELLS = 9 };

/* A room in the making. With a pitch, everything is square and on a grid, so that it touches, lines up and
 * ties. */
typedef struct trial {
    rng rng;
    float pitch, yaw;
    vec2 size;
    scene scene;
    obstacle_edges edges;
    ring solids[32];
    uint32_t solid_count;
} trial;

static uint32_t current_seed;

static int name_seed(__attribute__((unused)) void **fixture) {
    print_message("stopped at seed %u\n", current_seed);
    return 0;
}

static void for_each_seed(void (*check)(void)) {
    const char *asked = getenv("CLEARANCE_SEEDS");
    for (current_seed = 0; current_seed < (asked ? strtoul(asked, NULL, 10) : USUAL_SEEDS); current_seed++) {
        check();
    }
}

static vec2d turned(vec2d point, double yaw) {
    return (vec2d){point.x * cos(yaw) + point.y * sin(yaw), point.y * cos(yaw) - point.x * sin(yaw)};
}

static vec2 placed(const trial *trial, vec2 point) {
    return vec2d_rounded(turned(vec2d_of(point), trial->yaw));
}

static float random_length(trial *trial, float low, float high) {
    float length = rng_between(&trial->rng, low, high);
    return trial->pitch > 0 ? trial->pitch * ceilf(length / trial->pitch) : length;
}

static vec2 random_point(trial *trial) {
    float x = random_length(trial, 0, trial->size.x);
    return (vec2){x, random_length(trial, 0, trial->size.y)};
}

static void add_solid(trial *trial, const vec2 *corners, uint32_t count) {
    judge_add_ring(&trial->edges, corners, count);
    trial->solids[trial->solid_count++] = ring_copy(corners, count);
}

static void add_box(trial *trial) {
    vec3 size = {.y = 0.5f};
    size.x = random_length(trial, 0.01f, 1.4f);
    size.z = random_length(trial, 0.01f, 1.0f);
    vec2 center = placed(trial, vec2_add_scaled(random_point(trial), -0.5f, vec3_on_plan(size)));
    room_add_box(&trial->scene, "TABLE", center, size,
                 trial->pitch > 0 ? trial->yaw : rng_between(&trial->rng, -PI, PI));
    cuboid box = cuboid_of_box(&trial->scene.boxes[trial->scene.box_count - 1]);
    add_solid(trial,
              (vec2[]){vec3_on_plan(cuboid_corner(&box, 0)), vec3_on_plan(cuboid_corner(&box, 1)),
                       vec3_on_plan(cuboid_corner(&box, 5)), vec3_on_plan(cuboid_corner(&box, 4))},
              4);
}

static void add_wall(trial *trial) {
    vec2 a = random_point(trial);
    vec2 b = random_point(trial);
    b.x = rng_below(&trial->rng, 2) ? a.x : b.x;
    scene_wall wall = {placed(trial, a), placed(trial, b), 0, 2};
    if (vec2_distance(a, b) > 0.01f) {
        scene_add_wall(&trial->scene, wall);
        judge_add_edge(&trial->edges, vec2d_of(wall.a), vec2d_of(wall.b));
    }
}

/* A star or, on a grid, a regular polygon. */
static void add_keep_out(trial *trial) {
    vec2 corners[16];
    uint32_t count = 3 + rng_below(&trial->rng, COUNT_OF(corners) - 2);
    vec2 center = random_point(trial);
    for (uint32_t i = 0; i < count; i++) {
        vec2d spoke = turned((vec2d){trial->pitch > 0 ? 0.5 : rng_between(&trial->rng, 0.2f, 0.7f), 0},
                             2 * M_PI * i / count);
        corners[i] = placed(trial, vec2_add(center, vec2d_rounded(spoke)));
    }
    scene_add_keep_out(&trial->scene, "", corners, count);
    add_solid(trial, corners, count);
}

static trial random_trial(uint32_t seed) {
    trial trial = {.rng = rng_seeded(seed), .pitch = seed % 3 ? 0.25f : 0};
    trial.yaw = seed % 3 == 1 ? 0 : rng_between(&trial.rng, -PI, PI);
    trial.size.x = random_length(&trial, 3, 6);
    trial.size.y = random_length(&trial, 3, 6);
    vec2 corners[] = {{0, 0},
                      placed(&trial, (vec2){trial.size.x, 0}),
                      placed(&trial, trial.size),
                      placed(&trial, (vec2){0, trial.size.y})};
    scene_add_floor(&trial.scene, 0, corners, 4);
    judge_add_ring(&trial.edges, corners, 4);
    void (*const adders[])(struct trial *) = {add_box, add_box, add_box, add_box, add_wall, add_keep_out};
    for (uint32_t left = 2 + rng_below(&trial.rng, 16); left > 0; left--) {
        adders[rng_below(&trial.rng, COUNT_OF(adders))](&trial);
    }
    return trial;
}

static bool is_free(const trial *trial, vec2d point) {
    bool is_free = ring_contains(&trial->scene.floors[0].outline, vec2d_rounded(point));
    for (uint32_t i = 0; i < trial->solid_count; i++) {
        is_free &= !ring_contains(&trial->solids[i], vec2d_rounded(point));
    }
    return is_free;
}

static vec2d any_point(rng *rng, vec2 size, double yaw) {
    double x = rng_between(rng, -0.2f, size.x + 0.2f);
    return turned((vec2d){x, rng_between(rng, -0.2f, size.y + 0.2f)}, yaw);
}

static void check_point(const clearance_map *map, const obstacle_edges *edges, vec2d point, bool is_free,
                        double slack) {
    assert_near(clearance_at(map, point), is_free ? judge_distance(edges, point, point) : 0, slack);
    uint32_t index = clearance_region_at(map, point);
    if (index != CLEARANCE_NO_REGION) {
        const clearance_region *region = &map->regions[index];
        assert_between(2 * clearance_at(map, point), 0, region->width + slack);
        ring outline = {memory_new(region->outline_count, sizeof(vec2)), region->outline_count};
        for (uint32_t i = 0; i < outline.count; i++) {
            outline.points[i] = vec2d_rounded(region->outline[i]);
        }
        assert_true(ring_contains(&outline, vec2d_rounded(point)) ||
                    ring_distance(&outline, vec2d_rounded(point)) < slack);
        free(outline.points);
    }
}

/* From a region's centre, where only gaps limit a route, or from anywhere. It is moved a little, as the judge
 * cannot count the crossings of a line that runs through corners. */
static vec2d route_end(const clearance_map *map, rng *rng, vec2 size, double yaw) {
    vec2d point = any_point(rng, size, yaw);
    if (rng_below(rng, 3) > 0 || clearance_at(map, point) < 0.01) {
        point = vec2d_add_scaled(map->regions[rng_below(rng, map->region_count)].center, 1e-3, point);
    }
    return point;
}

static void check_routes(const clearance_map *map, const obstacle_edges *edges, rng *rng, vec2 size,
                         double yaw, double slack) {
    judge_map(map, edges, slack);
    for (int i = 0; i < ROUTES; i++) {
        vec2d from = route_end(map, rng, size, yaw);
        judge_routes(map, edges, from, route_end(map, rng, size, yaw), slack);
    }
}

static void check_room(void) {
    trial trial = random_trial(current_seed);
    clearance_map map;
    assert_granted(clearance_map_of_scene(&map, &trial.scene, CLEARANCE_WALKING, &why));
    for (int i = 0; i < SAMPLES; i++) {
        vec2d point = any_point(&trial.rng, trial.size, trial.yaw);
        check_point(&map, &trial.edges, point, is_free(&trial, point), SCENE_SLACK);
    }
    check_routes(&map, &trial.edges, &trial.rng, trial.size, trial.yaw, SCENE_SLACK);
    for (uint32_t i = 0; i < trial.solid_count; i++) {
        free(trial.solids[i].points);
    }
    free(trial.edges.ends);
    scene_free(&trial.scene);
    clearance_map_free(&map);
}

TEST(in_random_rooms_a_path_is_found_exactly_where_one_fits_and_keeps_its_distance) {
    for_each_seed(check_room);
}

/* To five decimals, as a file might have them. */
static void add_face(floor_plan *plan, const vec2d *corners, int count, double yaw) {
    for (int i = 0; i < count; i++) {
        vec2d at = vec2d_scale(turned(corners[i], yaw), 1e5);
        floor_plan_add_corner(plan, plan->vertex_count);
        floor_plan_add_vertex(plan, (plan_vertex){.at = {round(at.x) / 1e5, round(at.y) / 1e5}});
    }
    floor_plan_end_face(plan);
}

/* Rectangles that overlap, abut in T-junctions and touch at corners. */
static floor_plan random_tiles(rng *rng, double yaw, bool is_floor[CELLS + 2][CELLS + 2]) {
    floor_plan plan = {0};
    for (uint32_t left = 10 + rng_below(rng, 30); left > 0; left--) {
        int x0 = 1 + (int)rng_below(rng, CELLS);
        int y0 = 1 + (int)rng_below(rng, CELLS);
        int x1 = int_min(x0 + 1 + (int)rng_below(rng, left % 2 ? 5 : 1), CELLS + 1);
        int y1 = int_min(y0 + 1 + (int)rng_below(rng, left % 2 ? 2 : 5), CELLS + 1);
        add_face(&plan, (vec2d[]){{x0, y0}, {x1, y0}, {x1, y1}}, 3, yaw);
        add_face(&plan, (vec2d[]){{x0, y0}, {x0, y1}, {x1, y1}}, 3, yaw);
        for (int i = 0; i < (x1 - x0) * (y1 - y0); i++) {
            is_floor[x0 + i % (x1 - x0)][y0 + i / (x1 - x0)] = true;
        }
    }
    return plan;
}

static void check_tiles(void) {
    rng rng = rng_seeded(current_seed);
    double yaw = current_seed % 2 ? rng_between(&rng, -PI, PI) : 0;
    bool is_floor[CELLS + 2][CELLS + 2] = {0};
    floor_plan plan = random_tiles(&rng, yaw, is_floor);
    obstacle_edges edges = {0};
    double area = 0;
    for (int x = 1; x <= CELLS + 1; x++) {
        for (int y = 1; y <= CELLS + 1; y++) {
            area += is_floor[x][y];
            if (is_floor[x][y] != is_floor[x - 1][y]) {
                judge_add_edge(&edges, turned((vec2d){x, y}, yaw), turned((vec2d){x, y + 1}, yaw));
            }
            if (is_floor[x][y] != is_floor[x][y - 1]) {
                judge_add_edge(&edges, turned((vec2d){x, y}, yaw), turned((vec2d){x + 1, y}, yaw));
            }
        }
    }
    clearance_map map;
    assert_true(clearance_map_of_plan(&map, &plan, 0, &(reason){0}));
    for (uint32_t i = 0; i < map.region_count; i++) {
        area -= map.regions[i].area;
    }
    assert_near(area, 0, 0.001);
    const vec2 size = {CELLS + 1, CELLS + 1};
    for (int i = 0; i < SAMPLES; i++) {
        vec2d point = any_point(&rng, size, 0);
        check_point(&map, &edges, turned(point, yaw), is_floor[(int)point.x][(int)point.y], PLAN_SLACK);
    }
    check_routes(&map, &edges, &rng, size, yaw, PLAN_SLACK);
    free(edges.ends);
    floor_plan_free(&plan);
    clearance_map_free(&map);
}

TEST(plans_of_overlapping_tiles_agree_with_brute_force_however_they_are_turned) {
    for_each_seed(check_tiles);
}

/* In a third of them every corner is in one of three tight clusters, so that welds and crossings pile up. */
static void check_heap(void) {
    rng rng = rng_seeded(current_seed);
    floor_plan plan = {0};
    vec2 triangles[30][3];
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        vec2d corners[3];
        for (int j = 0; j < 3; j++) {
            corners[j] = any_point(&rng, (vec2){10, 10}, 0);
            corners[j] = current_seed % 3
                             ? corners[j]
                             : vec2d_add_scaled((vec2d){j % 2 * 10, j == 2 ? 10 : 0}, 0.002, corners[j]);
            triangles[i][j] = vec2d_rounded(corners[j]);
        }
        add_face(&plan, corners, 3, 0);
    }
    clearance_map map;
    assert_granted(clearance_map_of_plan(&map, &plan, 0, &why));
    for (int i = 0; i < SAMPLES; i++) {
        vec2 point = vec2d_rounded(any_point(&rng, (vec2){10, 10}, 0));
        float deepest = -INFINITY;
        for (size_t j = 0; j < COUNT_OF(triangles); j++) {
            ring triangle = {triangles[j], 3};
            deepest = float_max(deepest, ring_distance(&triangle, point) *
                                             (ring_contains(&triangle, point) ? 1.0f : -1.0f));
        }
        assert_between(clearance_at(&map, vec2d_of(point)), deepest - 0.01f, deepest < -0.01f ? 0 : INFINITY);
    }
    floor_plan_free(&plan);
    clearance_map_free(&map);
}

TEST(a_heap_of_triangles_is_floor_wherever_any_of_them_is) {
    for_each_seed(check_heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(
            in_random_rooms_a_path_is_found_exactly_where_one_fits_and_keeps_its_distance, name_seed),
        cmocka_unit_test_teardown(plans_of_overlapping_tiles_agree_with_brute_force_however_they_are_turned,
                                  name_seed),
        cmocka_unit_test_teardown(a_heap_of_triangles_is_floor_wherever_any_of_them_is, name_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
