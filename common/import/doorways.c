#include "common/import/doorways.h"

#include <stdlib.h>

#define SLIVER 0.005f     /* a smaller part of a wall is rounding */
#define IN_THE_WALL 0.10f /* a scanner puts a door no farther from its wall */
#define LOWEST_SILL 0.05f /* a lower one is the scanner's error, and would stop a road */

static float distance_from_line(const scene_wall *wall, vec2 point) {
    return fabsf(vec2_cross(vec2_unit(vec2_sub(wall->b, wall->a)), vec2_sub(point, wall->a)));
}

static bool belongs_to(const doorway *doorway, const scene_wall *wall, uint32_t index) {
    if (doorway->wall_count > 0) {
        return index >= doorway->first_wall && index - doorway->first_wall < doorway->wall_count;
    }
    return distance_from_line(wall, doorway->hole.a) < IN_THE_WALL &&
           distance_from_line(wall, doorway->hole.b) < IN_THE_WALL;
}

static void add_part(scene *parts, scene_wall part) {
    if (vec2_distance(part.a, part.b) > SLIVER && part.y1 - part.y0 > SLIVER) {
        scene_add_wall(parts, part);
    }
}

static void add_parts_around(scene *parts, scene_wall wall, scene_wall hole) {
    vec2 near = segment_nearest_point(wall.a, wall.b, hole.a);
    vec2 far = segment_nearest_point(wall.a, wall.b, hole.b);
    if (vec2_distance(near, far) <= SLIVER || hole.y0 >= wall.y1 || hole.y1 <= wall.y0) {
        scene_add_wall(parts, wall);
        return;
    }
    if (vec2_distance(wall.a, near) > vec2_distance(wall.a, far)) {
        vec2 swapped = near;
        near = far;
        far = swapped;
    }
    add_part(parts, (scene_wall){wall.a, near, wall.y0, wall.y1});
    add_part(parts, (scene_wall){near, far, hole.y1, wall.y1});
    if (hole.y0 > wall.y0 + LOWEST_SILL) {
        add_part(parts, (scene_wall){near, far, wall.y0, hole.y0});
    }
    add_part(parts, (scene_wall){far, wall.b, wall.y0, wall.y1});
}

static void cut_each(scene *parts, scene_wall hole) {
    scene smaller = {0};
    for (uint32_t i = 0; i < parts->wall_count; i++) {
        add_parts_around(&smaller, parts->walls[i], hole);
    }
    scene_free(parts);
    *parts = smaller;
}

/* It stops once there are more walls than scene_check will accept. */
void doorways_cut(scene *room, const doorway *doorways, uint32_t count) {
    if (count == 0 || room->wall_count > SCENE_MAX_WALLS) {
        return;
    }
    scene cut = {0};
    for (uint32_t wall = 0; wall < room->wall_count && cut.wall_count <= SCENE_MAX_WALLS; wall++) {
        scene parts = {0};
        scene_add_wall(&parts, room->walls[wall]);
        for (uint32_t i = 0; i < count && parts.wall_count <= SCENE_MAX_WALLS; i++) {
            if (belongs_to(&doorways[i], &room->walls[wall], wall)) {
                cut_each(&parts, doorways[i].hole);
            }
        }
        for (uint32_t i = 0; i < parts.wall_count; i++) {
            scene_add_wall(&cut, parts.walls[i]);
        }
        scene_free(&parts);
    }
    free(room->walls);
    room->walls = cut.walls;
    room->wall_count = cut.wall_count;
}
