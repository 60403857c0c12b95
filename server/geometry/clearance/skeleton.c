#include "server/geometry/clearance/skeleton.h"

bool anatomy_build(clearance_map *map, const segment_soup *soup, double weld, double ripple, reason *why) {
    anatomy *anatomy = map->anatomy = memory_new(1, sizeof *anatomy);
    if (!anatomy_find_walls(anatomy, soup, weld, why) || !anatomy_find_necks(anatomy, why)) {
        return false;
    }
    anatomy->ripple = ripple / anatomy->arrangement.lattice.step;
    partition_cut(&anatomy->fine, anatomy);
    anatomy_find_axis(anatomy);
    anatomy_join_basins(anatomy);
    anatomy->neck_sides = memory_new(anatomy->fine.neck_count, 2 * sizeof *anatomy->neck_sides);
    for (uint32_t i = 0; i < 2 * anatomy->fine.neck_count; i++) {
        anatomy->neck_sides[i] = wall_side(anatomy, anatomy->fine.necks[i / 2].ends[i % 2].wall);
    }
    return true;
}

void clearance_map_free(clearance_map *map) {
    anatomy *anatomy = map->anatomy;
    if (anatomy) {
        arrangement_free(&anatomy->arrangement);
        free(anatomy->walls);
        free(anatomy->wall_of_edge);
        partition_free(&anatomy->fine);
        partition_free(&anatomy->coarse);
        free(anatomy->nodes);
        free(anatomy->sides);
        free(anatomy->neck_sides);
        free(anatomy->outlines);
        free(anatomy);
    }
    free(map->gaps);
    free(map->regions);
    free(map->steps);
    *map = (clearance_map){0};
}
