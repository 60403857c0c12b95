#include "server/planner/site.h"

#include <string.h>

#include "common/math/trig.h"
#include "server/planner/rules.h"

#define GRAZE 0.022f
#define BORDER 0.1f
#define MAX_VOLUME 12000.0f                          /* cubic metres, of the box around the floors */
#define LEAST_CLEARANCE (PROBE_INSET + PROBE_MARGIN) /* enough at the side; above and below, nearly */

enum { RUNWAY_TRIES = 400 };

static bounds building_space(const scene *scene) {
    vec2 low;
    vec2 high;
    scene_plan_bounds(scene, &low, &high);
    float bottom = scene_lowest_floor_y(scene);
    float top = bottom;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        top = float_max(top, scene->floors[i].y + SITE_HEIGHT);
    }
    top = scene->has_ceiling ? float_clamp(scene->ceiling_y, bottom, top) : top;
    return (bounds){{low.x - BORDER, bottom - BORDER, low.y - BORDER},
                    {high.x + BORDER, top, high.y + BORDER}};
}

bool site_build(site *site, const scene *scene, reason *why) {
    memset(site, 0, sizeof *site);
    site->scene = scene;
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
    site->ground = ground_build(scene, vec3_on_plan(box.low), vec3_on_plan(box.high));
    if (!solids_build(&site->solids, scene, &site->ground, box, why)) {
        return false;
    }
    site->field = field_build(&site->solids);
    site->space = space_build(scene, &site->ground, &site->field);
    site->turns = turn_table_build();
    return true;
}

void site_free(site *site) {
    ground_free(&site->ground);
    solids_free(&site->solids);
    field_free(&site->field);
    space_free(&site->space);
    turn_table_free(&site->turns);
}

float site_resting_y(const site *site, vec3 point) {
    return ground_height(&site->ground, vec3_on_plan(point)) + RESTING_HEIGHT;
}

float site_clearance(const site *site, vec3 point) {
    return field_distance(&site->field, vec3_raised(point, PROBE_HEIGHT));
}

/* What the nearer edge of a road of this width has to spare. */
static float edge_room(const site *site, const road_pose *at, float width) {
    vec3 across = vec3_scale((vec3){-at->direction.y, 0.0f, at->direction.x}, width / 2 - PROBE_INSET);
    return float_min(site_clearance(site, vec3_add(at->position, across)),
                     site_clearance(site, vec3_sub(at->position, across))) -
           LEAST_CLEARANCE;
}

float site_width(const site *site, const road_pose *at) {
    float room = site_clearance(site, at->position) - LEAST_CLEARANCE;
    if (room >= RULE_FULL_WIDTH / 2 - PROBE_INSET) {
        return RULE_FULL_WIDTH;
    }
    float narrow_room = room < 0.0f ? -INFINITY : edge_room(site, at, RULE_MIN_WIDTH);
    if (narrow_room < 0.0f) {
        return narrow_room < -GRAZE ? 0.0f : RULE_MIN_WIDTH + 2 * narrow_room;
    }
    return float_clamp(RULE_FULL_WIDTH + 2 * edge_room(site, at, RULE_FULL_WIDTH), RULE_MIN_WIDTH,
                       RULE_FULL_WIDTH);
}

bool site_move(const site *site, const road_pose *from, move move, road_pose *to) {
    *to = pose_moved(*from, move);
    if (to->position.y > site->ground.highest + RESTING_HEIGHT) {
        return true;
    }
    float resting = site_resting_y(site, to->position);
    if (to->position.y < resting) {
        to->position.y = resting;
        to->climb = int_max(move.climb, 0);
    }
    return resting > -INFINITY && to->position.y - from->position.y <= MOVE_RISE * 1.01f;
}

/* Depth first, through the nine moves from each pose. */
int site_runway(const site *site, road_pose from, int most) {
    static const int choices[] = {0, 1, -1};
    road_pose poses[MAX_RUNWAY + 1] = {from};
    int tried[MAX_RUNWAY + 1] = {0};
    int deepest = 0;
    for (int depth = 0, tries = 0; depth >= 0 && depth < most && tries < RUNWAY_TRIES;) {
        int choice = tried[depth]++;
        move move = {choices[choice % 3], choices[choice / 3 % 3], .may_be_sharp = true};
        /* Climbing multiplies the ways to be stuck, so after the first moves it only carries on or ends. */
        bool may_climb = move.climb == poses[depth].climb || (depth < 2 && poses[depth].climb == 0);
        if (choice == 9) {
            depth--;
        } else if ((depth > 0 || move.turn == 0) && (move.climb == 0 || may_climb)) {
            tries++;
            if (site_move(site, &poses[depth], move, &poses[depth + 1]) &&
                poses[depth + 1].climb == move.climb && site_width(site, &poses[depth + 1]) > 0.0f) {
                tried[++depth] = 0;
                deepest = int_max(deepest, depth);
            }
        }
    }
    return deepest;
}

/* A road that turns as it passes a pose makes its next move half a turn to one side. */
static bool has_runway_around(const site *site, road_pose at, int runway) {
    for (int side = -1; side <= 1; side++) {
        road_pose from = {at.position, vec2_turned(at.direction, trig_direction((float)side * MOVE_TURN / 2)),
                          0};
        if (site_runway(site, from, runway) == runway) {
            return true;
        }
    }
    return false;
}

bool site_is_passable(const site *site, vec3 point, int runway) {
    const int directions = 12; /* in half a turn */
    for (int i = 0; i < directions && site_clearance(site, point) >= LEAST_CLEARANCE; i++) {
        float angle = PI * (float)i / (float)directions;
        road_pose at = {point, trig_direction(angle), 0};
        if (site_width(site, &at) >= RULE_MIN_WIDTH && has_runway_around(site, at, runway) &&
            has_runway_around(site, pose_reversed(at), runway)) {
            return true;
        }
    }
    return false;
}

float site_sight(const site *site, vec3 from, vec3 to) {
    const float least_step = 0.04f;
    float length = vec3_distance(from, to);
    float along = 0.0f;
    while (along < length) {
        float clearance = site_clearance(site, vec3_lerp(from, to, along / length));
        if (clearance < least_step) {
            return along / length;
        }
        along += clearance;
    }
    return 1.0f;
}

bool site_sees(const site *site, vec3 from, vec3 to) {
    return site_sight(site, from, to) == 1.0f;
}
