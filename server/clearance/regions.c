/* From basins and necks to the regions and gaps that a person would name. Taking necks from the widest down,
 * one is dissolved if the floor on either side of it is hardly wider. That leaves one gap in a corridor of
 * constant width, none in a dead end, and none for the ripples of rounding or of a scan. */
#include "server/clearance/anatomy.h"

typedef struct {
    clearance_map *map;
    anatomy *anatomy;
    uint32_t *merged_into; /* for each basin: one with a higher peak, or NO_INDEX */
    bool *is_border;       /* for each neck */
    uint32_t outline_count;
} lister;

static uint32_t highest_of(lister *lister, uint32_t basin) {
    uint32_t *into = lister->merged_into;
    while (into[basin] != NO_INDEX) {
        into[basin] = into[into[basin]] == NO_INDEX ? into[basin] : into[into[basin]];
        basin = into[basin];
    }
    return basin;
}

static double basin_width(const anatomy *anatomy, uint32_t basin) {
    return 2 * anatomy->nodes[anatomy->basins[basin].peak].radius;
}

static bool is_deep(lister *lister, uint32_t neck, uint32_t end, double depth) {
    const anatomy *anatomy = lister->anatomy;
    uint32_t basin = highest_of(lister, neck_basin(anatomy, neck, end));
    return basin_width(anatomy, basin) > anatomy->necks[neck].width + depth;
}

/* A neck with one region on both sides stays a border, so that every region has a single outline. */
static void dissolve_slight_necks(lister *lister, double depth) {
    const anatomy *anatomy = lister->anatomy;
    for (uint32_t neck = 0; neck < anatomy->neck_count; neck++) {
        uint32_t a = highest_of(lister, neck_basin(anatomy, neck, 0));
        uint32_t b = highest_of(lister, neck_basin(anatomy, neck, 1));
        bool is_a_lower = basin_width(anatomy, a) < basin_width(anatomy, b);
        lister->is_border[neck] = a == b || is_deep(lister, neck, !is_a_lower, depth);
        if (!lister->is_border[neck]) {
            lister->merged_into[is_a_lower ? a : b] = is_a_lower ? b : a;
        }
    }
}

static void add_to_outline(lister *lister, clearance_region *region, vec2d point) {
    point = lattice_to_metres(&lister->anatomy->arrangement.lattice, point);
    const vec2d *last = region->outline + region->outline_count;
    if (region->outline_count == 0 || last[-1].x != point.x || last[-1].y != point.y) {
        lister->anatomy->outlines[lister->outline_count++] = point;
        region->outline_count++;
    }
}

static void trace_outline(lister *lister, clearance_region *region, uint32_t first) {
    const anatomy *anatomy = lister->anatomy;
    region->outline = anatomy->outlines + lister->outline_count;
    uint32_t index = first;
    do {
        const anatomy_site *site = &anatomy->sites[index];
        if (site->from == 0) {
            add_to_outline(lister, region, anatomy->walls[site->wall].start);
        }
        if (site->neck != NO_INDEX && lister->is_border[site->neck]) {
            const neck_end *ends = anatomy->necks[site->neck].ends;
            add_to_outline(lister, region, ends[ends[0].site != index].at);
            add_to_outline(lister, region, ends[ends[0].site == index].at);
            index = site->next;
        } else {
            index = anatomy_site_along(anatomy, index);
        }
    } while (index != first);
    region->outline_count -=
        vec2d_distance_squared(region->outline[0], region->outline[region->outline_count - 1]) == 0;
    region->area = vec2d_ring_area(region->outline, region->outline_count);
}

static void list_regions(lister *lister, double narrowest) {
    anatomy *anatomy = lister->anatomy;
    clearance_map *map = lister->map;
    const lattice *lattice = &anatomy->arrangement.lattice;
    map->regions = memory_new(anatomy->basin_count, sizeof *map->regions);
    anatomy->outlines = memory_resize(NULL, 2 * (size_t)anatomy->site_count, sizeof *anatomy->outlines);
    for (uint32_t i = 0; i < anatomy->basin_count; i++) {
        anatomy_basin *basin = &anatomy->basins[i];
        basin->region = CLEARANCE_NO_REGION;
        if (lister->merged_into[i] == NO_INDEX && basin_width(anatomy, i) > narrowest) {
            basin->region = map->region_count++;
            clearance_region *region = &map->regions[basin->region];
            region->center = lattice_to_metres(lattice, anatomy->nodes[basin->peak].at);
            region->width = basin_width(anatomy, i) * lattice->step;
            trace_outline(lister, region, basin->first_site);
        }
    }
    for (uint32_t i = 0; i < anatomy->basin_count; i++) {
        anatomy->basins[i].region = anatomy->basins[highest_of(lister, i)].region;
    }
}

clearance_gap anatomy_gap(const anatomy *anatomy, uint32_t index) {
    const lattice *lattice = &anatomy->arrangement.lattice;
    const anatomy_neck *neck = &anatomy->necks[index];
    clearance_gap gap = {.a = lattice_to_metres(lattice, neck->ends[0].at),
                         .b = lattice_to_metres(lattice, neck->ends[1].at),
                         .width = neck->width * lattice->step};
    for (uint32_t end = 0; end < 2; end++) {
        gap.sides[end] = &anatomy->sides[anatomy->neck_sides[2 * index + end]];
        gap.regions[end] = anatomy->basins[neck_basin(anatomy, index, end)].region;
    }
    return gap;
}

void anatomy_list_regions(clearance_map *map, map_detail detail) {
    anatomy *anatomy = map->anatomy;
    double depth = detail.depth / anatomy->arrangement.lattice.step;
    double narrowest = fmax(detail.narrowest / anatomy->arrangement.lattice.step, anatomy->weld);
    lister lister = {.map = map,
                     .anatomy = anatomy,
                     .merged_into = indices_new(anatomy->basin_count),
                     .is_border = memory_new(anatomy->neck_count, sizeof(bool))};
    dissolve_slight_necks(&lister, depth);
    list_regions(&lister, narrowest + depth);
    map->gaps = memory_new(anatomy->neck_count, sizeof *map->gaps);
    for (uint32_t neck = anatomy->neck_count; neck-- > 0;) {
        if (lister.is_border[neck] && anatomy->necks[neck].width > narrowest &&
            is_deep(&lister, neck, 0, depth)) {
            map->gaps[map->gap_count++] = anatomy_gap(anatomy, neck);
        }
    }
    free(lister.merged_into);
    free(lister.is_border);
}
