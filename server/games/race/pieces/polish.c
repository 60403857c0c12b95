#include "server/games/race/pieces/polish.h"

#include "server/games/race/pieces/set_pieces.h"
#include "server/games/race/search/routing.h"

#define TANGLE_LENGTH 0.8f
#define WORTHWHILE_SAVING 0.3f
#define LONGEST_SWERVE 3.2f /* of added road */
#define SHORT_SECTION 1.5f

enum {
    MOST_UNTANGLINGS = 4,
    SWERVE_TRIES = 14,
    FIRST_SWERVE_TRIES = 60,
    UNTANGLING_WORK = 2 * WORK_MILLISECOND,
    VARYING_WORK = 3 * WORK_MILLISECOND
};

/* How much longer a section is than its ends and its climb call for. */
static float excess_length(const lap *lap, int index) {
    vec3 start = lap->sections[index].start;
    vec3 end = lap_section(lap, index + 1)->start;
    return lap_section_length(lap, index) -
           float_max(1.2f * vec3_distance(start, end), fabsf(end.y - start.y) * (MOVE_LENGTH / MOVE_RISE));
}

static float searched_length(const lap *lap) {
    float length = 0.0f;
    for (int i = 0; i < lap->count; i++) {
        length += lap->sections[i].kind == SECTION_SEARCHED ? lap_section_length(lap, i) : 0.0f;
    }
    return length;
}

/* Completes a lap that was changed from the spare one, and goes back to that unless it grows by at most so
 * much. */
static bool keep_if_within(plan_context *context, float growth) {
    const lap *before = &context->spare_lap;
    bool is_kept = routing_complete(context, true) == ALL_LAID &&
                   lap_count_of(&context->lap, SECTION_GRID) == lap_count_of(before, SECTION_GRID) &&
                   lap_count_of(&context->lap, SECTION_STUNT) == lap_count_of(before, SECTION_STUNT) &&
                   searched_length(&context->lap) <= searched_length(before) + growth;
    if (!is_kept) {
        lap_copy(&context->lap, before);
    }
    return is_kept;
}

/* Searches again for a section and its neighbours, with other directions at its ends. */
static void try_untangling(plan_context *context, int index) {
    lap_copy(&context->spare_lap, &context->lap);
    tangents blameless = context->tangents;
    routing_penalise(context, index);
    routing_penalise(context, index + 1);
    for (int i = index - 1; i <= index + 1; i++) {
        routing_lift(&context->lap, i, 0);
    }
    lap_tidy(&context->lap);
    if (!keep_if_within(context, -WORTHWHILE_SAVING)) {
        context->tangents = blameless;
    }
}

/* What will be left when so much is spent. */
static int64_t work_after(const plan_context *context, int64_t spent) {
    return context->work_left > spent ? context->work_left - spent : 0;
}

static void untangle(plan_context *context) {
    int64_t work_floor = work_after(context, UNTANGLING_WORK);
    for (int tries = 0; tries < MOST_UNTANGLINGS && context->work_left > work_floor; tries++) {
        int worst = -1;
        float most = TANGLE_LENGTH;
        for (int i = 0; i < context->lap.count; i++) {
            const section *section = &context->lap.sections[i];
            if (section->kind == SECTION_SEARCHED && !section->is_reviewed &&
                excess_length(&context->lap, i) > most) {
                most = excess_length(&context->lap, i);
                worst = i;
            }
        }
        if (worst < 0) {
            return;
        }
        context->lap.sections[worst].is_reviewed = true;
        try_untangling(context, worst);
    }
}

static void try_swerve(plan_context *context, int index, bool may_rise) {
    lap *lap = &context->lap;
    lap_copy(&context->spare_lap, lap);
    /* A short section can only swerve if the directions at its ends may change too. */
    int reach = lap_section_length(lap, index) < SHORT_SECTION;
    for (int i = index - reach; i <= index + reach; i++) {
        if (lap_section(lap, i)->kind == SECTION_SEARCHED) {
            lap_lift(lap, i);
        }
    }
    if (set_pieces_add_swerve(context, index, may_rise)) {
        keep_if_within(context, LONGEST_SWERVE);
    } else {
        lap_copy(lap, &context->spare_lap);
    }
}

/* A lap with no piece at all is much the same for every seed, so it is worth more tries. */
static bool wants_swerve(const plan_context *context, int least_pieces, int tries, int64_t work_floor) {
    int pieces = lap_count_of(&context->lap, SECTION_PIECE);
    return pieces < least_pieces && (pieces == 0 ? tries < FIRST_SWERVE_TRIES && context->work_left > 0
                                                 : tries < SWERVE_TRIES && context->work_left > work_floor);
}

static void vary(plan_context *context, int least_pieces) {
    lap *lap = &context->lap;
    int64_t work_floor = work_after(context, VARYING_WORK);
    for (int tries = 0; wants_swerve(context, least_pieces, tries, work_floor); tries++) {
        int index = (int)rng_below(&context->rng, (uint32_t)lap->count);
        while (lap->sections[index].kind != SECTION_SEARCHED) {
            index = lap_index(lap, index + 1);
        }
        try_swerve(context, index, tries >= (context->style->raised_share > 0.0f ? 2 : SWERVE_TRIES / 2));
    }
}

void polish_lap(plan_context *context, int least_pieces) {
    untangle(context);
    vary(context, least_pieces);
}
