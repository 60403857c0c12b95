#include "server/games/race/stunts/sites.h"

#include "common/math/trig.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/stunts/stock_shapes.h"

#define NEARBY 2.2f /* from a section's straight line */
#define MOST_ASIDE 1.3f
#define MOST_LIFT 1.0f
#define SHORTEST_FACE 0.7f
#define LOWEST_FACE 0.45f
#define HIGHEST_RIDE 1.3f /* of its way in, above the floor */
#define LEAST_WALL_GAP 0.07f
#define WALL_GAP_STEP 0.025f
#define LOWEST_HURDLE 0.15f
#define HIGHEST_HURDLE 1.2f
#define LONGEST_GAP 1.7f
#define FURNITURE_REACH 0.45f /* under a flight or a ramp, for it to look like a part of the jump */
#define RAMP_ROOM 1.1f        /* for a ramp, and to turn on to it */
#define EASY_HEIGHT 0.8f
#define ON_TOP 0.07f /* from furniture to a road that stands on it */
#define HURDLE_STEP 0.06f

/* In metres of detour. */
#define SMALLNESS_COST 1.5f
#define HEIGHT_COST 2.5f /* for each metre */

enum { WALL_GAPS = 6, HURDLE_STEPS = 5 };

static vec3 level(vec2 direction) {
    return (vec3){direction.x, 0.0f, direction.y};
}

static vec2 right_of(vec2 direction) {
    return (vec2){-direction.y, direction.x};
}

static float distance_to_line(vec2 from, vec2 to, vec2 point) {
    return vec2_distance(segment_nearest_point(from, to, point), point);
}

static void add_face(surroundings *near, scene_wall face) {
    vec2 start = vec3_on_plan(near->start);
    vec2 end = vec3_on_plan(near->end);
    vec2 nearest = segment_nearest_point(face.a, face.b, vec2_scale(vec2_add(start, end), 0.5f));
    if (near->face_count < MAX_FACES && vec2_distance(face.a, face.b) >= SHORTEST_FACE &&
        face.y1 - face.y0 >= LOWEST_FACE && distance_to_line(start, end, nearest) < NEARBY) {
        near->faces[near->face_count++] = face;
    }
}

/* A plain mesh names no walls, but they stand along the edge of its floor. */
static void gather_walls(surroundings *near, const scaled_scene *scaled) {
    const scene *real = scaled->prepared->scene;
    float factor = 1 / scaled->scale;
    for (const scene_wall *wall = real->walls; wall < real->walls + real->wall_count; wall++) {
        add_face(near, (scene_wall){vec2_scale(wall->a, factor), vec2_scale(wall->b, factor),
                                    wall->y0 * factor, wall->y1 * factor});
    }
    bool is_plain_mesh = real->wall_count == 0 && real->mesh.triangle_count > 0;
    for (uint32_t i = 0; is_plain_mesh && i < scaled->scene.floor_count; i++) {
        const scene_floor *floor = &scaled->scene.floors[i];
        const ring *edge = &floor->outline;
        for (uint32_t j = 0; j < edge->count; j++) {
            add_face(near, (scene_wall){edge->points[j], edge->points[(j + 1) % edge->count], floor->y,
                                        scaled->field.bounds.high.y});
        }
    }
}

static void add_box(surroundings *near, const scaled_scene *scaled, const scene_box *box) {
    static const int corners[] = {0, 1, 5, 4, 0};
    cuboid shape = cuboid_of_box(box);
    float top = box->center.y + box->half.y;
    for (int i = 0; i < 4; i++) {
        add_face(near, (scene_wall){vec3_on_plan(cuboid_corner(&shape, corners[i])),
                                    vec3_on_plan(cuboid_corner(&shape, corners[i + 1])),
                                    box->center.y - box->half.y, top});
    }
    float height = top - scaled_scene_resting_y(scaled, box->center);
    if (near->hurdle_count < MAX_HURDLES && height > LOWEST_HURDLE &&
        height < HIGHEST_HURDLE / scaled->scale &&
        distance_to_line(vec3_on_plan(near->start), vec3_on_plan(near->end), vec3_on_plan(box->center)) <
            NEARBY) {
        near->hurdles[near->hurdle_count++] = box;
    }
}

void surroundings_gather(surroundings *near, const scaled_scene *scaled, vec3 start, vec3 end) {
    near->start = start;
    near->end = end;
    near->may_share_start = near->may_share_end = false;
    near->face_count = near->hurdle_count = 0;
    gather_walls(near, scaled);
    for (uint32_t i = 0; i < scaled->scene.box_count; i++) {
        add_box(near, scaled, &scaled->scene.boxes[i]);
    }
    *scaled->work_left -= WORK_MOVE * (scaled->prepared->scene->wall_count + 4 * scaled->scene.box_count);
}

/* From 0 to 1, and more often small. */
static float draw_small(rng *rng) {
    return rng_between(rng, 0.0f, 1.0f) * rng_between(rng, 0.0f, 1.0f);
}

/* Mostly the way that the section runs. */
static vec2 draw_heading(rng *rng, const surroundings *near) {
    float turn = PI * draw_small(rng);
    turn = rng_below(rng, 2) ? turn : -turn;
    return vec2_turned(vec2_toward(near->start, near->end), trig_direction(turn));
}

static vec3 draw_beside(plan_context *context, const surroundings *near) {
    rng *rng = &context->rng;
    vec3 point = vec3_lerp(near->start, near->end, rng_between(rng, 0.1f, 0.9f));
    float aside = MOST_ASIDE * rng_between(rng, -1.0f, 1.0f);
    point = vec3_add_scaled(point, aside, level(right_of(vec2_toward(near->start, near->end))));
    float resting = scaled_scene_resting_y(context->scaled, point);
    uint32_t choice = rng_below(rng, 3);
    point.y = choice == 0 ? resting : float_max(point.y, resting);
    return vec3_raised(point, choice == 2 ? rng_between(rng, 0.0f, MOST_LIFT) : 0.0f);
}

static void shift(piece *piece, vec3 by) {
    piece_place(piece, by, (vec2){1.0f, 0.0f}, false);
}

static vec3 exit_of(const piece *piece) {
    return piece->line[piece->count - 1].point.position;
}

/* From the checkpoint at the section's start, up to the one at its end, or anywhere beside it. */
static bool put_in_the_open(plan_context *context, const surroundings *near, const stunt_shape *shape,
                            placement *site) {
    rng *rng = &context->rng;
    vec2 heading = draw_heading(rng, near);
    stunt_piece_make(&site->piece, shape, heading, rng_below(rng, 2));
    vec3 span = exit_of(&site->piece);
    uint32_t choice = rng_below(rng, 4);
    site->at_start = choice == 0 && near->may_share_start;
    site->at_end = choice == 1 && near->may_share_end;
    if (site->at_start || site->at_end) {
        shift(&site->piece, site->at_start ? near->start : vec3_sub(near->end, span));
    } else {
        vec3 middle = draw_beside(context, near);
        shift(&site->piece, vec3_sub(middle, (vec3){span.x / 2, float_min(span.y, 0.0f), span.z / 2}));
    }
    return stunt_piece_is_clear(context->scaled, &site->piece);
}

/* As near to a face as its bumps allow. */
static bool put_on_a_wall(plan_context *context, const surroundings *near, const stunt_shape *shape,
                          placement *site) {
    const scaled_scene *scaled = context->scaled;
    rng *rng = &context->rng;
    const scene_wall *face = &near->faces[rng_below(rng, near->face_count)];
    vec3 beside = draw_beside(context, near);
    vec2 along = vec2_unit(vec2_sub(face->b, face->a));
    vec2 heading = vec2_scale(along, vec2_dot(along, draw_heading(rng, near)) < 0.0f ? -1.0f : 1.0f);
    vec2 foot = segment_nearest_point(face->a, face->b, vec3_on_plan(beside));
    foot = vec2_add_scaled(foot, rng_between(rng, -0.8f, 0.8f), along);
    bool is_on_left = vec2_cross(heading, vec2_sub(vec3_on_plan(beside), foot)) > 0.0f;
    vec3 outward = level(vec2_scale(right_of(heading), is_on_left ? 1.0f : -1.0f));

    vec3 at = vec3_add_scaled((vec3){foot.x, beside.y, foot.y}, shape->points[0].width / 2, outward);
    at = vec3_add_scaled(at, LEAST_WALL_GAP, outward);
    float resting = scaled_scene_resting_y(scaled, at);
    at.y = rng_below(rng, 2) ? float_max(at.y, resting) : resting + rng_between(rng, 0.0f, HIGHEST_RIDE);
    if (resting == -INFINITY || at.y + LOWEST_FACE / 2 > face->y1) {
        return false;
    }
    stunt_piece_make(&site->piece, shape, heading, is_on_left);
    shift(&site->piece, vec3_add_scaled(at, -0.5f, exit_of(&site->piece)));
    for (int gap = 0; gap < WALL_GAPS; gap++) {
        if (stunt_piece_is_clear(scaled, &site->piece)) {
            return true;
        }
        shift(&site->piece, vec3_scale(outward, WALL_GAP_STEP));
    }
    return false;
}

/* A line across the top of a box, square to two of its sides. */
typedef struct {
    vec3 middle;
    vec2 heading;
    float length;
} crossing;

static crossing draw_crossing(rng *rng, const scene_box *box) {
    cuboid shape = cuboid_of_box(box);
    int along = rng_below(rng, 2) ? 0 : 2;
    int across = 2 - along;
    float aside = float_max(shape.half[across] - RULE_FULL_WIDTH / 2, 0.0f) * rng_between(rng, -1.0f, 1.0f);
    return (crossing){vec3_raised(vec3_add_scaled(box->center, aside, shape.axes[across]), box->half.y),
                      vec2_scale(vec3_on_plan(shape.axes[along]), rng_below(rng, 2) ? 1.0f : -1.0f),
                      2 * shape.half[along]};
}

/* Puts a point of a piece at a place, or as little above it as is clear. */
static bool put_just_above(const scaled_scene *scaled, piece *piece, vec3 point, vec3 place) {
    shift(piece, vec3_sub(place, point));
    for (int step = 0; step < HURDLE_STEPS; step++) {
        if (stunt_piece_is_clear(scaled, piece)) {
            return true;
        }
        shift(piece, (vec3){0.0f, HURDLE_STEP, 0.0f});
    }
    return false;
}

static bool draw_shape(plan_context *context, stunt_shape *shape, stunt_def def) {
    context->work_left -= WORK_STUNT_SHAPE;
    return stunt_shape_draw(shape, def);
}

/* A quick test, before a shape is drawn: whether there is room so far along a crossing's line from its
 * middle. */
static bool has_room_at(const scaled_scene *scaled, crossing top, float along) {
    vec3 point =
        vec3_raised(vec3_add_scaled(top.middle, along, level(top.heading)), HURDLE_STEPS * HURDLE_STEP / 2);
    return scaled_scene_resting_y(scaled, point) > -INFINITY &&
           scaled_scene_clearance(scaled, point) > RULE_FULL_WIDTH / 2;
}

static bool jump_over(plan_context *context, crossing top, piece *jump) {
    rng *rng = &context->rng;
    stunt_def def = {STUNT_JUMP, .size = top.length + rng_between(rng, 0.2f, 0.45f)};
    def.slope = rng_between(rng, 0.4f, 0.65f);
    stunt_shape shape;
    if (def.size > LONGEST_GAP || !has_room_at(context->scaled, top, def.size / 2 + RAMP_ROOM) ||
        !has_room_at(context->scaled, top, -def.size / 2 - RAMP_ROOM) || !draw_shape(context, &shape, def)) {
        return false;
    }
    stunt_piece_make(jump, &shape, top.heading, false);
    flight_path flight = stunt_piece_flight(jump);
    return put_just_above(context->scaled, jump, vec3_lerp(flight.takeoff, flight.landing, 0.5f), top.middle);
}

static bool jump_off(plan_context *context, crossing top, piece *jump) {
    rng *rng = &context->rng;
    float height = top.middle.y - scaled_scene_resting_y(context->scaled, top.middle);
    stunt_def def = {STUNT_JUMP, .size = rng_between(rng, 0.6f, 1.3f)};
    def.slope = rng_between(rng, 0.2f, 0.4f);
    def.rise = -height * rng_between(rng, 0.35f, 1.0f);
    stunt_shape shape;
    if (!has_room_at(context->scaled, top, top.length / 2 - RAMP_ROOM) ||
        !has_room_at(context->scaled, top, top.length / 2 + def.size + RAMP_ROOM) ||
        !draw_shape(context, &shape, def)) {
        return false;
    }
    stunt_piece_make(jump, &shape, top.heading, false);
    vec3 under_lip = stunt_piece_flight(jump).takeoff;
    under_lip.y = -HURDLE_STEP;
    return put_just_above(context->scaled, jump, under_lip,
                          vec3_add_scaled(top.middle, top.length / 2, level(top.heading)));
}

static bool stand_on(plan_context *context, const stunt_shape *shape, crossing top, piece *piece) {
    stunt_piece_make(piece, shape, top.heading, rng_below(&context->rng, 2));
    return put_just_above(context->scaled, piece, vec3_scale(exit_of(piece), 0.5f),
                          vec3_raised(top.middle, ON_TOP));
}

static bool is_above_furniture(const scaled_scene *scaled, vec3 point) {
    vec3 below = vec3_raised(point, -FURNITURE_REACH);
    below.y = float_max(below.y, scaled_scene_resting_y(scaled, point));
    return below.y < point.y && !scaled_scene_sees(scaled, point, below);
}

bool jump_uses_furniture(const scaled_scene *scaled, const piece *jump) {
    flight_path flight = stunt_piece_flight(jump);
    return is_above_furniture(scaled, vec3_lerp(flight.takeoff, flight.landing, 0.5f)) ||
           (flight.landing.y < flight.takeoff.y - HURDLE_STEP &&
            is_above_furniture(scaled, jump->line[2].point.position));
}

static float size_of_jump(const piece *jump) {
    flight_path flight = stunt_piece_flight(jump);
    return vec3_plan_distance(flight.takeoff, flight.landing) / LONGEST_GAP;
}

static bool put_somewhere(plan_context *context, const surroundings *near, stunt_kind kind,
                          const stunt_shape *shape, placement *site) {
    rng *rng = &context->rng;
    static const uint32_t sixths_on_furniture[STUNT_KIND_COUNT] = {
        [STUNT_LOOP] = 1, [STUNT_CORKSCREW] = 1, [STUNT_JUMP] = 3};
    if (near->hurdle_count > 0 && rng_below(rng, 6) < sixths_on_furniture[kind]) {
        crossing top = draw_crossing(rng, near->hurdles[rng_below(rng, near->hurdle_count)]);
        return kind == STUNT_JUMP ? (rng_below(rng, 2) ? jump_over : jump_off)(context, top, &site->piece)
                                  : stand_on(context, shape, top, &site->piece);
    }
    if (kind == STUNT_NONE) {
        site->piece = piece_grid();
        vec3 middle = draw_beside(context, near); /* apart, since compilers order arguments differently */
        piece_place(&site->piece, middle, draw_heading(rng, near), false);
        return stunt_piece_is_clear(context->scaled, &site->piece);
    }
    if (kind == STUNT_WALL_RIDE) {
        return near->face_count > 0 && put_on_a_wall(context, near, shape, site);
    }
    return put_in_the_open(context, near, shape, site);
}

/* A loop or a grid looks best standing on the floor or on furniture. The others belong in the air, but below
 * a child's eyes. */
static float cost_of_height(const scaled_scene *scaled, stunt_kind kind, const piece *piece) {
    vec3 foot = vec3_lerp(piece->line[0].point.position, exit_of(piece), 0.5f);
    float height = float_clamp(foot.y - scaled_scene_resting_y(scaled, foot), 0.0f, MAX_BUILD_HEIGHT);
    float cost = HEIGHT_COST * float_max(height - EASY_HEIGHT / scaled->scale, 0.0f);
    if (height > 0.0f && (kind == STUNT_LOOP || kind == STUNT_NONE)) {
        cost += HEIGHT_COST * height * scaled_scene_sight(scaled, foot, vec3_raised(foot, -height));
    }
    return cost;
}

bool site_draw(plan_context *context, const surroundings *near, stunt_kind kind, placement *site) {
    site->at_start = site->at_end = false;
    context->work_left -= WORK_PLACEMENT;
    const stock_shape *stock = stock_shape_pick(kind, &context->rng);
    if (!put_somewhere(context, near, kind, &stock->shape, site)) {
        return false;
    }
    site->cost = SMALLNESS_COST * (1.0f - (kind == STUNT_JUMP ? size_of_jump(&site->piece) : stock->size));
    site->cost += cost_of_height(context->scaled, kind, &site->piece);
    return true;
}
