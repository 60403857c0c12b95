#include "server/games/race/given_lap.h"

#include "server/games/race/attempts.h"
#include "server/games/race/checkpoints/checkpoints.h"

enum { CHECKPOINTS_PER_CULPRIT = 16 };

static bool refuse_route(const layout *layout, uint32_t blamed, layout_refusal *refusal) {
    return refuse_at(
        refusal, REFUSAL_NO_ROUTE, blamed, layout->markers[blamed],
        "no road fits through checkpoint %u; give it more room, or move it further from its neighbours",
        blamed + 1);
}

/* Some of the work is kept for trying again with the checkpoints eased: most of it, if that seems likely. */
bool given_lap_strict(plan_context *context, const plan *previous, plan *plan, layout_refusal *refusal) {
    layout *layout = &plan->layout;
    if (!checkpoints_settle(context->scaled, layout, refusal)) {
        return false;
    }
    int quarters = checkpoints_have_dead_end(context->scaled, layout) ? 1 : 3;
    int64_t rest = work_set_aside(&context->work_left, context->work_left / 4 * quarters);
    float guilt[LAYOUT_MAX_MARKERS];
    if (attempt_until_spent(context, previous, 0, plan, guilt)) {
        return true;
    }
    context->work_left += rest;
    refuse_route(layout, guiltiest(guilt, layout->marker_count), refusal);
    return checkpoints_ease(context->scaled, layout, refusal) &&
           attempt_until_spent(context, previous, 0, plan, guilt);
}

/* Eases the checkpoints that were most to blame, or leaves them out: more of them in each round, since less
 * work is left. In a preview the ones that have not changed had a road before, so they are the last to go. */
static void give_way(plan_context *context, leniency *markers, const float guilt_of_used[LAYOUT_MAX_MARKERS],
                     int round, bool is_desperate, layout_refusal *refusal) {
    const float benefit_of_doubt = 1e-4f;
    uint32_t count = markers->placed.marker_count;
    float guilt[LAYOUT_MAX_MARKERS];
    for (uint32_t i = 0, next = 0; i < count; i++) {
        guilt[i] = markers->left_out >> i & 1U
                       ? -1.0f
                       : guilt_of_used[next++] * (markers->proven >> i & 1U ? benefit_of_doubt : 1.0f);
    }
    for (uint32_t i = 0; is_desperate && i < count; i++) {
        /* A compact lap is the likeliest to be found. */
        float remoteness = guilt[i] > 0.0f ? leniency_remoteness(markers, context->scaled, i) : 1.0f;
        guilt[i] *= remoteness * remoteness * remoteness * remoteness;
    }
    if (round == 0) {
        refuse_route(&markers->given, guiltiest(guilt, count), refusal);
        leniency_ease_dead_ends(markers, context->scaled);
    }
    int used = (int)count - __builtin_popcount(markers->left_out);
    for (int culprits = is_desperate ? int_clamp(used - FEWEST_CHECKPOINTS, 1, (used + 2) / 3)
                                     : 1 + round * used / CHECKPOINTS_PER_CULPRIT;
         culprits > 0; culprits--) {
        uint32_t culprit = guiltiest(guilt, count);
        guilt[culprit] = -1.0f;
        bool is_eased = !is_desperate && leniency_ease(markers, context->scaled, culprit);
        if (!is_eased && (round > 0 || !(markers->eased >> culprit & 1U))) {
            leniency_leave_out(markers, context->scaled, culprit);
        }
    }
}

bool given_lap_lenient(plan_context *context, const plan *previous, leniency *markers, plan *plan,
                       layout_refusal *refusal) {
    if (!leniency_settle(markers, context->scaled, previous ? &previous->layout : NULL, refusal)) {
        return false;
    }
    int64_t least_share = context->work_left / 10;
    for (int round = 0; round == 0 || (context->work_left > 0 && leniency_has_enough(markers)); round++) {
        plan->layout = layout_without(&markers->placed, markers->left_out);
        bool is_doubtful = round == 0 && checkpoints_have_dead_end(context->scaled, &plan->layout);
        bool is_desperate = round > 0 && context->work_left < 3 * least_share;
        int64_t rest = work_set_aside(
            &context->work_left,
            is_desperate ? least_share / 2 : least_share + (is_doubtful ? 0 : context->work_left / 8));
        float guilt[LAYOUT_MAX_MARKERS];
        if (attempt_until_spent(context, previous, round > 0 ? round + 1 : 0, plan, guilt)) {
            plan->layout = leniency_outcome(markers);
            return true;
        }
        context->work_left += rest;
        give_way(context, markers, guilt, round, round > 0 && context->work_left < 3 * least_share, refusal);
    }
    return false;
}
