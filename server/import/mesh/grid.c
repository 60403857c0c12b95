#include "server/import/mesh/grid.h"

#include <string.h>

#include "common/base/memory.h"

#define FINEST_CELL 0.05f
#define STRAY_ROOM 0.5f

enum { MOST_SIDE = 800, SURFELS_IN_A_CELL = 5 };

/* Walls meet at right angles, so four times the angle of their normals is the same for all. */
static vec2 direction_of_walls(const surfels *surfels) {
    double x = 0, y = 0;
    for (uint32_t i = 0; i < surfels->count; i++) {
        vec2 n = vec3_on_plan(surfels->items[i].normal);
        vec2 twice = {n.x * n.x - n.y * n.y, 2 * n.x * n.y};
        x += twice.x * twice.x - twice.y * twice.y;
        y += 2 * twice.x * twice.y;
    }
    double angle = atan2(y, x) / 4;
    return (vec2){(float)cos(angle), (float)sin(angle)};
}

static vec2 across(vec2 along) {
    return (vec2){-along.y, along.x};
}

grid grid_over(const surfels *surfels) {
    grid made = {.along = direction_of_walls(surfels)};
    interval u = surfels_reach(surfels, (vec3){made.along.x, 0, made.along.y});
    interval v = surfels_reach(surfels, (vec3){-made.along.y, 0, made.along.x});
    vec2 size = {u.high - u.low + 2 * STRAY_ROOM, v.high - v.low + 2 * STRAY_ROOM};
    made.cell = float_max(float_max(FINEST_CELL, sqrtf(SURFELS_IN_A_CELL * surfels->area)),
                          float_max(size.x, size.y) / MOST_SIDE);
    /* The half cell puts the outermost walls in the middle of theirs. */
    float border = (floorf(STRAY_ROOM / made.cell) + GRID_MARGIN + 0.5f) * made.cell;
    made.origin = vec2_add_scaled(vec2_scale(made.along, u.low - border), v.low - border, across(made.along));
    made.columns = (int)(size.x / made.cell) + 2 * GRID_MARGIN + 2;
    made.count = made.columns * ((int)(size.y / made.cell) + 2 * GRID_MARGIN + 2);
    memcpy(made.steps, (int[]){1, made.columns, -1, -made.columns}, sizeof made.steps);
    return made;
}

int grid_cell_at(const grid *grid, vec3 point) {
    vec2 offset = vec2_scale(vec2_sub(vec3_on_plan(point), grid->origin), 1 / grid->cell);
    float column = vec2_dot(offset, grid->along), row = vec2_cross(grid->along, offset);
    int rows = grid->count / grid->columns;
    bool is_inside = column >= GRID_MARGIN && column < (float)(grid->columns - GRID_MARGIN) &&
                     row >= GRID_MARGIN && row < (float)(rows - GRID_MARGIN);
    return is_inside ? (int)row * grid->columns + (int)column : NO_CELL;
}

vec2 grid_middle(const grid *grid, int cell) {
    int column = cell % grid->columns, row = cell / grid->columns;
    return vec2_add_scaled(vec2_add_scaled(grid->origin, ((float)column + 0.5f) * grid->cell, grid->along),
                           ((float)row + 0.5f) * grid->cell, across(grid->along));
}

bool *mask_new(const grid *grid) {
    return memory_new((size_t)grid->count, sizeof(bool));
}

/* Gives `value` to each cell that has a neighbour with it, in one direction after another. */
static void spread(const grid *grid, bool *mask, int reach, bool value) {
    for (int pass = 0; pass < 2 * reach; pass++) {
        int step = grid->steps[pass % 2];
        for (int i = 0; i + step < grid->count; i++) {
            mask[i] = mask[i + step] == value ? value : mask[i];
        }
        for (int i = grid->count - 1; i >= step; i--) {
            mask[i] = mask[i - step] == value ? value : mask[i];
        }
    }
}

void mask_grow(const grid *grid, bool *mask, int reach) {
    spread(grid, mask, reach, true);
}

void mask_shrink(const grid *grid, bool *mask, int reach) {
    spread(grid, mask, reach, false);
}

int mask_take_piece(const grid *grid, bool *mask, int seed, int *cells) {
    int count = 0;
    cells[count++] = seed;
    mask[seed] = false;
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            int next = cells[i] + grid->steps[side];
            if (next >= 0 && next < grid->count && mask[next]) {
                mask[next] = false;
                cells[count++] = next;
            }
        }
    }
    return count;
}

void mask_fill_holes(const grid *grid, bool *mask) {
    bool *unset = mask_new(grid);
    for (int i = 0; i < grid->count; i++) {
        unset[i] = !mask[i];
    }
    int *cells = memory_new((size_t)grid->count, sizeof *cells);
    mask_take_piece(grid, unset, 0, cells);
    for (int i = 0; i < grid->count; i++) {
        mask[i] |= unset[i];
    }
    free(cells);
    free(unset);
}
