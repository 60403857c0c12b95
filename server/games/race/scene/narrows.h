/* The gaps of the scene's clearance map that are narrow enough to matter to a road. The map gives each one's
 * exact place and width at the floor, and the distance field how long and how high it runs. */
#pragma once

#include "server/games/race/scene/distance_field.h"

/* An upright slab of free space between two obstacles. */
typedef struct {
    vec2 middle;
    vec2 axis; /* the way through; unit length */
    float width;
    float first, last; /* along the axis from the middle, where it opens out */
    float floor, top;  /* above the top, a road flies over it */
    int wall_count;    /* of its two sides */
} narrow;

typedef struct {
    narrow *items;        /* the narrowest first */
    reason *descriptions; /* of each: "the gap between the couch and the table is 14 cm" */
    uint32_t count;
} narrows;

/* Those up to a width. None, if the scene is too intricate to map: the planner can do without. */
narrows narrows_find(const scene *scene, const height_map *ground, const distance_field *field, float widest);
void narrows_free(narrows *narrows);

narrow narrow_scaled(narrow original, float factor);

/* x along the axis from the middle, and y across it. */
static inline vec2 narrow_offset(const narrow *narrow, vec3 point) {
    vec2 offset = vec2_sub(vec3_on_plan(point), narrow->middle);
    return (vec2){vec2_dot(narrow->axis, offset), vec2_cross(narrow->axis, offset)};
}

static inline vec3 narrow_point(const narrow *narrow, float along, float y) {
    vec2 point = vec2_add_scaled(narrow->middle, along, narrow->axis);
    return (vec3){point.x, y, point.y};
}
