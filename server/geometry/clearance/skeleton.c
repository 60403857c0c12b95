#include "server/geometry/clearance/skeleton.h"

bool skeleton_build(clearance_map *map, const segment_soup *soup, double weld, double ripple, reason *why) {
    skeleton *skeleton = map->skeleton = memory_new(1, sizeof *skeleton);
    if (!skeleton_find_walls(skeleton, soup, weld, why) || !skeleton_find_necks(skeleton, why)) {
        return false;
    }
    skeleton->ripple = ripple / skeleton->arrangement.lattice.step;
    partition_cut(&skeleton->fine, skeleton);
    skeleton_find_axis(skeleton);
    skeleton_join_basins(skeleton);
    skeleton->neck_sides = memory_new(skeleton->fine.neck_count, 2 * sizeof *skeleton->neck_sides);
    for (uint32_t i = 0; i < 2 * skeleton->fine.neck_count; i++) {
        skeleton->neck_sides[i] = wall_side(skeleton, skeleton->fine.necks[i / 2].ends[i % 2].wall);
    }
    return true;
}

void clearance_map_free(clearance_map *map) {
    skeleton *skeleton = map->skeleton;
    if (skeleton) {
        arrangement_free(&skeleton->arrangement);
        free(skeleton->walls);
        free(skeleton->wall_of_edge);
        partition_free(&skeleton->fine);
        partition_free(&skeleton->coarse);
        free(skeleton->nodes);
        free(skeleton->sides);
        free(skeleton->neck_sides);
        free(skeleton->listed_necks.items);
        free(skeleton->doors);
        free(skeleton->outlines);
        free(skeleton);
    }
    free(map->gaps);
    free(map->regions);
    free(map->steps);
    *map = (clearance_map){0};
}
