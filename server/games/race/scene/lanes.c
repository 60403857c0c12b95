#include "server/games/race/scene/lanes.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"

#define LEAST_GAP 0.2195f /* 22 cm, as a scan gives it: the narrowest road, its margins, and some play */
#define CELL 0.1f
#define APPROACH 0.3f /* beyond each end, in which a route lines up */
#define PULL_ASIDE 0.06f
#define PULL_COSINE 0.95f
#define IN_LINE 0.001f

static inline int cell_at(const lanes *lanes, vec3 point) {
    int column =
        (int)float_clamp((point.x - lanes->origin.x) * (1 / CELL), 0.0f, (float)(lanes->columns - 1));
    int row = (int)float_clamp((point.z - lanes->origin.y) * (1 / CELL), 0.0f, (float)(lanes->rows - 1));
    return row * lanes->columns + column;
}

static void claim_cells(lanes *lanes, uint32_t index, float approach) {
    const narrow *narrow = &lanes->items[index].narrow;
    vec3 across = {-narrow->axis.y * PULL_ASIDE, 0.0f, narrow->axis.x * PULL_ASIDE};
    int steps = (int)((narrow->last - narrow->first + 2 * approach) / (CELL / 4));
    for (int step = 0; step <= steps; step++) {
        vec3 point = narrow_point(narrow, narrow->first - approach + (float)step * (CELL / 4), 0.0f);
        for (int side = -1; side <= 1; side++) {
            uint16_t *cell = &lanes->nearest[cell_at(lanes, vec3_add_scaled(point, (float)side, across))];
            *cell = *cell ? *cell : (uint16_t)(index + 1);
        }
    }
}

lanes lanes_create(const narrows *narrows, float scale, bounds bounds) {
    lanes made = {
        .items = memory_new(narrows->count, sizeof(lane)),
        .origin = vec3_on_plan(bounds.low),
        .columns = (int)((bounds.high.x - bounds.low.x) / CELL) + 1,
        .rows = (int)((bounds.high.z - bounds.low.z) / CELL) + 1,
    };
    made.nearest = memory_new((size_t)made.columns * (size_t)made.rows, sizeof *made.nearest);
    for (; made.count < narrows->count && narrows->items[made.count].width < scale * LANE_WIDEST;
         made.count++) {
        const narrow *real = &narrows->items[made.count];
        made.items[made.count] =
            (lane){narrow_scaled(*real, 1 / scale), LEAST_GAP + (float)real->wall_count * WALL_DOUBT / scale};
    }
    /* A lane's own length comes before another's approach, and a narrower lane before a wider. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < made.count; i++) {
            if (lane_fits(&made.items[i])) {
                claim_cells(&made, i, (float)pass * APPROACH);
            }
        }
    }
    return made;
}

void lanes_free(lanes *lanes) {
    free(lanes->items);
    free(lanes->nearest);
    memset(lanes, 0, sizeof *lanes);
}

static inline const lane *lane_near(const lanes *lanes, const road_pose *pose, float aside, float cosine) {
    uint16_t number = lanes->nearest[cell_at(lanes, pose->position)];
    const lane *lane = number ? &lanes->items[number - 1] : NULL;
    bool is_near = lane && pose->position.y < lane->narrow.top &&
                   fabsf(narrow_offset(&lane->narrow, pose->position).y) < aside &&
                   fabsf(vec2_dot(lane->narrow.axis, pose->direction)) > cosine;
    return is_near ? lane : NULL;
}

void lanes_draw_in(const lanes *lanes, road_pose *pose) {
    const lane *lane = lane_near(lanes, pose, PULL_ASIDE, PULL_COSINE);
    if (lane) {
        const narrow *narrow = &lane->narrow;
        pose->position = narrow_point(narrow, narrow_offset(narrow, pose->position).x, pose->position.y);
        pose->direction = vec2_scale(narrow->axis, copysignf(1.0f, vec2_dot(narrow->axis, pose->direction)));
    }
}

const lane *lanes_under(const lanes *lanes, const road_pose *pose) {
    return lane_near(lanes, pose, IN_LINE, 1.0f - IN_LINE);
}

static bool is_between_ends(const narrow *narrow, vec3 point) {
    float along = narrow_offset(narrow, point).x;
    return along > narrow->first - CELL / 2 && along < narrow->last + CELL / 2;
}

const lane *lanes_beside(const lanes *lanes, const road_pose *pose) {
    const lane *lane = lane_near(lanes, pose, PULL_ASIDE, PULL_COSINE);
    return lane && is_between_ends(&lane->narrow, pose->position) ? lane : NULL;
}

const lane *lanes_closed_around(const lanes *lanes, vec3 point) {
    for (const lane *lane = lanes->items; lane < lanes->items + lanes->count; lane++) {
        const narrow *narrow = &lane->narrow;
        if (!lane_fits(lane) && point.y < narrow->top &&
            fabsf(narrow_offset(narrow, point).y) <= narrow->width / 2 && is_between_ends(narrow, point)) {
            return lane;
        }
    }
    return NULL;
}
