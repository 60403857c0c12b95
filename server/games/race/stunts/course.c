/* Local search over a pool of sites: each place in the order takes the site that makes the whole cheapest,
 * until none changes, and that is done from several random starts. */
#include "server/games/race/stunts/course.h"

#include "common/base/memory.h"
#include "server/games/race/stunts/course_price.h"
#include "server/games/race/stunts/underpass.h"

#define USUAL_LINK 2.1f
#define LONGEST_USUAL_LINK 6.0f
#define STUNTS_PER_METRE 0.72f
#define AMPLE_LAP 15.0f

/* In metres of detour. */
#define LOOP_WORTH 1.2f /* it is the one that everybody comes for */
#define KIND_WHIM 2.5f
#define SITE_WHIM 0.5f
#define TRIED_COST 1.0f /* or a second try with one pool would mostly repeat the first */
#define MOST_COST_OF_A_PLACE 8.0f

enum { STARTS = 8, MOST_PASSES = 3 };

static bool improve_place(const course_pricer *pricer, int place, course_order *order) {
    const site_pool *pool = &pricer->pool;
    int present = order->sites[place];
    int best = present;
    float least = course_price_place(pricer, order, place, INFINITY);
    for (int site = place == 0 ? 0 : pool->grid_count; site < (place == 0 ? pool->grid_count : pool->count);
         site++) {
        order->sites[place] = site;
        float cost = course_price_place(pricer, order, place, least);
        best = cost < least ? site : best;
        least = float_min(least, cost);
    }
    order->sites[place] = best;
    return best != present;
}

static course_order descend(const course_pricer *pricer) {
    const site_pool *pool = &pricer->pool;
    rng *rng = &pricer->context->rng;
    course_order order = {.sites = {(int)rng_below(rng, (uint32_t)pool->grid_count)}};
    for (int place = 1; place < pricer->places; place++) {
        order.sites[place] =
            pool->grid_count + (int)rng_below(rng, (uint32_t)(pool->count - pool->grid_count));
    }
    int places = pricer->places;
    for (int step = 0, settled = 0; step < MOST_PASSES * places && settled < places; step++) {
        settled = improve_place(pricer, places - 1 - step % places, &order) ? 1 : settled + 1;
    }
    order.cost = course_price(pricer, &order);
    return order;
}

/* What one part hides of another takes too long to tell at every step, so it only chooses among the ends. */
static course_order best_order(const course_pricer *pricer) {
    course_order best = {.cost = INFINITY};
    float least = INFINITY;
    for (int start = 0; start < STARTS; start++) {
        course_order found = descend(pricer);
        bool may_win = found.cost < least && found.cost != best.cost; /* many starts have the same end */
        float cost = may_win ? found.cost + course_price_view(pricer, &found) : INFINITY;
        best = cost < least ? found : best;
        least = float_min(least, cost);
    }
    return best;
}

/* So that one seed favours other kinds and places than the next. */
static void price_sites(course_pricer *pricer, rng *rng) {
    float whims[STUNT_KIND_COUNT];
    for (int kind = 0; kind < STUNT_KIND_COUNT; kind++) {
        whims[kind] = rng_between(rng, 0.0f, KIND_WHIM) +
                      (kind == STUNT_LOOP || kind == STUNT_NONE ? 0.0f : LOOP_WORTH);
    }
    for (int i = 0; i < pricer->pool.count; i++) {
        const pooled_site *site = &pricer->pool.sites[i];
        pricer->prices[i] = site->cost + whims[site->kind] + rng_between(rng, 0.0f, SITE_WHIM);
    }
}

/* The start line, and the way into each stunt. A track needs three, so a lone stunt has one at each end. */
static void take_order(const course_pricer *pricer, const course_order *order, layout *layout,
                       course *course) {
    const pooled_site *sites = pricer->pool.sites;
    course->grid = sites[order->sites[0]].piece;
    course->stunt_count = pricer->places - 1;
    for (int place = 0; place < pricer->places; place++) {
        pricer->pool.sites[order->sites[place]].cost += TRIED_COST;
    }
    layout->marker_count = 0;
    layout->markers[layout->marker_count++] = sites[order->sites[0]].exit.position;
    for (int i = 0; i < course->stunt_count; i++) {
        course->stunts[i] = sites[order->sites[i + 1]].piece;
        layout->markers[layout->marker_count++] = sites[order->sites[i + 1]].entry.position;
    }
    if (course->stunt_count == 1) {
        layout->markers[layout->marker_count++] = sites[order->sites[1]].exit.position;
    }
}

/* For open floor with such a side. Each hides a little of the lap, so an audience gets fewer. */
static int stunts_for(plan_context *context, float side) {
    float leeway = context->audience.count > 0 ? 0.2f : 0.6f;
    return int_clamp((int)(STUNTS_PER_METRE * side + leeway + rng_between(&context->rng, 0.0f, 0.6f)), 2,
                     COURSE_MAX_STUNTS);
}

bool course_choose(plan_context *context, site_pool *pool, float ambition, layout *layout, course *course) {
    float side = sqrtf(plan_context_open_area(context));
    course_pricer pricer = {context, *pool,
                            .usual_link = float_clamp(0.45f * side, USUAL_LINK, LONGEST_USUAL_LINK),
                            .least_lap = float_min(5.0f * side, AMPLE_LAP)};
    price_sites(&pricer, &context->rng);
    pricer.links = memory_new((size_t)pool->count * (size_t)pool->count, sizeof *pricer.links);
    int stunts = stunts_for(context, ambition * side);
    bool is_found = false;
    for (; stunts > 0 && !is_found && pricer.pool.count > pricer.pool.grid_count; stunts--) {
        pricer.places = stunts + 1;
        course_order best = best_order(&pricer);
        is_found = best.cost < (stunts > 1 ? MOST_COST_OF_A_PLACE * (float)pricer.places : TOUCHING_COST);
        if (is_found) {
            take_order(&pricer, &best, layout, course);
        }
    }
    free(pricer.links);
    return is_found;
}

void course_lay(plan_context *context, const course *course) {
    lap *lap = &context->lap;
    placement_lay(lap, &(placement){course->grid, lap->count - 1, .at_end = true}, SECTION_GRID);
    for (int i = course->stunt_count - 1; i >= 0; i--) {
        const placement stunt = {course->stunts[i], i + 1, .at_start = true,
                                 .at_end = course->stunt_count == 1};
        placement_lay(lap, &stunt, SECTION_STUNT);
    }
    for (int i = 0; i < course->stunt_count; i++) {
        underpass_lay(context, &course->stunts[i]);
    }
}
