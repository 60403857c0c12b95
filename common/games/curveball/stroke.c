#include "common/games/curveball/stroke.h"

#define HALF_THICKNESS 0.01f

typedef struct {
    vec3 from, to, velocity, normal;
} swing;

/* Shares of a tick. */
typedef struct {
    float enter, leave;
} span;

static swing swing_of(const court *court, const stroke *stroke, int seat) {
    vec3 places[STROKE_SAMPLES];
    int known = 0;
    for (; known < STROKE_SAMPLES; known++) {
        places[known] = court_from_seat(court, seat, vec3_unpack(stroke->places[known], PLACE_STEPS));
        if (known > 0 &&
            vec3_distance(places[known], places[known - 1]) > court->top_hand_speed * TICK_SECONDS) {
            break;
        }
    }
    float seconds = (float)int_max(known - 1, 1) * TICK_SECONDS;
    return (swing){
        .from = places[known > 1],
        .to = places[0],
        .velocity = vec3_scale(vec3_sub(places[0], places[known - 1]), 1.0f / seconds),
        .normal = court_turn(seat, vec3_unit(vec3_unpack(stroke->facing, FACING_STEPS))),
    };
}

/* Narrows the span to when start + t * move is within `radius` of the origin. */
static span while_within(span span, vec3 start, vec3 move, float radius) {
    float a = vec3_dot(move, move);
    float b = vec3_dot(start, move);
    float c = vec3_dot(start, start) - radius * radius;
    float discriminant = b * b - a * c;
    if (a < 1e-12f || discriminant < 0.0f) {
        span.leave = c <= 0.0f ? span.leave : -1.0f;
        return span;
    }
    float root = sqrtf(discriminant);
    span.enter = float_max(span.enter, (-b - root) / a);
    span.leave = float_min(span.leave, (-b + root) / a);
    return span;
}

/* As the paddle sees it, the ball's middle moves along a line, and touches while that line is inside a disc
 * that is fattened by the ball's radius. No speed of either can skip that. */
static span sweep(const court *court, const swing *swing, vec3 from, vec3 to) {
    vec3 start = vec3_sub(from, swing->from);
    vec3 move = vec3_sub(vec3_sub(to, swing->to), start);
    vec3 start_through = vec3_scale(swing->normal, vec3_dot(start, swing->normal));
    vec3 move_through = vec3_scale(swing->normal, vec3_dot(move, swing->normal));
    span through =
        while_within((span){0.0f, 1.0f}, start_through, move_through, court->ball_radius + HALF_THICKNESS);
    return while_within(through, vec3_sub(start, start_through), vec3_sub(move, move_through),
                        court->paddle_radius + court->ball_radius);
}

/* Physics alone would send a beginner's touch anywhere, so it only chooses among playable returns. */
static vec3 playable(const court *court, vec3 velocity, int seat, float pace) {
    float along = float_max(fabsf(velocity.z), pace);
    vec2 across = {velocity.x, velocity.y};
    float most_across = along * court->steepest_return;
    across = vec2_scale(across, most_across / float_max(vec2_length(across), most_across));
    float speed = float_min(float_clamp(vec3_length(velocity), pace, pace * court->smash), court->top_speed);
    return vec3_scale(vec3_unit((vec3){across.x, across.y, -court_end(seat) * along}), speed);
}

bool stroke_hit(const court *court, const stroke *stroke, int seat, float pace, ball *struck) {
    swing swing = swing_of(court, stroke, seat);
    ball flown = *struck;
    ball_fly(court, &flown);
    span contact = sweep(court, &swing, struck->position, flown.position);
    /* A ball that appears where a paddle already is has not been served. */
    if (contact.enter > contact.leave || (ball_is_at_rest(struck) && contact.enter == 0.0f)) {
        return false;
    }
    bool is_on_front = vec3_dot(vec3_sub(struck->velocity, swing.velocity), swing.normal) <= 0.0f;
    vec3 normal = vec3_scale(swing.normal, is_on_front ? 1.0f : -1.0f);
    ball_rebound(court, struck,
                 (ball_surface){normal, swing.velocity, court->paddle_bounce, court->paddle_grip});
    struck->velocity = playable(court, struck->velocity, seat, pace);
    struck->position = vec3_lerp(struck->position, flown.position, contact.enter);
    float last_chance = court_goal_distance(court) - court->ball_radius;
    struck->position.z = float_clamp(struck->position.z, -last_chance, last_chance);
    return true;
}
