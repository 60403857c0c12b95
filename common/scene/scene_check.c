#include "common/scene/scene_check.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

#define MIN_FLOOR_AREA 0.25f
#define MAX_YAW 100.0f /* as far as trig.h is accurate */

static bool is_near(float coordinate) {
    return fabsf(coordinate) <= SCENE_MAX_REACH;
}

bool scene_reaches(vec3 point) {
    return is_near(point.x) && is_near(point.y) && is_near(point.z);
}

static bool refuse_far(const char *thing, uint32_t index, reason *why) {
    return refuse(why, "%s %u has a number that is not finite or is past the limit of %d m from the origin",
                  thing, index + 1, SCENE_MAX_REACH);
}

static bool check_counts(const scene *scene, reason *why) {
    uint64_t ring_points = 0;
    uint32_t most_holes = 0;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        ring_points += scene_floor_corner_count(floor);
        most_holes = floor->hole_count > most_holes ? floor->hole_count : most_holes;
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        ring_points += scene->keep_outs[i].outline.count;
    }
    const struct {
        const char *things;
        unsigned long long count;
        uint32_t max;
    } limits[] = {
        {"floors", scene->floor_count, SCENE_MAX_FLOORS},
        {"holes in one floor", most_holes, SCENE_MAX_HOLES},
        {"outline points", ring_points, SCENE_MAX_RING_POINTS},
        {"walls", scene->wall_count, SCENE_MAX_WALLS},
        {"doors", scene->door_count, SCENE_MAX_DOORS},
        {"boxes", scene->box_count, SCENE_MAX_BOXES},
        {"keep-out zones", scene->keep_out_count, SCENE_MAX_KEEP_OUTS},
        {"mesh vertices", scene->mesh.vertex_count, SCENE_MAX_VERTICES},
        {"mesh triangles", scene->mesh.triangle_count, SCENE_MAX_TRIANGLES},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].count > limits[i].max) {
            return refuse(why, "the scene has %llu %s; the limit is %u", limits[i].count, limits[i].things,
                          limits[i].max);
        }
    }
    return true;
}

static bool check_ring(const ring *ring, const char *thing, uint32_t index, reason *why) {
    if (ring->count < 3) {
        return refuse(why, "%s %u has %u corners; it needs at least 3", thing, index + 1, ring->count);
    }
    for (uint32_t i = 0; i < ring->count; i++) {
        if (!is_near(ring->points[i].x) || !is_near(ring->points[i].y)) {
            return refuse_far(thing, index, why);
        }
    }
    return true;
}

static bool check_label(const char label[SCENE_LABEL_SIZE], const char *thing, uint32_t index, reason *why) {
    return (memchr(label, '\0', SCENE_LABEL_SIZE) && text_is_printable(label)) ||
           refuse(why, "the label of %s %u is not printable text", thing, index + 1);
}

static bool check_floor(const scene_floor *floor, uint32_t index, reason *why) {
    for (uint32_t i = 0; i < floor->hole_count; i++) {
        if (!check_ring(&floor->holes[i], "a hole in floor", index, why)) {
            return false;
        }
    }
    return check_ring(&floor->outline, "floor", index, why) &&
           (is_near(floor->y) || refuse_far("floor", index, why));
}

static bool check_wall(const scene_wall *wall, const char *thing, uint32_t index, reason *why) {
    if (!scene_reaches((vec3){wall->a.x, wall->y0, wall->a.y}) ||
        !scene_reaches((vec3){wall->b.x, wall->y1, wall->b.y})) {
        return refuse_far(thing, index, why);
    }
    return wall->y0 <= wall->y1 ||
           refuse(why, "%s %u has its top, y1, below its bottom, y0", thing, index + 1);
}

static bool check_box(const scene_box *box, uint32_t index, reason *why) {
    if (!scene_reaches(box->center) || !scene_reaches(box->half)) {
        return refuse_far("box", index, why);
    }
    if (box->half.x < 0 || box->half.y < 0 || box->half.z < 0) {
        return refuse(why, "box %u has a negative size", index + 1);
    }
    return check_label(box->label, "box", index, why) &&
           (fabsf(box->yaw) <= MAX_YAW ||
            refuse(why, "the yaw of box %u is not an angle in radians", index + 1));
}

static bool check_parts(const scene *scene, reason *why) {
    bool good = true;
    for (uint32_t i = 0; good && i < scene->floor_count; i++) {
        good = check_floor(&scene->floors[i], i, why);
    }
    for (uint32_t i = 0; good && i < scene->wall_count; i++) {
        good = check_wall(&scene->walls[i], "wall", i, why);
    }
    for (uint32_t i = 0; good && i < scene->door_count; i++) {
        good = check_wall(&scene->doors[i], "door", i, why);
    }
    for (uint32_t i = 0; good && i < scene->box_count; i++) {
        good = check_box(&scene->boxes[i], i, why);
    }
    for (uint32_t i = 0; good && i < scene->keep_out_count; i++) {
        const scene_keep_out *zone = &scene->keep_outs[i];
        good = check_label(zone->label, "keep-out zone", i, why) &&
               check_ring(&zone->outline, "keep-out zone", i, why);
    }
    return good;
}

static bool check_mesh(const scene_mesh *mesh, reason *why) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (!scene_reaches(mesh->vertices[i])) {
            return refuse_far("mesh vertex", i, why);
        }
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count) {
            return refuse(why, "mesh triangle %u has the index %u, but there are only %u vertices", i / 3 + 1,
                          mesh->indices[i], mesh->vertex_count);
        }
    }
    return true;
}

static bool check_space(const scene *scene, reason *why) {
    if (scene->floor_count == 0) {
        return refuse(why, "the room has no floor, nor walls that enclose one; scan it again");
    }
    vec2 low;
    vec2 high;
    scene_plan_bounds(scene, &low, &high);
    float span = float_max(high.x - low.x, high.y - low.y);
    if (span > SCENE_MAX_SPAN) {
        return refuse(why, "the floor is %.1f m across; the limit is %d m (are the lengths in metres?)",
                      (double)span, SCENE_MAX_SPAN);
    }
    float area = scene_floor_area(scene);
    if (area < MIN_FLOOR_AREA) {
        return refuse(why, "the floor covers %.2f m\u00B2; it needs at least %.2f, with its corners in order",
                      (double)area, (double)MIN_FLOOR_AREA);
    }
    if (scene->has_ceiling &&
        !(is_near(scene->ceiling_y) && scene->ceiling_y > scene_lowest_floor_y(scene))) {
        return refuse(why, "the ceiling is at %g m; it must be above the floor and below %d m",
                      (double)scene->ceiling_y, SCENE_MAX_REACH);
    }
    return true;
}

bool scene_check(const scene *scene, reason *why) {
    return check_counts(scene, why) && check_parts(scene, why) && check_mesh(&scene->mesh, why) &&
           check_space(scene, why);
}
