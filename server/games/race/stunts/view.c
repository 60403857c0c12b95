#include "server/games/race/stunts/view.h"

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/spots/sight.h"

#define CUT_SPACING 0.12f
#define CUT_REACH (0.6f * CUT_SPACING) /* along the road, so that neighbours overlap */
#define HIDDEN_COST 6.0f               /* for each metre on which a car is hidden */
#define LOOMING_COST 3.0f              /* for each square metre that it covers, at a metre from the eye */

bool view_is_clear(const plan_context *context, const piece *piece) {
    bool is_seen = true;
    for (uint32_t i = 0; i < piece->count && is_seen; i += 2) {
        is_seen = !shadows_hide(&context->shadows, &context->scaled->voxels, piece->line[i].point.position);
    }
    return is_seen;
}

typedef struct {
    road_sample *cuts;
    balls balls; /* around each */
} cut_list;

static void add_cut(cut_list *list, road_sample cut) {
    list->cuts = memory_grow(list->cuts, list->balls.count, sizeof cut);
    list->cuts[list->balls.count] = cut;
    balls_add(&list->balls, cut.position, cut.is_air ? 0.0f : vec2_length((vec2){cut.width / 2, CUT_REACH}));
}

static void add_piece(cut_list *list, const piece *piece) {
    for (uint32_t i = 0; i < piece->count; i++) {
        add_cut(list, stunt_piece_cut(piece, 2 * i));
    }
}

static void add_straight(cut_list *list, vec3 from, vec3 to) {
    road_sample cut = {.forward = vec3_unit(vec3_sub(to, from)), .width = RULE_FULL_WIDTH};
    cut.right = vec3_unit(vec3_cross(cut.forward, VEC3_UP));
    cut.up = vec3_cross(cut.right, cut.forward);
    int steps = (int)(vec3_distance(from, to) / CUT_SPACING) + 1;
    for (int i = 0; i < steps; i++) {
        cut.position = vec3_lerp(from, to, (float)i / (float)steps);
        add_cut(list, cut);
    }
}

typedef struct {
    const road_sample *cuts;
    vec3 from, direction;
} ray_at_cuts;

static bool blocks(uint32_t index, const void *context) {
    const ray_at_cuts *ray = context;
    const road_sample *cut = &ray->cuts[index];
    vec3 offset = vec3_sub(ray->from, cut->position);
    float distance = -vec3_dot(offset, cut->up) / vec3_dot(ray->direction, cut->up);
    vec3 hit = vec3_add_scaled(offset, distance, ray->direction);
    return distance > 0.0f && fabsf(vec3_dot(hit, cut->forward)) < CUT_REACH &&
           fabsf(vec3_dot(hit, cut->right)) < cut->width / 2;
}

static float cost_of_car(vec3 eye, const road_sample *under, const cut_list *list) {
    vec3 car = vec3_add_scaled(under->position, CAR_HEIGHT, under->up);
    float distance = vec3_distance(eye, car);
    vec3 direction = vec3_unit(vec3_sub(eye, car));
    const ray_at_cuts ray = {list->cuts, vec3_add_scaled(car, OWN_ROAD, direction), direction};
    bool is_hidden = balls_any_along(&list->balls, ray.from, direction, blocks, &ray);
    float covered =
        under->width * fabsf(vec3_dot(direction, under->up)) / float_max(distance * distance, 0.1f);
    return (is_hidden ? HIDDEN_COST : 0.0f) + LOOMING_COST * covered;
}

/* For each metre of road, from the spot that sees it worst. Only every other cut has a car on it. */
static float mean_cost(plan_context *context, const cut_list *list) {
    uint32_t count = list->balls.count;
    float worst = 0.0f;
    for (uint32_t spot = 0; spot < context->audience.count; spot++) {
        vec3 eye =
            vec3_scale(vec3_raised(context->audience.places[spot], EYE_HEIGHT), 1 / context->scaled->scale);
        float cost = 0.0f;
        for (uint32_t i = spot % 2; i < count; i += 2) {
            cost += cost_of_car(eye, &list->cuts[i], list);
        }
        worst = float_max(worst, 2 * cost / (float)count);
        context->work_left -= count * (WORK_MOVE + count / 32);
    }
    return worst;
}

static void cut_list_free(cut_list *list) {
    free(list->cuts);
    balls_free(&list->balls);
}

float view_cost(plan_context *context, const piece *piece) {
    if (context->audience.count == 0) {
        return 0.0f;
    }
    cut_list list = {0};
    add_piece(&list, piece);
    float cost = piece->length * mean_cost(context, &list);
    cut_list_free(&list);
    return cost;
}

float view_cost_of_lap(plan_context *context, const piece *const *pieces, int count) {
    cut_list list = {0};
    for (int i = 0; i < count && context->audience.count > 0; i++) {
        const piece *piece = pieces[i];
        add_piece(&list, piece);
        add_straight(&list, pose_ahead(piece_pose(piece, piece->count - 1), RUN_OUT),
                     pose_ahead(piece_pose(pieces[(i + 1) % count], 0), -RUN_OUT));
    }
    float cost = CUT_SPACING * (float)list.balls.count * mean_cost(context, &list);
    cut_list_free(&list);
    return cost;
}
