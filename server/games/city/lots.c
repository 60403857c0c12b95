/* The grid is turned to the walls of the largest floor, and its tiles are sized so that about USUAL_TILES are
 * free. A hall that still has too many is cropped to its middle. */
#include "server/games/city/lots.h"

#include <string.h>

#include "common/math/trig.h"
#include "server/geometry/raster.h"
#include "server/geometry/scan_noise.h"

enum {
    USUAL_TILES = 900, /* enough for 200 cars */
    MOST_TILES = 1100, /* what a frame can draw */
};

/* In metres. Smaller, and a guest who is standing cannot make out a van; larger, and it is no toy. */
#define SMALLEST_TILE 0.12f
#define LARGEST_TILE 0.24f

#define SAME_LEVEL 0.02f
#define HEADROOM 0.9f /* whatever is lower than this would hide the town from above */

typedef struct {
    city_plan *plan;
    vec2 x; /* the grid's, in the scene */
} grid;

static vec2 unturned(vec2 x, vec2 point) {
    return (vec2){vec2_dot(x, point), vec2_cross(x, point)};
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

static void mark_lots(const scene *scene, const grid *grid) {
    city_plan *plan = grid->plan;
    raster tiles = raster_create((raster_def){.origin = plan->origin,
                                              .along = grid->x,
                                              .cell = plan->tile_size,
                                              .columns = (int)plan->columns,
                                              .rows = (int)plan->rows});
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        tiles.is_free[tile] = is_on_floor(scene, plan, tile);
    }
    /* A pillar may be thin enough to stand between a tile's corners. */
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        for (uint32_t j = 0; j < scene->floors[i].hole_count; j++) {
            raster_block_outline(&tiles, &scene->floors[i].holes[j]);
        }
    }
    const obstacle_def obstacles = {
        .headroom = HEADROOM, .lowest_box = SCAN_SURFACE_NOISE, .coverage = COVER_EDGES};
    raster_block_obstacles(&tiles, scene, obstacles);
    memset(plan->tiles, 0, sizeof plan->tiles);
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        plan->tiles[tile].kind = tiles.is_free[tile] ? TILE_LOT : TILE_NONE;
    }
    raster_free(&tiles);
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
static float find_at_scale_for(const scene *scene, float level, grid *grid, float area) {
    city_plan *plan = grid->plan;
    plan->tile_size = float_clamp(sqrtf(area / USUAL_TILES), SMALLEST_TILE, LARGEST_TILE);
    fit_grid(scene, level, grid);
    mark_lots(scene, grid);
    return (float)crop(plan, CITY_MAX_SIDE) * plan->tile_size * plan->tile_size;
}

float lots_find(const scene *scene, city_plan *plan) {
    if (scene->floor_count == 0) {
        return 0;
    }
    const scene_floor *floor = largest_floor(scene);
    plan->angle = wall_angle(&floor->outline);
    grid grid = {plan, trig_direction(plan->angle)};

    /* The scale depends on the free area, which can only be measured at some scale. */
    float area = find_at_scale_for(scene, floor->y, &grid, scene_floor_area(scene));
    area = find_at_scale_for(scene, floor->y, &grid, area);
    int reach = CITY_MAX_SIDE / 2;
    while (crop(plan, (float)reach) > MOST_TILES) {
        reach--;
    }
    return area;
}

bool lots_are_free(const scene *scene, const city_plan *town) {
    city_plan lots = *town;
    mark_lots(scene, &(grid){&lots, trig_direction(town->angle)});
    for (int tile = 0; tile < city_tile_count(town); tile++) {
        if (town->tiles[tile].kind != TILE_NONE && lots.tiles[tile].kind == TILE_NONE) {
            return false;
        }
    }
    return true;
}
