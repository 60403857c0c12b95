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
#define WHIM 0.16f
#define SHORT_RUNWAY_COST 1.0f /* for each move that it lacks */
#define NARROW_COST 4.0f       /* for each metre of width lost */
#define TURN_COST 0.2f         /* for the square of the distance between two directions */

enum { LOOK_AHEAD = 3 };

vec2 aim_direction(int aim) {
    return trig_direction((float)aim * (2 * PI / AIMS));
}

int aim_nearest(vec2 direction) {
    return ((int)lrintf(trig_atan2(direction.y, direction.x) * (AIMS / (2 * PI))) + AIMS) % AIMS;
}

void aims_reseed(aims *aims, rng *rng) {
    for (int marker = 0; marker < LAYOUT_MAX_MARKERS; marker++) {
        aims->whim[marker] = vec2_scale(trig_direction(rng_between(rng, -PI, PI)), WHIM);
        for (int aim = 0; aim < AIMS; aim++) {
            aims->blame[marker][aim] /= 2;
        }
    }
}

void aims_blame(aims *aims, int32_t marker, vec2 direction, float metres) {
    for (int aim = 0; marker != NO_MARKER && aim < AIMS; aim++) {
        /* A dead end is as bad to come from as to go into, so the opposite direction has a share. */
        float alike = vec2_dot(aim_direction(aim), direction);
        aims->blame[marker][aim] +=
            metres * (alike > 0.0f ? 1.0f : 0.5f) * float_max(8 * fabsf(alike) - 7, 0.0f);
    }
}

/* The road turns as it passes a checkpoint, so the moves on either side may be one aim off its direction. */
static float least_around(const float values[AIMS], int aim) {
    return float_min(values[aim % AIMS],
                     float_min(values[(aim + 1) % AIMS], values[(aim + AIMS - 1) % AIMS]));
}

static void survey(const site *site, vec3 seat, float obstruction[AIMS]) {
    float lacking[AIMS];
    for (int aim = 0; aim < AIMS; aim++) {
        int moves = site_runway(site, (road_pose){seat, aim_direction(aim), 0}, MAX_RUNWAY);
        lacking[aim] = moves < LEAST_RUNWAY ? INFINITY : SHORT_RUNWAY_COST * (float)(MAX_RUNWAY - moves);
    }
    for (int aim = 0; aim < AIMS; aim++) {
        float width = site_width(site, &(road_pose){seat, aim_direction(aim), 0});
        obstruction[aim] = (width > 0.0f ? NARROW_COST * (RULE_FULL_WIDTH - width) : INFINITY) +
                           least_around(lacking, aim) + least_around(lacking, aim + AIMS / 2);
    }
}

static const float *obstruction_at(const aiming *aiming, const section *section) {
    aims *aims = aiming->aims;
    if (!aims->is_surveyed[section->marker]) {
        survey(aiming->site, section->start, aims->obstruction[section->marker]);
        aims->is_surveyed[section->marker] = true;
    }
    return aims->obstruction[section->marker];
}

float aims_confinement(const aiming *aiming, int index) {
    const section *section = lap_section(aiming->lap, index);
    if (section->marker == NO_MARKER) {
        return 0.0f;
    }
    const float *obstruction = obstruction_at(aiming, section);
    float total = 0.0f;
    for (int aim = 0; aim < AIMS; aim++) {
        total += float_min(obstruction[aim] + aiming->aims->blame[section->marker][aim], 1.0f);
    }
    return total / AIMS;
}

/* The directions that the start of a section may have. */
typedef struct {
    road_pose poses[AIMS];
    float costs[AIMS];
    int count;
} joint;

static joint joint_at(const aiming *aiming, int index) {
    const section *before = lap_section(aiming->lap, index - 1);
    const section *after = lap_section(aiming->lap, index);
    if (before->count || after->count) {
        return (joint){.poses = {before->count ? before->exit : after->entry}, .count = 1};
    }
    const aims *aims = aiming->aims;
    const float *obstruction = obstruction_at(aiming, after);
    joint joint = {.count = AIMS};
    for (int aim = 0; aim < AIMS; aim++) {
        joint.poses[aim] = (road_pose){after->start, aim_direction(aim), 0};
        joint.costs[aim] = obstruction[aim] + aims->blame[after->marker][aim] +
                           vec2_dot(aims->whim[after->marker], joint.poses[aim].direction);
    }
    return joint;
}

static const bearings *bearings_of(const aiming *aiming, int index) {
    section *section = &aiming->lap->sections[lap_index(aiming->lap, index)];
    vec3 end = lap_section(aiming->lap, index + 1)->start;
    bearings *known = &section->bearings;
    if (vec2_length(known->leaving) > 0.0f) {
        return known;
    }
    vec3 first = end;
    vec3 last = section->start;
    known->is_direct = site_sees(aiming->site, section->start, end);
    if (!known->is_direct) {
        guide_aim(aiming->guide, (guide_def){section->start, end, aiming->rise_cost, .wariness = 0});
        guide_landmarks(aiming->guide, section->start, BEARING_REACH, &first, &last);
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
static void price_section(const aiming *aiming, int index, const joint *start, const joint *end,
                          float prices[AIMS][AIMS]) {
    const bearings *way = bearings_of(aiming, index);
    vec3 chord = vec3_sub(end->poses[0].position, start->poses[0].position);
    bool is_short = way->is_direct && vec2_length(vec3_on_plan(chord)) < SHORT_SECTION;
    float climbing = fabsf(chord.y) * (MOVE_LENGTH / MOVE_RISE);
    for (int a = 0; a < start->count; a++) {
        for (int b = 0; b < end->count; b++) {
            const road_pose *from = &start->poses[a];
            const road_pose *to = &end->poses[b];
            float turns = turn_cost(from->direction, way->leaving) + turn_cost(to->direction, way->arriving);
            prices[a][b] = is_short ? turns + float_max(turning_between(from, to), climbing) : 1.5f * turns;
        }
    }
}

/* The joint at the start of section `index`, with the least cost of the sections that lie beyond it added in:
 * those after it if `step` is 1, and those before it if -1. */
static joint joint_with_outlook(const aiming *aiming, int index, int step) {
    int reach = 0;
    int most = int_min(LOOK_AHEAD, aiming->lap->count - 2);
    joint far = joint_at(aiming, index);
    while (far.count > 1 && reach < most) {
        far = joint_at(aiming, lap_index(aiming->lap, index + ++reach * step));
    }
    while (reach-- > 0) {
        int at = lap_index(aiming->lap, index + reach * step);
        joint near = joint_at(aiming, at);
        float prices[AIMS][AIMS];
        price_section(aiming, step > 0 ? at : at - 1, step > 0 ? &near : &far, step > 0 ? &far : &near,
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

static aim_choice choose(const joint *joint, int best) {
    aim_choice choice = {.best = joint->poses[best], .is_free = joint->count > 1};
    for (int aim = 0; choice.is_free && aim < AIMS; aim++) {
        float least = least_around(joint->costs, aim);
        choice.prices[aim] = least < INFINITY ? float_max(least - joint->costs[best], 0.0f) : INFINITY;
    }
    return choice;
}

void aims_choose(const aiming *aiming, int index, aim_choice *start, aim_choice *end) {
    joint first = joint_with_outlook(aiming, index, -1);
    joint last = joint_with_outlook(aiming, lap_index(aiming->lap, index + 1), 1);
    float prices[AIMS][AIMS];
    price_section(aiming, index, &first, &last, prices);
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

aim_choice aim_choice_reversed(const aim_choice *choice) {
    aim_choice reversed = {.best = pose_reversed(choice->best), .is_free = choice->is_free};
    for (int aim = 0; aim < AIMS; aim++) {
        reversed.prices[aim] = choice->prices[(aim + AIMS / 2) % AIMS];
    }
    return reversed;
}
