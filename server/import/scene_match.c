/* 1. Each long edge of the new scan, laid along each of the old, suggests a turn.
 * 2. For each turn, pairs of points on parallel edges vote for a shift.
 * 3. The best shifts are refined by iterated closest points.
 * 4. The walls say whether it is the same room. A plain rectangle fits both ways round, so among fits that
 * are about as good, the furniture and doors choose. */
#include "server/import/scene_match.h"

#include "common/base/memory.h"
#include "common/json/json_write.h"
#include "common/scene/scene_check.h"

#define SPACING 0.15f
#define PARALLEL 0.95f /* cosine */
#define SAME_TURN (3 * DEGREE)
#define SAME_SHIFT 0.4f
#define VOTE_CELL 0.25f
#define ON_EDGE 0.12f
#define LEAST_OVERLAP 0.6f
#define FURNITURE_WEIGHT 0.5f
#define CLEAR_LEAD 0.05f
#define SAME_TOP 0.3f
#define SAME_DOOR 0.4f
#define SAME_ORIGIN 0.25f

enum {
    MOST_POINTS = 400,
    MOST_EDGES = 400,
    LONG_EDGES = 5,
    MOST_TURNS = 24,
    SHIFTS = 3,
    VOTE_SIDE = 256,
    ROUNDS = 12,
    MOST_BOXES = 200
};

/* A part of a wall or of a floor's border. */
typedef struct {
    vec2 a, b;
} edge;

typedef struct {
    vec2 at, along;
} edge_point;

/* A scan from above. */
typedef struct {
    const scene *scene;
    edge *edges; /* the longest first */
    uint32_t edge_count;
    edge_point points[MOST_POINTS];
    uint32_t point_count;
    vec2 middle;
    float radius, floor_y;
} plan;

typedef struct {
    scene_match match;
    float score;
} candidate;

static float edge_length(const edge *edge) {
    return vec2_distance(edge->a, edge->b);
}

static int longest_first(const void *a, const void *b) {
    return (edge_length(a) < edge_length(b)) - (edge_length(a) > edge_length(b));
}

static void add_edge(plan *plan, vec2 a, vec2 b) {
    plan->edges = memory_grow(plan->edges, plan->edge_count, sizeof(edge));
    plan->edges[plan->edge_count++] = (edge){a, b};
}

/* A floor's border may be only where the scan stopped, so it counts only in a scan with hardly any walls. */
static void list_edges(plan *plan) {
    const scene *scene = plan->scene;
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        add_edge(plan, scene->walls[i].a, scene->walls[i].b);
    }
    for (uint32_t i = 0; i < scene->floor_count && scene->wall_count < 3; i++) {
        const ring *outline = &scene->floors[i].outline;
        for (uint32_t j = 0; j < outline->count; j++) {
            add_edge(plan, outline->points[j], outline->points[(j + 1) % outline->count]);
        }
    }
    if (plan->edge_count > 1) {
        qsort(plan->edges, plan->edge_count, sizeof(edge), longest_first);
    }
    plan->edge_count = plan->edge_count < MOST_EDGES ? plan->edge_count : MOST_EDGES;
}

static void sample_edges(plan *plan) {
    float total = 0;
    for (uint32_t i = 0; i < plan->edge_count; i++) {
        total += edge_length(&plan->edges[i]);
    }
    float spacing = float_max(SPACING, total / MOST_POINTS);
    float passed = 0;
    for (uint32_t i = 0; i < plan->edge_count; i++) {
        const edge *edge = &plan->edges[i];
        vec2 along = vec2_unit(vec2_sub(edge->b, edge->a));
        while (plan->point_count < MOST_POINTS &&
               ((float)plan->point_count + 0.5f) * spacing < passed + edge_length(edge)) {
            vec2 at = vec2_add_scaled(edge->a, ((float)plan->point_count + 0.5f) * spacing - passed, along);
            plan->points[plan->point_count++] = (edge_point){at, along};
            plan->radius = float_max(plan->radius, vec2_distance(at, plan->middle));
        }
        passed += edge_length(edge);
    }
}

static plan *plan_of(const scene *scene) {
    plan *made = memory_new(1, sizeof *made);
    made->scene = scene;
    vec2 low, high;
    scene_plan_bounds(scene, &low, &high);
    made->middle = vec2_scale(vec2_add(low, high), 0.5f);
    float largest = 0;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        float area = ring_area(&scene->floors[i].outline);
        made->floor_y = area > largest ? scene->floors[i].y : made->floor_y;
        largest = float_max(largest, area);
    }
    list_edges(made);
    sample_edges(made);
    return made;
}

static vec2 moved(alignment move, vec2 point) {
    return vec3_on_plan(alignment_apply(move, (vec3){point.x, 0, point.y}));
}

static edge_point moved_point(alignment move, edge_point point) {
    return (edge_point){moved(move, point.at), moved((alignment){.yaw = move.yaw}, point.along)};
}

static alignment inverse_of(alignment move) {
    return (alignment){-move.yaw, vec3_scale(alignment_apply((alignment){.yaw = -move.yaw}, move.shift), -1)};
}

/* Of the edges that run the same way. False if none is within reach. */
static bool nearest_on_edges(const plan *plan, edge_point point, float reach, edge_point *nearest) {
    bool is_found = false;
    for (uint32_t i = 0; i < plan->edge_count; i++) {
        const edge *edge = &plan->edges[i];
        vec2 at = segment_nearest_point(edge->a, edge->b, point.at);
        float distance = vec2_distance(at, point.at);
        vec2 along = distance < reach ? vec2_unit(vec2_sub(edge->b, edge->a)) : (vec2){0};
        if (fabsf(vec2_dot(along, point.along)) > PARALLEL) {
            *nearest = (edge_point){at, along};
            reach = distance;
            is_found = true;
        }
    }
    return is_found;
}

/* One step of Gauss and Newton on the distances across the edges, for a turn about the old scan's middle and
 * a shift. The damping holds still whatever the edges leave free, such as a shift along a corridor. */
static alignment refined(const plan *old, const plan *new, alignment move, float reach) {
    vec3 rows[] = {{0.1f, 0, 0}, {0, 0.1f, 0}, {0, 0, 0.1f}};
    vec3 sums = {0};
    for (uint32_t i = 0; i < new->point_count; i++) {
        edge_point point = moved_point(move, new->points[i]), target;
        if (nearest_on_edges(old, point, reach, &target)) {
            vec2 normal = {-target.along.y, target.along.x};
            vec3 slope = {normal.x, normal.y, vec2_cross(normal, vec2_sub(point.at, old->middle))};
            rows[0] = vec3_add_scaled(rows[0], slope.x, slope);
            rows[1] = vec3_add_scaled(rows[1], slope.y, slope);
            rows[2] = vec3_add_scaled(rows[2], slope.z, slope);
            sums = vec3_add_scaled(sums, vec2_dot(normal, vec2_sub(target.at, point.at)), slope);
        }
    }
    vec3 minors[] = {vec3_cross(rows[1], rows[2]), vec3_cross(rows[2], rows[0]),
                     vec3_cross(rows[0], rows[1])};
    vec3 step =
        vec3_scale((vec3){vec3_dot(minors[0], sums), vec3_dot(minors[1], sums), vec3_dot(minors[2], sums)},
                   1 / float_max(vec3_dot(rows[0], minors[0]), 0.001f));
    if (!(vec3_length(step) < 1)) {
        return move;
    }
    vec3 middle = {old->middle.x, 0, old->middle.y};
    alignment turn = {step.z, vec3_add(middle, (vec3){step.x, 0, step.y})};
    return (alignment){move.yaw + step.z, alignment_apply(turn, vec3_sub(move.shift, middle))};
}

static float share_on_edges(const plan *from, const plan *onto, alignment move, float *error) {
    float count = 0, squares = 0;
    for (uint32_t i = 0; i < from->point_count; i++) {
        edge_point point = moved_point(move, from->points[i]), target;
        if (nearest_on_edges(onto, point, ON_EDGE, &target)) {
            count++;
            squares += vec2_dot(vec2_sub(target.at, point.at), vec2_sub(target.at, point.at));
        }
    }
    *error = sqrtf(squares / float_max(count, 1));
    return count / float_max((float)from->point_count, 1);
}

static bool is_on_a_box(const scene *scene, vec3 point) {
    for (uint32_t i = 0; i < scene->box_count && i < MOST_BOXES; i++) {
        const scene_box *box = &scene->boxes[i];
        vec3 local = alignment_apply((alignment){.yaw = -box->yaw}, vec3_sub(point, box->center));
        if (fabsf(local.x) < box->half.x + ON_EDGE && fabsf(local.z) < box->half.z + ON_EDGE &&
            fabsf(local.y - box->half.y) < SAME_TOP) {
            return true;
        }
    }
    return false;
}

static bool is_at_a_door(const scene *scene, vec2 point) {
    for (uint32_t i = 0; i < scene->door_count; i++) {
        if (vec2_distance(point, vec2_scale(vec2_add(scene->doors[i].a, scene->doors[i].b), 0.5f)) <
            SAME_DOOR) {
            return true;
        }
    }
    return false;
}

/* The share of the tops of furniture that lands on the other's. A door counts as a square metre, and so does
 * nothing at all, so that one stool decides little. */
static float share_on_furniture(const scene *from, const scene *onto, alignment move) {
    float all = 1, landed = 0;
    for (uint32_t i = 0; i < from->box_count && i < MOST_BOXES; i++) {
        const scene_box *box = &from->boxes[i];
        for (int corner = 0; corner < 4; corner++) {
            vec3 local = {box->half.x * (corner & 1 ? 0.5f : -0.5f), box->half.y,
                          box->half.z * (corner & 2 ? 0.5f : -0.5f)};
            vec3 point = alignment_apply(move, alignment_apply((alignment){box->yaw, box->center}, local));
            all += box->half.x * box->half.z;
            landed += is_on_a_box(onto, point) ? box->half.x * box->half.z : 0;
        }
    }
    for (uint32_t i = 0; i < from->door_count && onto->door_count > 0; i++) {
        all++;
        landed +=
            is_at_a_door(onto, moved(move, vec2_scale(vec2_add(from->doors[i].a, from->doors[i].b), 0.5f)))
                ? 1
                : 0;
    }
    return landed / all;
}

static candidate try_move(const plan *old, const plan *new, alignment move) {
    for (int round = 0; round < ROUNDS; round++) {
        move = refined(old, new, move,
                       round < ROUNDS / 3       ? SAME_SHIFT
                       : round < 2 * ROUNDS / 3 ? ON_EDGE
                                                : ON_EDGE / 2);
    }
    move.yaw = remainderf(move.yaw, 2 * PI);
    move.shift.y = old->floor_y - new->floor_y;
    candidate tried = {.match.to_old = move};
    alignment back = inverse_of(move);
    tried.match.overlap =
        (share_on_edges(new, old, move, &tried.match.error) + share_on_edges(old, new, back, &(float){0})) /
        2;
    float furniture =
        share_on_furniture(new->scene, old->scene, move) + share_on_furniture(old->scene, new->scene, back);
    tried.score = tried.match.overlap + FURNITURE_WEIGHT * furniture / 2;
    return tried;
}

static float heading_of(const edge *edge) {
    return atan2f(edge->a.y - edge->b.y, edge->b.x - edge->a.x);
}

static bool is_same_turn(float one, float other) {
    return fabsf(remainderf(one - other, 2 * PI)) < SAME_TURN;
}

static int list_turns(const plan *old, const plan *new, float turns[MOST_TURNS]) {
    int count = 0;
    for (uint32_t i = 0; i < 2 * LONG_EDGES * LONG_EDGES && count < MOST_TURNS; i++) {
        uint32_t in_old = i / 2 % LONG_EDGES, in_new = i / 2 / LONG_EDGES;
        if (in_old < old->edge_count && in_new < new->edge_count) {
            turns[count] =
                heading_of(&old->edges[in_old]) - heading_of(&new->edges[in_new]) + (float)(i % 2) * PI;
            int same = 0;
            while (!is_same_turn(turns[same], turns[count])) {
                same++;
            }
            count += same == count;
        }
    }
    return count;
}

/* Each pair votes for the four cells around its shift, so that no peak is split by a border between cells. */
static void cast_votes(const plan *old, const plan *new, alignment centred, float cell, uint32_t *votes) {
    for (uint32_t i = 0; i < new->point_count; i++) {
        edge_point point = moved_point(centred, new->points[i]);
        for (uint32_t j = 0; j < old->point_count; j++) {
            vec2 place = vec2_scale(vec2_sub(old->points[j].at, point.at), 1 / cell);
            int column = (int)floorf(place.x) + VOTE_SIDE / 2, row = (int)floorf(place.y) + VOTE_SIDE / 2;
            for (int k = 0; k < 4 && fabsf(vec2_dot(point.along, old->points[j].along)) > PARALLEL; k++) {
                votes[(row + k / 2) * VOTE_SIDE + column + k % 2]++;
            }
        }
    }
}

/* Empties the cells around it. */
static vec2 take_peak(uint32_t *votes, float cell) {
    int peak = 0;
    for (int i = 0; i < VOTE_SIDE * VOTE_SIDE; i++) {
        peak = votes[i] > votes[peak] ? i : peak;
    }
    for (int i = 0; i < 25; i++) {
        votes[int_clamp(peak + (i / 5 - 2) * VOTE_SIDE + i % 5 - 2, 0, VOTE_SIDE * VOTE_SIDE - 1)] = 0;
    }
    int column = peak % VOTE_SIDE - VOTE_SIDE / 2, row = peak / VOTE_SIDE - VOTE_SIDE / 2;
    return (vec2){(float)column * cell, (float)row * cell};
}

static void try_turn(const plan *old, const plan *new, float yaw, candidate candidates[SHIFTS]) {
    vec2 between = vec2_sub(old->middle, moved((alignment){.yaw = yaw}, new->middle));
    alignment centred = {yaw, {between.x, 0, between.y}};
    float cell = float_max(VOTE_CELL, 2 * (old->radius + new->radius) / (VOTE_SIDE - 8));
    uint32_t *votes = memory_new((size_t)VOTE_SIDE * VOTE_SIDE, sizeof *votes);
    cast_votes(old, new, centred, cell, votes);
    for (int i = 0; i < SHIFTS; i++) {
        vec2 shift = vec2_add(between, take_peak(votes, cell));
        candidates[i] = try_move(old, new, (alignment){yaw, {shift.x, 0, shift.y}});
    }
    free(votes);
}

static bool is_same_move(const plan *new, alignment one, alignment other, float reach) {
    return is_same_turn(one.yaw, other.yaw) &&
           vec2_distance(moved(one, new->middle), moved(other, new->middle)) < reach;
}

static int best_first(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return (a->score < b->score) - (a->score > b->score);
}

/* Where several fit alike and one of them is no move at all, the two files have one origin. */
static bool choose(const plan *new, const candidate *candidates, int count, scene_match *match, reason *why) {
    *match = candidates[0].match;
    if (match->overlap < LEAST_OVERLAP) {
        return refuse(why,
                      "the new scan does not match the old one: at best %.0f%% of their walls lie on each "
                      "other, so it may be of another room",
                      100.0 * match->overlap);
    }
    bool has_rival = false;
    for (int i = 0; i < count && candidates[i].score > candidates[0].score - CLEAR_LEAD; i++) {
        if (is_same_move(new, candidates[i].match.to_old, (alignment){0}, SAME_ORIGIN)) {
            *match = candidates[i].match;
            return true;
        }
        has_rival |= !is_same_move(new, candidates[i].match.to_old, match->to_old, SAME_SHIFT);
    }
    return !has_rival || refuse(why, "the new scan matches the old one in more ways than one, and too little "
                                     "furniture is the same to tell which is right");
}

bool scene_match_move(const scene *old, scene *new, scene_match *match, reason *why) {
    plan *old_plan = plan_of(old), *new_plan = plan_of(new);
    float turns[MOST_TURNS];
    int turn_count = list_turns(old_plan, new_plan, turns);
    candidate candidates[MOST_TURNS * SHIFTS] = {0};
    for (int i = 0; i < turn_count; i++) {
        try_turn(old_plan, new_plan, turns[i], &candidates[(size_t)i * SHIFTS]);
    }
    qsort(candidates, (size_t)turn_count * SHIFTS, sizeof *candidates, best_first);
    bool is_matched = choose(new_plan, candidates, turn_count * SHIFTS, match, why);
    free(old_plan->edges);
    free(new_plan->edges);
    free(old_plan);
    free(new_plan);
    if (is_matched) {
        alignment_move_scene(match->to_old, new);
    }
    return is_matched && scene_check(new, why);
}

void scene_match_describe(const scene_match *match, cJSON *object) {
    cJSON *described = cJSON_AddObjectToObject(object, "match");
    json_add_number(described, "yaw", match->to_old.yaw);
    json_add_vec3(described, "shift", match->to_old.shift);
    json_add_number(described, "overlap", match->overlap);
    json_add_number(described, "error", match->error);
}
