#include "server/clearance/anatomy.h"

bool anatomy_build(clearance_map *map, const sketch *sketch, double weld, reason *why) {
    anatomy *anatomy = map->anatomy = memory_new(1, sizeof *anatomy);
    if (!anatomy_find_walls(anatomy, sketch, weld, why) || !anatomy_find_necks(anatomy, why)) {
        return false;
    }
    anatomy_find_basins(anatomy);
    anatomy_find_axis(anatomy);
    anatomy_join_basins(anatomy);
    anatomy->neck_sides = memory_new(anatomy->neck_count, 2 * sizeof *anatomy->neck_sides);
    for (uint32_t i = 0; i < 2 * anatomy->neck_count; i++) {
        anatomy->neck_sides[i] = wall_side(anatomy, anatomy->necks[i / 2].ends[i % 2].wall);
    }
    return true;
}

void clearance_map_free(clearance_map *map) {
    anatomy *anatomy = map->anatomy;
    if (anatomy) {
        arrangement_free(&anatomy->arrangement);
        free(anatomy->walls);
        free(anatomy->wall_of_edge);
        free(anatomy->necks);
        free(anatomy->sites);
        free(anatomy->basins);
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
