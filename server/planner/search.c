/* Weighted A* over poses. Positions are continuous, and only the cheapest pose in each cell and heading goes
 * on. The estimate is the longest of three routes that each heed one thing: the furniture (the guide), the
 * turning circle (the turn table) and the steepest slope. So a climb that is too steep for the distance comes
 * out as a switchback or a spiral, and a crossing as a bridge, with no code for either.
 *
 * Where the next section is not laid yet, the search aims for a direction that suits it, and takes another
 * at a price if there is a way on from there. */
#include "server/planner/search.h"

#include "common/base/memory.h"
#include "server/planner/rules.h"

#define GREED 1.7f /* the weight of the estimate */
#define CELL 0.1f
#define GOAL_HEIGHT_REACH (0.65f * MOVE_RISE)
#define LOOK_AHEAD 0.9f

/* In metres of plain road. */
#define TURN_COST 0.015f
#define STEER_COST 0.03f
#define PITCH_COST 0.06f
#define CLIMB_COST 0.018f
#define NARROW_COST 1.5f /* for each metre of width lost */
#define CROWD_COST 0.12f
#define MISS_COST 2.0f    /* for each metre by which a goal is missed */
#define OFF_AIM_COST 0.5f /* at right angles to the aim */

enum {
    LEAST_EFFORT = 2500, /* poses */
    EFFORT_PER_METRE = 500,
    MAX_DOUBLINGS = 4,
    MAX_EFFORT = 120000,
    GUIDE_CELLS_PER_WORK = 6,
    TURNS_TO_MEET_ITSELF = 5,
    NO_NODE = -1,
};

typedef struct {
    pose pose;
    float cost, length, estimate;
    int parent;
    uint32_t slot;
    int16_t heading; /* turns right of the goal's direction */
    int16_t turn, turns_made;
    bool arrived;
} node;

typedef struct {
    uint32_t key;
    int best; /* counts from 1 */
} slot;

typedef struct {
    job *job;
    pose goal;
    bool goal_is_fixed;
    node *nodes;
    int node_count;
    slot *slots;
    uint32_t slot_mask;
    heap open;
} search;

static uint32_t find_slot(search *search, const node *node) {
    vec3 offset = vec3_sub(node->pose.position, search->job->site->field.bounds.low);
    uint64_t cell = (uint64_t)(int64_t)(offset.x * (1 / CELL)) << 40 ^
                    (uint64_t)(int64_t)(offset.z * (1 / CELL)) << 24 ^
                    (uint64_t)(int64_t)(offset.y * (1 / MOVE_RISE)) << 8 ^ (uint64_t)node->heading;
    uint64_t hash = hash_mix(cell);
    uint32_t key = (uint32_t)(hash >> 32);
    uint32_t index = (uint32_t)hash & search->slot_mask;
    while (search->slots[index].best != 0 && search->slots[index].key != key) {
        index = (index + 1) & search->slot_mask;
    }
    search->slots[index].key = key;
    return index;
}

static float estimate(search *search, const node *node, float otherwise) {
    job *job = search->job;
    vec3 at = node->pose.position;
    float around = guide_distance(&job->guide, at);
    float turning = turn_table_length(&job->site->turns, at, node->heading, &search->goal);
    float rise = fabsf(search->goal.position.y - at.y);
    float climbing = rise * (MOVE_LENGTH / MOVE_RISE);
    /* The shorter of these two still counts a little, or nothing would steer while the other leads. */
    float unhindered = float_max(turning, climbing) + 0.3f * float_min(turning, climbing);
    return float_max(around < INFINITY ? around : otherwise, unhindered);
}

static void push(search *search, const node *added) {
    search->nodes = memory_grow(search->nodes, (size_t)search->node_count, sizeof *added);
    search->nodes[search->node_count] = *added;
    const float steps_per_metre = 1000.0f;
    heap_push(&search->open, (uint32_t)((added->cost + GREED * added->estimate) * steps_per_metre),
              (uint32_t)search->node_count++);
    if (!added->arrived) {
        search->slots[added->slot].best = search->node_count;
    }
}

static void try_arriving(search *search, node last) {
    const pose *goal = &search->goal;
    float miss = vec3_plan_distance(last.pose.position, goal->position);
    if (miss > GOAL_REACH || fabsf(last.pose.position.y - goal->position.y) > GOAL_HEIGHT_REACH) {
        return;
    }
    last.pose.position = goal->position;
    bool fits = search->goal_is_fixed ? directions_join(last.pose.direction, goal->direction) &&
                                            last.pose.climb * goal->climb >= 0
                                      : site_width(search->job->site, &last.pose) > 0.0f &&
                                            site_has_runway(search->job->site, last.pose);
    if (fits) {
        last.cost +=
            MISS_COST * miss + OFF_AIM_COST * (1.0f - vec2_dot(last.pose.direction, goal->direction));
        last.estimate = 0.0f;
        last.arrived = true;
        push(search, &last);
    }
}

/* What the place itself costs; INFINITY where no road can be. */
static float place_cost(const search *search, const node *node) {
    const job *job = search->job;
    vec3 at = node->pose.position;
    float width = site_width(job->site, &node->pose);
    if (width == 0.0f) {
        return INFINITY;
    }
    float pressure = crowd_pressure(&job->crowd, at, node->length, vec3_distance(at, search->goal.position));
    float height = at.y - float_max(site_resting_y(job->site, at), search->goal.position.y);
    return NARROW_COST * (RULE_FULL_WIDTH - width) + CROWD_COST * pressure +
           MOVE_LENGTH * job->style->height_cost * float_clamp(height, 0.0f, 0.5f);
}

static void try_move(search *search, int parent, int turn, int climb) {
    const node *from = &search->nodes[parent];
    node next = {
        .length = from->length + MOVE_LENGTH,
        .parent = parent,
        .heading = (int16_t)((from->heading + turn + HEADINGS) % HEADINGS),
        .turn = (int16_t)turn,
        .turns_made = (int16_t)int_min(from->turns_made + abs(turn), TURNS_TO_MEET_ITSELF),
    };
    if (!site_move(search->job->site, &from->pose, turn, climb, &next.pose) ||
        (climb < 0 && next.pose.position.y >= from->pose.position.y)) {
        return;
    }
    next.cost = from->cost + MOVE_LENGTH + TURN_COST * (float)abs(turn) +
                STEER_COST * (float)abs(turn - from->turn) + CLIMB_COST * (float)abs(climb) +
                PITCH_COST * (float)abs(climb - from->pose.climb);
    float parent_estimate = from->estimate;
    try_arriving(search, next);
    next.slot = find_slot(search, &next);
    int rival = search->slots[next.slot].best;
    float to_beat = rival == 0 ? INFINITY : rival < 0 ? 0.0f : search->nodes[rival - 1].cost;
    if (next.cost < to_beat) {
        next.cost += place_cost(search, &next);
    }
    if (next.cost < to_beat) {
        next.estimate = estimate(search, &next, parent_estimate);
        push(search, &next);
    }
}

static bool meets_itself(const search *search, const node *last) {
    if (last->turns_made < TURNS_TO_MEET_ITSELF) {
        return false;
    }
    for (int i = last->parent; i != NO_NODE; i = search->nodes[i].parent) {
        const node *earlier = &search->nodes[i];
        if (last->length - earlier->length > RULE_SAME_STRETCH &&
            crowd_pressure_between(last->pose.position, earlier->pose.position) == INFINITY) {
            return true;
        }
    }
    return false;
}

static void go_on_from(search *search, int index) {
    int last_climb = search->nodes[index].pose.climb;
    for (int climb = int_max(last_climb - 1, -1); climb <= int_min(last_climb + 1, 1); climb++) {
        for (int turn = -1; turn <= 1; turn++) {
            try_move(search, index, turn, climb);
        }
    }
}

/* The node that arrived, or NO_NODE. */
static int run(search *search, int effort) {
    int most_nodes = (int)(search->slot_mask / 4 * 3);
    while (search->open.count > 0 && effort > 0 && search->node_count < most_nodes) {
        int index = (int)heap_pop(&search->open);
        const node *next = &search->nodes[index];
        slot *slot = &search->slots[next->slot];
        if (!next->arrived && slot->best != index + 1) {
            continue;
        }
        effort--;
        search->job->work_left--;
        if (meets_itself(search, next)) {
            continue;
        }
        if (next->arrived) {
            return index;
        }
        slot->best = -1;
        go_on_from(search, index);
    }
    return NO_NODE;
}

/* The way through a checkpoint that best joins the places before and after it, give or take the seed. */
static pose choose_aim(job *job, vec3 before, vec3 at, vec3 after) {
    const site *site = job->site;
    vec2 in = vec2_toward(before, at);
    vec2 out = vec2_toward(at, after);
    float whim = rng_between(&job->rng, -1.0f, 1.0f) * MOVE_TURN;
    pose best = {at, {1.0f, 0.0f}, 0};
    float best_score = -INFINITY;
    for (int i = 0; i < 2 * HEADINGS; i++) {
        float angle = (float)i * MOVE_TURN / 2;
        pose aim = {at, {cosf(angle), sinf(angle)}, 0};
        vec2 judged = {cosf(angle + whim), sinf(angle + whim)};
        float score = float_min(vec2_dot(judged, in), vec2_dot(judged, out));
        if (score > best_score) {
            score += (site_width(site, &aim) - RULE_FULL_WIDTH) / RULE_FULL_WIDTH;
            score -= site_has_runway(site, aim) && site_has_runway(site, pose_reversed(aim)) ? 0.0f : 3.0f;
        }
        if (score > best_score) {
            best_score = score;
            best = aim;
        }
    }
    return best;
}

/* Where the road from `from` to `to` first makes for. */
static vec3 first_bearing(job *job, vec3 from, vec3 to) {
    if (site_sees(job->site, from, to)) {
        return to;
    }
    guide_aim(&job->guide, from, to, job->style->rise_cost);
    return guide_ahead(&job->guide, from, LOOK_AHEAD);
}

static pose aim_at_start_of(job *job, int index) {
    vec3 at = lap_section(&job->lap, index)->start;
    vec3 before = first_bearing(job, at, lap_section(&job->lap, index - 1)->start);
    vec3 after = first_bearing(job, at, lap_section(&job->lap, index + 1)->start);
    return choose_aim(job, before, at, after);
}

static void push_start(search *search, pose start, float cost) {
    node first = {
        .pose = start,
        .cost = cost,
        .parent = NO_NODE,
        .heading = (int16_t)heading_between(search->goal.direction, start.direction),
    };
    first.slot = find_slot(search, &first);
    first.estimate = estimate(search, &first, 0.0f);
    push(search, &first);
}

static void push_free_starts(search *search, pose aim) {
    const float reluctance = 3.0f; /* the estimate is weighted, and would outbid a fair price */
    for (int turn = 0; turn < HEADINGS; turn++) {
        pose start = {aim.position, vec2_turned(aim.direction, heading_direction(turn)), 0};
        if (site_width(search->job->site, &start) > 0.0f &&
            site_has_runway(search->job->site, pose_reversed(start))) {
            push_start(search, start, reluctance * OFF_AIM_COST * (1.0f - heading_direction(turn).x));
        }
    }
}

static void lay(const search *search, int index, int last) {
    uint32_t count = 0;
    for (int i = last; i != NO_NODE; i = search->nodes[i].parent) {
        count++;
    }
    waypoint *line = memory_new(count, sizeof *line);
    uint32_t place = count;
    for (int i = last; i != NO_NODE; i = search->nodes[i].parent) {
        const pose *at = &search->nodes[i].pose;
        line[--place].point =
            (track_point){at->position, float_max(site_width(search->job->site, at), RULE_MIN_WIDTH), 0};
    }
    lap_lay(&search->job->lap, index, SECTION_SEARCHED, line, count);
    search->job->lap.sections[index].exit = search->nodes[last].pose;
    free(line);
}

static int effort_for(job *job, const section *section) {
    float distance = float_min(guide_distance(&job->guide, section->start), 100.0f);
    int effort = (LEAST_EFFORT + (int)(EFFORT_PER_METRE * distance))
                 << int_min(section->failures, MAX_DOUBLINGS);
    return int_min(effort, MAX_EFFORT);
}

bool search_section(job *job, int index) {
    const section *wanted = &job->lap.sections[index];
    const section *before = lap_section(&job->lap, index - 1);
    const section *after = lap_section(&job->lap, index + 1);
    int64_t cells_before = job->guide.cells_settled;
    pose start = before->count ? before->exit : aim_at_start_of(job, index);
    search search = {
        .job = job,
        .goal = after->count ? after->entry : aim_at_start_of(job, index + 1),
        .goal_is_fixed = after->count > 0,
    };
    guide_aim(&job->guide, start.position, search.goal.position, job->style->rise_cost);
    crowd_gather(&job->crowd, &job->lap, index, &job->troubles);
    int effort = effort_for(job, wanted);
    while (search.slot_mask < 5 * (uint32_t)effort) {
        search.slot_mask = search.slot_mask << 1 | 1;
    }
    search.slots = memory_new(search.slot_mask + 1, sizeof *search.slots);
    if (before->count) {
        push_start(&search, start, 0.0f);
    } else {
        push_free_starts(&search, start);
    }
    int last = run(&search, effort);
    if (last != NO_NODE) {
        lay(&search, index, last);
    }
    job->work_left -=
        (job->guide.cells_settled - cells_before) / GUIDE_CELLS_PER_WORK + job->crowd.count / 64 + 1;
    free(search.nodes);
    free(search.slots);
    heap_free(&search.open);
    return last != NO_NODE;
}
