#include "server/games/race/scene/scaled_scene.h"

#include "common/math/trig.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/scene/scaling.h"

#define GRAZE 0.022f
#define LANE_DOUBT 0.015f                            /* of the field, so near to two sides */
#define LEAST_CLEARANCE (PROBE_INSET + PROBE_MARGIN) /* enough at the side; above and below, nearly */

enum { RUNWAY_TRIES = 400 };

site site_create(const prepared_scene *prepared, road_gauge gauge) {
    float scale = gauge_scale(gauge);
    site site = {
        .prepared = prepared,
        .scale = scale,
        .scene = scene_model(prepared->scene, 1 / scale),
        .field = field_scaled(&prepared->field, 1 / scale),
    };
    bounds box = site.field.bounds;
    site.ground = ground_build(&site.scene, vec3_on_plan(box.low), vec3_on_plan(box.high));
    site.lanes = lanes_create(&prepared->narrows, scale, box);
    site.space = space_build(&site.scene, &site.ground, &site.field, &site.lanes);
    return site;
}

void site_free(site *site) {
    scene_free(&site->scene);
    ground_free(&site->ground);
    lanes_free(&site->lanes);
    space_free(&site->space);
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

/* Whether the sides of a lane that is known to fit explain all the room that the narrowest road lacks. */
static bool is_threading(const site *site, const road_pose *at, float narrow_room) {
    const lane *lane = lanes_under(&site->lanes, at);
    return lane && narrow_room >= (lane->narrow.width - RULE_MIN_WIDTH) / 2 - PROBE_MARGIN - LANE_DOUBT;
}

float site_width(const site *site, const road_pose *at) {
    float room = site_clearance(site, at->position) - LEAST_CLEARANCE;
    if (room >= RULE_FULL_WIDTH / 2 - PROBE_INSET) {
        return RULE_FULL_WIDTH;
    }
    float narrow_room = room < 0.0f ? -INFINITY : edge_room(site, at, RULE_MIN_WIDTH);
    if (narrow_room < 0.0f && is_threading(site, at, narrow_room)) {
        return RULE_MIN_WIDTH;
    }
    if (narrow_room < 0.0f) {
        return narrow_room < -GRAZE ? 0.0f : RULE_MIN_WIDTH + 2 * narrow_room;
    }
    return float_clamp(RULE_FULL_WIDTH + 2 * edge_room(site, at, RULE_FULL_WIDTH), RULE_MIN_WIDTH,
                       RULE_FULL_WIDTH);
}

bool site_move(const site *site, const road_pose *from, move move, road_pose *to) {
    *to = pose_moved(*from, move);
    lanes_draw_in(&site->lanes, to);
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
