#include "server/games/race/scene/height_map.h"

#include <string.h>

#include "common/base/memory.h"

/* Marks where a ring crosses the row at `z`; a node is inside after an odd number of marks. */
static void mark_crossings(const height_map *ground, const ring *ring, float z, bool *marks) {
    for (uint32_t i = 0, previous = ring->count - 1; i < ring->count; previous = i++) {
        vec2 a = ring->points[previous];
        vec2 b = ring->points[i];
        if ((a.y > z) != (b.y > z)) {
            float x = a.x + (z - a.y) * (b.x - a.x) / (b.y - a.y);
            int column = int_clamp((int)ceilf((x - ground->origin.x) / HEIGHT_MAP_CELL), 0, ground->columns);
            marks[column] = !marks[column];
        }
    }
}

static void fill_row(const height_map *ground, const scene *scene, int row, bool *marks) {
    float z = ground->origin.y + (float)row * HEIGHT_MAP_CELL;
    float *heights = &ground->heights[row * ground->columns];
    for (int column = 0; column < ground->columns; column++) {
        heights[column] = -INFINITY;
    }
    for (uint32_t i = 0; i < scene->floor_count + scene->keep_out_count; i++) {
        const scene_floor *floor = i < scene->floor_count ? &scene->floors[i] : NULL;
        memset(marks, 0, (size_t)ground->columns + 1);
        mark_crossings(ground, floor ? &floor->outline : &scene->keep_outs[i - scene->floor_count].outline, z,
                       marks);
        for (uint32_t hole = 0; floor && hole < floor->hole_count; hole++) {
            mark_crossings(ground, &floor->holes[hole], z, marks);
        }
        bool inside = false;
        for (int column = 0; column < ground->columns; column++) {
            inside ^= marks[column];
            if (inside) {
                heights[column] = floor ? float_max(heights[column], floor->y) : -INFINITY;
            }
        }
    }
}

height_map height_map_build(const scene *scene, vec2 low, vec2 high) {
    height_map ground = {
        .origin = low,
        .highest = -INFINITY,
        .columns = (int)((high.x - low.x) / HEIGHT_MAP_CELL) + 2,
        .rows = (int)((high.y - low.y) / HEIGHT_MAP_CELL) + 2,
    };
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        ground.highest = float_max(ground.highest, scene->floors[i].y);
    }
    ground.heights = memory_new((size_t)ground.columns * (size_t)ground.rows, sizeof *ground.heights);
    bool *marks = memory_new((size_t)ground.columns + 1, sizeof *marks);
    for (int row = 0; row < ground.rows; row++) {
        fill_row(&ground, scene, row, marks);
    }
    free(marks);
    return ground;
}

void height_map_free(height_map *ground) {
    free(ground->heights);
    ground->heights = NULL;
}

static int cell_along(float offset, int nodes) {
    return (int)float_clamp(offset * (1 / HEIGHT_MAP_CELL), 0.0f, (float)(nodes - 2));
}

float height_map_at(const height_map *ground, vec2 point) {
    const float *near =
        &ground->heights[cell_along(point.y - ground->origin.y, ground->rows) * ground->columns +
                         cell_along(point.x - ground->origin.x, ground->columns)];
    const float *far = near + ground->columns;
    return float_max(float_max(near[0], near[1]), float_max(far[0], far[1]));
}

bool height_map_range(const height_map *ground, vec2 low, vec2 high, float *lowest, float *highest) {
    int first_column = cell_along(low.x - ground->origin.x, ground->columns);
    int last_column = cell_along(high.x - ground->origin.x, ground->columns) + 1;
    int last_row = cell_along(high.y - ground->origin.y, ground->rows) + 1;
    *lowest = INFINITY;
    *highest = -INFINITY;
    for (int row = cell_along(low.y - ground->origin.y, ground->rows); row <= last_row; row++) {
        for (int column = first_column; column <= last_column; column++) {
            float height = ground->heights[row * ground->columns + column];
            if (height > -INFINITY) {
                *lowest = float_min(*lowest, height);
                *highest = float_max(*highest, height);
            }
        }
    }
    return *highest > -INFINITY;
}
