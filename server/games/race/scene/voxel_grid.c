#include "server/games/race/scene/voxel_grid.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"

#define LEAST_CLEARANCE 0.072f /* over half a cell's diagonal, so that no move passes through a thin wall */
#define OPEN_CLEARANCE 0.14f
#define LANE_MOUTH 0.2f
#define LANE_STEP 0.025f

static int cell_at(const space *space, int x, int y, int z) {
    return (z * space->size[1] + y) * space->size[0] + x;
}

vec3 space_position(const space *space, int cell) {
    int row = cell / space->size[0];
    int sheet = row / space->size[1];
    vec3 steps = {(float)(cell % space->size[0]), (float)(row % space->size[1]), (float)sheet};
    return vec3_add_scaled(space->origin, SPACE_CELL, steps);
}

/* In cells, and kept inside the blocked border. */
static vec3 grid_point(const space *space, vec3 point) {
    vec3 offset = vec3_scale(vec3_sub(point, space->origin), 1 / SPACE_CELL);
    return (vec3){float_clamp(offset.x, 0.0f, (float)(space->size[0] - 2)),
                  float_clamp(offset.y, 0.0f, (float)(space->size[1] - 2)),
                  float_clamp(offset.z, 0.0f, (float)(space->size[2] - 2))};
}

static void classify_column(space *space, const ground *ground, const field *field, int x, int z) {
    vec3 foot = space_position(space, cell_at(space, x, 0, z));
    float floor = ground_height(ground, vec3_on_plan(foot));
    for (int y = 1; floor > -INFINITY && y < space->size[1] - 1; y++) {
        vec3 probe = vec3_raised(foot, (float)y * SPACE_CELL + PROBE_HEIGHT);
        float clearance = probe.y > floor ? field_distance(field, probe) : 0.0f;
        if (clearance >= LEAST_CLEARANCE) {
            space->states[cell_at(space, x, y, z)] = clearance >= OPEN_CLEARANCE ? CELL_OPEN : CELL_TIGHT;
        }
    }
}

static void block_inside(space *space, const scene_box *box) {
    cuboid shape = cuboid_of_box(box);
    vec3 low = grid_point(space, cuboid_bounds(&shape).low);
    vec3 high = grid_point(space, cuboid_bounds(&shape).high);
    for (int z = (int)low.z; z <= (int)high.z; z++) {
        for (int y = (int)low.y; y <= (int)high.y; y++) {
            for (int cell = cell_at(space, (int)low.x, y, z); cell <= cell_at(space, (int)high.x, y, z);
                 cell++) {
                if (space->states[cell] != CELL_BLOCKED &&
                    cuboid_distance(&shape, space_position(space, cell)) == 0.0f) {
                    space->states[cell] = CELL_BLOCKED;
                }
            }
        }
    }
}

static bool is_within_border(const space *space, vec3 at) {
    return at.x >= 0.5f && at.y >= 0.5f && at.z >= 0.5f && at.y < (float)(space->size[1] - 2);
}

/* Frees the cell nearest to each point of its middle, where the field shows nothing but its two sides. Steps
 * are taken along one axis of the grid at a time, as regions are flooded. */
static void open_lane(space *space, const field *field, const narrow *narrow) {
    int steps = (int)((narrow->last - narrow->first + 2 * LANE_MOUTH) / LANE_STEP);
    for (int y = 1; y < space->size[1] - 1; y++) {
        float height = space->origin.y + (float)y * SPACE_CELL;
        int last_x = 0;
        for (int step = 0; step <= steps && height >= narrow->floor && height < narrow->top; step++) {
            vec3 point = narrow_point(narrow, narrow->first - LANE_MOUTH + (float)step * LANE_STEP, height);
            vec3 at = grid_point(space, point);
            bool is_clear = is_within_border(space, at) &&
                            field_distance(field, vec3_raised(point, PROBE_HEIGHT)) >= LEAST_CLEARANCE;
            int x = is_clear ? (int)lrintf(at.x) : 0;
            for (int i = 0; i < 2 && is_clear; i++) {
                uint8_t *state =
                    &space->states[cell_at(space, i && last_x ? last_x : x, y, (int)lrintf(at.z))];
                *state = *state == CELL_BLOCKED ? CELL_TIGHT : *state;
            }
            last_x = x;
        }
    }
}

/* Blocks a wall across it, thick enough that no diagonal step passes. */
static void close_gap(space *space, const narrow *narrow) {
    vec3 reach = {narrow->width / 2 + SPACE_CELL, 0.0f, narrow->width / 2 + SPACE_CELL};
    vec3 low = grid_point(space, vec3_sub(narrow_point(narrow, 0.0f, narrow->floor), reach));
    vec3 high = grid_point(space, vec3_add(narrow_point(narrow, 0.0f, narrow->top), reach));
    for (int z = (int)low.z; z <= (int)high.z; z++) {
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            vec2 offset = narrow_offset(narrow, space_position(space, cell_at(space, x, 0, z)));
            bool is_across = fabsf(offset.x) <= LEAST_CLEARANCE && fabsf(offset.y) <= narrow->width / 2;
            for (int y = (int)low.y; y <= (int)high.y && is_across; y++) {
                space->states[cell_at(space, x, y, z)] = CELL_BLOCKED;
            }
        }
    }
}

/* Through cells that are at least this free. Returns how many. */
static int flood(space *space, int first, cell_state least, uint16_t region, int *queue) {
    int sheet = space->size[0] * space->size[1];
    const int steps[] = {1, -1, space->size[0], -space->size[0], sheet, -sheet};
    int count = 1;
    queue[0] = first;
    space->regions[first] = region;
    for (int next = 0; next < count; next++) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int cell = queue[next] + steps[i];
            if (space->states[cell] >= least && space->regions[cell] == NO_REGION) {
                space->regions[cell] = region;
                queue[count++] = cell;
            }
        }
    }
    return count;
}

/* Numbers the regions that have an open cell, and returns the largest. */
static uint16_t flood_all(space *space, cell_state least, int *queue) {
    memset(space->regions, 0, (size_t)space->count * sizeof *space->regions);
    uint16_t region = NO_REGION;
    uint16_t largest = NO_REGION;
    int most = 0;
    for (int cell = 0; cell < space->count && region < UINT16_MAX; cell++) {
        if (space->states[cell] >= CELL_OPEN && space->regions[cell] == NO_REGION) {
            int count = flood(space, cell, least, ++region, queue);
            largest = count > most ? region : largest;
            most = int_max(most, count);
        }
    }
    return largest;
}

/* Pockets with no open cell hold no road, and end up blocked. */
static void find_regions(space *space) {
    int *queue = memory_new((size_t)space->count, sizeof *queue);
    uint16_t heart = flood_all(space, CELL_OPEN, queue);
    int heart_cell = 0;
    for (int cell = 0; cell < space->count && heart != NO_REGION; cell++) {
        if (space->regions[cell] == heart) {
            space->states[cell] = CELL_HEART;
            heart_cell = cell;
        }
    }
    flood_all(space, CELL_TIGHT, queue);
    space->main_region = space->regions[heart_cell];
    for (int cell = 0; cell < space->count; cell++) {
        if (space->regions[cell] == NO_REGION) {
            space->states[cell] = CELL_BLOCKED;
        }
    }
    free(queue);
}

static float heart_area(const space *space) {
    int columns = 0;
    for (int z = 0; z < space->size[2]; z++) {
        for (int x = 0; x < space->size[0]; x++) {
            int y = 0;
            while (y < space->size[1] && space->states[cell_at(space, x, y, z)] != CELL_HEART) {
                y++;
            }
            columns += y < space->size[1];
        }
    }
    return (float)columns * SPACE_CELL * SPACE_CELL;
}

space space_build(const scene *scene, const ground *ground, const field *field, const lanes *lanes) {
    space space = {.origin = field->bounds.low};
    space.origin.y = scene_lowest_floor_y(scene) + RESTING_HEIGHT - SPACE_CELL;
    vec3 extent = vec3_scale(vec3_sub(field->bounds.high, space.origin), 1 / SPACE_CELL);
    space.size[0] = (int)extent.x + 2;
    space.size[1] = (int)extent.y + 2;
    space.size[2] = (int)extent.z + 2;
    space.count = cell_at(&space, 0, 0, space.size[2]);
    space.states = memory_new((size_t)space.count, sizeof *space.states);
    space.regions = memory_new((size_t)space.count, sizeof *space.regions);
    for (int z = 1; z < space.size[2] - 1; z++) {
        for (int x = 1; x < space.size[0] - 1; x++) {
            classify_column(&space, ground, field, x, z);
        }
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        block_inside(&space, &scene->boxes[i]);
    }
    for (const lane *lane = lanes->items; lane < lanes->items + lanes->count; lane++) {
        if (lane_fits(lane)) {
            open_lane(&space, field, &lane->narrow);
        }
    }
    for (const lane *lane = lanes->items; lane < lanes->items + lanes->count; lane++) {
        if (!lane_fits(lane)) {
            close_gap(&space, &lane->narrow);
        }
    }
    find_regions(&space);
    space.heart_area = heart_area(&space);
    return space;
}

void space_free(space *space) {
    free(space->states);
    free(space->regions);
    memset(space, 0, sizeof *space);
}

int space_cell_near(const space *space, vec3 point) {
    vec3 at = grid_point(space, point);
    int cell = cell_at(space, (int)lrintf(at.x), (int)lrintf(at.y), (int)lrintf(at.z));
    for (int corner = 0; corner < 8 && space->states[cell] == CELL_BLOCKED; corner++) {
        cell = cell_at(space, (int)at.x + (corner & 1), (int)at.y + (corner >> 2),
                       (int)at.z + (corner >> 1 & 1));
    }
    return cell;
}

uint16_t space_region_at(const space *space, vec3 point) {
    return space->regions[space_cell_near(space, point)];
}
