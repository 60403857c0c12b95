/* A grid of square cells over a level surface, each free or blocked. Its owner marks where there is ground to
 * build on, and the scene's obstacles then block the cells that they cover, seen from above. */
#pragma once

#include "common/scene/scene.h"

enum { RASTER_MAX_SIDE = 256 }; /* cells */

typedef struct {
    vec3 origin; /* the outer corner of the first cell, on the surface */
    vec2 along;  /* a row; unit length. Rows follow each other a quarter turn from it, from x towards z. */
    float cell;  /* its side */
    int columns, rows;
} raster_def;

typedef struct {
    raster_def def;
    bool *is_free; /* row by row */
} raster;

typedef enum {
    COVER_EDGES,   /* for cells as large as a scan's triangles */
    COVER_MIDDLES, /* for cells that are much smaller */
} raster_coverage;

/* What is in the way. Heights are above the surface. */
typedef struct {
    float headroom;   /* whatever hangs higher is not */
    float lowest_box; /* nor is a box whose top is no higher. For walls and mesh it is SCAN_SURFACE_NOISE. */
    raster_coverage coverage;
} obstacle_def;

/* Every cell is blocked. */
raster raster_create(raster_def def);
void raster_free(raster *raster);

static inline int raster_cell_count(const raster *raster) {
    return raster->def.columns * raster->def.rows;
}

/* On the scene's plan. */
vec2 raster_cell_middle(const raster *raster, int cell);

/* Blocks the cells under walls, boxes, keep-out zones and mesh. False if the mesh would take more than a few
 * seconds, which only COVER_MIDDLES finds. */
bool raster_block_obstacles(raster *raster, const scene *scene, obstacle_def obstacles);

/* Blocks the cells that a ring's edges cross, and not those within it. */
void raster_block_outline(raster *raster, const ring *outline);
