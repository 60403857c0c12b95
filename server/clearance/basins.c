/* Necks never cross, so following the walls, and crossing each neck on meeting it, leads once round a basin.
 */
#include "server/clearance/anatomy.h"

#define BEFORE_CORNER (-4.0)

static int by_key(const void *a, const void *b) {
    double difference = ((const ranked *)a)->key - ((const ranked *)b)->key;
    return (difference > 0) - (difference < 0);
}

/* The necks' ends, as 2 * neck + end, wall by wall and in order along each. `stops` gets where each wall's
 * stop. */
static ranked *sort_ends(const anatomy *anatomy, uint32_t *stops) {
    uint32_t count = 2 * anatomy->neck_count;
    for (uint32_t i = 0; i < count; i++) {
        stops[anatomy->necks[i / 2].ends[i % 2].wall + 1]++;
    }
    for (uint32_t wall = 0; wall < anatomy->wall_count; wall++) {
        stops[wall + 1] += stops[wall];
    }
    ranked *ends = memory_new(count, sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        const neck_end *end = &anatomy->necks[i / 2].ends[i % 2];
        ends[stops[end->wall]++] = (ranked){end->place, i};
    }
    for (uint32_t wall = 0, first = 0; wall < anatomy->wall_count; first = stops[wall++]) {
        if (stops[wall] - first > 1) {
            qsort(ends + first, stops[wall] - first, sizeof *ends, by_key);
        }
    }
    return ends;
}

/* Cuts a corner or the length of a wall at the ends before `to`, and returns the first that is left. */
static const ranked *add_sites(anatomy *anatomy, anatomy_site whole, const ranked *end, const ranked *last) {
    for (; end < last && (end->key < 0) == site_is_corner(&whole); end++) {
        anatomy_site part = whole;
        part.to = whole.from = end->key;
        part.neck = end->item / 2;
        anatomy->necks[part.neck].ends[end->item % 2].site = anatomy->site_count;
        anatomy->sites[anatomy->site_count++] = part;
    }
    anatomy->sites[anatomy->site_count++] = whole;
    return end;
}

static void cut_walls(anatomy *anatomy) {
    uint32_t *stops = memory_new(anatomy->wall_count + 1, sizeof *stops);
    ranked *ends = sort_ends(anatomy, stops);
    const ranked *end = ends;
    anatomy->sites =
        memory_resize(NULL, 2 * (anatomy->wall_count + anatomy->neck_count), sizeof(anatomy_site));
    for (uint32_t i = 0; i < anatomy->wall_count; i++) {
        anatomy_wall *wall = &anatomy->walls[i];
        anatomy_site site = {.from = BEFORE_CORNER, .wall = i, .neck = NO_INDEX, .basin = NO_INDEX};
        wall->first_site = anatomy->site_count;
        if (wall->has_corner) {
            end = add_sites(anatomy, site, end, ends + stops[i]);
        }
        site.from = 0;
        site.to = wall->length;
        end = add_sites(anatomy, site, end, ends + stops[i]);
    }
    free(ends);
    free(stops);
}

uint32_t anatomy_site_along(const anatomy *anatomy, uint32_t site) {
    const anatomy_site *here = &anatomy->sites[site];
    bool ends_wall = here->neck == NO_INDEX && !site_is_corner(here);
    return ends_wall ? anatomy->walls[anatomy->walls[here->wall].next].first_site : site + 1;
}

static uint32_t site_round_basin(const anatomy *anatomy, uint32_t site) {
    if (anatomy->sites[site].neck == NO_INDEX) {
        return anatomy_site_along(anatomy, site);
    }
    const neck_end *ends = anatomy->necks[anatomy->sites[site].neck].ends;
    return ends[ends[0].site == site].site + 1;
}

void anatomy_find_basins(anatomy *anatomy) {
    cut_walls(anatomy);
    anatomy_site *sites = anatomy->sites;
    for (uint32_t first = 0; first < anatomy->site_count; first++) {
        if (sites[first].basin != NO_INDEX) {
            continue;
        }
        for (uint32_t site = first; sites[site].basin == NO_INDEX; site = sites[site].next) {
            sites[site].basin = anatomy->basin_count;
            sites[site].next = site_round_basin(anatomy, site);
            sites[sites[site].next].previous = site;
        }
        anatomy->basins = memory_grow(anatomy->basins, anatomy->basin_count, sizeof *anatomy->basins);
        anatomy->basins[anatomy->basin_count++] =
            (anatomy_basin){.first_site = first, .joined_to = NO_INDEX, .joined_by = NO_INDEX};
    }
}

static uint32_t root_of(const anatomy *anatomy, uint32_t basin) {
    while (anatomy->basins[basin].joined_to != NO_INDEX) {
        basin = anatomy->basins[basin].joined_to;
    }
    return basin;
}

/* Kruskal's algorithm. The smaller tree goes under the larger and paths are not compressed, so the tree stays
 * shallow and remembers which neck first joined any two basins: the bottleneck of their widest route. */
void anatomy_join_basins(anatomy *anatomy) {
    uint32_t *below = memory_new(anatomy->basin_count, sizeof *below);
    for (uint32_t neck = 0; neck < anatomy->neck_count && anatomy->necks[neck].width > anatomy->weld;
         neck++) {
        uint32_t a = root_of(anatomy, neck_basin(anatomy, neck, 0));
        uint32_t b = root_of(anatomy, neck_basin(anatomy, neck, 1));
        if (a != b) {
            uint32_t smaller = below[a] < below[b] ? a : b;
            uint32_t larger = smaller == a ? b : a;
            anatomy->basins[smaller].joined_to = larger;
            anatomy->basins[smaller].joined_by = neck;
            below[larger] += below[smaller] + 1;
        }
    }
    free(below);
}
