/* No road is searched for. The road between two sites is priced as a link: a short run out of one, a straight
 * line, and a short run into the other. */
#include "server/games/race/stunts/course_price.h"

#include "server/games/race/road/rules.h"
#include "server/games/race/road/turning.h"
#include "server/games/race/stunts/underpass.h"
#include "server/games/race/stunts/view.h"

#define SHORTEST_LINK 0.7f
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
#define REPEAT_COST 5.0f
#define BARE_JUMP_COST 1.5f

enum { LOOKS_AT_A_LINK = 5 };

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

static float spacing_cost(const course_pricer *pricer, const pooled_site *from, const pooled_site *to) {
    float direct = vec3_plan_distance(from->exit.position, to->entry.position);
    return SHORT_COST * float_max(pricer->usual_link - direct, 0.0f) +
           LONG_COST * float_max(direct - 1.5f * pricer->usual_link, 0.0f) +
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

static float setting_cost(const course_pricer *pricer, const pooled_site *from, const pooled_site *to) {
    const plan_context *context = pricer->context;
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

static link_costs *costs_of(const course_pricer *pricer, const pooled_site *from, const pooled_site *to) {
    return &pricer->links[(from - pricer->pool.sites) * pricer->pool.count + (to - pricer->pool.sites)];
}

static float price_turning(const course_pricer *pricer, const pooled_site *from, const pooled_site *to) {
    float *known = &costs_of(pricer, from, to)->turning;
    if (*known == 0.0f) {
        *known = 1.0f + turning_cost(from, to);
        pricer->context->work_left -= 2 * WORK_MOVE;
    }
    return *known - 1.0f;
}

static float price_setting(const course_pricer *pricer, const pooled_site *from, const pooled_site *to) {
    float *known = &costs_of(pricer, from, to)->setting;
    if (*known == 0.0f) {
        *known = 1.0f + setting_cost(pricer, from, to);
        pricer->context->work_left -= 4 * WORK_MOVE;
    }
    return *known - 1.0f;
}

/* The place after the last is the first. */
static const pooled_site *site_at(const course_pricer *pricer, const course_order *order, int place) {
    return &pricer->pool.sites[order->sites[place < pricer->places ? place : 0]];
}

/* Of the lap's lacking length, for its room or for so many stunts. */
static float price_length(const course_pricer *pricer, const course_order *order) {
    float in_stunts = 0.0f;
    float length = 0.0f;
    for (int place = 0; place < pricer->places; place++) {
        const pooled_site *own = site_at(pricer, order, place);
        in_stunts += place > 0 ? own->piece.length : 0.0f;
        length += own->piece.length + link_length(own, site_at(pricer, order, place + 1));
    }
    return SHARE_COST * float_max(float_max(in_stunts / STUNT_SHARE, pricer->least_lap) - length, 0.0f);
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
static float price_meetings(const course_pricer *pricer, const course_order *order) {
    link links[COURSE_MAX_PLACES];
    for (int place = 0; place < pricer->places; place++) {
        links[place] = link_between(site_at(pricer, order, place), site_at(pricer, order, place + 1));
    }
    float cost = 0.0f;
    for (int place = 0; place < pricer->places; place++) {
        const pooled_site *site = site_at(pricer, order, place);
        bool is_bare = site->is_bare;
        for (int other = 0; other < pricer->places; other++) {
            cost += other < place && links_cross(links[other], links[place]) ? CROSSING_COST : 0.0f;
            if (other != place && (other + 1) % pricer->places != place) {
                bool is_underpass = passes_under(links[other], site);
                cost += is_underpass ? 0.0f : passing_cost(links[other], site, 0, OUTLINE_POINTS);
                is_bare &= !is_underpass;
            }
        }
        cost += is_bare ? BARE_JUMP_COST : 0.0f;
    }
    pricer->context->work_left -= WORK_MOVE * pricer->places * pricer->places;
    return cost;
}

float course_price(const course_pricer *pricer, const course_order *order) {
    float cost = price_length(pricer, order) + price_meetings(pricer, order);
    for (int place = 0; place < pricer->places; place++) {
        const pooled_site *site = site_at(pricer, order, place);
        const pooled_site *next = site_at(pricer, order, place + 1);
        cost += pricer->prices[order->sites[place]] + spacing_cost(pricer, site, next) +
                price_turning(pricer, site, next) + price_setting(pricer, site, next);
        for (int earlier = 0; earlier < place; earlier++) {
            const pooled_site *other = site_at(pricer, order, earlier);
            cost += (other->kind == site->kind ? REPEAT_COST : 0.0f) + overlap_cost(other, site);
        }
    }
    return cost;
}

/* The quick parts come first. */
float course_price_place(const course_pricer *pricer, const course_order *order, int place, float limit) {
    const pooled_site *before = site_at(pricer, order, (place > 0 ? place : pricer->places) - 1);
    const pooled_site *site = site_at(pricer, order, place);
    const pooled_site *after = site_at(pricer, order, place + 1);
    float cost = pricer->prices[order->sites[place]] + spacing_cost(pricer, before, site) +
                 spacing_cost(pricer, site, after);
    for (int other = 0; other < pricer->places; other++) {
        cost += other != place && site_at(pricer, order, other)->kind == site->kind ? REPEAT_COST : 0.0f;
    }
    pricer->context->work_left -= WORK_MOVE / 2;
    cost += cost < limit ? price_turning(pricer, before, site) : 0.0f;
    cost += cost < limit ? price_turning(pricer, site, after) : 0.0f;
    for (int other = 0; other < pricer->places && cost < limit; other++) {
        cost += other != place ? overlap_cost(site_at(pricer, order, other), site) : 0.0f;
    }
    cost += cost < limit ? price_length(pricer, order) : 0.0f;
    cost += cost < limit ? price_meetings(pricer, order) : 0.0f;
    cost += cost < limit ? price_setting(pricer, before, site) : 0.0f;
    cost += cost < limit ? price_setting(pricer, site, after) : 0.0f;
    return cost;
}

float course_price_view(const course_pricer *pricer, const course_order *order) {
    const piece *pieces[COURSE_MAX_PLACES];
    for (int place = 0; place < pricer->places; place++) {
        pieces[place] = &pricer->pool.sites[order->sites[place]].piece;
    }
    return view_cost_of_lap(pricer->context, pieces, pricer->places);
}
