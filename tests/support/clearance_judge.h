/* Clearance by brute force, from a plain list of the obstacles' edges. It shares no method with the map. */
#pragma once

#include "server/geometry/clearance/clearance.h"

/* A zeroed list is empty. Edges may cross, and may lie inside obstacles. */
typedef struct {
    vec2d (*ends)[2];
    uint32_t count;
} obstacle_edges;

void judge_add_edge(obstacle_edges *edges, vec2d a, vec2d b);
void judge_add_ring(obstacle_edges *edges, const vec2 *points, uint32_t count);

/* From a segment, or a point given twice, to the nearest edge. */
double judge_distance(const obstacle_edges *edges, vec2d a, vec2d b);

/* Fails the test unless routes and paths between the two points are as the edges say, to within `slack`. */
void judge_routes(const clearance_map *map, const obstacle_edges *edges, vec2d from, vec2d to, double slack);

/* Fails the test unless each gap and region has the empty disc that it claims, and is linked to the right
 * others. */
void judge_map(const clearance_map *map, const obstacle_edges *edges, double slack);
