#include "server/import/mesh/columns.h"

#include "common/base/memory.h"

#define DOOR_HEIGHT 2.0f
#define LOWEST_CEILING 1.9f
#define SKIRTING 0.15f
#define SILL 0.8f
#define SHALLOWEST_DROP 0.4f
#define DEEPEST_DROP 2.0f

enum { SLICES = 63 };

uint64_t slices_between(float low, float high) {
    uint64_t below_high = (UINT64_C(1) << (int)float_clamp(high / SLICE + 0.5f, 0, SLICES)) - 1;
    uint64_t below_low = (UINT64_C(1) << (int)float_clamp(low / SLICE + 0.5f, 0, SLICES)) - 1;
    return below_high & ~below_low;
}

static void add_level_surfel(const columns *columns, column *column, float y) {
    for (int i = 0; i < columns->storey.level_count; i++) {
        float level = columns->storey.levels[i];
        bool is_higher = column->level == NO_LEVEL || level > columns->storey.levels[column->level];
        if (fabsf(y - level) <= FLOOR_RIPPLE && is_higher) {
            column->level = (int8_t)i;
        }
    }
    column->has_drop |= y < columns->base - SHALLOWEST_DROP && y > columns->base - DEEPEST_DROP;
}

static void add_surfel(const columns *columns, int cell, const surfel *point) {
    column *column = &columns->items[cell];
    float height = point->at.y - columns->base;
    float steepness = fabsf(point->normal.y);
    if (steepness > LEVEL_COSINE) {
        add_level_surfel(columns, column, point->at.y);
    }
    if (height < -FLOOR_RIPPLE) {
        return;
    }
    column->has_surface = true;
    uint64_t slice = height < SLICES * SLICE ? UINT64_C(1) << (int)float_max(height / SLICE, 0) : 0;
    column->filled |= slice;
    if (steepness <= UPRIGHT_COSINE) {
        column->upright |= slice;
        vec2 offset = vec2_sub(vec3_on_plan(point->at), grid_middle(columns->grid, cell));
        column->upright_sum = vec2_add(column->upright_sum, offset);
        column->upright_count++;
    } else if (height >= LOWEST_CEILING && (column->ceiling == 0 || height < column->ceiling)) {
        column->ceiling = height;
    }
}

/* A scanned wall leans and wavers through neighbouring cells. */
static uint64_t upright_around(const columns *columns, int cell) {
    uint64_t slices = 0;
    for (int i = 0; i < 9; i++) {
        slices |= columns->items[cell + (i / 3 - 1) * columns->grid->columns + i % 3 - 1].upright;
    }
    return slices;
}

/* Furniture hides a wall's foot, a window its middle, and the scan may stop short of its top. A lintel is no
 * wall. */
static bool is_wall(const columns *columns, int cell) {
    float scanned = float_min(columns->storey.top - columns->base, 2.4f) / 2.4f;
    uint64_t own = columns->items[cell].upright;
    uint64_t around = upright_around(columns, cell);
    bool is_tall = (own & slices_between(1.3f * scanned, DOOR_HEIGHT)) &&
                   (around & slices_between(1.8f * scanned, DOOR_HEIGHT)) &&
                   slices_height(around & slices_between(SKIRTING, DOOR_HEIGHT)) >= 0.7f * scanned;
    bool has_window = slices_height(own & slices_between(SKIRTING, SILL)) >= 0.3f &&
                      slices_height(own & slices_between(DOOR_HEIGHT, INFINITY)) >= 0.15f;
    return is_tall || has_window;
}

columns columns_of_storey(const surfels *surfels, const grid *grid, storey storey) {
    columns made = {surfels, grid, storey, storey_lowest(&storey),
                    memory_new((size_t)grid->count, sizeof(column))};
    for (int cell = 0; cell < grid->count; cell++) {
        made.items[cell].level = NO_LEVEL;
    }
    for (uint32_t i = 0; i < surfels->count; i++) {
        int cell = grid_cell_at(grid, surfels->items[i].at);
        if (cell != NO_CELL && surfels->items[i].at.y <= storey.top + FLOOR_RIPPLE) {
            add_surfel(&made, cell, &surfels->items[i]);
        }
    }
    for (int cell = 0; cell < grid->count; cell++) {
        made.items[cell].is_wall = made.items[cell].upright && is_wall(&made, cell);
    }
    return made;
}

vec2 columns_upright_place(const columns *columns, int cell) {
    const column *column = &columns->items[cell];
    return vec2_add_scaled(grid_middle(columns->grid, cell), 1 / (float)column->upright_count,
                           column->upright_sum);
}
