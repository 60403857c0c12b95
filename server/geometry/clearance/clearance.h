/* The clearance map: the free floor, split into regions at its gaps, each with its exact width. One map tells
 * what fits through where, for any width. docs/clearance.md explains the method.
 *
 * A gap is the narrowest place of a passage: a segment between two obstacles, whose disc is empty, with more
 * room on both sides. A map never changes once built, so any number of threads may ask it questions. */
#pragma once

#include "common/scene/scene.h"
#include "server/geometry/floor_plan.h"

#define CLEARANCE_NO_REGION UINT32_MAX
#define CLEARANCE_WALKWAY 0.90 /* the least that guests should have to walk through */

enum { CLEARANCE_MAX_LAYERS = SCENE_MAX_FLOORS };

/* What counts as an obstacle: anything between two heights above the floor that it stands over. */
typedef struct {
    float low, high;
    float max_step; /* floors that meet are connected up to this rise; a higher step is an obstacle */
} clearance_band;

#define CLEARANCE_WALKING ((clearance_band){.low = 0.07f, .high = 1.8f, .max_step = 0.25f})

typedef enum {
    CLEARANCE_WALL,
    CLEARANCE_BOX,
    CLEARANCE_MESH, /* only where it is not the scan's view of a box or a wall */
    CLEARANCE_KEEP_OUT,
    CLEARANCE_PILLAR,
    CLEARANCE_STEP,
    CLEARANCE_FLOOR_EDGE,
} clearance_side_kind;

/* What bounds a gap on one side. */
typedef struct {
    clearance_side_kind kind;
    uint32_t index;             /* among the scene's boxes or keep-out zones */
    char name[SCENE_NAME_SIZE]; /* to follow "the": "couch", "wall", "scanned object" */
} clearance_side;

typedef struct {
    vec2d a, b;
    double width;
    const clearance_side *sides[2]; /* at `a` and at `b`; the map owns them */
    uint32_t regions[2];            /* the same one twice, where it reaches round an obstacle */
} clearance_gap;

typedef struct {
    const vec2d *outline;
    uint32_t outline_count;
    vec2d center; /* of the largest disc that fits */
    double width; /* of that disc */
    double area;
    uint32_t layer; /* under the centre: a region reaches across a low step */
} clearance_region;

/* Where two layers meet. */
typedef struct {
    vec2d a, b;
    uint32_t layers[2]; /* the lower, then the upper */
    double rise;
    bool is_passable;
} clearance_step;

typedef struct {
    clearance_gap *gaps; /* the narrowest first */
    clearance_region *regions;
    clearance_step *steps;
    uint32_t gap_count, region_count, step_count, layer_count;
    double layer_heights[CLEARANCE_MAX_LAYERS]; /* rising */
    struct clearance_skeleton *skeleton;        /* for the queries */
} clearance_map;

/* Both refuse only what is too intricate to map within the limits, and a plan with no area or two storeys. A
 * scene may have no free floor, and then its map has no regions. After a refusal the map is empty. */
bool clearance_map_of_scene(clearance_map *map, const scene *scene, clearance_band band, reason *why);
bool clearance_map_of_plan(clearance_map *map, const floor_plan *plan, double max_step, reason *why);

/* A zeroed map may be freed. */
void clearance_map_free(clearance_map *map);

typedef struct {
    double width; /* of the widest disc that can travel between the two points; 0 if nothing can */
    bool has_bottleneck;
    /* The narrowest gap on the way, even if an end is tighter still. It may be too slight for the map's list.
     */
    clearance_gap bottleneck;
} clearance_route;

/* Beyond finding the two points, it takes logarithmic time. */
clearance_route clearance_widest_route(const clearance_map *map, vec2d from, vec2d to);

typedef struct {
    vec2d *points; /* release with free() */
    uint32_t count;
    double length;
} clearance_path;

/* A short, smooth line that stays half the width from every obstacle. There is one exactly when the widest
 * route is that wide; a refusal names the gap or the obstacle that is in the way. */
bool clearance_find_path(const clearance_map *map, vec2d from, vec2d to, double width, clearance_path *path,
                         reason *why);

/* "the gap between the couch and the table is 14 cm", rounded down. */
void clearance_describe_gap(const clearance_gap *gap, reason *text);

/* Under CLEARANCE_WALKWAY, yet wide enough that people will try it, with room to stand on both sides. */
bool clearance_is_narrow_walkway(const clearance_map *map, const clearance_gap *gap);

/* A way under CLEARANCE_WALKWAY that has no narrow walkway in it, because it does not widen again. */
typedef struct {
    clearance_gap across; /* where it has its usual width */
    double length;
    bool leads_to_door;
} clearance_dead_end;

typedef struct {
    clearance_dead_end *items; /* the narrowest first; release with free() */
    uint32_t count;
} clearance_dead_ends;

/* Those that lead to a door, or go on for more than a step. */
clearance_dead_ends clearance_find_dead_ends(const clearance_map *map);
