/* A plan's faces as a segment soup. Each face is turned to wind left, so that overlaps add up and never
 * cancel. An edge that two faces share does cancel, and in a clean plan only the walls are left. */
#include <string.h>

#include "common/base/hash.h"
#include "server/geometry/clearance/layers.h"
#include "server/geometry/clearance/skeleton.h"
#include "server/geometry/plan_heights.h"

/* Files are often written to three decimals. A small plan is taken to be written more finely. */
#define WELD 0.002
#define LARGEST_WELD_OF_SPAN 2e-4
#define SMALLEST_WELD_OF_SPAN 5e-7 /* a few roundings of a float */

/* Rounding both walls of a corridor, at both ends, changes its width by up to three units in the last place.
 */
#define RIPPLE_OF_LAST_PLACE 3.0
#define SMALLEST_RIPPLE_OF_REACH 5e-7
#define LARGEST_RIPPLE_OF_WELD 1.5

#define STOREY_HEIGHT 1.8

enum { STOREY_SAMPLES = 1000 };
enum { SIDE_WALL, SIDE_STEP };

static const clearance_side SIDES[] = {
    [SIDE_WALL] = {.kind = CLEARANCE_WALL, .name = "wall"},
    [SIDE_STEP] = {.kind = CLEARANCE_STEP, .name = "step"},
};

typedef struct {
    uint32_t low, high; /* vertices */
    int32_t faces;      /* on the left of low to high, less those on its right */
} tally;

/* Both tables are open hash tables of indices, at most half full. */
typedef struct {
    const floor_plan *plan;
    extent bounds;
    double lowest, highest;
    uint32_t *originals; /* for each vertex: the first in the same place */
    uint32_t *slots;
    uint32_t mask;
    tally *edges;
    uint32_t edge_count;
} outliner;

static uint32_t mask_for(uint32_t count) {
    return UINT32_MAX >> (__builtin_clz(count | 1) - 1);
}

static bool is_level(const outliner *outliner) {
    return outliner->highest - outliner->lowest <= LAYER_THICKNESS;
}

static void measure(outliner *outliner) {
    const floor_plan *plan = outliner->plan;
    extent heights = outliner->bounds = EXTENT_EMPTY;
    for (uint32_t i = 0; i < plan->corner_count; i++) {
        const plan_vertex *vertex = &plan->vertices[plan->corners[i]];
        extent_add(&outliner->bounds, vertex->at);
        extent_add(&heights, (vec2d){0, vertex->y});
    }
    outliner->lowest = heights.low.y;
    outliner->highest = heights.high.y;
}

/* How far rounding may have made a corridor's width vary, judging by the digits that the plan was written to.
 * Some programs fix the significant digits and not the decimals, so each number is judged as if it were
 * large. */
static double ripple_of(const outliner *outliner) {
    const floor_plan *plan = outliner->plan;
    extent box = outliner->bounds;
    double reach = fmax(fmax(-box.low.x, box.high.x), fmax(-box.low.y, box.high.y));
    double large = pow(10, ceil(log10(reach)) - 1);
    double finest = SMALLEST_RIPPLE_OF_REACH * reach / RIPPLE_OF_LAST_PLACE;
    double last_place = 1;
    for (uint32_t i = 0; i < 2 * plan->vertex_count && last_place > finest; i++) {
        double value = fabs(i % 2 ? plan->vertices[i / 2].at.x : plan->vertices[i / 2].at.y);
        while (value > finest && value <= large) {
            value *= 10;
        }
        while (value > finest && last_place > finest &&
               fabs(value / last_place - (double)lrint(value / last_place)) > 1e-6) {
            last_place /= 10;
        }
    }
    return RIPPLE_OF_LAST_PLACE * fmax(last_place, finest);
}

/* Vertices above one another stay apart, so that the edges along a step do not cancel. */
static void find_originals(outliner *outliner) {
    const plan_vertex *vertices = outliner->plan->vertices;
    uint32_t mask = mask_for(outliner->plan->vertex_count);
    uint32_t *slots = indices_new((size_t)mask + 1);
    outliner->originals = indices_new(outliner->plan->vertex_count);
    for (uint32_t i = 0; i < outliner->plan->vertex_count; i++) {
        uint64_t bits[3];
        memcpy(bits, &vertices[i], sizeof bits);
        uint64_t hash = hash_mix(hash_mix(hash_mix(bits[0]) + bits[1]) + (is_level(outliner) ? 0 : bits[2]));
        uint32_t slot = (uint32_t)hash & mask;
        while (slots[slot] != NO_INDEX &&
               (vec2d_distance_squared(vertices[slots[slot]].at, vertices[i].at) > 0 ||
                (!is_level(outliner) && vertices[slots[slot]].y != vertices[i].y))) {
            slot = (slot + 1) & mask;
        }
        outliner->originals[i] = slots[slot] = slots[slot] == NO_INDEX ? i : slots[slot];
    }
    free(slots);
}

static void count_edge(outliner *outliner, uint32_t from, uint32_t to, int32_t faces) {
    tally edge = from < to ? (tally){from, to, faces} : (tally){to, from, -faces};
    uint32_t slot = (uint32_t)hash_mix((uint64_t)edge.low << 32 | edge.high) & outliner->mask;
    for (; outliner->slots[slot] != NO_INDEX; slot = (slot + 1) & outliner->mask) {
        tally *known = &outliner->edges[outliner->slots[slot]];
        if (known->low == edge.low && known->high == edge.high) {
            known->faces += edge.faces;
            return;
        }
    }
    outliner->slots[slot] = outliner->edge_count;
    outliner->edges[outliner->edge_count++] = edge;
}

static void count_face(outliner *outliner, clearance_map *map, const uint32_t *corners, uint32_t count) {
    const plan_vertex *vertices = outliner->plan->vertices;
    const plan_vertex *first = &vertices[corners[0]];
    double area = 0;
    bool is_flat = true;
    for (uint32_t i = 1; i < count; i++) {
        area += vec2d_cross(vec2d_sub(vertices[corners[i - 1]].at, first->at),
                            vec2d_sub(vertices[corners[i]].at, first->at));
        is_flat &= fabs(vertices[corners[i]].y - first->y) <= LAYER_THICKNESS;
    }
    if (area == 0) {
        return;
    }
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        count_edge(outliner, outliner->originals[corners[before]], outliner->originals[corners[i]],
                   area > 0 ? 1 : -1);
    }
    if (is_flat) {
        layers_add(map, first->y);
    }
}

static segment_soup outline_faces(outliner *outliner, clearance_map *map) {
    const floor_plan *plan = outliner->plan;
    find_originals(outliner);
    outliner->mask = mask_for(plan->corner_count);
    outliner->slots = indices_new((size_t)outliner->mask + 1);
    outliner->edges = memory_resize(NULL, plan->corner_count, sizeof *outliner->edges);
    for (uint32_t face = 0; face < plan->face_count; face++) {
        uint32_t first = floor_plan_face_start(plan, face);
        count_face(outliner, map, plan->corners + first, plan->face_ends[face] - first);
    }
    segment_soup outline = {0};
    for (uint32_t i = 0; i < outliner->edge_count; i++) {
        const tally *edge = &outliner->edges[i];
        if (edge->faces != 0) {
            segment_soup_add(&outline, plan->vertices[edge->low].at, plan->vertices[edge->high].at,
                             (segment_tag){.floors = edge->faces, .side = SIDE_WALL});
        }
    }
    free(outliner->originals);
    free(outliner->slots);
    free(outliner->edges);
    return outline;
}

static double height_at(const void *heights, vec2d point) {
    return plan_heights_at(heights, point);
}

/* Seen from above, an upper storey would hide the floor beneath it. A sample of the faces is enough to notice
 * one. */
static bool has_one_storey(const plan_heights *heights, reason *why) {
    const floor_plan *plan = heights->plan;
    for (uint32_t face = 0; face < plan->face_count; face += 1 + plan->face_count / STOREY_SAMPLES) {
        const uint32_t *corners = plan->corners + floor_plan_face_start(plan, face);
        const plan_vertex *vertices = plan->vertices;
        vec2d side = vec2d_lerp(vertices[corners[0]].at, vertices[corners[1]].at, 0.5);
        vec2d middle = vec2d_lerp(side, vertices[corners[2]].at, 1.0 / 3);
        double above = plan_heights_at(heights, middle) - plan_heights_on_face(plan, face, middle);
        if (above >= STOREY_HEIGHT) {
            return refuse(why,
                          "at x %.2f, z %.2f one face is %.1f m above another; map one storey at a time, "
                          "without its ceiling",
                          middle.x, middle.y, above);
        }
    }
    return true;
}

bool clearance_map_of_plan(clearance_map *map, const floor_plan *plan, double max_step, reason *why) {
    *map = (clearance_map){0};
    if (plan->face_count == 0) {
        return refuse(why, "the plan has no faces; it needs the walkable floor as polygons, in f lines");
    }
    outliner outliner = {.plan = plan};
    measure(&outliner);
    double span = extent_span(outliner.bounds);
    double weld = fmax(fmin(WELD, LARGEST_WELD_OF_SPAN * span), SMALLEST_WELD_OF_SPAN * span);
    double ripple = fmin(ripple_of(&outliner), LARGEST_RIPPLE_OF_WELD * weld);
    segment_soup outline = outline_faces(&outliner, map);
    if (map->layer_count == 0) {
        layers_add(map, outliner.lowest);
    }
    bool is_one_level = is_level(&outliner);
    plan_heights heights = is_one_level ? (plan_heights){0} : plan_heights_build(plan, outliner.bounds);
    terrain terrain = {height_at, &heights, weld, max_step, SIDE_STEP};
    bool built =
        (is_one_level || (has_one_storey(&heights, why) && layers_join(map, &terrain, &outline, why))) &&
        skeleton_build(map, &outline, weld, ripple, why);
    if (built) {
        map->skeleton->sides = memory_copy(SIDES, COUNT_OF(SIDES), sizeof *SIDES);
        skeleton_list_regions(map, (map_detail){.depth = ripple});
        layers_assign_regions(map, &terrain);
        built = map->region_count > 0 ||
                refuse(why, "the plan has no area; its faces must lie along x and z, with y as the height");
    }
    plan_heights_free(&heights);
    segment_soup_free(&outline);
    if (!built) {
        clearance_map_free(map);
    }
    return built;
}
