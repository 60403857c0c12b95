/* A dead end has no neck, so it is found on the medial axis. The parts of the axis that are narrow, yet wide
 * enough to try, fall into stretches. Each is sampled where it runs between opposite walls, which leaves out
 * the spurs that lead into every corner of a room. */
#include "server/geometry/clearance/route.h"

#define SPACING 0.02        /* of samples, in metres */
#define OPPOSITE 0.97       /* the two nearest walls are this share of the disc's width apart, or more */
#define STEP_LENGTH 0.75    /* of a person */
#define DOOR_REACH 0.35     /* from the edge of a sample's disc to the middle of a door */
#define USUAL_QUANTILE 0.25 /* of a stretch's widths, for its usual one: a scan's bumps are narrower */
#define UNSAMPLED \
    0.375 /* widths: the axis stops a half short of the end, and starts an eighth before the mouth */
#define ROUNDING 0.00001

enum { MOST_SAMPLES_ON_AN_ARC = 500 };

typedef struct {
    uint32_t stretch, node;
    vec2d a, b;           /* in lattice steps */
    double width, length; /* in metres */
} sample;

typedef struct {
    const clearance_map *map;
    const skeleton *skeleton;
    uint32_t *joined; /* for each node: another of its stretch, or NO_INDEX */
    bool *is_listed;  /* by stretch: one of the map's narrow walkways is in it */
    sample *samples;
    uint32_t sample_count;
} finder;

static double width_at(const skeleton *skeleton, uint32_t node) {
    return 2 * skeleton->nodes[node].radius * skeleton->arrangement.lattice.step;
}

static bool is_narrow(double width) {
    return width >= NARROWEST_WALKWAY && width < CLEARANCE_WALKWAY - ROUNDING;
}

static uint32_t stretch_of(finder *finder, uint32_t node) {
    uint32_t *joined = finder->joined;
    while (joined[node] != NO_INDEX) {
        joined[node] = joined[joined[node]] == NO_INDEX ? joined[node] : joined[joined[node]];
        node = joined[node];
    }
    return node;
}

static void join(finder *finder, uint32_t one, uint32_t other) {
    one = stretch_of(finder, one);
    other = stretch_of(finder, other);
    if (one != other) {
        finder->joined[one] = other;
    }
}

/* An arc belongs to the stretch of the node that it starts from. A neck has a leaf on either side. */
static void join_stretches(finder *finder) {
    const skeleton *skeleton = finder->skeleton;
    for (uint32_t node = 0; node < skeleton->node_count; node++) {
        uint32_t parent = skeleton->nodes[node].parent;
        if (parent != NO_INDEX && is_narrow(width_at(skeleton, parent))) {
            join(finder, node, parent);
        }
    }
    for (uint32_t i = 0; i < skeleton->fine.neck_count; i++) {
        const neck_end *ends = skeleton->fine.necks[i].ends;
        if (is_narrow(width_at(skeleton, ends[0].site))) {
            join(finder, ends[0].site, ends[1].site);
        }
    }
}

static void note_listed_walkways(finder *finder) {
    const skeleton *skeleton = finder->skeleton;
    for (uint32_t i = 0; i < skeleton->listed_necks.count; i++) {
        if (clearance_is_narrow_walkway(finder->map, &finder->map->gaps[i])) {
            uint32_t leaf = skeleton->fine.necks[skeleton->listed_necks.items[i]].ends[0].site;
            finder->is_listed[stretch_of(finder, leaf)] = true;
        }
    }
}

static vec2d nearest_on_site(const skeleton *skeleton, uint32_t index, vec2d point) {
    const skeleton_site *site = &skeleton->fine.sites[index];
    const skeleton_wall *wall = &skeleton->walls[site->wall];
    return site_is_corner(site)
               ? wall->start
               : vec2d_on_segment(wall_point(wall, site->from), wall_point(wall, site->to), point);
}

static void sample_arc(finder *finder, uint32_t index) {
    const skeleton *skeleton = finder->skeleton;
    const axis_node *node = &skeleton->nodes[index];
    double step = skeleton->arrangement.lattice.step;
    vec2d end = skeleton->nodes[node->parent].at;
    double length = vec2d_distance(node->at, end) * step;
    int count = (int)ceil(fmin(length / SPACING, MOST_SAMPLES_ON_AN_ARC));
    for (int i = 0; i < count; i++) {
        vec2d at = vec2d_lerp(node->at, end, (i + 0.5) / count);
        vec2d a = nearest_on_site(skeleton, node->left, at);
        vec2d b = nearest_on_site(skeleton, node->right, at);
        double disc = (vec2d_distance(at, a) + vec2d_distance(at, b)) * step;
        double width = vec2d_distance(a, b) * step;
        if (disc >= CLEARANCE_WALKWAY - ROUNDING) {
            break;
        }
        if (is_narrow(width) && width >= OPPOSITE * disc) {
            finder->samples = memory_grow(finder->samples, finder->sample_count, sizeof(sample));
            finder->samples[finder->sample_count++] =
                (sample){stretch_of(finder, index), index, a, b, width, length / count};
        }
    }
}

/* As skeleton_root_basin, through necks that a person would try. */
static uint32_t walking_root(const skeleton *skeleton, uint32_t index) {
    const skeleton_basin *basins = skeleton->fine.basins;
    while (basins[index].joined_to != NO_INDEX &&
           skeleton->fine.necks[basins[index].joined_by].width * skeleton->arrangement.lattice.step >=
               NARROWEST_WALKWAY) {
        index = basins[index].joined_to;
    }
    return index;
}

/* By root basin: whether there is room to stand anywhere that a person could get to from it. */
static bool *find_floors_in_use(const skeleton *skeleton) {
    bool *is_in_use = memory_new(skeleton->fine.basin_count, sizeof *is_in_use);
    for (uint32_t i = 0; i < skeleton->fine.basin_count; i++) {
        is_in_use[walking_root(skeleton, i)] |=
            width_at(skeleton, skeleton->fine.basins[i].peak) >= STANDING_ROOM;
    }
    return is_in_use;
}

static void sample_axis(finder *finder) {
    const skeleton *skeleton = finder->skeleton;
    bool *is_in_use = find_floors_in_use(skeleton);
    for (uint32_t i = 0; i < skeleton->node_count; i++) {
        const axis_node *node = &skeleton->nodes[i];
        if (node->parent != NO_INDEX && !finder->is_listed[stretch_of(finder, i)] &&
            is_in_use[walking_root(skeleton, skeleton->fine.sites[node->left].basin)]) {
            sample_arc(finder, i);
        }
    }
    free(is_in_use);
}

static int by_stretch_and_width(const void *first, const void *second) {
    const sample *a = first, *b = second;
    return a->stretch != b->stretch ? (a->stretch > b->stretch) - (a->stretch < b->stretch)
                                    : (a->width > b->width) - (a->width < b->width);
}

static bool is_at_door(const skeleton *skeleton, const sample *sample) {
    vec2d at = lattice_to_metres(&skeleton->arrangement.lattice, vec2d_lerp(sample->a, sample->b, 0.5));
    for (uint32_t i = 0; i < skeleton->door_count; i++) {
        vec2d middle = vec2d_lerp(vec2d_of(skeleton->doors[i].a), vec2d_of(skeleton->doors[i].b), 0.5);
        if (vec2d_distance(at, middle) < sample->width / 2 + DOOR_REACH) {
            return true;
        }
    }
    return false;
}

static clearance_gap gap_across(const skeleton *skeleton, const sample *sample) {
    const axis_node *node = &skeleton->nodes[sample->node];
    const skeleton_site *sites = skeleton->fine.sites;
    uint32_t region = skeleton->fine.basins[sites[node->left].basin].region;
    return gap_in_naming_order((clearance_gap){
        .a = lattice_to_metres(&skeleton->arrangement.lattice, sample->a),
        .b = lattice_to_metres(&skeleton->arrangement.lattice, sample->b),
        .width = sample->width,
        .sides = {&skeleton->sides[wall_side(skeleton, sites[node->left].wall)],
                  &skeleton->sides[wall_side(skeleton, sites[node->right].wall)]},
        .regions = {region, region},
    });
}

static clearance_dead_end describe(const skeleton *skeleton, const sample *samples, uint32_t count) {
    clearance_dead_end way = {0};
    for (uint32_t i = 0; i < count; i++) {
        way.length += samples[i].length;
        way.leads_to_door = way.leads_to_door || is_at_door(skeleton, &samples[i]);
    }
    uint32_t usual = 0;
    for (double passed = samples[0].length; passed < USUAL_QUANTILE * way.length && usual + 1 < count;) {
        passed += samples[++usual].length;
    }
    way.across = gap_across(skeleton, &samples[usual]);
    way.length += UNSAMPLED * way.across.width;
    return way;
}

static int narrowest_first(const void *a, const void *b) {
    double difference =
        ((const clearance_dead_end *)a)->across.width - ((const clearance_dead_end *)b)->across.width;
    return (difference > 0) - (difference < 0);
}

static clearance_dead_ends list_stretches(const finder *finder) {
    clearance_dead_ends found = {0};
    for (uint32_t first = 0, end = 0; first < finder->sample_count; first = end) {
        while (end < finder->sample_count && finder->samples[end].stretch == finder->samples[first].stretch) {
            end++;
        }
        clearance_dead_end way = describe(finder->skeleton, finder->samples + first, end - first);
        if (way.length > STEP_LENGTH || way.leads_to_door) {
            found.items = memory_grow(found.items, found.count, sizeof way);
            found.items[found.count++] = way;
        }
    }
    if (found.count > 1) {
        qsort(found.items, found.count, sizeof *found.items, narrowest_first);
    }
    return found;
}

clearance_dead_ends clearance_find_dead_ends(const clearance_map *map) {
    const skeleton *skeleton = map->skeleton;
    finder finder = {.map = map,
                     .skeleton = skeleton,
                     .joined = indices_new(skeleton->node_count),
                     .is_listed = memory_new(skeleton->node_count, sizeof(bool))};
    join_stretches(&finder);
    note_listed_walkways(&finder);
    sample_axis(&finder);
    if (finder.sample_count > 1) {
        qsort(finder.samples, finder.sample_count, sizeof(sample), by_stretch_and_width);
    }
    clearance_dead_ends found = list_stretches(&finder);
    free(finder.joined);
    free(finder.is_listed);
    free(finder.samples);
    return found;
}
