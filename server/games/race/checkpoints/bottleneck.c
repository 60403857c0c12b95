#include "server/games/race/checkpoints/bottleneck.h"

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"

enum { CELLS_BEYOND = 8 };

static void describe(const site *site, const lane *lane, reason *text) {
    reason_set(text, "%s; this track needs %.0f",
               site->prepared->narrows.descriptions[lane - site->lanes.items].text,
               ceil(site_centimetres(site, lane->needed)));
}

bool bottleneck_around(const site *site, vec3 point, reason *text) {
    const lane *lane = lanes_closed_around(&site->lanes, point);
    if (lane) {
        describe(site, lane, text);
    }
    return lane != NULL;
}

/* What one end of a narrow opens into: `way` is -1 or 1. */
static uint16_t region_beyond(const site *site, const narrow *narrow, float way) {
    uint16_t region = NO_REGION;
    for (int step = 1; step <= CELLS_BEYOND && region == NO_REGION; step++) {
        float along = (way < 0.0f ? narrow->first : narrow->last) + way * (float)step * SPACE_CELL;
        region = space_region_at(&site->space, narrow_point(narrow, along, narrow->floor + RESTING_HEIGHT));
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
bool bottleneck_between(const site *site, uint16_t first, uint16_t second, reason *text) {
    uint16_t *leaders = memory_new(UINT16_MAX + 1, sizeof *leaders);
    const lane *found = NULL;
    for (uint32_t i = site->lanes.count; i-- > 0 && !found;) {
        const lane *lane = &site->lanes.items[i];
        uint16_t one = leader_of(leaders, region_beyond(site, &lane->narrow, -1.0f));
        uint16_t other = leader_of(leaders, region_beyond(site, &lane->narrow, 1.0f));
        if (!lane_fits(lane) && one != other && one != NO_REGION && other != NO_REGION) {
            leaders[one] = other;
            found = leader_of(leaders, first) == leader_of(leaders, second) ? lane : NULL;
        }
    }
    free(leaders);
    if (found) {
        describe(site, found, text);
    }
    return found != NULL;
}
