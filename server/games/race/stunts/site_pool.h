/* Sites for stunts and for the starting grid, all over the part of a room that a tour visits. Each is clear
 * of the room and in view, but they may overlap each other. */
#pragma once

#include "server/games/race/stunts/stunt_piece.h"

enum { POOL_MAX_SITES = 240, OUTLINE_POINTS = 9 };

typedef struct {
    piece piece;
    stunt_kind kind; /* STUNT_NONE for a grid */
    float cost;      /* how much less it thrills than it might, in metres of detour */
    bool is_bare;    /* a jump with no furniture under it */
    road_pose entry, exit;
    vec3 outline[OUTLINE_POINTS]; /* evenly along it, for quick tests */
    float radius;                 /* on the plan, from the middle one of those to the furthest */
} pooled_site;

/* A zeroed one has not been gathered. */
typedef struct {
    pooled_site *sites;
    int count;
    int grid_count; /* those come first */
} site_pool;

site_pool site_pool_gather(plan_context *context, const layout *tour);
void site_pool_free(site_pool *pool);
