#include "tests/support/clearance_queries.h"

#include "server/geometry/clearance/route.h"

double clearance_at(const clearance_map *map, vec2d point) {
    return location_at(map->skeleton, point).clearance * map->skeleton->arrangement.lattice.step;
}

uint32_t clearance_region_at(const clearance_map *map, vec2d point) {
    location found = location_at(map->skeleton, point);
    if (found.site == NO_INDEX) {
        return CLEARANCE_NO_REGION;
    }
    const partition *coarse = &map->skeleton->coarse;
    uint32_t site = partition_site_at(coarse, map->skeleton->fine.sites[found.site].wall, found.place);
    return coarse->basins[coarse->sites[site].basin].region;
}

bool clearance_fits(const clearance_map *map, vec2d from, vec2d to, double width) {
    passage found = passage_between(map->skeleton, from, to);
    return passage_fits(map->skeleton, &found, width);
}
