/* One physical space, in the world frame of its scan. A zeroed scene is empty; it owns all that it points to.
 */
#pragma once

#include <stdint.h>

#include "common/base/reason.h"
#include "common/math/ring.h"

/* Each is far above what a real room needs. */
enum {
    SCENE_MAX_FLOORS = 64,
    SCENE_MAX_HOLES = 256,        /* in one floor */
    SCENE_MAX_RING_POINTS = 8192, /* in all outlines, holes and keep-out zones together */
    SCENE_MAX_WALLS = 4096,
    SCENE_MAX_DOORS = 256,
    SCENE_MAX_BOXES = 4096,
    SCENE_MAX_KEEP_OUTS = 64,
    SCENE_MAX_VERTICES = 2000000,
    SCENE_MAX_TRIANGLES = 2000000,
    SCENE_MAX_SPAN = 100,  /* metres across the floors, along x and along z */
    SCENE_MAX_REACH = 500, /* metres from the origin along any axis */
    SCENE_LABEL_SIZE = 32,
    SCENE_NAME_SIZE = SCENE_LABEL_SIZE + 16,
};

typedef struct {
    float y;
    ring outline;
    ring *holes; /* pillars */
    uint32_t hole_count;
} scene_floor;

/* An upright rectangle with no thickness. */
typedef struct {
    vec2 a, b;
    float y0, y1;
} scene_wall;

/* Its own x axis points along (cos yaw, 0, -sin yaw). */
typedef struct {
    char label[SCENE_LABEL_SIZE];
    vec3 center, half;
    float yaw;
} scene_box;

/* Where players stand or a door swings: nothing is built here, at any height. */
typedef struct {
    char label[SCENE_LABEL_SIZE];
    ring outline;
} scene_keep_out;

#define SCENE_KEEP_OUT_LABEL "keep-out zone" /* of one that was given none */

typedef struct {
    vec3 *vertices;
    uint32_t *indices; /* three for each triangle */
    uint32_t vertex_count, triangle_count;
} scene_mesh;

typedef struct {
    scene_floor *floors; /* a step makes two */
    scene_wall *walls;
    scene_wall *doors; /* open or shut. They are no obstacles, and only say where people go in and out. */
    scene_box *boxes;
    scene_keep_out *keep_outs;
    uint32_t floor_count, wall_count, door_count, box_count, keep_out_count;
    scene_mesh mesh; /* may be empty */
    bool has_ceiling;
    float ceiling_y; /* of the highest part; the mesh shows the lower ones */
} scene;

/* These copy what they are given. Lists grow only through them. */
void scene_add_floor(scene *scene, float y, const vec2 *outline, uint32_t count);
void scene_add_hole(scene_floor *floor, const vec2 *outline, uint32_t count);
void scene_add_wall(scene *scene, scene_wall wall);
void scene_add_door(scene *scene, scene_wall door);
void scene_add_box(scene *scene, scene_box box);
void scene_add_keep_out(scene *scene, const char *label, const vec2 *outline, uint32_t count);

void scene_remove_keep_outs(scene *scene);
void scene_free(scene *scene);

/* Ring 0 is the outline, and the holes follow, up to `hole_count`. */
static inline const ring *scene_floor_ring(const scene_floor *floor, uint32_t index) {
    return index == 0 ? &floor->outline : &floor->holes[index - 1];
}

/* These take in its holes too. */
uint32_t scene_floor_corner_count(const scene_floor *floor);
float scene_floor_edge_distance(const scene_floor *floor, vec2 point);

/* To follow "the" in a message: "coffee table" from the label COFFEE_TABLE, or "door keep-out zone". */
void scene_name_box(const scene_box *box, char name[SCENE_NAME_SIZE]);
void scene_name_keep_out(const scene_keep_out *zone, char name[SCENE_NAME_SIZE]);

/* The height of the highest floor at a point of the plan; false where there is none. */
bool scene_floor_at(const scene *scene, vec2 point, float *y);

float scene_lowest_floor_y(const scene *scene);
float scene_floor_area(const scene *scene);

/* The corners of the rectangle that holds every floor. */
void scene_plan_bounds(const scene *scene, vec2 *low, vec2 *high);
