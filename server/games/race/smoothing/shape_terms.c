/* The road is treated as a springy rod, tied loosely to the route that search found. Weights are relative to
 * the cost of a curvature of 1/m at one control point. */
#include "server/games/race/road/rules.h"
#include "server/games/race/smoothing/objective.h"

#define DIP_WEIGHT 4.0f
#define EASING_WEIGHT 3.0f /* of a change in curvature between points: corners tighten and open gradually */
#define EVEN_WEIGHT 8.0f
#define STRETCH_WEIGHT 4000.0f
#define ANCHOR_WEIGHT 14.0f /* irons out wobbles shorter than about two metres */
#define FIRM_ANCHOR_WEIGHT 150.0f
#define FIRM_FACTOR 3.0f
#define GRID_FACTOR 600.0f
#define GRID_LEVEL_WEIGHT 60000.0f
#define WIDTH_WEIGHT 8000.0f
#define TAPER_WEIGHT 40000.0f
#define BANK_WEIGHT 120.0f
#define ROLL_WEIGHT 500.0f
#define GATE_WEIGHT 3000.0f

#define EASY_CURVATURE 2.8f
#define TIGHT_WEIGHT 5.0f
#define MOST_CURVATURE 4.65f
#define EASY_SLOPE 0.36f /* sines */
#define STEEP_WEIGHT 250.0f
#define MOST_SLOPE 0.54f
#define MOST_TWIST (75 * DEGREE)
#define LEAST_WIDTH 0.166f
#define GATE_REACH 0.02f
#define FULL_BANK_CURVATURE 1.8f

/* The curvature towards `normal`. */
static wish curvature_along(const knot *at, vec3 normal) {
    float scale = 1.0f / (at->speed * at->speed);
    float curvature = vec3_dot(at->bend, normal) * scale;
    vec3 by_bend = vec3_scale(normal, scale);
    vec3 by_velocity = vec3_add_scaled(vec3_scale(at->forward, -2 * curvature / at->speed),
                                       -vec3_dot(at->bend, at->forward) / at->speed, by_bend);
    wish wish = {.first = at->first, .error = curvature};
    for (int i = 0; i < at->basis->count; i++) {
        wish_gradient(
            &wish, i,
            vec3_add_scaled(vec3_scale(by_bend, at->basis->bend[i]), at->basis->velocity[i], by_velocity));
    }
    return wish;
}

static void add(wishes *wishes, wish wish, float target, float weight) {
    wish.error -= target;
    wish.weight = weight;
    equations_add(wishes->equations, &wish);
}

static void wish_gentle_bend(wishes *wishes, int index, const knot *at) {
    const draft_note *note = &wishes->draft->notes[index];
    bool is_inside_grid = wishes->draft->notes[draft_index(wishes->draft, index - 1)].on_grid &&
                          wishes->draft->notes[draft_index(wishes->draft, index + 1)].on_grid;
    float stiffness = is_inside_grid ? GRID_FACTOR : 1.0f + FIRM_FACTOR * note->firmness;
    add(wishes, curvature_along(at, at->right), note->turn, stiffness);
    add(wishes, curvature_along(at, at->up), note->dip, stiffness * DIP_WEIGHT);

    vec3 along = vec3_scale(at->forward, 1 / (DRAFT_SPACING * DRAFT_SPACING));
    wish even = {.first = index - 1, .error = vec3_dot(at->bend, along)};
    wish_gradient(&even, 0, along);
    wish_gradient(&even, 1, vec3_scale(along, -2.0f));
    wish_gradient(&even, 2, along);
    add(wishes, even, 0.0f, EVEN_WEIGHT);
}

static void wish_drivable_bend(wishes *wishes, const knot *at) {
    float curvature = vec2_length((vec2){at->turn, at->dip});
    if (curvature > EASY_CURVATURE) {
        vec3 normal = vec3_unit(vec3_add_scaled(vec3_scale(at->right, at->turn), at->dip, at->up));
        wish tight = curvature_along(at, normal);
        add(wishes, tight, EASY_CURVATURE, TIGHT_WEIGHT);
        tight.error -= MOST_CURVATURE;
        wishes_limit(wishes, tight, 1 / RULE_MIN_RADIUS - MOST_CURVATURE);
    }
}

/* That curvature towards `normal` changes by `natural` from a knot to the next. */
static void wish_easing(wishes *wishes, int index, vec3 normal, float change, float natural) {
    static const float third_difference[WISH_POINTS] = {-1, 3, -3, 1};
    wish easing = {.first = index - 1, .error = change};
    for (int i = 0; i < WISH_POINTS; i++) {
        wish_gradient(&easing, i, vec3_scale(normal, third_difference[i] / (DRAFT_SPACING * DRAFT_SPACING)));
    }
    add(wishes, easing, natural, EASING_WEIGHT);
}

static void wish_chord(wishes *wishes, int index) {
    const draft *draft = wishes->draft;
    vec3 chord = vec3_sub(draft_point(draft, index + 1)->position, draft_point(draft, index)->position);
    float length = float_max(vec3_length(chord), DRAFT_SPACING / 10);
    vec3 along = vec3_scale(chord, 1 / length);
    wish stretch = {.first = index, .error = length};
    wish_gradient(&stretch, 0, vec3_scale(along, -1.0f));
    wish_gradient(&stretch, 1, along);
    add(wishes, stretch, draft->notes[index].length, STRETCH_WEIGHT);

    bool on_grid = draft->notes[index].on_grid && draft->notes[draft_index(draft, index + 1)].on_grid;
    if (!on_grid && fabsf(along.y) <= EASY_SLOPE) {
        return;
    }
    vec3 steeper = vec3_scale(vec3_add_scaled(VEC3_UP, -along.y, along), copysignf(1 / length, along.y));
    wish slope = {.first = index, .error = fabsf(along.y)};
    wish_gradient(&slope, 0, vec3_scale(steeper, -1.0f));
    wish_gradient(&slope, 1, steeper);
    add(wishes, slope, on_grid ? 0.0f : EASY_SLOPE, on_grid ? GRID_LEVEL_WEIGHT : STEEP_WEIGHT);
    slope.error -= MOST_SLOPE;
    wishes_limit(wishes, slope, sinf(RULE_MAX_SLOPE) - MOST_SLOPE);
}

/* The size of the change from one point to the next. */
static wish change_of(int index, unknown unknown, float change) {
    wish wish = {.first = index, .error = fabsf(change)};
    wish_rate(&wish, 0, unknown, -copysignf(1.0f, change));
    wish_rate(&wish, 1, unknown, copysignf(1.0f, change));
    return wish;
}

static void wish_cross_section(wishes *wishes, int index, const knot *at) {
    const track_point *point = draft_point(wishes->draft, index);
    const track_point *next = draft_point(wishes->draft, index + 1);
    float insistence = wishes->draft->notes[index].on_grid ? 20.0f : 1.0f;
    equations_add_single(wishes->equations, index, UNKNOWN_WIDTH, point->width - RULE_FULL_WIDTH,
                         insistence * WIDTH_WEIGHT);
    add(wishes, change_of(index, UNKNOWN_WIDTH, next->width - point->width), 0.0f, TAPER_WEIGHT);
    wish narrow = {.first = index, .error = LEAST_WIDTH - point->width};
    wish_rate(&narrow, 0, UNKNOWN_WIDTH, -1.0f);
    wishes_limit(wishes, narrow, LEAST_WIDTH - RULE_MIN_WIDTH);

    float bank = wishes->draft->notes[index].on_grid
                     ? 0.0f
                     : wishes->style->bank * float_clamp(at->turn / FULL_BANK_CURVATURE, -1.0f, 1.0f);
    equations_add_single(wishes->equations, index, UNKNOWN_BANK, point->bank - bank,
                         insistence * insistence * BANK_WEIGHT);
    wish twist = change_of(index, UNKNOWN_BANK, next->bank - point->bank);
    add(wishes, twist, 0.0f, ROLL_WEIGHT);
    float length = vec3_distance(point->position, next->position);
    twist.error -= MOST_TWIST * length;
    wishes_limit(wishes, twist, (RULE_MAX_TWIST - MOST_TWIST) * DRAFT_SPACING * 0.8f);
}

static void wish_anchor(wishes *wishes, int index) {
    const draft_note *note = &wishes->draft->notes[index];
    vec3 offset = vec3_sub(draft_point(wishes->draft, index)->position, note->anchor);
    float weight = float_lerp(ANCHOR_WEIGHT, FIRM_ANCHOR_WEIGHT, note->tether);
    const float height_factor = 6.0f; /* or a road would float off the floor to ease its way onto a ramp */
    equations_add_single(wishes->equations, index, UNKNOWN_X, offset.x, weight);
    equations_add_single(wishes->equations, index, UNKNOWN_Y, offset.y, height_factor * weight);
    equations_add_single(wishes->equations, index, UNKNOWN_Z, offset.z, weight);
}

static wish miss_along(int index, vec3 miss, vec3 direction) {
    wish wish = {.first = index - 1, .error = vec3_dot(miss, direction)};
    for (int i = 0; i < at_point.count; i++) {
        wish_gradient(&wish, i, vec3_scale(direction, at_point.position[i]));
    }
    return wish;
}

static void wish_gate(wishes *wishes, int index, vec3 checkpoint) {
    vec3 miss = vec3_sub(wishes->knots[2 * index].position, checkpoint);
    /* The leeway is kept for height, which lets a corner on the floor bank. */
    const float plan_factor = 30.0f;
    add(wishes, miss_along(index, miss, (vec3){1, 0, 0}), 0.0f, plan_factor * GATE_WEIGHT);
    add(wishes, miss_along(index, miss, (vec3){0, 0, 1}), 0.0f, plan_factor * GATE_WEIGHT);
    add(wishes, miss_along(index, miss, VEC3_UP), 0.0f, GATE_WEIGHT);
    wish reach = miss_along(index, miss, vec3_unit(miss));
    reach.error -= GATE_REACH;
    wishes_limit(wishes, reach, 0.005f);
}

void wish_for_shape(wishes *wishes) {
    const draft *draft = wishes->draft;
    for (int i = 0; i < draft->count; i++) {
        const draft_note *note = &draft->notes[i];
        const draft_note *next_note = &draft->notes[draft_index(draft, i + 1)];
        const knot *at = &wishes->knots[2 * i];
        const knot *halfway = at + 1;
        const knot *next = &wishes->knots[2 * draft_index(draft, i + 1)];
        wish_gentle_bend(wishes, i, at);
        wish_drivable_bend(wishes, at);
        wish_drivable_bend(wishes, halfway);
        wish_easing(wishes, i, halfway->right, next->turn - at->turn, next_note->turn - note->turn);
        wish_easing(wishes, i, halfway->up, next->dip - at->dip, next_note->dip - note->dip);
        wish_chord(wishes, i);
        wish_cross_section(wishes, i, at);
        wish_anchor(wishes, i);
    }
    for (uint32_t i = 0; i < draft->track.gate_count; i++) {
        wish_gate(wishes, (int)draft->track.gates[i], draft->layout->markers[i]);
    }
}
