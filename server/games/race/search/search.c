/* Weighted A* over poses. Positions are continuous, and only the cheapest pose in each cell and heading goes
 * on. The estimate is the longest of three routes that each heed one thing: the furniture (the heuristic),
 * the turning circle (the turn table) and the steepest slope. So a climb that is too steep for the distance
 * comes out as a switchback or a spiral, and a crossing as a bridge, with no code for either.
 *
 * Where the next section is not laid yet, the search aims for a direction that suits it, and takes another
 * at a price if there is a way on from there. */
#include "server/games/race/search/search.h"

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/road/turning.h"

#define GREED 3.5f         /* the weight of the estimate */
#define FAILURE_GREED 4.0f /* more for each failure, when any way through is welcome */
#define TANGENT_WEIGHT 3.0f
#define CELL 0.1f
#define KEYS_PER_METRE 200.0f
#define FIXED_END_HARDSHIP 0.3f /* on the scale of confinement */
#define HEURISTIC_LEEWAY 0.3f
#define DIRECT_LEEWAY 0.05f /* with nothing in the way, the straight line is nearly as good a guide */
#define GRAZING_REACH 1.2f
#define CRAMPED 0.6f
#define GOAL_HEIGHT_REACH (0.65f * MOVE_RISE)

/* In metres of plain road. */
#define TURN_COST 0.015f
#define STEER_COST 0.03f
#define PITCH_COST 0.06f
#define CLIMB_COST 0.018f
#define NARROW_COST 1.5f /* for each metre of width lost */
#define GRAZE_COST 15.0f /* for each metre under the least width */
#define PRESSURE_COST 0.12f
#define HIDDEN_COST 0.4f /* of a move that a player would not see */
#define MISS_COST 2.0f   /* for each metre by which a goal is missed */

enum {
    LEAST_EFFORT = 220, /* poses */
    EFFORT_PER_METRE = 85,
    OPTIONAL_EFFORT_DIVISOR = 2,
    MAX_DOUBLINGS = 6,
    MAX_EFFORT = 120000,
    TURNS_TO_MEET_ITSELF = 5,
    WARINESS_CYCLE = 4, /* each failure makes the heuristic warier, until that has not helped either */
    NO_NODE = -1,
};

typedef struct search_node {
    road_pose pose;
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
    plan_context *context;
    tangent_choice from, to;
    bool is_backward, is_cramped;
    float greed;
    node *nodes;
    int node_count;
    slot *slots;
    uint32_t slot_mask;
} search;

static uint32_t find_slot(search *search, const node *node) {
    vec3 offset = vec3_sub(node->pose.position, search->context->scaled->field.bounds.low);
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
    vec3 at = node->pose.position;
    float around = heuristic_distance(&search->context->heuristic, at);
    float turning = turning_length(at, node->heading, &search->to.best);
    float rise = fabsf(search->to.best.position.y - at.y);
    float climbing = rise * (MOVE_LENGTH / MOVE_RISE);
    /* The shorter of these two still counts a little, or nothing would steer while the other leads. */
    float unhindered = float_max(turning, climbing) + 0.3f * float_min(turning, climbing);
    return float_max(around < INFINITY ? around : otherwise, unhindered);
}

static void push(search *search, const node *added) {
    plan_context *context = search->context;
    if (search->node_count == context->node_capacity) {
        context->node_capacity = 2 * context->node_capacity + LEAST_EFFORT;
        search->nodes = context->nodes =
            memory_resize(context->nodes, (size_t)context->node_capacity, sizeof *added);
    }
    search->nodes[search->node_count] = *added;
    float promise = float_clamp(added->cost + search->greed * added->estimate, 0.0f, TRACK_MAX_LENGTH);
    bucket_queue_push(&context->open, (uint32_t)(promise * KEYS_PER_METRE), (uint32_t)search->node_count++);
    if (!added->arrived) {
        search->slots[added->slot].best = search->node_count;
    }
}

static bool is_at_goal(const search *search, vec3 at) {
    vec3 miss = vec3_sub(at, search->to.best.position);
    return miss.x * miss.x + miss.z * miss.z <= GOAL_REACH * GOAL_REACH && fabsf(miss.y) <= GOAL_HEIGHT_REACH;
}

static void try_arriving(search *search, node last) {
    const road_pose *goal = &search->to.best;
    float miss = vec3_plan_distance(last.pose.position, goal->position);
    /* The last move is bent to end on the goal, so it is the bent one that has to join at both ends. */
    const road_pose *before = &search->nodes[last.parent].pose;
    last.pose.position = goal->position;
    last.pose.direction = vec2_toward(before->position, goal->position);
    if (!directions_join(before->direction, last.pose.direction)) {
        return;
    }
    if (search->to.is_free) {
        last.cost += TANGENT_WEIGHT * search->to.prices[tangent_nearest(last.pose.direction)];
    } else if (!directions_join(last.pose.direction, goal->direction) || last.pose.climb * goal->climb < 0) {
        return;
    }
    last.cost += MISS_COST * miss;
    last.estimate = 0.0f;
    last.arrived = true;
    if (last.cost < INFINITY) {
        push(search, &last);
    }
}

/* What the place itself costs; INFINITY where no road can be. */
static float place_cost(const search *search, const node *node) {
    const plan_context *context = search->context;
    vec3 at = node->pose.position;
    float width = scaled_scene_width(context->scaled, &node->pose);
    float to_goal = vec3_distance(at, search->to.best.position);
    /* Only the way into and out of a cramped checkpoint is worth the risk that smoothing fails. */
    bool may_graze = search->is_cramped && float_min(node->length, to_goal) < GRAZING_REACH;
    if (width == 0.0f || (width < RULE_MIN_WIDTH && !may_graze)) {
        return INFINITY;
    }
    float pressure = search->is_backward ? occupancy_pressure(&context->occupancy, at, to_goal, node->length)
                                         : occupancy_pressure(&context->occupancy, at, node->length, to_goal);
    float height = at.y - search->to.best.position.y; /* a goal on the floor stands for the floor */
    bool is_hidden = shadows_hide(&context->shadows, &context->scaled->voxels, at);
    return GRAZE_COST * float_max(RULE_MIN_WIDTH - width, 0.0f) + NARROW_COST * (RULE_FULL_WIDTH - width) +
           PRESSURE_COST * pressure + (is_hidden ? HIDDEN_COST : 0.0f) +
           MOVE_LENGTH * context->style->height_cost * float_clamp(height, 0.0f, 0.5f);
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
    if (!scaled_scene_move(search->context->scaled, &from->pose, (move){turn, climb, search->is_cramped},
                           &next.pose) ||
        (climb < 0 && next.pose.position.y >= from->pose.position.y)) {
        return;
    }
    next.cost = from->cost + MOVE_LENGTH + TURN_COST * (float)abs(turn) +
                STEER_COST * (float)abs(turn - from->turn) + CLIMB_COST * (float)abs(climb) +
                PITCH_COST * (float)abs(climb - from->pose.climb);
    float parent_estimate = from->estimate;
    if (is_at_goal(search, next.pose.position)) {
        try_arriving(search, next);
    }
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
            occupancy_pressure_between(last->pose.position, earlier->pose.position) == INFINITY) {
            return true;
        }
    }
    return false;
}

static void go_on_from(search *search, int index) {
    int last_climb = search->nodes[index].pose.climb;
    int most_turn = search->from.is_free && search->nodes[index].parent == NO_NODE ? 0 : 1;
    vec3 at = search->nodes[index].pose.position;
    const scaled_scene *scaled = search->context->scaled;
    bool is_lowest = at.y <= scaled->voxels.origin.y + VOXEL_SIZE + RESTING_HEIGHT / 100;
    for (int climb = int_max(last_climb - 1, is_lowest ? 0 : -1); climb <= int_min(last_climb + 1, 1);
         climb++) {
        for (int turn = -most_turn; turn <= most_turn; turn++) {
            try_move(search, index, turn, climb);
        }
    }
}

/* The node that arrived, or NO_NODE. */
static int run(search *search, int effort) {
    int most_nodes = (int)(search->slot_mask / 4 * 3);
    plan_context *context = search->context;
    while (context->open.count > 0 && effort > 0 && context->work_left > 0 &&
           search->node_count < most_nodes) {
        int index = (int)bucket_queue_pop(&context->open);
        const node *next = &search->nodes[index];
        slot *slot = &search->slots[next->slot];
        if (!next->arrived && slot->best != index + 1) {
            continue;
        }
        effort--;
        context->work_left -= WORK_POSE;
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

static void push_start(search *search, road_pose start, float cost) {
    node first = {
        .pose = start,
        .cost = cost,
        .parent = NO_NODE,
        .heading = (int16_t)heading_between(search->to.best.direction, start.direction),
    };
    first.slot = find_slot(search, &first);
    first.estimate = estimate(search, &first, 0.0f);
    push(search, &first);
}

static void push_starts(search *search) {
    const tangent_choice *from = &search->from;
    if (!from->is_free) {
        push_start(search, from->best, 0.0f);
        return;
    }
    for (int tangent = (int)rng_below(&search->context->rng, 2); tangent < TANGENTS; tangent += 2) {
        if (from->prices[tangent] < INFINITY) {
            push_start(search, (road_pose){from->best.position, tangent_direction(tangent), 0},
                       TANGENT_WEIGHT * from->prices[tangent]);
        }
    }
}

static void lay(const search *search, int index, int last) {
    uint32_t count = 0;
    for (int i = last; i != NO_NODE; i = search->nodes[i].parent) {
        count++;
    }
    waypoint *line = memory_new(count, sizeof *line);
    uint32_t from_last = 0;
    for (int i = last; i != NO_NODE; i = search->nodes[i].parent, from_last++) {
        const road_pose *at = &search->nodes[i].pose;
        line[search->is_backward ? from_last : count - 1 - from_last].point = (track_point){
            .position = at->position,
            .width = float_max(scaled_scene_width(search->context->scaled, at), RULE_MIN_WIDTH)};
    }
    lap_lay(&search->context->lap, index, SECTION_SEARCHED, line, count);
    free(line);
}

/* A route leaves its start exactly, but has to be lucky to hit its goal, so it starts at the harder end. */
static search begin_search(plan_context *context, int index) {
    tangent_problem problem = plan_context_tangent_problem(context);
    tangent_choice start;
    tangent_choice end;
    tangents_choose(&problem, index, &start, &end);
    float at_start = tangents_confinement(&problem, index);
    float at_end = tangents_confinement(&problem, index + 1);
    float leaning = at_end - at_start + FIXED_END_HARDSHIP * (float)(start.is_free - end.is_free);
    bool has_failed = context->lap.sections[index].failures > 0;
    if (has_failed) {
        leaning += rng_between(&context->rng, -FIXED_END_HARDSHIP, FIXED_END_HARDSHIP);
    }
    bool is_backward = leaning > 0.0f;
    return (search){
        .context = context,
        .nodes = context->nodes,
        .from = is_backward ? tangent_choice_reversed(&end) : start,
        .to = is_backward ? tangent_choice_reversed(&start) : end,
        .is_backward = is_backward,
        .greed = GREED + FAILURE_GREED * (float)context->lap.sections[index].failures,
        .is_cramped = has_failed || float_max(at_start, at_end) > CRAMPED,
    };
}

static int effort_for(plan_context *context, vec3 start, int failures) {
    float distance = float_min(heuristic_distance(&context->heuristic, start), 100.0f);
    int effort = (LEAST_EFFORT + (int)(EFFORT_PER_METRE * distance)) << int_min(failures, MAX_DOUBLINGS);
    return int_min(effort, MAX_EFFORT);
}

static float leeway_for(const section *section) {
    return section->bearings.is_direct && section->failures == 0
               ? DIRECT_LEEWAY
               : HEURISTIC_LEEWAY * (float)(1 + section->failures * section->failures);
}

bool search_section(plan_context *context, int index, bool is_optional) {
    search search = begin_search(context, index);
    int failures = context->lap.sections[index].failures;
    heuristic_set_goal(&context->heuristic,
                       (heuristic_def){search.from.best.position, search.to.best.position,
                                       context->style->rise_cost,
                                       .leeway = leeway_for(&context->lap.sections[index]),
                                       .wariness = failures % WARINESS_CYCLE});
    occupancy_gather(&context->occupancy, &context->lap, index, &context->failure_spots);
    int effort = effort_for(context, search.from.best.position, failures) /
                 (is_optional ? OPTIONAL_EFFORT_DIVISOR : 1);
    while (search.slot_mask < 5 * (uint32_t)effort) {
        search.slot_mask = search.slot_mask << 1 | 1;
    }
    search.slots = memory_new(search.slot_mask + 1, sizeof *search.slots);
    push_starts(&search);
    int last = run(&search, effort);
    if (last != NO_NODE) {
        lay(&search, index, last);
    }
    if (last != NO_NODE && section_may_evict(&context->lap.sections[index])) {
        context->lap.sections[index].failures--; /* or two could take turns evicting each other */
        occupancy_evict(&context->lap, index);
    }
    context->work_left -= WORK_SECTION;
    free(search.slots);
    bucket_queue_clear(&context->open);
    return last != NO_NODE;
}
