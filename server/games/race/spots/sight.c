/* A line of sight marches through the distance field, in steps as long as the clearance. The road is a row of
 * thin boxes. */
#include "server/games/race/spots/sight.h"

#include "common/base/memory.h"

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

/* Four lines that are followed at once. A lane takes the next line when its own has ended. */
typedef struct {
    quad_points car, direction;
    quad along, length;
    sight_line *lines[QUAD]; /* NULL once there are no more */
} march;

static void march_take(march *march, int lane, sight_line *line) {
    march->lines[lane] = line;
    march->along[lane] = OWN_ROAD;
    march->length[lane] = INFINITY;
    vec3 direction = {0};
    if (line) {
        vec3 way = vec3_sub(vec3_raised(line->spot, EYE_HEIGHT), line->car);
        march->length[lane] = float_max(vec3_length(way), OWN_ROAD);
        direction = vec3_scale(way, 1 / march->length[lane]);
        march->car.x[lane] = line->car.x;
        march->car.y[lane] = line->car.y;
        march->car.z[lane] = line->car.z;
    }
    march->direction.x[lane] = direction.x;
    march->direction.y[lane] = direction.y;
    march->direction.z[lane] = direction.z;
}

void sight_follow(const prepared_scene *prepared, sight_line *lines, uint32_t count) {
    march march = {0};
    uint32_t taken = 0;
    for (int lane = 0; lane < QUAD; lane++) {
        march_take(&march, lane, taken < count ? &lines[taken++] : NULL);
    }
    for (uint32_t ended = 0; ended < count;) {
        quad_points at = {march.car.x + march.along * march.direction.x,
                          march.car.y + march.along * march.direction.y,
                          march.car.z + march.along * march.direction.z};
        quad clearance = field_distances(&prepared->field, at);
        march.along += quad_clamp(clearance - LEAST_STEP, LEAST_STEP, FIELD_RANGE);
        quad_mask may_end =
            ((clearance < GRAZING) | ~(march.along < march.length)) & (march.length < INFINITY);
        for (int lane = 0; quad_any(may_end) && lane < QUAD; lane++) {
            bool is_blocked =
                may_end[lane] && clearance[lane] < GRAZING &&
                real_clearance(prepared, (vec3){at.x[lane], at.y[lane], at.z[lane]}, GRAZING) < GRAZING;
            if (is_blocked || march.along[lane] >= march.length[lane]) {
                march.lines[lane]->is_clear = !is_blocked;
                march_take(&march, lane, taken < count ? &lines[taken++] : NULL);
                ended++;
            }
        }
    }
}

lap_sight lap_sight_create(const prepared_scene *prepared, const road *road) {
    uint32_t stride = (uint32_t)int_max(SAMPLES_PER_BOX, (int)road->count / MOST_BOXES);
    lap_sight lap = {prepared, road, memory_new(road->count / stride + 1, sizeof(cuboid)), {0}};
    float lowest_car = scene_lowest_floor_y(prepared->scene) + CAR_HEIGHT;
    for (uint32_t i = 0; i < road->count; i += stride) {
        const road_sample *at = &road->samples[i];
        if (!at->is_air && at->position.y + fabsf(at->right.y) * at->width / 2 > lowest_car + ROAD_HALO) {
            vec3 half = {ROAD_HALO, at->width / 2 + ROAD_HALO, 0.6f * (float)stride * road->spacing};
            lap.raised[lap.around_raised.count] =
                (cuboid){at->position, {at->up, at->right, at->forward}, {half.x, half.y, half.z}};
            balls_add(&lap.around_raised, at->position, vec3_length(half));
        }
    }
    return lap;
}

void lap_sight_free(lap_sight *lap) {
    free(lap->raised);
    balls_free(&lap->around_raised);
}

typedef struct {
    const cuboid *boxes;
    vec3 from, direction;
    float length;
} ray_at_boxes;

/* The slab test. */
static bool crosses(uint32_t index, const void *context) {
    const ray_at_boxes *ray = context;
    const cuboid *box = &ray->boxes[index];
    vec3 offset = vec3_sub(box->center, ray->from);
    float first = 0.0f;
    float last = ray->length;
    for (int axis = 0; axis < 3; axis++) {
        float rate = vec3_dot(ray->direction, box->axes[axis]);
        float per_rate = 1.0f / copysignf(float_max(fabsf(rate), 1e-6f), rate);
        float middle = vec3_dot(offset, box->axes[axis]) * per_rate;
        first = float_max(first, middle - box->half[axis] * fabsf(per_rate));
        last = float_min(last, middle + box->half[axis] * fabsf(per_rate));
    }
    return first <= last;
}

static sight_line line_to(const lap_sight *lap, vec3 spot, float distance_along) {
    const road *road = lap->road;
    const road_sample *at =
        &road->samples[int_clamp((int)(distance_along / road->spacing), 0, (int)road->count)];
    return (sight_line){.spot = spot, .car = vec3_add_scaled(at->position, CAR_HEIGHT, at->up)};
}

static bool passes_road(const lap_sight *lap, const sight_line *line) {
    vec3 way = vec3_sub(vec3_raised(line->spot, EYE_HEIGHT), line->car);
    vec3 direction = vec3_unit(way);
    const ray_at_boxes ray = {lap->raised, vec3_add_scaled(line->car, OWN_ROAD, direction), direction,
                              vec3_length(way) - OWN_ROAD};
    return !balls_any_along(&lap->around_raised, ray.from, direction, crosses, &ray);
}

bool lap_sight_sees(const lap_sight *lap, vec3 spot, float distance_along) {
    sight_line line = line_to(lap, spot, distance_along);
    sight_follow(lap->prepared, &line, 1);
    return line.is_clear && passes_road(lap, &line);
}

float lap_sight_share(const lap_sight *lap, vec3 spot, int count) {
    sight_line *lines = memory_new((size_t)count, sizeof *lines);
    for (int i = 0; i < count; i++) {
        lines[i] = line_to(lap, spot, lap->road->length * (float)i / (float)count);
    }
    sight_follow(lap->prepared, lines, (uint32_t)count);
    int seen = 0;
    for (int i = 0; i < count; i++) {
        seen += lines[i].is_clear && passes_road(lap, &lines[i]);
    }
    free(lines);
    return (float)seen / (float)count;
}
