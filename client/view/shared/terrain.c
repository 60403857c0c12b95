/* Triangles are listed in each cell of a grid on the plan that their bounds touch. */
#include "client/view/shared/terrain.h"

#include <string.h>

#include "common/base/memory.h"

#define LEAST_PLAN_AREA 1e-8f
#define SEAM 1e-4f /* of a triangle, so that no point slips between two */

static float plan_area(vec3 a, vec3 b, vec3 c) {
    return vec2_cross(vec3_on_plan(vec3_sub(b, a)), vec3_on_plan(vec3_sub(c, a)));
}

static int cell_along(float from_low, float cells_per_metre) {
    return (int)float_clamp(from_low * cells_per_metre, 0, TERRAIN_CELLS - 1);
}

static int column_of(const terrain *terrain, vec3 point) {
    return cell_along(point.x - terrain->low.x, terrain->cells_per_metre.x);
}

static int row_of(const terrain *terrain, vec3 point) {
    return cell_along(point.z - terrain->low.y, terrain->cells_per_metre.y);
}

/* Copies all that are not upright, and fits the grid around them. Returns how many. */
static uint32_t gather(terrain *terrain, const mesh *const *meshes, int mesh_count) {
    uint32_t count = 0;
    vec3 low = {INFINITY, INFINITY, INFINITY};
    vec3 high = vec3_scale(low, -1);
    for (int m = 0; m < mesh_count; m++) {
        const mesh *mesh = meshes[m];
        low = vec3_lowest(low, mesh->low);
        high = vec3_highest(high, mesh->high);
        for (uint32_t i = 0; i < mesh->index_count; i += 3) {
            vec3 a = mesh->vertices[mesh->indices[i]].position;
            vec3 b = mesh->vertices[mesh->indices[i + 1]].position;
            vec3 c = mesh->vertices[mesh->indices[i + 2]].position;
            if (fabsf(plan_area(a, b, c)) > LEAST_PLAN_AREA) {
                terrain->triangles = memory_grow(terrain->triangles, count, sizeof(terrain_triangle));
                terrain->triangles[count++] = (terrain_triangle){{a, b, c}};
            }
        }
    }
    terrain->low = vec3_on_plan(low);
    terrain->cells_per_metre =
        (vec2){TERRAIN_CELLS / float_max(high.x - low.x, 1), TERRAIN_CELLS / float_max(high.z - low.z, 1)};
    return count;
}

/* Moves each cell's end on by one for each of its triangles, and lists them once there is a list. */
static void file_triangles(terrain *terrain, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const vec3 *corners = terrain->triangles[i].corners;
        vec3 low = vec3_lowest(corners[0], vec3_lowest(corners[1], corners[2]));
        vec3 high = vec3_highest(corners[0], vec3_highest(corners[1], corners[2]));
        for (int row = row_of(terrain, low); row <= row_of(terrain, high); row++) {
            for (int column = column_of(terrain, low); column <= column_of(terrain, high); column++) {
                uint32_t place = terrain->cell_ends[row * TERRAIN_CELLS + column]++;
                if (terrain->members) {
                    terrain->members[place] = i;
                }
            }
        }
    }
}

void terrain_build(terrain *terrain, const mesh *const *meshes, int mesh_count) {
    terrain_free(terrain);
    uint32_t count = gather(terrain, meshes, mesh_count);
    file_triangles(terrain, count);
    uint32_t total = 0;
    for (size_t cell = 0; cell < COUNT_OF(terrain->cell_ends); cell++) {
        uint32_t size = terrain->cell_ends[cell];
        terrain->cell_ends[cell] = total;
        total += size;
    }
    terrain->members = memory_new(total, sizeof *terrain->members);
    file_triangles(terrain, count);
}

void terrain_free(terrain *terrain) {
    free(terrain->triangles);
    free(terrain->members);
    memset(terrain, 0, sizeof *terrain);
}

bool terrain_below(const terrain *terrain, vec3 point, float *y) {
    int cell = row_of(terrain, point) * TERRAIN_CELLS + column_of(terrain, point);
    bool is_found = false;
    for (uint32_t i = cell > 0 ? terrain->cell_ends[cell - 1] : 0; i < terrain->cell_ends[cell]; i++) {
        const vec3 *corners = terrain->triangles[terrain->members[i]].corners;
        float whole = plan_area(corners[0], corners[1], corners[2]);
        float first = plan_area(point, corners[1], corners[2]) / whole;
        float second = plan_area(corners[0], point, corners[2]) / whole;
        float third = 1 - first - second;
        float height = first * corners[0].y + second * corners[1].y + third * corners[2].y;
        bool is_inside = float_min(first, float_min(second, third)) >= -SEAM;
        if (is_inside && height <= point.y && (!is_found || height > *y)) {
            *y = height;
            is_found = true;
        }
    }
    return is_found;
}
