#include "server/games/race/validation/cracks.h"

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"

#define STEP_ALONG 0.02
#define STEP_ACROSS 0.025f
#define EDGE_DOUBT 0.0001f /* outlines are written to a tenth of a millimetre */

enum { LAYERS = 4 };

static float distance_to_edge(const scene *scene, vec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        nearest = float_min(nearest, scene_floor_edge_distance(&scene->floors[i], point));
    }
    return nearest;
}

/* The road at even steps along the chords between its samples, with the first two repeated at the end. */
static road_sample *respace(const road *road, int *count) {
    double length = 0.0;
    for (uint32_t i = 0; i < road->count; i++) {
        length += (double)vec3_distance(road->samples[i].position, road->samples[i + 1].position);
    }
    *count = int_max((int)(length / STEP_ALONG), 1);
    road_sample *rows = memory_new((size_t)*count + 2, sizeof *rows);
    double passed = 0.0;
    int row = 0;
    for (const road_sample *from = road->samples; from < road->samples + road->count; from++) {
        double chord = (double)vec3_distance(from->position, from[1].position);
        for (; row < *count && row * length / *count < passed + chord; row++) {
            float t = (float)((row * length / *count - passed) / chord);
            rows[row].position = vec3_lerp(from->position, from[1].position, t);
            rows[row].up = vec3_unit(vec3_lerp(from->up, from[1].up, t));
            rows[row].width = float_lerp(from->width, from[1].width, t);
        }
        passed += chord;
    }
    rows[*count] = rows[0];
    rows[*count + 1] = rows[1];
    return rows;
}

/* One measurement, which also answers for every point within `reach`, since no edge lies between. */
typedef struct {
    vec2 centre;
    float reach;
    bool is_off_floor;
} sounding;

static bool is_over_crack(const scene *scene, vec2 point, sounding *last) {
    if (vec2_distance(point, last->centre) >= last->reach) {
        float to_edge = distance_to_edge(scene, point);
        float y = 0.0f;
        *last = (sounding){point, to_edge - 2 * EDGE_DOUBT,
                           to_edge < EDGE_DOUBT || !scene_floor_at(scene, point, &y)};
    }
    return last->is_off_floor;
}

static int count_in_row(const scene *scene, const road_sample *row, int columns, sounding *soundings) {
    vec3 right = vec3_unit(vec3_cross(vec3_sub(row[1].position, row[-1].position), row->up));
    int count = 0;
    for (int column = 0; column < columns; column++) {
        vec3 foot =
            vec3_add_scaled(row->position, ((float)column / (float)(columns - 1) - 0.5f) * row->width, right);
        for (int layer = 0; layer < LAYERS; layer++) {
            vec3 point = vec3_add_scaled(foot, RULE_HEADROOM * (float)layer / (LAYERS - 1), row->up);
            count += is_over_crack(scene, vec3_on_plan(point), &soundings[column]);
        }
    }
    return count;
}

int count_points_over_cracks(const scene *scene, const road *road, vec3 *place) {
    if (scene->floor_count < 2) {
        return 0;
    }
    int row_count = 0;
    road_sample *rows = respace(road, &row_count);
    float widest = 0.0f;
    for (int i = 0; i < row_count; i++) {
        widest = float_max(widest, rows[i].width);
    }
    int columns = (int)(widest / STEP_ACROSS) + 2;
    sounding *soundings = memory_new((size_t)columns, sizeof *soundings);
    int count = 0;
    for (int i = 1; i <= row_count; i++) {
        float beyond = distance_to_edge(scene, vec3_on_plan(rows[i].position)) - widest / 2 - RULE_HEADROOM;
        if (beyond > 0.0f) {
            i += (int)(beyond / (float)(2 * STEP_ALONG));
        } else {
            *place = count == 0 ? rows[i].position : *place;
            count += count_in_row(scene, &rows[i], columns, soundings);
        }
    }
    free(soundings);
    free(rows);
    return count;
}
