#include "server/games/race/checkpoints/bottleneck.h"

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"

enum { CELLS_BEYOND = 8 };

static void describe(const scaled_scene *scaled, const lane *lane, reason *text) {
    reason_set(text, "%s; this track needs %.0f",
               scaled->prepared->narrows.descriptions[lane - scaled->lanes.items].text,
               ceil(scaled_scene_centimetres(scaled, lane->needed)));
}

bool bottleneck_around(const scaled_scene *scaled, vec3 point, reason *text) {
    const lane *lane = lanes_closed_around(&scaled->lanes, point);
    if (lane) {
        describe(scaled, lane, text);
    }
    return lane != NULL;
}

/* What one end of a narrow opens into: `way` is -1 or 1. */
static uint16_t region_beyond(const scaled_scene *scaled, const narrow *narrow, float way) {
    uint16_t region = NO_REGION;
    for (int step = 1; step <= CELLS_BEYOND && region == NO_REGION; step++) {
        float along = (way < 0.0f ? narrow->first : narrow->last) + way * (float)step * VOXEL_SIZE;
        region = voxel_grid_region_at(&scaled->voxels,
                                      narrow_point(narrow, along, narrow->floor + RESTING_HEIGHT));
    }
    return region;
}

static uint16_t leader_of(const uint16_t *leaders, uint16_t region) {
    while (leaders[region] != NO_REGION) {
        region = leaders[region];
    }
    return region;
}

/* Opens the closed gaps from the widest down, until the two regions are one. A gap that can be flown over has
 * the same region at both ends, and so is never to blame. */
bool bottleneck_between(const scaled_scene *scaled, uint16_t first, uint16_t second, reason *text) {
    uint16_t *leaders = memory_new(UINT16_MAX + 1, sizeof *leaders);
    const lane *found = NULL;
    for (uint32_t i = scaled->lanes.count; i-- > 0 && !found;) {
        const lane *lane = &scaled->lanes.items[i];
        uint16_t one = leader_of(leaders, region_beyond(scaled, &lane->narrow, -1.0f));
        uint16_t other = leader_of(leaders, region_beyond(scaled, &lane->narrow, 1.0f));
        if (!lane_fits(lane) && one != other && one != NO_REGION && other != NO_REGION) {
            leaders[one] = other;
            found = leader_of(leaders, first) == leader_of(leaders, second) ? lane : NULL;
        }
    }
    free(leaders);
    if (found) {
        describe(scaled, found, text);
    }
    return found != NULL;
}
