/* Each checkpoint is the furthest of a few random spots from those chosen so far, which spreads them over the
 * room without a pattern. They are put in the order of a short round trip, which has no crossing, and then
 * a part of it may be reversed to make one. The lap starts where the longest clear run arrives. */
#include "server/games/race/checkpoints/tour.h"

#include "server/games/race/road/rules.h"

#define ROOMY_CLEARANCE 0.3f
#define LEAST_CLEARANCE 0.2f
#define LEAST_GAP 0.7f
#define WATCHED_CROSSINGS 0.5f /* fewer, since a bridge hides the road behind it */
#define STEEPEST_LINK 0.3f     /* rise over run, between neighbours */

enum { FEWEST = 3, MOST = 14, CANDIDATES = 5, DRAWS = 1500 };

static float gap_to_chosen(const layout *layout, vec3 spot) {
    float gap = INFINITY;
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        gap = float_min(gap, vec3_plan_distance(layout->markers[i], spot));
    }
    return gap;
}

/* On the floor, or for an audience on whatever they see there. */
static vec3 draw_footing(plan_context *context) {
    const voxel_grid *voxels = &context->scaled->voxels;
    const visible_floor *seen = &context->visible_floor;
    vec3 point = seen->count > 0
                     ? seen->points[rng_below(&context->rng, seen->count)]
                     : voxel_grid_position(voxels, (int)rng_below(&context->rng, (uint32_t)voxels->count));
    float resting = scaled_scene_resting_y(context->scaled, point);
    point.y = seen->count > 0 && point.y > resting + VOXEL_SIZE ? point.y + VOXEL_SIZE : resting;
    return point;
}

static bool draw_spot(plan_context *context, float height, float clearance, const layout *chosen,
                      vec3 *spot) {
    const scaled_scene *scaled = context->scaled;
    *spot = vec3_raised(draw_footing(context), height);
    return spot->y > -INFINITY && gap_to_chosen(chosen, *spot) >= LEAST_GAP &&
           scaled_scene_clearance(scaled, *spot) >= clearance &&
           scaled->voxels.states[voxel_grid_cell_near(&scaled->voxels, *spot)] == CELL_CORE &&
           !shadows_hide(&context->shadows, &scaled->voxels, *spot);
}

static void add_spot(plan_context *context, float height, layout *layout) {
    float roomy = float_min(ROOMY_CLEARANCE, 0.99f * field_range(&context->scaled->field));
    float widest = 0.0f;
    int candidates = 0;
    for (int draw = 0; draw < DRAWS && candidates < CANDIDATES && context->work_left > 0; draw++) {
        /* A cluttered floor may have room only higher up, and closer to things. A full one needs no more. */
        float desperation = float_max(2.0f * (float)draw / DRAWS - 1.0f, 0.0f);
        bool may_lift = candidates == 0 && layout->marker_count < FEWEST;
        float lift = may_lift ? desperation * rng_between(&context->rng, 0.0f, 1.4f) : 0.0f;
        vec3 spot;
        context->work_left -= 2 * WORK_MOVE;
        if (!draw_spot(context, height + lift, draw < DRAWS / 4 ? roomy : LEAST_CLEARANCE, layout, &spot)) {
            continue;
        }
        /* Whether a road can pass is slow to tell, so it is asked only of a spot that would be taken. */
        if (gap_to_chosen(layout, spot) <= widest) {
            candidates++;
        } else if (scaled_scene_is_passable(context->scaled, spot, MAX_RUNWAY)) {
            candidates++;
            widest = gap_to_chosen(layout, spot);
            layout->markers[layout->marker_count] = spot;
        }
    }
    layout->marker_count += candidates > 0;
}

static void reverse(vec3 *markers, uint32_t first, uint32_t last) {
    for (; first < last; first++, last--) {
        vec3 swapped = markers[first];
        markers[first] = markers[last];
        markers[last] = swapped;
    }
}

static float link_cost(const scaled_scene *scaled, vec3 a, vec3 b) {
    float length = float_max(vec3_distance(a, b), fabsf(a.y - b.y) / STEEPEST_LINK);
    return scaled_scene_sees(scaled, a, b) && scaled_scene_sees(scaled, b, a) ? length : 1.3f * length + 0.5f;
}

/* 2-opt: reverses any part of the tour whose reversal shortens it. */
static void shorten(const scaled_scene *scaled, layout *layout) {
    vec3 *at = layout->markers;
    uint32_t count = layout->marker_count;
    for (uint32_t pass = 0, changes = 1; pass < count && changes > 0; pass++) {
        changes = 0;
        for (uint32_t first = 1; first < count; first++) {
            for (uint32_t last = first + 1; last < count; last++) {
                vec3 next = at[(last + 1) % count];
                if (link_cost(scaled, at[first - 1], at[last]) + link_cost(scaled, at[first], next) + 0.01f <
                    link_cost(scaled, at[first - 1], at[first]) + link_cost(scaled, at[last], next)) {
                    reverse(at, first, last);
                    changes++;
                }
            }
        }
    }
}

static void start_after_longest_run(const scaled_scene *scaled, layout *layout) {
    uint32_t count = layout->marker_count;
    uint32_t start = 0;
    float best = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        vec3 from = layout->markers[(i + count - 1) % count];
        vec3 to = layout->markers[i];
        float score = vec3_plan_distance(from, to) * (scaled_scene_sees(scaled, from, to) ? 1.0f : 0.3f) -
                      4 * (fabsf(to.y - from.y) + to.y - scaled_scene_resting_y(scaled, to));
        start = score > best ? i : start;
        best = float_max(best, score);
    }
    if (start > 0) {
        reverse(layout->markers, 0, start - 1);
        reverse(layout->markers, start, count - 1);
        reverse(layout->markers, 0, count - 1);
    }
}

bool tour_choose(plan_context *context, float ambition, layout *layout) {
    const style *style = context->style;
    float side = sqrtf(plan_context_open_area(context));
    int wanted = int_clamp((int)(ambition * (1.7f + 0.9f * side + rng_between(&context->rng, 0.0f, 2.0f))),
                           FEWEST, MOST);
    float highest = ambition * float_min(style->highest, 0.25f * side);
    layout->marker_count = 0;
    for (int i = 0; i < wanted; i++) {
        bool is_raised = i > 1 && rng_between(&context->rng, 0.0f, 1.0f) < style->raised_share;
        add_spot(context, is_raised ? highest * rng_between(&context->rng, 0.35f, 1.0f) : 0.0f, layout);
    }
    uint32_t count = layout->marker_count;
    if (count < FEWEST) {
        return false;
    }
    shorten(context->scaled, layout);
    float crossing_share = style->crossing_share * (context->audience.count > 0 ? WATCHED_CROSSINGS : 1.0f);
    if (count > 4 && rng_between(&context->rng, 0.0f, 1.0f) < ambition * crossing_share) {
        reverse(layout->markers, 1, count / 2);
    }
    start_after_longest_run(context->scaled, layout);
    return true;
}
