#include "server/import/mesh/surfels.h"

#include "common/base/memory.h"

/* The steps of the R2 sequence, which covers a square evenly however soon it is stopped. */
#define R2_X 0.7548776662466927
#define R2_Y 0.5698402909980532
#define STRAYS 0.002f

enum { REACH_SAMPLES = 20000 };

typedef struct {
    vec3 corner, sides[2];
} triangle;

static triangle triangle_at(const scene_mesh *mesh, uint32_t index) {
    const uint32_t *corners = &mesh->indices[3 * (size_t)index];
    vec3 first = mesh->vertices[corners[0]];
    return (triangle){
        first, {vec3_sub(mesh->vertices[corners[1]], first), vec3_sub(mesh->vertices[corners[2]], first)}};
}

static float area_of(const triangle *face) {
    return vec3_length(vec3_cross(face->sides[0], face->sides[1])) / 2;
}

static vec3 point_on(const triangle *face, uint32_t number) {
    double u = R2_X * number, v = R2_Y * number;
    u -= (double)(uint32_t)u;
    v -= (double)(uint32_t)v;
    bool is_past_diagonal = u + v > 1;
    return vec3_add_scaled(
        vec3_add_scaled(face->corner, (float)(is_past_diagonal ? 1 - u : u), face->sides[0]),
        (float)(is_past_diagonal ? 1 - v : v), face->sides[1]);
}

surfels surfels_of_mesh(const scene_mesh *mesh, float area, uint32_t most) {
    double total = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle face = triangle_at(mesh, i);
        total += area_of(&face);
    }
    surfels made = {.area = float_max(area, (float)(total / most))};
    if (!isnormal(made.area)) {
        return made;
    }
    uint32_t capacity = (uint32_t)(total / made.area) + 1;
    made.items = memory_new(capacity, sizeof *made.items);
    double covered = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle face = triangle_at(mesh, i);
        float own = area_of(&face);
        covered += own / made.area;
        for (; made.count + 0.5 < covered && made.count < capacity; made.count++) {
            vec3 normal = vec3_scale(vec3_cross(face.sides[0], face.sides[1]), 0.5f / own);
            made.items[made.count] = (surfel){point_on(&face, made.count), normal};
        }
    }
    return made;
}

static int rising(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

float quantile(float *values, uint32_t count, float share) {
    qsort(values, count, sizeof *values, rising);
    return values[(uint32_t)(share * (float)(count - 1))];
}

interval surfels_reach(const surfels *surfels, vec3 direction) {
    uint32_t stride = surfels->count / REACH_SAMPLES + 1;
    float *distances = memory_new(REACH_SAMPLES, sizeof *distances);
    uint32_t count = 0;
    for (uint32_t i = 0; i < surfels->count; i += stride) {
        distances[count++] = vec3_dot(surfels->items[i].at, direction);
    }
    interval reach = {.low = quantile(distances, count, STRAYS)};
    reach.high = distances[count - 1 - (uint32_t)(STRAYS * (float)count)];
    free(distances);
    return reach;
}
