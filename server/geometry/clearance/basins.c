/* Necks never cross, so following the walls, and crossing each neck on meeting it, leads once round a basin.
 */
#include "server/geometry/clearance/skeleton.h"

#define BEFORE_CORNER (-4.0)

typedef struct {
    double place;    /* on its wall */
    uint32_t number; /* 2 * neck + end */
} placed_end;

static int by_place(const void *a, const void *b) {
    double difference = ((const placed_end *)a)->place - ((const placed_end *)b)->place;
    return (difference > 0) - (difference < 0);
}

/* The necks' ends, wall by wall and in order along each. `stops` gets where each wall's
 * stop. */
static placed_end *sort_ends(const partition *partition, const skeleton *skeleton, uint32_t *stops) {
    uint32_t count = 2 * partition->neck_count;
    for (uint32_t i = 0; i < count; i++) {
        stops[partition->necks[i / 2].ends[i % 2].wall + 1]++;
    }
    for (uint32_t wall = 0; wall < skeleton->wall_count; wall++) {
        stops[wall + 1] += stops[wall];
    }
    placed_end *ends = memory_new(count, sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        const neck_end *end = &partition->necks[i / 2].ends[i % 2];
        ends[stops[end->wall]++] = (placed_end){end->place, i};
    }
    for (uint32_t wall = 0, first = 0; wall < skeleton->wall_count; first = stops[wall++]) {
        if (stops[wall] - first > 1) {
            qsort(ends + first, stops[wall] - first, sizeof *ends, by_place);
        }
    }
    return ends;
}

/* Cuts a corner or the length of a wall at the ends before `to`, and returns the first that is left. */
static const placed_end *add_sites(partition *partition, skeleton_site whole, const placed_end *end,
                                   const placed_end *last) {
    for (; end < last && (end->place < 0) == site_is_corner(&whole); end++) {
        skeleton_site part = whole;
        part.to = whole.from = end->place;
        part.neck = end->number / 2;
        partition->necks[part.neck].ends[end->number % 2].site = partition->site_count;
        partition->sites[partition->site_count++] = part;
    }
    partition->sites[partition->site_count++] = whole;
    return end;
}

static void cut_walls(partition *partition, const skeleton *skeleton) {
    uint32_t *stops = memory_new(skeleton->wall_count + 1, sizeof *stops);
    placed_end *ends = sort_ends(partition, skeleton, stops);
    const placed_end *end = ends;
    partition->first_sites = memory_new(skeleton->wall_count + 1, sizeof *partition->first_sites);
    partition->sites =
        memory_resize(NULL, 2 * (skeleton->wall_count + partition->neck_count), sizeof(skeleton_site));
    for (uint32_t i = 0; i < skeleton->wall_count; i++) {
        const skeleton_wall *wall = &skeleton->walls[i];
        skeleton_site site = {.from = BEFORE_CORNER, .wall = i, .neck = NO_INDEX, .basin = NO_INDEX};
        partition->first_sites[i] = partition->site_count;
        if (wall->has_corner) {
            end = add_sites(partition, site, end, ends + stops[i]);
        }
        site.from = 0;
        site.to = wall->length;
        end = add_sites(partition, site, end, ends + stops[i]);
    }
    partition->first_sites[skeleton->wall_count] = partition->site_count;
    free(ends);
    free(stops);
}

static uint32_t site_round_basin(const partition *partition, const skeleton *skeleton, uint32_t site) {
    const skeleton_site *here = &partition->sites[site];
    if (here->neck == NO_INDEX) {
        return site_is_corner(here) ? site + 1 : partition->first_sites[skeleton->walls[here->wall].next];
    }
    const neck_end *ends = partition->necks[here->neck].ends;
    return ends[ends[0].site == site].site + 1;
}

void partition_cut(partition *partition, const skeleton *skeleton) {
    cut_walls(partition, skeleton);
    skeleton_site *sites = partition->sites;
    for (uint32_t first = 0; first < partition->site_count; first++) {
        if (sites[first].basin != NO_INDEX) {
            continue;
        }
        for (uint32_t site = first; sites[site].basin == NO_INDEX; site = sites[site].next) {
            sites[site].basin = partition->basin_count;
            sites[site].next = site_round_basin(partition, skeleton, site);
            sites[sites[site].next].previous = site;
        }
        partition->basins = memory_grow(partition->basins, partition->basin_count, sizeof *partition->basins);
        partition->basins[partition->basin_count++] =
            (skeleton_basin){.first_site = first, .joined_to = NO_INDEX, .joined_by = NO_INDEX};
    }
}

uint32_t partition_site_at(const partition *partition, uint32_t wall, double place) {
    uint32_t site = partition->first_sites[wall];
    while (site + 1 < partition->first_sites[wall + 1] && partition->sites[site + 1].from <= place) {
        site++;
    }
    return site;
}

void partition_free(partition *partition) {
    free(partition->necks);
    free(partition->sites);
    free(partition->basins);
    free(partition->first_sites);
}

uint32_t skeleton_root_basin(const skeleton *skeleton, uint32_t basin) {
    while (skeleton->fine.basins[basin].joined_to != NO_INDEX) {
        basin = skeleton->fine.basins[basin].joined_to;
    }
    return basin;
}

/* Kruskal's algorithm. The smaller tree goes under the larger and paths are not compressed, so the tree stays
 * shallow and remembers which neck first joined any two basins: the bottleneck of their widest route. */
void skeleton_join_basins(skeleton *skeleton) {
    uint32_t *below = memory_new(skeleton->fine.basin_count, sizeof *below);
    for (uint32_t neck = 0;
         neck < skeleton->fine.neck_count && skeleton->fine.necks[neck].width > skeleton->weld; neck++) {
        uint32_t a = skeleton_root_basin(skeleton, neck_basin(&skeleton->fine, neck, 0));
        uint32_t b = skeleton_root_basin(skeleton, neck_basin(&skeleton->fine, neck, 1));
        if (a != b) {
            uint32_t smaller = below[a] < below[b] ? a : b;
            uint32_t larger = smaller == a ? b : a;
            skeleton->fine.basins[smaller].joined_to = larger;
            skeleton->fine.basins[smaller].joined_by = neck;
            below[larger] += below[smaller] + 1;
        }
    }
    free(below);
}
