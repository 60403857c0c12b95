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
static inline residual curvature_along(const spline_sample *at, vec3 normal) {
    float scale = 1.0f / (at->speed * at->speed);
    float curvature = vec3_dot(at->bend, normal) * scale;
    vec3 by_bend = vec3_scale(normal, scale);
    vec3 by_velocity = vec3_add_scaled(vec3_scale(at->forward, -2 * curvature / at->speed),
                                       -vec3_dot(at->bend, at->forward) / at->speed, by_bend);
    residual residual = {.first = at->first, .error = curvature};
    for (int i = 0; i < at->basis->count; i++) {
        residual_set_gradient(
            &residual, i,
            vec3_add_scaled(vec3_scale(by_bend, at->basis->bend[i]), at->basis->velocity[i], by_velocity));
    }
    return residual;
}

static inline void add(objective *objective, residual residual, float target, float weight) {
    residual.error -= target;
    residual.weight = weight;
    equations_add(objective->equations, &residual);
}

static void add_gentle_bend(objective *objective, int index, const spline_sample *at) {
    const control_note *note = &objective->spline->notes[index];
    bool is_inside_grid = objective->spline->notes[lap_spline_index(objective->spline, index - 1)].on_grid &&
                          objective->spline->notes[lap_spline_index(objective->spline, index + 1)].on_grid;
    float stiffness = is_inside_grid ? GRID_FACTOR : 1.0f + FIRM_FACTOR * note->firmness;
    add(objective, curvature_along(at, at->right), note->turn, stiffness);
    add(objective, curvature_along(at, at->up), note->dip, stiffness * DIP_WEIGHT);

    vec3 along = vec3_scale(at->forward, 1 / (CONTROL_SPACING * CONTROL_SPACING));
    residual even = {.first = index - 1, .error = vec3_dot(at->bend, along)};
    residual_set_gradient(&even, 0, along);
    residual_set_gradient(&even, 1, vec3_scale(along, -2.0f));
    residual_set_gradient(&even, 2, along);
    add(objective, even, 0.0f, EVEN_WEIGHT);
}

static void add_drivable_bend(objective *objective, const spline_sample *at) {
    float curvature = vec2_length((vec2){at->turn, at->dip});
    if (curvature > EASY_CURVATURE) {
        vec3 normal = vec3_unit(vec3_add_scaled(vec3_scale(at->right, at->turn), at->dip, at->up));
        residual tight = curvature_along(at, normal);
        add(objective, tight, EASY_CURVATURE, TIGHT_WEIGHT);
        tight.error -= MOST_CURVATURE;
        objective_add_limit(objective, tight, 1 / RULE_MIN_RADIUS - MOST_CURVATURE);
    }
}

/* That curvature towards `normal` changes by `natural` from a sample to the next. */
static void add_easing(objective *objective, int index, vec3 normal, float change, float natural) {
    static const float third_difference[RESIDUAL_POINTS] = {-1, 3, -3, 1};
    residual easing = {.first = index - 1, .error = change};
    for (int i = 0; i < RESIDUAL_POINTS; i++) {
        residual_set_gradient(&easing, i,
                              vec3_scale(normal, third_difference[i] / (CONTROL_SPACING * CONTROL_SPACING)));
    }
    add(objective, easing, natural, EASING_WEIGHT);
}

static void add_chord(objective *objective, int index) {
    const lap_spline *spline = objective->spline;
    vec3 chord =
        vec3_sub(lap_spline_point(spline, index + 1)->position, lap_spline_point(spline, index)->position);
    float length = float_max(vec3_length(chord), CONTROL_SPACING / 10);
    vec3 along = vec3_scale(chord, 1 / length);
    residual stretch = {.first = index, .error = length};
    residual_set_gradient(&stretch, 0, vec3_scale(along, -1.0f));
    residual_set_gradient(&stretch, 1, along);
    add(objective, stretch, spline->notes[index].length, STRETCH_WEIGHT);

    bool on_grid = spline->notes[index].on_grid && spline->notes[lap_spline_index(spline, index + 1)].on_grid;
    if (!on_grid && fabsf(along.y) <= EASY_SLOPE) {
        return;
    }
    vec3 steeper = vec3_scale(vec3_add_scaled(VEC3_UP, -along.y, along), copysignf(1 / length, along.y));
    residual slope = {.first = index, .error = fabsf(along.y)};
    residual_set_gradient(&slope, 0, vec3_scale(steeper, -1.0f));
    residual_set_gradient(&slope, 1, steeper);
    add(objective, slope, on_grid ? 0.0f : EASY_SLOPE, on_grid ? GRID_LEVEL_WEIGHT : STEEP_WEIGHT);
    slope.error -= MOST_SLOPE;
    objective_add_limit(objective, slope, sinf(RULE_MAX_SLOPE) - MOST_SLOPE);
}

/* The residuals of limits are made only when needed, since most points are far from them. */
static void limit_width(objective *objective, int index, float width) {
    const float slack = LEAST_WIDTH - RULE_MIN_WIDTH;
    if (limit_is_near(LEAST_WIDTH - width, slack)) {
        residual narrow = {.first = index, .error = LEAST_WIDTH - width};
        residual_set_rate(&narrow, 0, UNKNOWN_WIDTH, -1.0f);
        objective_add_limit(objective, narrow, slack);
    }
}

static void limit_twist(objective *objective, int index, float roll, float length) {
    const float slack = (RULE_MAX_TWIST - MOST_TWIST) * CONTROL_SPACING * 0.8f;
    float excess = fabsf(roll) - MOST_TWIST * length;
    if (limit_is_near(excess, slack)) {
        residual twist = {.first = index, .error = excess};
        residual_set_rate(&twist, 0, UNKNOWN_BANK, -copysignf(1.0f, roll));
        residual_set_rate(&twist, 1, UNKNOWN_BANK, copysignf(1.0f, roll));
        objective_add_limit(objective, twist, slack);
    }
}

static void add_cross_section(objective *objective, int index, const spline_sample *at) {
    const track_point *point = lap_spline_point(objective->spline, index);
    const track_point *next = lap_spline_point(objective->spline, index + 1);
    float insistence = objective->spline->notes[index].on_grid ? 20.0f : 1.0f;
    equations_add_single(objective->equations, index, UNKNOWN_WIDTH, point->width - RULE_FULL_WIDTH,
                         insistence * WIDTH_WEIGHT);
    equations_add_difference(objective->equations, index, UNKNOWN_WIDTH, next->width - point->width,
                             TAPER_WEIGHT);
    limit_width(objective, index, point->width);

    float bank = objective->spline->notes[index].on_grid
                     ? 0.0f
                     : objective->style->bank * float_clamp(at->turn / FULL_BANK_CURVATURE, -1.0f, 1.0f);
    equations_add_single(objective->equations, index, UNKNOWN_BANK, point->bank - bank,
                         insistence * insistence * BANK_WEIGHT);
    equations_add_difference(objective->equations, index, UNKNOWN_BANK, next->bank - point->bank,
                             ROLL_WEIGHT);
    limit_twist(objective, index, next->bank - point->bank, vec3_distance(point->position, next->position));
}

static void add_anchor(objective *objective, int index) {
    const control_note *note = &objective->spline->notes[index];
    vec3 offset = vec3_sub(lap_spline_point(objective->spline, index)->position, note->anchor);
    float weight = float_lerp(ANCHOR_WEIGHT, FIRM_ANCHOR_WEIGHT, note->tether);
    const float height_factor = 6.0f; /* or a road would float off the floor to ease its way onto a ramp */
    equations_add_single(objective->equations, index, UNKNOWN_X, offset.x, weight);
    equations_add_single(objective->equations, index, UNKNOWN_Y, offset.y, height_factor * weight);
    equations_add_single(objective->equations, index, UNKNOWN_Z, offset.z, weight);
}

static residual miss_along(int index, vec3 miss, vec3 direction) {
    residual residual = {.first = index - 1, .error = vec3_dot(miss, direction)};
    for (int i = 0; i < at_point.count; i++) {
        residual_set_gradient(&residual, i, vec3_scale(direction, at_point.position[i]));
    }
    return residual;
}

static void add_gate(objective *objective, int index, vec3 checkpoint) {
    vec3 miss = vec3_sub(objective->samples[2 * index].position, checkpoint);
    /* The leeway is kept for height, which lets a corner on the floor bank. */
    const float plan_factor = 30.0f;
    add(objective, miss_along(index, miss, (vec3){1, 0, 0}), 0.0f, plan_factor * GATE_WEIGHT);
    add(objective, miss_along(index, miss, (vec3){0, 0, 1}), 0.0f, plan_factor * GATE_WEIGHT);
    add(objective, miss_along(index, miss, VEC3_UP), 0.0f, GATE_WEIGHT);
    residual reach = miss_along(index, miss, vec3_unit(miss));
    reach.error -= GATE_REACH;
    objective_add_limit(objective, reach, 0.005f);
}

/* No point that its terms involve can move, and a stunt is not held to their limits. */
static bool is_deep_in_stunt(const lap_spline *spline, int index) {
    return lap_spline_point(spline, index - 1)->stunt != STUNT_NONE &&
           lap_spline_point(spline, index + 1)->stunt != STUNT_NONE;
}

void objective_add_shape_terms(objective *objective) {
    const lap_spline *spline = objective->spline;
    for (int i = 0; i < spline->count; i++) {
        if (is_deep_in_stunt(spline, i)) {
            continue;
        }
        const control_note *note = &spline->notes[i];
        const control_note *next_note = &spline->notes[lap_spline_index(spline, i + 1)];
        const spline_sample *at = &objective->samples[2 * i];
        const spline_sample *halfway = at + 1;
        const spline_sample *next = &objective->samples[2 * lap_spline_index(spline, i + 1)];
        add_gentle_bend(objective, i, at);
        add_drivable_bend(objective, at);
        add_drivable_bend(objective, halfway);
        add_easing(objective, i, halfway->right, next->turn - at->turn, next_note->turn - note->turn);
        add_easing(objective, i, halfway->up, next->dip - at->dip, next_note->dip - note->dip);
        add_chord(objective, i);
        add_cross_section(objective, i, at);
        add_anchor(objective, i);
    }
    for (uint32_t i = 0; i < spline->track.gate_count; i++) {
        add_gate(objective, (int)spline->track.gates[i], spline->layout->markers[i]);
    }
}
