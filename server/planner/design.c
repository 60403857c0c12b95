/* Pieces are placed by trial: draw one, put it somewhere beside the straight line of a section, and see
 * whether it fits and what it would cost to get to and from. The turn table prices that with no search. */
#include "server/planner/design.h"

#include "server/planner/pieces.h"
#include "server/planner/rules.h"

#define GRID_STRAIGHT (GRID_LENGTH + 0.2f)
#define FIRST_CHECKPOINT_BONUS 2.4f /* metres of detour that it is worth to start there */
#define FIRST_TURN_COST 0.8f        /* of a right angle */
#define METRES_PER_PIECE 2.4f
#define LEAST_PIECE_WIDTH 0.27f
#define MOST_PRESSURE 0.5f
#define TRAFFIC_REACH 0.8f
#define MOST_TRAFFIC 2.0f
#define LEAST_SWERVE 0.35f
#define SWERVE_REACH 1.4f
#define SWERVE_CLEARANCE 0.24f
#define MOST_SWERVE_DETOUR 3.5f
#define HIDDEN_COST 1.5f
#define TABLE_RUN_HEIGHT 0.1f
#define HIGHEST_TABLE 1.2f

enum {
    SWERVE_TRIALS = 30,
    PIECE_RUNWAY = 8,
    GRID_DIRECTIONS = 24,
    GRID_TRIALS = 24,
    PIECE_TRIALS = 14,
    KINDS_TRIED = 3,
    MOST_PIECES_IN_A_LEG = 3
};

typedef struct {
    piece piece;
    int section;
    bool at_start, at_end; /* it shares that end with the section */
    float cost;
} placement;

static bool has_room(job *job, const placement *trial, float least_width) {
    const piece *piece = &trial->piece;
    vec3 start = job->lap.sections[trial->section].start;
    vec3 end = lap_section(&job->lap, trial->section + 1)->start;
    job->work_left -= 2;
    for (uint32_t i = 0; i < piece->count; i++) {
        road_pose at = piece_pose(piece, i);
        float resting = site_resting_y(job->site, at.position);
        float from_start = vec3_distance(start, piece->line[0].point.position) + MOVE_LENGTH * (float)i;
        float to_end = vec3_distance(end, piece->line[piece->count - 1].point.position) +
                       MOVE_LENGTH * (float)(piece->count - 1 - i);
        if (resting == -INFINITY || at.position.y < resting - RESTING_HEIGHT ||
            site_width(job->site, &at) < least_width ||
            crowd_pressure(&job->crowd, at.position, from_start, to_end) > MOST_PRESSURE) {
            return false;
        }
    }
    const space *space = &job->site->space;
    return space_region_at(space, piece->line[0].point.position) == space_region_at(space, start) &&
           site_runway(job->site, pose_reversed(piece_pose(piece, 0)), PIECE_RUNWAY) == PIECE_RUNWAY &&
           site_runway(job->site, piece_pose(piece, piece->count - 1), PIECE_RUNWAY) == PIECE_RUNWAY;
}

/* The pose at the start of a section: as it is laid, or else as it would be with no obstacle about. */
static road_pose expected_pose(const lap *lap, int index) {
    const section *before = lap_section(lap, index - 1);
    const section *after = lap_section(lap, index);
    if (before->count || after->count) {
        return before->count ? before->exit : after->entry;
    }
    vec2 in = vec2_toward(before->start, after->start);
    vec2 out = vec2_toward(after->start, lap_section(lap, index + 1)->start);
    return (road_pose){after->start, vec2_unit(vec2_add_scaled(in, 1.001f, out)), 0};
}

/* About the length of road from one pose to another. An end whose direction is still open may give a little.
 */
static float link_length(const job *job, road_pose from, road_pose to, bool from_is_open, bool to_is_open) {
    vec2 chord = vec2_toward(from.position, to.position);
    from.direction = from_is_open ? vec2_unit(vec2_add_scaled(from.direction, 0.7f, chord)) : from.direction;
    to.direction = to_is_open ? vec2_unit(vec2_add_scaled(to.direction, 0.7f, chord)) : to.direction;
    float turning = turn_table_between(&job->site->turns, &from, &to);
    float climbing = 1.4f * fabsf(to.position.y - from.position.y) * (MOVE_LENGTH / MOVE_RISE);
    float direct = vec3_plan_distance(from.position, to.position);
    float awkwardness = float_max(float_max(turning, climbing) - direct, 0.0f);
    const float shortest_link = 0.3f; /* nearer than this, search has no room to line up */
    return direct + 2 * awkwardness + (direct < shortest_link ? 2.0f : 0.0f) +
           (site_sees(job->site, from.position, to.position) ? 0.0f : HIDDEN_COST);
}

static bool is_open(const lap *lap, int index) {
    return lap_section(lap, index - 1)->count == 0 && lap_section(lap, index)->count == 0;
}

static float link_between(const job *job, int index, const road_pose *from, const road_pose *to) {
    const lap *lap = &job->lap;
    return link_length(job, from ? *from : expected_pose(lap, index),
                       to ? *to : expected_pose(lap, index + 1), !from && is_open(lap, index),
                       !to && is_open(lap, index + 1));
}

/* What a piece adds to the lap. At a shared end it fixes the direction for the section beyond. */
static float detour(const job *job, const placement *trial) {
    road_pose entry = piece_pose(&trial->piece, 0);
    road_pose exit = piece_pose(&trial->piece, trial->piece.count - 1);
    int before = trial->section - trial->at_start;
    int after = trial->section + trial->at_end;
    float with =
        link_between(job, before, NULL, &entry) + trial->piece.length + link_between(job, after, &exit, NULL);
    for (int i = before; i <= after; i++) {
        with -= link_between(job, i, NULL, NULL);
    }
    return with;
}

static void lay(lap *lap, const placement *chosen, section_kind kind) {
    const piece *piece = &chosen->piece;
    int index = chosen->section;
    if (!chosen->at_end) {
        lap_split(lap, index, piece->line[piece->count - 1].point.position);
    }
    if (!chosen->at_start) {
        lap_split(lap, index++, piece->line[0].point.position);
    }
    lap_lay(lap, index, kind, piece->line, piece->count);
}

static vec2 random_turn(rng *rng, float most) {
    float angle = rng_between(rng, -most, most);
    return (vec2){cosf(angle), sinf(angle)};
}

/* A point at `share` of the way along a section's straight line, and `aside` to its right. */
static vec3 beside(const job *job, int index, float share, float aside) {
    vec3 from = job->lap.sections[index].start;
    vec3 to = lap_section(&job->lap, index + 1)->start;
    vec2 along = vec2_toward(from, to);
    vec3 point = vec3_add_scaled(vec3_lerp(from, to, share), aside, (vec3){-along.y, 0.0f, along.x});
    point.y = float_max(point.y, site_resting_y(job->site, point));
    return point;
}

static vec2 direction_of(const lap *lap, int index) {
    return vec2_toward(lap->sections[index].start, lap_section(lap, index + 1)->start);
}

static void consider_grid(job *job, placement trial, vec3 middle, vec2 direction, placement *best) {
    piece_place(&trial.piece, middle, direction, false);
    if (has_room(job, &trial, RULE_FULL_WIDTH)) {
        /* Eight cars abreast should not meet a hairpin straight off the line. */
        vec3 next = lap_section(&job->lap, trial.section + 1 + trial.at_end)->start;
        float first_turn =
            1.0f -
            vec2_dot(direction, vec2_toward(piece_pose(&trial.piece, trial.piece.count - 1).position, next));
        trial.cost += detour(job, &trial) + FIRST_TURN_COST * first_turn + rng_between(&job->rng, 0.0f, 0.6f);
        *best = trial.cost < best->cost ? trial : *best;
    }
}

static void consider_grids_in(job *job, const piece *straight, int index, placement *best) {
    const lap *lap = &job->lap;
    crowd_gather(&job->crowd, lap, index, &job->troubles);
    float bonus = index + 1 == lap->count ? FIRST_CHECKPOINT_BONUS : 0.0f;
    vec2 direction = random_turn(&job->rng, PI);
    for (int i = 0; i < GRID_DIRECTIONS; i++) {
        direction =
            vec2_turned(direction, (vec2){cosf(2 * PI / GRID_DIRECTIONS), sinf(2 * PI / GRID_DIRECTIONS)});
        vec3 half = vec3_scale((vec3){direction.x, 0.0f, direction.y}, straight->length / 2);
        consider_grid(job, (placement){*straight, index, .at_end = true, .cost = -bonus},
                      vec3_sub(lap_section(lap, index + 1)->start, half), direction, best);
        consider_grid(job, (placement){*straight, index, .at_start = true},
                      vec3_add(lap->sections[index].start, half), direction, best);
    }
    for (int i = 0; i < GRID_TRIALS; i++) {
        float share = rng_between(&job->rng, 0.2f, 0.8f);
        vec3 middle = beside(job, index, share, rng_between(&job->rng, -1.0f, 1.0f));
        consider_grid(job, (placement){*straight, index, .cost = 0.0f}, middle,
                      vec2_turned(direction_of(lap, index), random_turn(&job->rng, PI / 4)), best);
    }
}

void design_grid(job *job) {
    piece straight = piece_straight(GRID_STRAIGHT);
    for (uint32_t i = 0; i < straight.count; i++) {
        straight.line[i].on_grid = true;
    }
    placement best = {.cost = INFINITY};
    for (int i = job->lap.count - 1; i >= 0 && best.cost > 0.0f; i--) {
        consider_grids_in(job, &straight, i, &best);
    }
    if (best.cost < INFINITY) {
        lay(&job->lap, &best, SECTION_GRID);
    }
}

static piece_kind choose_kind(job *job) {
    uint32_t total = 0;
    for (int kind = 0; kind < PIECE_KIND_COUNT; kind++) {
        total += job->style->piece_odds[kind];
    }
    uint32_t drawn = rng_below(&job->rng, total);
    piece_kind kind = 0;
    while (drawn >= job->style->piece_odds[kind]) {
        drawn -= job->style->piece_odds[kind++];
    }
    return kind;
}

/* Just above the top of the box that is nearest on the plan, if there is one low enough. */
static vec3 on_furniture(const site *site, vec3 point) {
    vec3 best = point;
    float least = INFINITY;
    for (uint32_t i = 0; i < site->scene->box_count; i++) {
        const scene_box *box = &site->scene->boxes[i];
        vec3 top = vec3_raised(box->center, box->half.y + TABLE_RUN_HEIGHT);
        if (vec3_plan_distance(top, point) < least && top.y - site_resting_y(site, top) < HIGHEST_TABLE) {
            least = vec3_plan_distance(top, point);
            best = top;
        }
    }
    return vec3_add(best, vec3_scale((vec3){point.x - best.x, 0.0f, point.z - best.z}, 0.15f));
}

static piece draw_beside(job *job, piece_kind kind, int index, float share) {
    rng *rng = &job->rng;
    float climb = lap_section(&job->lap, index + 1)->start.y - job->lap.sections[index].start.y;
    float rise = copysignf(float_clamp(fabsf(climb), 0.36f, 1.3f), climb + rng_between(rng, -0.1f, 0.1f));
    piece piece = piece_draw(kind, rise, rng);
    bool bulges = kind == PIECE_SWEEPER || kind == PIECE_HAIRPIN;
    bool mirrored = rng_below(rng, 2);
    float aside = rng_between(rng, bulges ? 0.15f : 0.0f, bulges ? 0.9f : 0.45f) * (mirrored ? -1.0f : 1.0f);
    vec3 at = beside(job, index, share + rng_between(rng, -0.12f, 0.12f), aside);
    float resting = site_resting_y(job->site, at);
    if (kind == PIECE_FLYOVER) {
        at.y += rng_between(rng, 0.25f, 0.6f);
    } else if (kind == PIECE_SPIRAL) {
        at.y = float_max(at.y, resting + fabsf(rise) / 2 + 0.04f);
    } else if (kind == PIECE_TABLE_RUN) {
        at = on_furniture(job->site, at);
    } else if (job->style->raised_share == 0.0f && at.y - resting < 0.3f) {
        at.y = resting;
    }
    float freedom = kind == PIECE_TABLE_RUN ? PI / 2 : PI / 8;
    piece_place(&piece, at, vec2_turned(direction_of(&job->lap, index), random_turn(rng, freedom)), mirrored);
    return piece;
}

/* About how much other road will pass near a point, going by the straight lines of the other sections. */
static float traffic_near(const lap *lap, int index, vec3 point) {
    float total = 0.0f;
    for (int i = 0; i < lap->count; i++) {
        vec3 from = lap->sections[i].start;
        vec3 to = lap_section(lap, i + 1)->start;
        float length = float_max(vec3_distance(from, to), 2.5f * fabsf(to.y - from.y));
        int steps = (int)(length / (TRAFFIC_REACH / 4)) + 1;
        for (int step = 0; i != index && step < steps; step++) {
            vec3 at = vec3_lerp(from, to, ((float)step + 0.5f) / (float)steps);
            total += vec3_plan_distance(at, point) < TRAFFIC_REACH ? length / (float)steps : 0.0f;
        }
    }
    return total;
}

/* Lays a piece at about `share` of the way along a section. */
static bool add_piece(job *job, int index, float share) {
    static const float most_detours[PIECE_KIND_COUNT] = {
        [PIECE_SWEEPER] = 2.0f, [PIECE_CHICANE] = 1.8f, [PIECE_ESSES] = 2.2f,     [PIECE_HAIRPIN] = 3.2f,
        [PIECE_FLYOVER] = 2.0f, [PIECE_SPIRAL] = 5.5f,  [PIECE_TABLE_RUN] = 5.0f,
    };
    crowd_gather(&job->crowd, &job->lap, index, &job->troubles);
    for (int attempt = 0; attempt < KINDS_TRIED; attempt++) {
        piece_kind kind = choose_kind(job);
        for (int i = 0; i < PIECE_TRIALS; i++) {
            placement trial = {.piece = draw_beside(job, kind, index, share), .section = index};
            if (has_room(job, &trial, LEAST_PIECE_WIDTH) && detour(job, &trial) <= most_detours[kind] &&
                traffic_near(&job->lap, index, trial.piece.line[trial.piece.count / 2].point.position) <
                    MOST_TRAFFIC) {
                lay(&job->lap, &trial, SECTION_PIECE);
                return true;
            }
        }
    }
    return false;
}

bool design_swerve(job *job, int index, bool may_rise) {
    rng *rng = &job->rng;
    crowd_gather(&job->crowd, &job->lap, index, &job->troubles);
    for (int i = 0; i < SWERVE_TRIALS && job->lap.count + 2 <= LAP_MAX_SECTIONS; i++) {
        vec2 offset = {rng_between(rng, -SWERVE_REACH, SWERVE_REACH), 0.0f};
        offset.y = may_rise ? rng_between(rng, 0.0f, job->style->swerve_height) : 0.0f;
        vec3 at = vec3_raised(beside(job, index, rng_between(rng, 0.1f, 0.9f), offset.x), offset.y);
        if (vec2_length(offset) < LEAST_SWERVE || site_clearance(job->site, at) < SWERVE_CLEARANCE) {
            continue;
        }
        placement trial = {.piece = piece_straight(2 * MOVE_LENGTH), .section = index};
        piece_place(&trial.piece, at, vec2_turned(direction_of(&job->lap, index), random_turn(rng, PI / 3)),
                    false);
        if (has_room(job, &trial, LEAST_PIECE_WIDTH) && detour(job, &trial) <= MOST_SWERVE_DETOUR) {
            lay(&job->lap, &trial, SECTION_PIECE);
            return true;
        }
    }
    return false;
}

void design_pieces(job *job, float richness) {
    lap *lap = &job->lap;

    for (int index = 0; index < lap->count; index++) {
        float length = vec3_distance(lap->sections[index].start, lap_section(lap, index + 1)->start);
        int places = int_clamp((int)(length / METRES_PER_PIECE), 1, MOST_PIECES_IN_A_LEG);
        for (; places > 0 && lap->sections[index].count == 0 && lap->count + 2 <= LAP_MAX_SECTIONS;
             places--) {
            if (rng_between(&job->rng, 0.0f, 1.0f) < richness * job->style->piece_share &&
                add_piece(job, index, 0.5f / (float)places)) {
                index += 2;
            }
        }
    }
}
