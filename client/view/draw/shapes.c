/* Every smooth shape is a stack of rings with the same number of points, each anticlockwise seen from the
 * next ring. Joining them makes the triangles, and the normals come from the neighbouring points. */
#include "client/view/draw/shapes.h"

#include "common/base/memory.h"

enum { LOFT_SIDES = 16, TUBE_SIDES = 8, CORNER_STEPS = 2, MOST_SPHERE_RINGS = 16 };

#define LOFT_ROUNDNESS 0.5f /* 1 is an ellipse, and 0 a rectangle */

static vec2 around(int step, int steps) {
    float angle = 2 * PI * (float)step / (float)steps;
    return (vec2){cosf(angle), sinf(angle)};
}

static void add_point(mesh *mesh, rigid pose, vec3 point, vec3 normal, color color) {
    mesh_add_vertex(mesh, (mesh_vertex){.position = rigid_apply(pose, point),
                                        .normal = quat_rotate(pose.rotation, normal),
                                        .color = color});
}

static bool coincide(const mesh *mesh, uint32_t a, uint32_t b) {
    return vec3_distance(mesh->vertices[a].position, mesh->vertices[b].position) < 1e-7f;
}

/* Of all the vertices from `first` on. Leaves out the triangles that poles and sharp edges squeeze to
 * nothing. */
static void join_rings(mesh *mesh, uint32_t first, int sides) {
    uint32_t size = (uint32_t)sides;
    for (uint32_t ring = first; ring + size < mesh->vertex_count; ring += size) {
        for (uint32_t i = 0; i < size; i++) {
            uint32_t a = ring + i;
            uint32_t b = ring + (i + 1) % size;
            if (!coincide(mesh, a, b) && !coincide(mesh, b, b + size)) {
                mesh_add_triangle(mesh, a, b, b + size);
            }
            if (!coincide(mesh, a + size, b + size) && !coincide(mesh, a, a + size)) {
                mesh_add_triangle(mesh, a, b + size, a + size);
            }
        }
    }
}

void shape_lathe(mesh *mesh, rigid pose, const lathe_point *outline, int count, int sides, color color) {
    uint32_t first = mesh->vertex_count;
    for (int ring = 0; ring < count; ring++) {
        lathe_point before = outline[int_max(ring - 1, 0)];
        lathe_point at = outline[ring];
        lathe_point after = outline[int_min(ring + 1, count - 1)];
        vec2 along = vec2_unit((vec2){after.radius - before.radius, after.z - before.z});
        for (int i = 0; i < sides; i++) {
            vec2 out = around(i, sides);
            add_point(mesh, pose, (vec3){at.radius * out.x, at.radius * out.y, at.z},
                      (vec3){along.y * out.x, along.y * out.y, -along.x}, color);
        }
    }
    join_rings(mesh, first, sides);
}

static vec3 loft_point(loft_section section, int step) {
    vec2 out = around(2 * step + 1, 2 * LOFT_SIDES);
    float x = copysignf(powf(fabsf(out.x), LOFT_ROUNDNESS), out.x);
    float y = copysignf(powf(fabsf(out.y), LOFT_ROUNDNESS), out.y);
    return (vec3){x * section.half_width, float_lerp(section.bottom, section.top, (y + 1) / 2), section.z};
}

void shape_loft(mesh *mesh, rigid pose, const loft_section *sections, int count, color color) {
    uint32_t first = mesh->vertex_count;
    for (int ring = 0; ring < count; ring++) {
        loft_section at = sections[ring];
        for (int i = 0; i < LOFT_SIDES; i++) {
            vec3 across = vec3_sub(loft_point(at, i + 1), loft_point(at, i - 1));
            vec3 along = vec3_sub(loft_point(sections[int_min(ring + 1, count - 1)], i),
                                  loft_point(sections[int_max(ring - 1, 0)], i));
            vec3 end = {0, 0, ring == 0 ? -1.0f : 1.0f};
            add_point(mesh, pose, loft_point(at, i),
                      at.half_width > 0 ? vec3_unit(vec3_cross(across, along)) : end, color);
        }
    }
    join_rings(mesh, first, LOFT_SIDES);
}

/* A sphere cut into eighths and pulled apart to the corners, with a ring of no size to close each end. */
void shape_rounded_box(mesh *mesh, rigid pose, vec3 half, float rounding, color color) {
    enum { PER_CORNER = CORNER_STEPS + 1, RINGS = 2 * PER_CORNER + 2, SIDES = 4 * PER_CORNER };
    float radius = float_min(float_min(rounding, half.x), float_min(half.y, half.z));
    uint32_t first = mesh->vertex_count;
    for (int ring = 0; ring < RINGS; ring++) {
        int row = int_clamp(ring - 1, 0, 2 * PER_CORNER - 1);
        float spread = ring == 0 || ring == RINGS - 1 ? 0.0f : 1.0f;
        float end = row < PER_CORNER ? -1.0f : 1.0f;
        vec2 tilt = around(row - row / PER_CORNER - CORNER_STEPS, 4 * CORNER_STEPS);
        for (int i = 0; i < SIDES; i++) {
            vec2 out = around(i - i / PER_CORNER, 4 * CORNER_STEPS);
            vec2 side = around(2 * (i / PER_CORNER) + 1, 8);
            vec3 normal = {out.x * tilt.x, out.y * tilt.x, tilt.y};
            vec3 corner = {spread * copysignf(half.x - radius, side.x),
                           spread * copysignf(half.y - radius, side.y), end * (half.z - radius)};
            add_point(mesh, pose, vec3_add_scaled(corner, radius, normal), normal, color);
        }
    }
    join_rings(mesh, first, SIDES);
}

void shape_box(mesh *mesh, rigid pose, vec3 half, color color) {
    /* A corner's three bits are its sides along x, y and z. */
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (size_t face = 0; face < COUNT_OF(faces); face++) {
        vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = rigid_apply(pose, box_corner(vec3_scale(half, -1), half, faces[face][i]));
        }
        mesh_add_quad(mesh, corners, color);
    }
}

void shape_rod(mesh *mesh, vec3 from, vec3 to, float radius, int sides, color color) {
    float length = vec3_distance(from, to);
    const lathe_point outline[] = {{0, 0},           {radius, 0},      {radius, 0},
                                   {radius, length}, {radius, length}, {0, length}};
    shape_lathe(mesh, (rigid){quat_looking(vec3_sub(from, to), VEC3_UP), from}, outline, COUNT_OF(outline),
                sides, color);
}

void shape_tube(mesh *mesh, rigid pose, const vec2 *path, int count, float radius, color color) {
    uint32_t first = mesh->vertex_count;
    for (int ring = 0; ring < count; ring++) {
        vec2 along = vec2_unit(vec2_sub(path[int_min(ring + 1, count - 1)], path[int_max(ring - 1, 0)]));
        for (int i = 0; i < TUBE_SIDES; i++) {
            vec2 out = around(i, TUBE_SIDES);
            vec3 normal = {-along.y * out.x, along.x * out.x, out.y};
            add_point(mesh, pose, vec3_add_scaled((vec3){path[ring].x, path[ring].y, 0}, radius, normal),
                      normal, color);
        }
    }
    join_rings(mesh, first, TUBE_SIDES);
}

void shape_sphere(mesh *mesh, vec3 center, float radius, int sides, color color) {
    lathe_point outline[MOST_SPHERE_RINGS + 1];
    int rings = int_clamp(sides / 2, 2, MOST_SPHERE_RINGS);
    for (int i = 0; i <= rings; i++) {
        vec2 tilt = around(i, 2 * rings);
        outline[i] = (lathe_point){radius * float_max(tilt.y, 0), -radius * tilt.x};
    }
    shape_lathe(mesh, rigid_at(center), outline, rings + 1, sides, color);
}
