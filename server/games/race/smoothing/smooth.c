/* Damped Gauss-Newton on the position, width and bank of every control point at once. The first rounds move
 * freely with lenient limits, and give the track its shape. Then the damping and the limits' weights rise, so
 * that only the limits still move anything, until the validator is content or the rounds run out. */
#include "server/games/race/smoothing/smooth.h"

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/scene/scaling.h"
#include "server/games/race/smoothing/objective.h"
#include "server/games/race/validation/cracks.h"

#define LONGEST_STEP 0.045f /* less than a probe's radius, so that none passes through a surface */
#define CAUTION_STEP 0.006f
#define CAUTION_REACH 0.3f
#define NUDGE 0.0008f
#define HOPELESS_STRAIN 4.0f

enum { SHAPING_ROUNDS = 12, HOPEFUL_ROUNDS = 22, MAX_ROUNDS = 40, MAX_NUDGES = 60 };

static void take_step(draft *draft, const equations *equations) {
    float longest = LONGEST_STEP;
    for (int i = 0; i < draft->count; i++) {
        for (unknown axis = UNKNOWN_X; axis <= UNKNOWN_WIDTH; axis++) {
            longest = float_max(longest, fabsf(equations_change(equations, i, axis)));
        }
    }
    float share = LONGEST_STEP / longest;
    const float most_bank = RULE_MAX_BANK - DEGREE;
    for (int i = 0; i < draft->count; i++) {
        track_point *point = &draft->track.points[i];
        vec3 step = {equations_change(equations, i, UNKNOWN_X), equations_change(equations, i, UNKNOWN_Y),
                     equations_change(equations, i, UNKNOWN_Z)};
        point->position = vec3_add_scaled(point->position, share, step);
        point->width = float_clamp(point->width + share * equations_change(equations, i, UNKNOWN_WIDTH),
                                   RULE_MIN_WIDTH + 1.0f / TRACK_STEPS_PER_UNIT, RULE_FULL_WIDTH);
        point->bank = float_clamp(point->bank + share * equations_change(equations, i, UNKNOWN_BANK),
                                  -most_bank, most_bank);
    }
}

/* Sets up a round's equations, and returns the strain. */
static float begin_round(plan_context *context, const draft *draft, equations *equations, int round) {
    int late = int_clamp(round - SHAPING_ROUNDS + 3, 0, 7);
    float damping = 60.0f * (float)(1 << late);
    /* Steps of the golden ratio spread the cuts evenly, however many rounds there are. */
    int cut = (int)(fmodf(0.618034f * (float)(round + 1), 1.0f) * (float)draft->count);
    equations_begin(equations, draft->held, cut,
                    (float[UNKNOWNS]){damping, damping, damping, 2 * damping, damping / 6});
    knot *knots = memory_resize(NULL, 2 * (size_t)draft->count, sizeof *knots);
    for (int i = 0; i < 2 * draft->count; i++) {
        knots[i] = draft_knot(draft, i / 2, i % 2 ? &between_points : &at_point);
    }
    wishes wishes = {
        .knots = knots,
        .site = context->site,
        .style = context->style,
        .draft = draft,
        .equations = equations,
        .stickiness = round < SHAPING_ROUNDS - 4 ? 0.02f : 0.2f,
        .strictness =
            round < SHAPING_ROUNDS ? 0.1f * (float)(round + 1) : 0.5f * (float)(round - SHAPING_ROUNDS + 3),
    };
    wish_for_shape(&wishes);
    wish_for_clearance(&wishes);
    free(knots);
    context->work_left -= 2 * draft->count;
    return wishes.strain;
}

static void grow_cautious(draft *draft, const fault *fault) {
    for (int i = 0; i < draft->count; i++) {
        if (vec3_distance(draft_point(draft, i)->position, fault->position) < CAUTION_REACH) {
            draft->notes[i].caution += CAUTION_STEP;
        }
    }
}

static int count_cracks(plan_context *context, const track *track, vec3 *place) {
    road road = road_build(track);
    int count = count_points_over_cracks(context->site->prepared->scene, &road, place);
    road_free(&road);
    context->work_left -= track->point_count;
    return count;
}

/* Shifts the road at each crack by less than a millimetre, keeping each shift that does no harm. */
static void step_over_cracks(plan_context *context, draft *draft) {
    vec3 place = {0};
    int count = count_cracks(context, &draft->track, &place);
    for (int nudge = 0; nudge < MAX_NUDGES && count > 0; nudge++) {
        int index = draft_index(draft, draft_nearest(draft, place) + (int)rng_below(&context->rng, 3) - 1);
        track_point *point = &draft->track.points[index];
        track_point before = *point;
        point->position.x += rng_between(&context->rng, -NUDGE, NUDGE);
        point->position.z += rng_between(&context->rng, -NUDGE, NUDGE);
        track_snap(&draft->track);
        vec3 next_place = place;
        int next_count = count_cracks(context, &draft->track, &next_place);
        if (next_count <= count) {
            count = next_count;
            place = next_place;
        } else {
            *point = before;
        }
    }
}

/* The validator sees the road that cars would drive: at its real size, and at the wire's precision. */
static fault validate_draft(plan_context *context, draft *draft) {
    const site *site = context->site;
    layout real = layout_scaled(*draft->layout, site->scale);
    track_scale(&draft->track, site->scale);
    track_snap(&draft->track);
    fault found = validate_track(site->prepared, site->scale, &real, &draft->track);
    if (found.kind == FAULT_OVER_CRACK) {
        step_over_cracks(context, draft);
        found = validate_track(site->prepared, site->scale, &real, &draft->track);
    }
    track_scale(&draft->track, 1 / site->scale);
    return (fault){found.kind, vec3_scale(found.position, 1 / site->scale),
                   vec3_scale(found.other_position, 1 / site->scale)};
}

static bool judge(plan_context *context, draft *draft, fault *fault) {
    context->work_left -= 4 * draft->count;
    *fault = validate_draft(context, draft);
    if (fault->kind == FAULT_TOUCHES_SOLID || fault->kind == FAULT_MEETS_ITSELF) {
        grow_cautious(draft, fault);
    }
    return fault->kind == FAULT_NONE;
}

static bool smooth_draft(plan_context *context, draft *draft, fault *fault) {
    equations equations = equations_create(draft->count);
    bool valid = false;
    for (int round = 0;; round++) {
        float strain = begin_round(context, draft, &equations, round);
        bool is_last = round == MAX_ROUNDS || (round >= HOPEFUL_ROUNDS && strain > HOPELESS_STRAIN);
        if (is_last || (round >= SHAPING_ROUNDS && strain < 1.0f)) {
            valid = judge(context, draft, fault);
        }
        if (valid || is_last) {
            break;
        }
        equations_solve(&equations);
        take_step(draft, &equations);
    }
    equations_free(&equations);
    return valid;
}

bool smooth_lap(plan_context *context, const layout *layout, track *track, setback *setback) {
    draft draft;
    if (!draft_build(&draft, &context->lap, layout)) {
        setback->fault = (fault){.kind = FAULT_UNSOUND, .position = layout->markers[0]};
        setback->section = setback->other_section = 0;
        return false;
    }
    bool valid = smooth_draft(context, &draft, &setback->fault);
    if (valid) {
        *track = track_copy(&draft.track);
    } else {
        setback->section = draft.notes[draft_nearest(&draft, setback->fault.position)].section;
        setback->other_section = draft.notes[draft_nearest(&draft, setback->fault.other_position)].section;
    }
    draft_free(&draft);
    return valid;
}
