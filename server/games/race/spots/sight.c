/* A line of sight marches through the distance field, in steps as long as the clearance. The road is a row of
 * thin boxes. */
#include "server/games/race/spots/sight.h"

#include "common/base/memory.h"

#define OWN_ROAD 0.1f  /* the last of a line of sight, which the road under the car cannot block */
#define GRAZING 0.028f /* on a surface, the field reads up to half a cell */
#define LEAST_STEP 0.02f
#define ROAD_HALO 0.015f
#define PROBING_STEP 0.04f

enum { SAMPLES_PER_BOX = 5, MOST_BOXES = 600 };

typedef struct {
    cuboid point;
    float margin;
} nearness;

static bool is_real_and_near(const solid *solid, void *context) {
    const nearness *near = context;
    return solid->kind != SOLID_KEEP_OUT &&
           cuboid_nears_triangle(&near->point, &solid->triangle, near->margin);
}

static bool is_near_zone(const scene *scene, vec3 point, float reach) {
    bool is_near = false;
    for (uint32_t i = 0; i < scene->keep_out_count && !is_near; i++) {
        is_near = ring_distance(&scene->keep_outs[i].outline, vec3_on_plan(point)) < reach;
    }
    return is_near;
}

/* The field cannot tell a zone from a wall, so near one the triangles are asked. */
float real_clearance(const prepared_scene *prepared, vec3 point, float reach) {
    float clearance = field_distance(&prepared->field, point);
    if (clearance >= reach || !is_near_zone(prepared->scene, point, clearance + PROBING_STEP)) {
        return float_min(clearance, reach);
    }
    nearness near = {{.center = point, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, reach};
    bounds around = bounds_grown((bounds){point, point}, reach);
    return solids_find(&prepared->solids, around, is_real_and_near, &near) ? clearance : reach;
}

bool sight_is_clear(const prepared_scene *prepared, vec3 spot, vec3 car) {
    vec3 way = vec3_sub(vec3_raised(spot, EYE_HEIGHT), car);
    float length = vec3_length(way);
    float along = OWN_ROAD;
    while (along < length) {
        vec3 point = vec3_add_scaled(car, along / length, way);
        float clearance = field_distance(&prepared->field, point);
        if (clearance < GRAZING && real_clearance(prepared, point, GRAZING) < GRAZING) {
            return false;
        }
        along += float_max(clearance - LEAST_STEP, LEAST_STEP);
    }
    return true;
}

lap_sight lap_sight_create(const prepared_scene *prepared, const road *road) {
    uint32_t stride = (uint32_t)int_max(SAMPLES_PER_BOX, (int)road->count / MOST_BOXES);
    lap_sight lap = {prepared, road, memory_new(road->count / stride + 1, sizeof(cuboid)), 0};
    float lowest_car = scene_lowest_floor_y(prepared->scene) + CAR_HEIGHT;
    for (uint32_t i = 0; i < road->count; i += stride) {
        const road_sample *at = &road->samples[i];
        if (at->position.y + fabsf(at->right.y) * at->width / 2 > lowest_car + ROAD_HALO) {
            lap.raised[lap.raised_count++] = (cuboid){
                at->position,
                {at->up, at->right, at->forward},
                {ROAD_HALO, at->width / 2 + ROAD_HALO, 0.6f * (float)stride * road->spacing},
            };
        }
    }
    return lap;
}

void lap_sight_free(lap_sight *lap) {
    free(lap->raised);
}

/* The slab test, from OWN_ROAD to `length` along a ray. */
static bool crosses(const cuboid *box, vec3 from, vec3 direction, float length) {
    vec3 offset = vec3_sub(box->center, from);
    float along = vec3_dot(offset, direction);
    if (vec3_dot(offset, offset) - along * along >
        box->half[1] * box->half[1] + box->half[2] * box->half[2]) {
        return false;
    }
    float first = OWN_ROAD;
    float last = length;
    for (int axis = 0; axis < 3; axis++) {
        float rate = vec3_dot(direction, box->axes[axis]);
        rate = copysignf(float_max(fabsf(rate), 1e-6f), rate);
        float middle = vec3_dot(offset, box->axes[axis]) / rate;
        first = float_max(first, middle - box->half[axis] / fabsf(rate));
        last = float_min(last, middle + box->half[axis] / fabsf(rate));
    }
    return first <= last;
}

bool lap_sight_sees(const lap_sight *lap, vec3 spot, float distance_along) {
    const road *road = lap->road;
    const road_sample *at =
        &road->samples[int_clamp((int)(distance_along / road->spacing), 0, (int)road->count)];
    vec3 car = vec3_add_scaled(at->position, CAR_HEIGHT, at->up);
    vec3 way = vec3_sub(vec3_raised(spot, EYE_HEIGHT), car);
    vec3 direction = vec3_unit(way);
    float length = vec3_length(way);
    bool is_seen = sight_is_clear(lap->prepared, spot, car);
    for (uint32_t i = 0; i < lap->raised_count && is_seen; i++) {
        is_seen = !crosses(&lap->raised[i], car, direction, length);
    }
    return is_seen;
}

float lap_sight_share(const lap_sight *lap, vec3 spot, int lines) {
    int seen = 0;
    for (int i = 0; i < lines; i++) {
        seen += lap_sight_sees(lap, spot, lap->road->length * (float)i / (float)lines);
    }
    return (float)seen / (float)lines;
}
