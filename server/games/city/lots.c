#include "server/games/city/lots.h"

#include <string.h>

#include "common/math/trig.h"

enum {
    USUAL_TILES = 900, /* enough for 200 cars */
    MOST_TILES = 1100, /* what a frame can draw */
};

/* In metres. Smaller, and a guest who is standing cannot make out a van; larger, and it is no toy. */
#define SMALLEST_TILE 0.12f
#define LARGEST_TILE 0.24f

#define SAME_LEVEL 0.02f
#define FLOOR_NOISE 0.07f
#define HEADROOM 0.9f /* whatever is lower than this would hide the town from above */

typedef struct {
    city_plan *plan;
    vec2 x; /* the grid's, in the scene */
} grid;

static vec2 unturned(vec2 x, vec2 point) {
    return (vec2){vec2_dot(x, point), vec2_cross(x, point)};
}

static vec2 on_grid(const grid *grid, vec2 point) {
    return vec2_scale(unturned(grid->x, vec2_sub(point, vec3_on_plan(grid->plan->origin))),
                      1 / grid->plan->tile_size);
}

static const scene_floor *largest_floor(const scene *scene) {
    const scene_floor *best = scene->floors;
    for (uint32_t i = 1; i < scene->floor_count; i++) {
        best = ring_area(&scene->floors[i].outline) > ring_area(&best->outline) ? &scene->floors[i] : best;
    }
    return best;
}

/* Four times an edge's angle is the same for all the sides of a rectangle, so those can be averaged. */
static float wall_angle(const ring *outline) {
    vec2 sum = {0};
    for (uint32_t i = 0; i < outline->count; i++) {
        vec2 edge = vec2_sub(outline->points[(i + 1) % outline->count], outline->points[i]);
        sum = vec2_add_scaled(sum, vec2_dot(edge, edge), trig_direction(4 * trig_atan2(edge.y, edge.x)));
    }
    return trig_atan2(sum.y, sum.x) / 4;
}

/* Centred on the floors at this level, with a border that no street may use. */
static void fit_grid(const scene *scene, float level, grid *grid) {
    vec2 low = {INFINITY, INFINITY};
    vec2 high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        for (uint32_t j = 0; j < floor->outline.count && fabsf(floor->y - level) <= SAME_LEVEL; j++) {
            vec2 point = unturned(grid->x, floor->outline.points[j]);
            low = (vec2){float_min(low.x, point.x), float_min(low.y, point.y)};
            high = (vec2){float_max(high.x, point.x), float_max(high.y, point.y)};
        }
    }
    city_plan *plan = grid->plan;
    const float wall_gap = 0.4f; /* in tiles, for both sides together */
    plan->columns =
        (uint32_t)float_clamp((high.x - low.x) / plan->tile_size + 2 - wall_gap, 3, CITY_MAX_SIDE);
    plan->rows = (uint32_t)float_clamp((high.y - low.y) / plan->tile_size + 2 - wall_gap, 3, CITY_MAX_SIDE);
    vec2 size = vec2_scale((vec2){(float)plan->columns, (float)plan->rows}, plan->tile_size);
    vec2 corner = vec2_scale(vec2_sub(vec2_add(low, high), size), 0.5f);
    plan->origin = vec3_add((vec3){0, level, 0}, city_plan_direction(plan, corner));
}

/* Narrows the shares of a line, from `first` to `last`, to those at which it is between 0 and `size`. */
static void clip(float from, float to, float size, float *first, float *last) {
    float run = fabsf(to - from) > 1e-6f ? to - from : 1e-6f;
    *first = float_max(*first, float_min(-from / run, (size - from) / run));
    *last = float_min(*last, float_max(-from / run, (size - from) / run));
}

/* Takes every tile that a line touches. */
static void block_line(const grid *grid, vec2 from, vec2 to) {
    city_plan *plan = grid->plan;
    vec2 a = on_grid(grid, from);
    vec2 b = on_grid(grid, to);
    float first = 0.0f;
    float last = 1.0f;
    clip(a.x, b.x, (float)plan->columns, &first, &last);
    clip(a.y, b.y, (float)plan->rows, &first, &last);
    if (first > last) {
        return;
    }
    int steps = 1 + (int)(8 * vec2_distance(a, b));
    for (int i = (int)(first * (float)steps); i <= (int)(last * (float)steps); i++) {
        vec2 point = vec2_add_scaled(a, (float)i / (float)steps, vec2_sub(b, a));
        plan->tiles[city_tile_at(plan, point)].kind = TILE_NONE;
    }
}

static void block_edges(const grid *grid, const ring *ring) {
    for (uint32_t i = 0; i < ring->count; i++) {
        block_line(grid, ring->points[i], ring->points[(i + 1) % ring->count]);
    }
}

static vec2 tile_in_scene(const city_plan *plan, int tile) {
    return vec3_on_plan(city_plan_point(plan, city_tile_center(plan, tile)));
}

static void block_area(const grid *grid, const ring *ring) {
    block_edges(grid, ring);
    for (int tile = 0; tile < city_tile_count(grid->plan); tile++) {
        if (grid->plan->tiles[tile].kind == TILE_LOT &&
            ring_contains(ring, tile_in_scene(grid->plan, tile))) {
            grid->plan->tiles[tile].kind = TILE_NONE;
        }
    }
}

static bool is_in_the_way(const grid *grid, float bottom, float top) {
    float level = grid->plan->origin.y;
    return top > level + FLOOR_NOISE && bottom < level + HEADROOM;
}

static void block_box(const grid *grid, const scene_box *box) {
    vec2 x = trig_direction(-box->yaw);
    vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        vec2 side = vec2_add(way_vector(i), way_vector(way_turned(i, 1)));
        corners[i] = vec2_add_scaled(vec2_add_scaled(vec3_on_plan(box->center), side.x * box->half.x, x),
                                     side.y * box->half.z, right_of(x));
    }
    block_area(grid, &(ring){corners, 4});
}

/* A triangle that is large enough to hide a tile within its edges is part of something whose edges do. */
static void block_mesh(const grid *grid, const scene_mesh *mesh) {
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        for (int j = 0; j < 3; j++) {
            vec3 a = mesh->vertices[corners[j]];
            vec3 b = mesh->vertices[corners[(j + 1) % 3]];
            if (is_in_the_way(grid, float_min(a.y, b.y), float_max(a.y, b.y))) {
                block_line(grid, vec3_on_plan(a), vec3_on_plan(b));
            }
        }
    }
}

/* Floors at one level may meet in a doorway, so a tile's corners are asked and not any floor's outline. */
static bool is_on_floor(const scene *scene, const city_plan *plan, int tile) {
    for (int way = 0; way < CITY_WAYS; way++) {
        vec2 corner = vec2_add(way_vector(way), way_vector(way_turned(way, 1)));
        vec3 point = city_plan_point(plan, vec2_add_scaled(city_tile_center(plan, tile), 0.5f, corner));
        float y = 0;
        if (!scene_floor_at(scene, vec3_on_plan(point), &y) || fabsf(y - plan->origin.y) > SAME_LEVEL) {
            return false;
        }
    }
    return !city_tile_is_on_edge(plan, tile);
}

static void block_furnishings(const scene *scene, const grid *grid) {
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        for (uint32_t j = 0; j < floor->hole_count; j++) {
            block_edges(grid, &floor->holes[j]);
        }
    }
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        if (is_in_the_way(grid, scene->walls[i].y0, scene->walls[i].y1)) {
            block_line(grid, scene->walls[i].a, scene->walls[i].b);
        }
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        if (is_in_the_way(grid, box->center.y - box->half.y, box->center.y + box->half.y)) {
            block_box(grid, box);
        }
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        block_area(grid, &scene->keep_outs[i].outline);
    }
    block_mesh(grid, &scene->mesh);
}

/* Gives up each tile that is further than `reach` from the middle of the grid, along x or y. Returns how many
 * are left. */
static int crop(city_plan *plan, float reach) {
    int count = 0;
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        vec2 at = city_tile_center(plan, tile);
        if (fabsf(at.x - (float)plan->columns / 2) > reach || fabsf(at.y - (float)plan->rows / 2) > reach) {
            plan->tiles[tile].kind = TILE_NONE;
        }
        count += plan->tiles[tile].kind == TILE_LOT;
    }
    return count;
}

/* Returns the free area. */
static float survey_for_area(const scene *scene, float level, grid *grid, float area) {
    city_plan *plan = grid->plan;
    plan->tile_size = float_clamp(sqrtf(area / USUAL_TILES), SMALLEST_TILE, LARGEST_TILE);
    fit_grid(scene, level, grid);
    memset(plan->tiles, 0, sizeof plan->tiles);
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        plan->tiles[tile].kind = is_on_floor(scene, plan, tile) ? TILE_LOT : TILE_NONE;
    }
    block_furnishings(scene, grid);
    return (float)crop(plan, CITY_MAX_SIDE) * plan->tile_size * plan->tile_size;
}

float land_survey(const scene *scene, city_plan *plan) {
    if (scene->floor_count == 0) {
        return 0;
    }
    const scene_floor *floor = largest_floor(scene);
    plan->angle = wall_angle(&floor->outline);
    grid grid = {plan, trig_direction(plan->angle)};

    /* The scale depends on the free area, which can only be measured at some scale. */
    float area = survey_for_area(scene, floor->y, &grid, scene_floor_area(scene));
    area = survey_for_area(scene, floor->y, &grid, area);
    int reach = CITY_MAX_SIDE / 2;
    while (crop(plan, (float)reach) > MOST_TILES) {
        reach--;
    }
    return area;
}
