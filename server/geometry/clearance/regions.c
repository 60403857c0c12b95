/* From basins and necks to the regions and gaps that a person would name. Taking necks from the widest down,
 * one is dissolved if the floor on either side of it is hardly wider. That leaves one gap in a corridor of
 * constant width, none in a dead end, and none for the ripples of rounding or of a scan. */
#include "server/geometry/clearance/skeleton.h"

typedef struct {
    clearance_map *map;
    skeleton *skeleton;
    uint32_t *merged_into; /* for each basin: one with a higher peak, or NO_INDEX */
    index_stack borders;   /* the fine neck of each coarse one */
} lister;

static uint32_t highest_of(lister *lister, uint32_t basin) {
    uint32_t *into = lister->merged_into;
    while (into[basin] != NO_INDEX) {
        into[basin] = into[into[basin]] == NO_INDEX ? into[basin] : into[into[basin]];
        basin = into[basin];
    }
    return basin;
}

static double basin_width(const skeleton *skeleton, uint32_t basin) {
    return 2 * skeleton->nodes[skeleton->fine.basins[basin].peak].radius;
}

static bool is_deep(lister *lister, uint32_t neck, uint32_t end, double depth) {
    const skeleton *skeleton = lister->skeleton;
    uint32_t basin = highest_of(lister, neck_basin(&skeleton->fine, neck, end));
    return basin_width(skeleton, basin) > skeleton->fine.necks[neck].width + depth;
}

/* A neck with one region on both sides stays a border, so that every region has a single outline. */
static void dissolve_slight_necks(lister *lister, double depth) {
    const skeleton *skeleton = lister->skeleton;
    for (uint32_t neck = 0; neck < skeleton->fine.neck_count; neck++) {
        uint32_t a = highest_of(lister, neck_basin(&skeleton->fine, neck, 0));
        uint32_t b = highest_of(lister, neck_basin(&skeleton->fine, neck, 1));
        bool is_a_lower = basin_width(skeleton, a) < basin_width(skeleton, b);
        if (a == b || is_deep(lister, neck, !is_a_lower, depth)) {
            index_push(&lister->borders, neck);
        } else {
            lister->merged_into[is_a_lower ? a : b] = is_a_lower ? b : a;
        }
    }
}

/* By root basin: the width of the widest place that can be reached from it. The widest of all counts as
 * endless. */
static double *measure_pockets(const skeleton *skeleton) {
    double *widths = memory_new(skeleton->fine.basin_count, sizeof *widths);
    uint32_t widest = 0;
    for (uint32_t i = 0; i < skeleton->fine.basin_count; i++) {
        uint32_t root = skeleton_root_basin(skeleton, i);
        widths[root] = fmax(widths[root], basin_width(skeleton, i));
        widest = widths[root] > widths[widest] ? root : widest;
    }
    if (skeleton->fine.basin_count > 0) {
        widths[widest] = INFINITY;
    }
    return widths;
}

static void list_regions(lister *lister, double narrowest, double pocket) {
    skeleton *skeleton = lister->skeleton;
    clearance_map *map = lister->map;
    skeleton_basin *basins = skeleton->fine.basins;
    const lattice *lattice = &skeleton->arrangement.lattice;
    double *pockets = measure_pockets(skeleton);
    map->regions = memory_new(skeleton->fine.basin_count, sizeof *map->regions);
    for (uint32_t i = 0; i < skeleton->fine.basin_count; i++) {
        basins[i].region = CLEARANCE_NO_REGION;
        if (lister->merged_into[i] == NO_INDEX && basin_width(skeleton, i) > narrowest &&
            pockets[skeleton_root_basin(skeleton, i)] >= pocket) {
            basins[i].region = map->region_count;
            map->regions[map->region_count++] =
                (clearance_region){.center = lattice_to_metres(lattice, skeleton->nodes[basins[i].peak].at),
                                   .width = basin_width(skeleton, i) * lattice->step};
        }
    }
    for (uint32_t i = 0; i < skeleton->fine.basin_count; i++) {
        basins[i].region = basins[highest_of(lister, i)].region;
    }
    free(pockets);
}

static void cut_at_borders(lister *lister) {
    skeleton *skeleton = lister->skeleton;
    const partition *fine = &skeleton->fine;
    partition *coarse = &skeleton->coarse;
    coarse->neck_count = lister->borders.count;
    coarse->necks = memory_resize(NULL, coarse->neck_count, sizeof *coarse->necks);
    for (uint32_t i = 0; i < lister->borders.count; i++) {
        coarse->necks[i] = skeleton_centered_neck(skeleton, &fine->necks[lister->borders.items[i]]);
    }
    partition_cut(coarse, skeleton);
    /* Any wall tells which region a basin is, unless a border has moved along it; then the border tells. */
    for (uint32_t i = 0; i < coarse->basin_count; i++) {
        skeleton_basin *basin = &coarse->basins[i];
        uint32_t site = fine->first_sites[coarse->sites[basin->first_site].wall];
        basin->region = fine->basins[fine->sites[site].basin].region;
    }
    for (uint32_t i = 0; i < 2 * lister->borders.count; i++) {
        coarse->basins[neck_basin(coarse, i / 2, i % 2)].region =
            fine->basins[neck_basin(fine, lister->borders.items[i / 2], i % 2)].region;
    }
}

/* Writes at most two points for each site, and returns how many. */
static uint32_t trace_outline(const skeleton *skeleton, uint32_t first, vec2d *points) {
    const skeleton_site *sites = skeleton->coarse.sites;
    uint32_t count = 0;
    vec2d last = {NAN, NAN};
    uint32_t index = first;
    do {
        const skeleton_site *site = &sites[index];
        const skeleton_wall *wall = &skeleton->walls[site->wall];
        vec2d ends[] = {wall_point(wall, site->from), wall_point(wall, site->to)};
        for (int i = 0; i < 1 + (site->neck != NO_INDEX); i++) {
            if (vec2d_distance_squared(last, ends[i]) != 0) {
                last = ends[i];
                points[count++] = lattice_to_metres(&skeleton->arrangement.lattice, last);
            }
        }
        index = site->next;
    } while (index != first);
    return count - (vec2d_distance_squared(points[0], points[count - 1]) == 0);
}

static void trace_outlines(clearance_map *map) {
    skeleton *skeleton = map->skeleton;
    const partition *coarse = &skeleton->coarse;
    vec2d *points = skeleton->outlines = memory_resize(NULL, 2 * (size_t)coarse->site_count, sizeof *points);
    for (uint32_t i = 0; i < coarse->basin_count; i++) {
        const skeleton_basin *basin = &coarse->basins[i];
        if (basin->region != CLEARANCE_NO_REGION) {
            clearance_region *region = &map->regions[basin->region];
            region->outline = points;
            region->outline_count = trace_outline(skeleton, basin->first_site, points);
            region->area = vec2d_ring_area(points, region->outline_count);
            points += region->outline_count;
        }
    }
}

static uint32_t naming_order(const clearance_side *side) {
    return (side->kind == CLEARANCE_WALL ? CLEARANCE_FLOOR_EDGE : side->kind) * SCENE_MAX_BOXES + side->index;
}

clearance_gap gap_in_naming_order(clearance_gap gap) {
    if (naming_order(gap.sides[0]) <= naming_order(gap.sides[1])) {
        return gap;
    }
    return (clearance_gap){
        gap.b, gap.a, gap.width, {gap.sides[1], gap.sides[0]}, {gap.regions[1], gap.regions[0]}};
}

static clearance_gap gap_at(const skeleton *skeleton, uint32_t neck, const skeleton_neck *centered) {
    const lattice *lattice = &skeleton->arrangement.lattice;
    clearance_gap gap = {.a = lattice_to_metres(lattice, centered->ends[0].at),
                         .b = lattice_to_metres(lattice, centered->ends[1].at),
                         .width = centered->width * lattice->step};
    for (uint32_t end = 0; end < 2; end++) {
        gap.sides[end] = &skeleton->sides[skeleton->neck_sides[2 * neck + end]];
        gap.regions[end] = skeleton->fine.basins[neck_basin(&skeleton->fine, neck, end)].region;
    }
    return gap_in_naming_order(gap);
}

clearance_gap skeleton_gap(const skeleton *skeleton, uint32_t neck) {
    skeleton_neck centered = skeleton_centered_neck(skeleton, &skeleton->fine.necks[neck]);
    return gap_at(skeleton, neck, &centered);
}

void skeleton_list_regions(clearance_map *map, map_detail detail) {
    skeleton *skeleton = map->skeleton;
    double step = skeleton->arrangement.lattice.step;
    double depth = detail.depth / step;
    double narrowest = fmax(detail.narrowest / step, skeleton->weld);
    lister lister = {
        .map = map, .skeleton = skeleton, .merged_into = indices_new(skeleton->fine.basin_count)};
    dissolve_slight_necks(&lister, depth);
    list_regions(&lister, narrowest + depth, detail.pocket / step);
    cut_at_borders(&lister);
    trace_outlines(map);
    map->gaps = memory_resize(NULL, lister.borders.count, sizeof *map->gaps);
    for (uint32_t i = lister.borders.count; i-- > 0;) {
        uint32_t neck = lister.borders.items[i];
        clearance_gap gap = gap_at(skeleton, neck, &skeleton->coarse.necks[i]);
        if (skeleton->fine.necks[neck].width > narrowest && gap.regions[0] != CLEARANCE_NO_REGION &&
            is_deep(&lister, neck, 0, depth)) {
            map->gaps[map->gap_count++] = gap;
            index_push(&skeleton->listed_necks, neck);
        }
    }
    free(lister.merged_into);
    free(lister.borders.items);
}
