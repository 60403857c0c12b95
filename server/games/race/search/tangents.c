/* Dynamic programming along the run of sections that are not laid yet. A section's price for a pair of end
 * directions comes from the turn table when it is short, and else from how far each end has to turn to face
 * the way around the furniture. */
#include "server/games/race/search/tangents.h"

#include <string.h>

#include "common/math/trig.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/road/turning.h"

#define BEARING_REACH 0.9f
#define SHORT_SECTION 1.5f
#define SEED_BIAS 0.16f
#define SHORT_RUNWAY_COST 1.0f /* for each move that it lacks */
#define NARROW_COST 4.0f       /* for each metre of width lost */
#define TURN_COST 0.2f         /* for the square of the distance between two directions */

enum { LOOK_AHEAD = 3 };

_Static_assert(TANGENTS == 2 * HEADINGS, "a tangent is half a heading");

vec2 tangent_direction(int tangent) {
    const vec2 half_turn = {0.9659258f, 0.258819f};
    vec2 heading = heading_direction(tangent / 2);
    return tangent % 2 ? vec2_turned(heading, half_turn) : heading;
}

int tangent_nearest(vec2 direction) {
    return ((int)lrintf(trig_atan2(direction.y, direction.x) * (TANGENTS / (2 * PI))) + TANGENTS) % TANGENTS;
}

void tangents_reseed(tangents *tangents, rng *rng) {
    for (int marker = 0; marker < LAYOUT_MAX_MARKERS; marker++) {
        tangents->bias[marker] = vec2_scale(trig_direction(rng_between(rng, -PI, PI)), SEED_BIAS);
        for (int tangent = 0; tangent < TANGENTS; tangent++) {
            tangents->penalty[marker][tangent] /= 2;
        }
    }
}

void tangents_penalise(tangents *tangents, int32_t marker, vec2 direction, float metres) {
    for (int tangent = 0; marker != NO_MARKER && tangent < TANGENTS; tangent++) {
        /* A dead end is as bad to come from as to go into, so the opposite direction has a share. */
        float alike = vec2_dot(tangent_direction(tangent), direction);
        tangents->penalty[marker][tangent] +=
            metres * (alike > 0.0f ? 1.0f : 0.5f) * float_max(8 * fabsf(alike) - 7, 0.0f);
    }
}

/* The road turns as it passes a checkpoint, so the moves on either side may be one step of direction off its
 * tangent. */
static float least_around(const float values[TANGENTS], int tangent) {
    return float_min(values[tangent % TANGENTS], float_min(values[(tangent + 1) % TANGENTS],
                                                           values[(tangent + TANGENTS - 1) % TANGENTS]));
}

static void survey(const scaled_scene *scaled, vec3 target, float obstruction[TANGENTS]) {
    float lacking[TANGENTS];
    for (int tangent = 0; tangent < TANGENTS; tangent++) {
        int moves =
            scaled_scene_runway(scaled, (road_pose){target, tangent_direction(tangent), 0}, MAX_RUNWAY);
        lacking[tangent] = moves < LEAST_RUNWAY ? INFINITY : SHORT_RUNWAY_COST * (float)(MAX_RUNWAY - moves);
    }
    for (int tangent = 0; tangent < TANGENTS; tangent++) {
        float width = scaled_scene_width(scaled, &(road_pose){target, tangent_direction(tangent), 0});
        obstruction[tangent] = (width > 0.0f ? NARROW_COST * (RULE_FULL_WIDTH - width) : INFINITY) +
                               least_around(lacking, tangent) + least_around(lacking, tangent + TANGENTS / 2);
    }
}

static const float *obstruction_at(const tangent_problem *problem, const section *section) {
    tangents *tangents = problem->tangents;
    if (!tangents->is_surveyed[section->marker]) {
        survey(problem->scaled, section->start, tangents->obstruction[section->marker]);
        tangents->is_surveyed[section->marker] = true;
    }
    return tangents->obstruction[section->marker];
}

float tangents_confinement(const tangent_problem *problem, int index) {
    const section *section = lap_section(problem->lap, index);
    if (section->marker == NO_MARKER) {
        return 0.0f;
    }
    const float *obstruction = obstruction_at(problem, section);
    float total = 0.0f;
    for (int tangent = 0; tangent < TANGENTS; tangent++) {
        total += float_min(obstruction[tangent] + problem->tangents->penalty[section->marker][tangent], 1.0f);
    }
    return total / TANGENTS;
}

/* The directions that the start of a section may have. */
typedef struct {
    road_pose poses[TANGENTS];
    float costs[TANGENTS];
    int count;
} joint;

static joint joint_at(const tangent_problem *problem, int index) {
    const section *before = lap_section(problem->lap, index - 1);
    const section *after = lap_section(problem->lap, index);
    if (before->count || after->count) {
        return (joint){.poses = {before->count ? before->exit : after->entry}, .count = 1};
    }
    const tangents *tangents = problem->tangents;
    const float *obstruction = obstruction_at(problem, after);
    joint joint = {.count = TANGENTS};
    for (int tangent = 0; tangent < TANGENTS; tangent++) {
        joint.poses[tangent] = (road_pose){after->start, tangent_direction(tangent), 0};
        joint.costs[tangent] = obstruction[tangent] + tangents->penalty[after->marker][tangent] +
                               vec2_dot(tangents->bias[after->marker], joint.poses[tangent].direction);
    }
    return joint;
}

static const bearings *bearings_of(const tangent_problem *problem, int index) {
    section *section = &problem->lap->sections[lap_index(problem->lap, index)];
    vec3 end = lap_section(problem->lap, index + 1)->start;
    bearings *known = &section->bearings;
    if (vec2_length(known->leaving) > 0.0f) {
        return known;
    }
    vec3 first = end;
    vec3 last = section->start;
    known->is_direct = scaled_scene_sees(problem->scaled, section->start, end);
    if (!known->is_direct) {
        heuristic_set_goal(problem->heuristic,
                           (heuristic_def){section->start, end, problem->rise_cost, .wariness = 0});
        heuristic_landmarks(problem->heuristic, section->start, BEARING_REACH, &first, &last);
    }
    known->leaving = vec2_toward(section->start, first);
    known->arriving = vec2_toward(last, end);
    return known;
}

static float turn_cost(vec2 from, vec2 to) {
    float apart = 1.0f - vec2_dot(from, to);
    return TURN_COST * apart * (0.5f + apart);
}

/* prices[a][b], for direction a at the start of a section and b at its end. */
static void price_section(const tangent_problem *problem, int index, const joint *start, const joint *end,
                          float prices[TANGENTS][TANGENTS]) {
    const bearings *way = bearings_of(problem, index);
    vec3 chord = vec3_sub(end->poses[0].position, start->poses[0].position);
    bool is_short = way->is_direct && vec2_length(vec3_on_plan(chord)) < SHORT_SECTION;
    float climbing = fabsf(chord.y) * (MOVE_LENGTH / MOVE_RISE);
    float arriving[TANGENTS];
    for (int b = 0; b < end->count; b++) {
        arriving[b] = turn_cost(end->poses[b].direction, way->arriving);
    }
    for (int a = 0; a < start->count; a++) {
        const road_pose *from = &start->poses[a];
        float leaving = turn_cost(from->direction, way->leaving);
        for (int b = 0; b < end->count; b++) {
            const road_pose *to = &end->poses[b];
            float turns = leaving + arriving[b];
            prices[a][b] = is_short ? turns + float_max(turning_between(from, to), climbing) : 1.5f * turns;
        }
    }
}

/* The joint at the start of section `index`, with the least cost of the sections that lie beyond it added in:
 * those after it if `step` is 1, and those before it if -1. */
static joint joint_with_outlook(const tangent_problem *problem, int index, int step) {
    int reach = 0;
    int most = int_min(LOOK_AHEAD, problem->lap->count - 2);
    joint far = joint_at(problem, index);
    while (far.count > 1 && reach < most) {
        far = joint_at(problem, lap_index(problem->lap, index + ++reach * step));
    }
    while (reach-- > 0) {
        int at = lap_index(problem->lap, index + reach * step);
        joint near = joint_at(problem, at);
        float prices[TANGENTS][TANGENTS];
        price_section(problem, step > 0 ? at : at - 1, step > 0 ? &near : &far, step > 0 ? &far : &near,
                      prices);
        for (int a = 0; a < near.count; a++) {
            float least = INFINITY;
            for (int b = 0; b < far.count; b++) {
                least = float_min(least, far.costs[b] + (step > 0 ? prices[a][b] : prices[b][a]));
            }
            near.costs[a] += least;
        }
        far = near;
    }
    return far;
}

static tangent_choice choose(const joint *joint, int best) {
    tangent_choice choice = {.best = joint->poses[best], .is_free = joint->count > 1};
    for (int tangent = 0; choice.is_free && tangent < TANGENTS; tangent++) {
        float least = least_around(joint->costs, tangent);
        choice.prices[tangent] = least < INFINITY ? float_max(least - joint->costs[best], 0.0f) : INFINITY;
    }
    return choice;
}

void tangents_choose(const tangent_problem *problem, int index, tangent_choice *start, tangent_choice *end) {
    joint first = joint_with_outlook(problem, index, -1);
    joint last = joint_with_outlook(problem, lap_index(problem->lap, index + 1), 1);
    float prices[TANGENTS][TANGENTS];
    price_section(problem, index, &first, &last, prices);
    int best_first = 0;
    int best_last = 0;
    float least = INFINITY;
    for (int a = 0; a < first.count; a++) {
        for (int b = 0; b < last.count; b++) {
            if (first.costs[a] + prices[a][b] + last.costs[b] < least) {
                least = first.costs[a] + prices[a][b] + last.costs[b];
                best_first = a;
                best_last = b;
            }
        }
    }
    *start = choose(&first, best_first);
    *end = choose(&last, best_last);
}

tangent_choice tangent_choice_reversed(const tangent_choice *choice) {
    tangent_choice reversed = {.best = pose_reversed(choice->best), .is_free = choice->is_free};
    for (int tangent = 0; tangent < TANGENTS; tangent++) {
        reversed.prices[tangent] = choice->prices[(tangent + TANGENTS / 2) % TANGENTS];
    }
    return reversed;
}
