#include "server/planner/premises.h"

#include <string.h>

#include "common/track/gauge.h"
#include "server/planner/lanes.h"

#define BORDER 0.1f
#define MAX_VOLUME 12000.0f /* cubic metres, of the box around the floors */

static bounds building_space(const scene *scene) {
    vec2 low;
    vec2 high;
    scene_plan_bounds(scene, &low, &high);
    float bottom = scene_lowest_floor_y(scene);
    float top = bottom;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        top = float_max(top, scene->floors[i].y + PREMISES_HEIGHT);
    }
    top = scene->has_ceiling ? float_clamp(scene->ceiling_y, bottom, top) : top;
    return (bounds){{low.x - BORDER, bottom - BORDER, low.y - BORDER},
                    {high.x + BORDER, top, high.y + BORDER}};
}

bool premises_build(premises *premises, const scene *scene, reason *why) {
    memset(premises, 0, sizeof *premises);
    premises->scene = scene;
    if (scene->floor_count == 0) {
        return refuse(why, "the scene has no floor to build a track on; scan the room again");
    }
    bounds box = building_space(scene);
    vec3 size = vec3_sub(box.high, box.low);
    if (!(float_max(size.x, 1.0f) * float_max(size.y, 1.0f) * float_max(size.z, 1.0f) <= MAX_VOLUME)) {
        return refuse(why,
                      "the scene spans %.0f by %.0f m and %.1f m of height; tracks are planned in at most "
                      "%.0f cubic metres, so scan a smaller area",
                      (double)size.x, (double)size.z, (double)size.y, (double)MAX_VOLUME);
    }
    premises->ground = ground_build(scene, vec3_on_plan(box.low), vec3_on_plan(box.high));
    if (!solids_build(&premises->solids, scene, &premises->ground, box, why)) {
        return false;
    }
    premises->field = field_build(&premises->solids);
    premises->narrows =
        narrows_find(scene, &premises->ground, &premises->field, gauge_scale(GAUGE_BROAD) * LANE_WIDEST);
    premises->turns = turn_table_build();
    return true;
}

void premises_free(premises *premises) {
    ground_free(&premises->ground);
    solids_free(&premises->solids);
    field_free(&premises->field);
    narrows_free(&premises->narrows);
    turn_table_free(&premises->turns);
}
