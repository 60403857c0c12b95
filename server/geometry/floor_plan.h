/* A walkable area as polygons, read from Wavefront OBJ with +Y up. A zeroed plan is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/reason.h"
#include "server/geometry/vec2d.h"

enum {
    PLAN_MAX_SIZE = 64 * 1024 * 1024,
    PLAN_MAX_CORNERS = 3000000, /* of all faces together */
    PLAN_MAX_REACH = 100000000, /* from the origin along any axis */
};

typedef struct {
    vec2d at;
    double y;
} plan_vertex;

typedef struct {
    plan_vertex *vertices;
    uint32_t *corners;   /* indices of vertices, face after face */
    uint32_t *face_ends; /* where each face's corners end */
    uint32_t vertex_count, corner_count, face_count;
} floor_plan;

/* A refusal starts with the number of the line, as in "line 14: ", and leaves the plan empty. */
bool floor_plan_read(floor_plan *plan, const char *text, size_t size, reason *why);

void floor_plan_add_vertex(floor_plan *plan, plan_vertex vertex);

/* A face is its corners, in either winding, and then its end. */
void floor_plan_add_corner(floor_plan *plan, uint32_t vertex);
void floor_plan_end_face(floor_plan *plan);

static inline uint32_t floor_plan_face_start(const floor_plan *plan, uint32_t face) {
    return face ? plan->face_ends[face - 1] : 0;
}

/* Whether much of its surface stands upright and some lies level, as in the mesh of a whole room. */
bool floor_plan_has_walls(const floor_plan *plan);

void floor_plan_free(floor_plan *plan);
