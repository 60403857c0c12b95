/* A segment soup, untangled: a triangulation in which every segment is a chain of pinned edges, and each
 * triangle is known to be free floor or not. */
#pragma once

#include "common/base/reason.h"
#include "server/geometry/triangulation/segment_soup.h"
#include "server/geometry/triangulation/triangulation.h"

enum {
    ARRANGEMENT_MAX_VERTICES = 1000000, /* with the segments' crossings */
    ARRANGEMENT_MAX_WORK = 200000000,   /* a few seconds */
};

typedef struct {
    lattice lattice;
    triangulation mesh;
    segment_tag *tags; /* by an edge's pin, for its even half */
    bool *is_free;     /* by half-edge: the triangle on its left */
} arrangement;

/* Points within `weld` of each other become one, and a segment bends to meet a point within `weld` of it.
 * That closes the cracks of T-junctions, and makes obstacles touch that were meant to. Free it even if
 * refused. */
bool arrangement_build(arrangement *built, const segment_soup *soup, double weld, reason *why);
void arrangement_free(arrangement *built);

static inline const segment_tag *arrangement_tag(const arrangement *arrangement, uint32_t edge) {
    return &arrangement->tags[arrangement->mesh.pins[edge / 2]];
}

/* Whether a half-edge has free floor on its left, and an obstacle on or beyond it. */
static inline bool arrangement_is_wall(const arrangement *arrangement, uint32_t edge) {
    return edge_is_pinned(&arrangement->mesh, edge) && arrangement->is_free[edge] &&
           (!arrangement->is_free[edge ^ 1] || arrangement_tag(arrangement, edge)->is_wall);
}

static inline vec2d arrangement_start(const arrangement *arrangement, uint32_t edge) {
    return lattice_to_metres(&arrangement->lattice, lattice_real(edge_start(&arrangement->mesh, edge)));
}

/* Adds the walls alone: the same free floor, with nothing inside it and nothing that crosses. */
void arrangement_outline(const arrangement *arrangement, segment_soup *outline);
