/* Local search over a pool of sites: each place in the order takes the site that makes the whole cheapest,
 * until none changes, and that is done from several random starts. No road is searched for. The road between
 * two sites is priced as a link: a short run out of one, a straight line, and a short run into the other. */
#include "server/games/race/stunts/course.h"

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/road/turning.h"
#include "server/games/race/stunts/underpass.h"
#include "server/games/race/stunts/view.h"

#define SHORTEST_LINK 0.7f
#define USUAL_LINK 2.1f
#define LONGEST_USUAL_LINK 6.0f
#define STUNTS_PER_METRE 0.72f
#define AMPLE_LAP 15.0f
#define EASY_SLOPE 0.33f
#define EASY_SLACK 0.35f  /* that any bend adds to a link */
#define STUNT_SHARE 0.44f /* of the lap as it is foreseen */
#define APART 0.5f        /* on the plan: nearer sites hide each other */

/* In metres of detour. */
#define AWKWARD_COST 2.0f /* for each metre that turning or climbing adds to a link */
#define SHORT_COST 0.7f   /* for each metre that a link lacks of the usual */
#define LONG_COST 0.5f    /* or that it has beyond half as much again */
#define CRAMPED_COST 6.0f /* or lacks of the shortest */
#define SHARE_COST 1.5f   /* for each metre that the lap lacks */
#define FIRST_TURN_COST 1.0f
#define BLOCKED_COST 1.2f
#define HIDDEN_COST 0.7f
#define STEP_COST 1.0f
#define IN_THE_WAY_COST 2.0f
#define OVERHEAD_COST 1.2f
#define STACKED_COST 2.5f
#define CROSSING_COST 1.0f
#define TOUCHING_COST 50.0f
#define REPEAT_COST 5.0f
#define BARE_JUMP_COST 1.5f
#define LOOP_WORTH 1.2f /* it is the one that everybody comes for */
#define KIND_WHIM 2.5f
#define SITE_WHIM 0.5f
#define TRIED_COST 1.0f /* or a second try with one pool would mostly repeat the first */
#define MOST_COST_OF_A_PLACE 8.0f

enum { STARTS = 10, MOST_PASSES = 3, LOOKS_AT_A_LINK = 5, MAX_PLACES = COURSE_MAX_STUNTS + 1 };

/* What is known of the link from one site to another. Each is its cost plus 1, or 0 until it is asked for. */
typedef struct {
    float turning, setting;
} link_costs;

typedef struct {
    plan_context *context;
    site_pool pool;
    float prices[POOL_MAX_SITES]; /* each site's cost, with this choice's whims */
    link_costs *links;
    float usual_link, least_lap;
    int places; /* the grid's is the first */
} chooser;

typedef struct {
    int sites[MAX_PLACES];
    float cost;
} order;

typedef struct {
    vec3 from, to;
} link;

static link link_between(const pooled_site *from, const pooled_site *to) {
    return (link){pose_ahead(from->exit, RUN_OUT), pose_ahead(to->entry, -RUN_OUT)};
}

static float link_length(const pooled_site *from, const pooled_site *to) {
    link link = link_between(from, to);
    return 1.6f * RUN_OUT + vec3_distance(link.from, link.to);
}

static float spacing_cost(const chooser *chooser, const pooled_site *from, const pooled_site *to) {
    float direct = vec3_plan_distance(from->exit.position, to->entry.position);
    return SHORT_COST * float_max(chooser->usual_link - direct, 0.0f) +
           LONG_COST * float_max(direct - 1.5f * chooser->usual_link, 0.0f) +
           CRAMPED_COST * float_max(SHORTEST_LINK - direct, 0.0f);
}

static float turning_cost(const pooled_site *from, const pooled_site *to) {
    float direct = vec3_plan_distance(from->exit.position, to->entry.position);
    float climbing = fabsf(to->entry.position.y - from->exit.position.y) / EASY_SLOPE;
    float needed = float_max(turning_between(&from->exit, &to->entry), climbing);
    float cost = AWKWARD_COST * float_max(needed - direct - EASY_SLACK, 0.0f);
    if (from->kind == STUNT_NONE) {
        /* Eight cars abreast should not meet a hairpin straight off the line. */
        vec2 onward = vec2_toward(from->exit.position, to->entry.position);
        cost += FIRST_TURN_COST * (1.0f - vec2_dot(from->exit.direction, onward));
    }
    return cost;
}

/* How far a point is above a link, if it is within `reach` of it on the plan; else INFINITY. */
static float height_above(link link, vec3 point, float reach) {
    vec2 along = vec3_on_plan(vec3_sub(link.to, link.from));
    vec2 offset = vec3_on_plan(vec3_sub(point, link.from));
    float share = float_clamp(vec2_dot(offset, along) / float_max(vec2_dot(along, along), 1e-6f), 0.0f, 1.0f);
    vec2 miss = vec2_add_scaled(offset, -share, along);
    return vec2_dot(miss, miss) < reach * reach ? point.y - float_lerp(link.from.y, link.to.y, share)
                                                : INFINITY;
}

/* Of a link's passing a site's outline, from one point of it to before another. */
static float passing_cost(link link, const pooled_site *site, int first, int end) {
    float cost = 0.0f;
    for (int i = first; i < end; i++) {
        float height = height_above(link, site->outline[i], RULE_FULL_WIDTH);
        cost = float_max(cost, height == INFINITY            ? 0.0f
                               : fabsf(height) < EASE_HEIGHT ? IN_THE_WAY_COST
                                                             : OVERHEAD_COST);
    }
    return cost;
}

static float setting_cost(const chooser *chooser, const pooled_site *from, const pooled_site *to) {
    const plan_context *context = chooser->context;
    link link = link_between(from, to);
    float cost = passing_cost(link, from, 0, OUTLINE_POINTS - 1) + passing_cost(link, to, 1, OUTLINE_POINTS);
    cost += scaled_scene_sees(context->scaled, link.from, link.to) ? 0.0f : BLOCKED_COST;
    for (int i = 0; i < LOOKS_AT_A_LINK; i++) {
        vec3 point = vec3_lerp(link.from, link.to, (float)i / (LOOKS_AT_A_LINK - 1));
        cost += shadows_hide(&context->shadows, &context->scaled->voxels, point) ? HIDDEN_COST : 0.0f;
    }
    bool is_on_one_floor = scaled_scene_resting_y(context->scaled, from->exit.position) ==
                           scaled_scene_resting_y(context->scaled, to->entry.position);
    return cost + (is_on_one_floor ? 0.0f : STEP_COST);
}

static float overlap_cost(const pooled_site *first, const pooled_site *second) {
    const float least_height = 0.4f;
    if (vec3_plan_distance(first->outline[OUTLINE_POINTS / 2], second->outline[OUTLINE_POINTS / 2]) >
        first->radius + second->radius + APART) {
        return 0.0f;
    }
    quad_mask is_stacked = {0};
    quad_mask is_touching = {0};
    for (int first_of_four = 0; first_of_four < OUTLINE_POINTS; first_of_four += QUAD) {
        quad_points four = quad_gather(&first->outline[int_min(first_of_four, OUTLINE_POINTS - QUAD)]);
        for (const vec3 *point = second->outline; point < second->outline + OUTLINE_POINTS; point++) {
            quad x = four.x - point->x;
            quad z = four.z - point->z;
            quad_mask is_near = x * x + z * z < APART * APART;
            is_stacked |= is_near;
            is_touching |= is_near & (quad_abs(four.y - point->y) < least_height);
        }
    }
    return quad_any(is_touching) ? TOUCHING_COST : quad_any(is_stacked) ? STACKED_COST : 0.0f;
}

static link_costs *costs_of(const chooser *chooser, const pooled_site *from, const pooled_site *to) {
    return &chooser->links[(from - chooser->pool.sites) * chooser->pool.count + (to - chooser->pool.sites)];
}

static float price_turning(const chooser *chooser, const pooled_site *from, const pooled_site *to) {
    float *known = &costs_of(chooser, from, to)->turning;
    if (*known == 0.0f) {
        *known = 1.0f + turning_cost(from, to);
        chooser->context->work_left -= 2 * WORK_MOVE;
    }
    return *known - 1.0f;
}

static float price_setting(const chooser *chooser, const pooled_site *from, const pooled_site *to) {
    float *known = &costs_of(chooser, from, to)->setting;
    if (*known == 0.0f) {
        *known = 1.0f + setting_cost(chooser, from, to);
        chooser->context->work_left -= 4 * WORK_MOVE;
    }
    return *known - 1.0f;
}

/* The place after the last is the first. */
static const pooled_site *site_at(const chooser *chooser, const order *order, int place) {
    return &chooser->pool.sites[order->sites[place < chooser->places ? place : 0]];
}

/* Of the lap's lacking length, for its room or for so many stunts. */
static float price_length(const chooser *chooser, const order *order) {
    float in_stunts = 0.0f;
    float length = 0.0f;
    for (int place = 0; place < chooser->places; place++) {
        const pooled_site *own = site_at(chooser, order, place);
        in_stunts += place > 0 ? own->piece.length : 0.0f;
        length += own->piece.length + link_length(own, site_at(chooser, order, place + 1));
    }
    return SHARE_COST * float_max(float_max(in_stunts / STUNT_SHARE, chooser->least_lap) - length, 0.0f);
}

static bool links_cross(link first, link second) {
    vec2 along = vec3_on_plan(vec3_sub(first.to, first.from));
    vec2 other = vec3_on_plan(vec3_sub(second.to, second.from));
    vec2 offset = vec3_on_plan(vec3_sub(second.from, first.from));
    float turn = vec2_cross(along, other);
    return fabsf(vec2_cross(offset, other) - turn / 2) < fabsf(turn) / 2 &&
           fabsf(vec2_cross(offset, along) - turn / 2) < fabsf(turn) / 2;
}

static bool passes_under(link link, const pooled_site *jump) {
    float height = height_above(link, jump->outline[OUTLINE_POINTS / 2], RULE_FULL_WIDTH);
    return jump->kind == STUNT_JUMP && height >= UNDERPASS_DEPTH && height < INFINITY;
}

/* Of each link's meeting the other links and sites. Under a jump's flight, that is what the jump wants. */
static float price_meetings(const chooser *chooser, const order *order) {
    link links[MAX_PLACES];
    for (int place = 0; place < chooser->places; place++) {
        links[place] = link_between(site_at(chooser, order, place), site_at(chooser, order, place + 1));
    }
    float cost = 0.0f;
    for (int place = 0; place < chooser->places; place++) {
        const pooled_site *site = site_at(chooser, order, place);
        bool is_bare = site->is_bare;
        for (int other = 0; other < chooser->places; other++) {
            cost += other < place && links_cross(links[other], links[place]) ? CROSSING_COST : 0.0f;
            if (other != place && (other + 1) % chooser->places != place) {
                bool is_underpass = passes_under(links[other], site);
                cost += is_underpass ? 0.0f : passing_cost(links[other], site, 0, OUTLINE_POINTS);
                is_bare &= !is_underpass;
            }
        }
        cost += is_bare ? BARE_JUMP_COST : 0.0f;
    }
    chooser->context->work_left -= WORK_MOVE * chooser->places * chooser->places;
    return cost;
}

static float price(const chooser *chooser, const order *order) {
    float cost = price_length(chooser, order) + price_meetings(chooser, order);
    for (int place = 0; place < chooser->places; place++) {
        const pooled_site *site = site_at(chooser, order, place);
        const pooled_site *next = site_at(chooser, order, place + 1);
        cost += chooser->prices[order->sites[place]] + spacing_cost(chooser, site, next) +
                price_turning(chooser, site, next) + price_setting(chooser, site, next);
        for (int earlier = 0; earlier < place; earlier++) {
            const pooled_site *other = site_at(chooser, order, earlier);
            cost += (other->kind == site->kind ? REPEAT_COST : 0.0f) + overlap_cost(other, site);
        }
    }
    return cost;
}

/* The part of that which depends on one place. The quick parts come first, and it stops as soon as it
 * reaches `limit`. */
static float price_place(const chooser *chooser, const order *order, int place, float limit) {
    const pooled_site *before = site_at(chooser, order, (place > 0 ? place : chooser->places) - 1);
    const pooled_site *site = site_at(chooser, order, place);
    const pooled_site *after = site_at(chooser, order, place + 1);
    float cost = chooser->prices[order->sites[place]] + spacing_cost(chooser, before, site) +
                 spacing_cost(chooser, site, after);
    for (int other = 0; other < chooser->places; other++) {
        cost += other != place && site_at(chooser, order, other)->kind == site->kind ? REPEAT_COST : 0.0f;
    }
    chooser->context->work_left -= WORK_MOVE / 2;
    cost += cost < limit ? price_turning(chooser, before, site) : 0.0f;
    cost += cost < limit ? price_turning(chooser, site, after) : 0.0f;
    for (int other = 0; other < chooser->places && cost < limit; other++) {
        cost += other != place ? overlap_cost(site_at(chooser, order, other), site) : 0.0f;
    }
    cost += cost < limit ? price_length(chooser, order) : 0.0f;
    cost += cost < limit ? price_meetings(chooser, order) : 0.0f;
    cost += cost < limit ? price_setting(chooser, before, site) : 0.0f;
    cost += cost < limit ? price_setting(chooser, site, after) : 0.0f;
    return cost;
}

static bool improve_place(const chooser *chooser, int place, order *order) {
    const site_pool *pool = &chooser->pool;
    int present = order->sites[place];
    int best = present;
    float least = price_place(chooser, order, place, INFINITY);
    for (int site = place == 0 ? 0 : pool->grid_count; site < (place == 0 ? pool->grid_count : pool->count);
         site++) {
        order->sites[place] = site;
        float cost = price_place(chooser, order, place, least);
        best = cost < least ? site : best;
        least = float_min(least, cost);
    }
    order->sites[place] = best;
    return best != present;
}

static order descend(const chooser *chooser) {
    const site_pool *pool = &chooser->pool;
    rng *rng = &chooser->context->rng;
    order order = {.sites = {(int)rng_below(rng, (uint32_t)pool->grid_count)}};
    for (int place = 1; place < chooser->places; place++) {
        order.sites[place] =
            pool->grid_count + (int)rng_below(rng, (uint32_t)(pool->count - pool->grid_count));
    }
    int places = chooser->places;
    for (int step = 0, settled = 0; step < MOST_PASSES * places && settled < places; step++) {
        settled = improve_place(chooser, places - 1 - step % places, &order) ? 1 : settled + 1;
    }
    order.cost = price(chooser, &order);
    return order;
}

static float price_view(const chooser *chooser, const order *order) {
    const piece *pieces[MAX_PLACES];
    for (int place = 0; place < chooser->places; place++) {
        pieces[place] = &chooser->pool.sites[order->sites[place]].piece;
    }
    return view_cost_of_lap(chooser->context, pieces, chooser->places);
}

/* What one part hides of another takes too long to tell at every step, so it only chooses among the ends. */
static order best_order(const chooser *chooser) {
    order best = {.cost = INFINITY};
    float least = INFINITY;
    for (int start = 0; start < STARTS; start++) {
        order found = descend(chooser);
        bool may_win = found.cost < least && found.cost != best.cost; /* many starts have the same end */
        float cost = may_win ? found.cost + price_view(chooser, &found) : INFINITY;
        best = cost < least ? found : best;
        least = float_min(least, cost);
    }
    return best;
}

/* So that one seed favours other kinds and places than the next. */
static void price_sites(chooser *chooser, rng *rng) {
    float whims[STUNT_KIND_COUNT];
    for (int kind = 0; kind < STUNT_KIND_COUNT; kind++) {
        whims[kind] = rng_between(rng, 0.0f, KIND_WHIM) +
                      (kind == STUNT_LOOP || kind == STUNT_NONE ? 0.0f : LOOP_WORTH);
    }
    for (int i = 0; i < chooser->pool.count; i++) {
        const pooled_site *site = &chooser->pool.sites[i];
        chooser->prices[i] = site->cost + whims[site->kind] + rng_between(rng, 0.0f, SITE_WHIM);
    }
}

/* The start line, and the way into each stunt. A track needs three, so a lone stunt has one at each end. */
static void take_order(const chooser *chooser, const order *order, layout *layout, course *course) {
    const pooled_site *sites = chooser->pool.sites;
    course->grid = sites[order->sites[0]].piece;
    course->stunt_count = chooser->places - 1;
    for (int place = 0; place < chooser->places; place++) {
        chooser->pool.sites[order->sites[place]].cost += TRIED_COST;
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
    chooser chooser = {context, *pool,
                       .usual_link = float_clamp(0.45f * side, USUAL_LINK, LONGEST_USUAL_LINK),
                       .least_lap = float_min(5.0f * side, AMPLE_LAP)};
    price_sites(&chooser, &context->rng);
    chooser.links = memory_new((size_t)pool->count * (size_t)pool->count, sizeof *chooser.links);
    int stunts = stunts_for(context, ambition * side);
    bool is_found = false;
    for (; stunts > 0 && !is_found && chooser.pool.count > chooser.pool.grid_count; stunts--) {
        chooser.places = stunts + 1;
        order best = best_order(&chooser);
        is_found = best.cost < (stunts > 1 ? MOST_COST_OF_A_PLACE * (float)chooser.places : TOUCHING_COST);
        if (is_found) {
            take_order(&chooser, &best, layout, course);
        }
    }
    free(chooser.links);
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
