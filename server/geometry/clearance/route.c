#include "server/geometry/clearance/route.h"

#include <string.h>

location location_at(const skeleton *skeleton, vec2d point) {
    probe probe = {.skeleton = skeleton};
    location found = probe_locate(&probe, lattice_from_metres(&skeleton->arrangement.lattice, point));
    probe_free(&probe);
    return found;
}

/* Necks are numbered from the widest, and grow narrower towards the root of the tree of basins. */
passage passage_between(const skeleton *skeleton, vec2d from, vec2d to) {
    passage found = {.ends = {location_at(skeleton, from), location_at(skeleton, to)},
                     .bottleneck = NO_INDEX};
    if (found.ends[0].site == NO_INDEX || found.ends[1].site == NO_INDEX) {
        return found;
    }
    const skeleton_basin *basins = skeleton->fine.basins;
    uint32_t at[] = {location_basin(skeleton, &found.ends[0]), location_basin(skeleton, &found.ends[1])};
    while (at[0] != at[1]) {
        uint32_t *climber = &at[basins[at[1]].joined_by < basins[at[0]].joined_by];
        found.bottleneck = basins[*climber].joined_by;
        if (found.bottleneck == NO_INDEX) {
            return found;
        }
        *climber = basins[*climber].joined_to;
    }
    found.is_joined = true;
    found.width = 2 * fmin(found.ends[0].clearance, found.ends[1].clearance);
    if (found.bottleneck != NO_INDEX) {
        found.width = fmin(found.width, skeleton->fine.necks[found.bottleneck].width);
    }
    return found;
}

static bool has_room(const skeleton *skeleton, double steps, double width) {
    return width <= (steps + FIT_SLACK) * skeleton->arrangement.lattice.step;
}

bool passage_fits(const skeleton *skeleton, const passage *passage, double width) {
    return passage->is_joined && has_room(skeleton, passage->width, width);
}

clearance_route clearance_widest_route(const clearance_map *map, vec2d from, vec2d to) {
    passage found = passage_between(map->skeleton, from, to);
    clearance_route route = {.width = found.width * map->skeleton->arrangement.lattice.step,
                             .has_bottleneck = found.bottleneck != NO_INDEX};
    if (route.has_bottleneck) {
        route.bottleneck = skeleton_gap(map->skeleton, found.bottleneck);
    }
    return route;
}

/* What is there is rounded down and what is needed up, so a refusal never shows two equal numbers. A
 * hundredth of a millimetre is forgiven: a float's 14 cm may be a little less. */
static double centimetres_down(double metres) {
    return floor(100 * metres + 1e-3);
}

static double centimetres_up(double metres) {
    return ceil(100 * metres - 1e-3);
}

void clearance_describe_gap(const clearance_gap *gap, reason *text) {
    const char *one = gap->sides[0]->name;
    const char *other = gap->sides[1]->name;
    if (strcmp(one, other) == 0) {
        reason_set(text, "the gap between one %s and another is %.0f cm", one, centimetres_down(gap->width));
    } else {
        reason_set(text, "the gap between the %s and the %s is %.0f cm", one, other,
                   centimetres_down(gap->width));
    }
}

void passage_explain(const skeleton *skeleton, const passage *passage, double width, reason *why) {
    for (int i = 0; i < 2; i++) {
        const location *end = &passage->ends[i];
        const char *name = i == 0 ? "start" : "end";
        if (end->site == NO_INDEX) {
            reason_set(why, "the %s is inside an obstacle or off the floor", name);
            return;
        }
        if (!has_room(skeleton, 2 * end->clearance, width)) {
            reason_set(why, "the %s is %.0f cm from the %s; this path needs %.0f on each side", name,
                       centimetres_down(end->clearance * skeleton->arrangement.lattice.step),
                       skeleton->sides[wall_side(skeleton, skeleton->fine.sites[end->site].wall)].name,
                       centimetres_up(width / 2));
            return;
        }
    }
    if (!passage->is_joined) {
        reason_set(why, "no gap leads from the start to the end");
        return;
    }
    clearance_gap gap = skeleton_gap(skeleton, passage->bottleneck);
    reason described;
    clearance_describe_gap(&gap, &described);
    reason_set(why, "%s; this path needs %.0f", described.text, centimetres_up(width));
}

bool clearance_is_narrow_walkway(const clearance_map *map, const clearance_gap *gap) {
    bool is_walkway = gap->width >= NARROWEST_WALKWAY;
    for (int i = 0; i < 2; i++) {
        is_walkway &=
            gap->regions[i] != CLEARANCE_NO_REGION && map->regions[gap->regions[i]].width >= STANDING_ROOM;
    }
    return is_walkway && centimetres_down(gap->width) < centimetres_down(CLEARANCE_WALKWAY);
}
