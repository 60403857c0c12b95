#include "tests/support/clearance_judge.h"

#include "common/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/clearance_queries.h"

void judge_add_edge(obstacle_edges *edges, vec2d a, vec2d b) {
    edges->ends = memory_grow(edges->ends, edges->count, sizeof *edges->ends);
    edges->ends[edges->count][0] = a;
    edges->ends[edges->count++][1] = b;
}

void judge_add_ring(obstacle_edges *edges, const vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        judge_add_edge(edges, vec2d_of(points[i]), vec2d_of(points[(i + 1) % count]));
    }
}

static double side_of(vec2d a, vec2d b, vec2d point) {
    return vec2d_cross(vec2d_sub(b, a), vec2d_sub(point, a));
}

static bool cross(vec2d a, vec2d b, vec2d c, vec2d d) {
    return (side_of(a, b, c) > 0) != (side_of(a, b, d) > 0) &&
           (side_of(c, d, a) > 0) != (side_of(c, d, b) > 0);
}

typedef struct {
    vec2d from, to;
    double length;
    uint32_t edges[2];
} bridge;

/* The shortest between two segments. The point where they cross is only a candidate, as it is unsound for two
 * on one line. */
static bridge bridge_between(const vec2d one[2], const vec2d other[2]) {
    double before = side_of(other[0], other[1], one[0]);
    double share = before / (before - side_of(other[0], other[1], one[1]));
    const vec2d starts[] = {one[0], one[1], vec2d_on_segment(one[0], one[1], other[0]),
                            vec2d_on_segment(one[0], one[1], other[1]),
                            vec2d_lerp(one[0], one[1], share > 0 && share < 1 ? share : 0)};
    bridge best = {.length = INFINITY};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        vec2d end = vec2d_on_segment(other[0], other[1], starts[i]);
        double length = vec2d_distance(starts[i], end);
        best = length < best.length ? (bridge){.from = starts[i], .to = end, .length = length} : best;
    }
    return best;
}

double judge_distance(const obstacle_edges *edges, vec2d a, vec2d b) {
    double least = INFINITY;
    for (uint32_t i = 0; i < edges->count; i++) {
        least = fmin(least, bridge_between((vec2d[]){a, b}, edges->ends[i]).length);
    }
    return least;
}

static int by_length(const void *a, const void *b) {
    double difference = ((const bridge *)a)->length - ((const bridge *)b)->length;
    return (difference > 0) - (difference < 0);
}

/* A disc is stopped exactly when obstacles, and bridges between them that are shorter than it is wide, form a
 * loop with one point inside and the other outside: a loop that crosses the straight line between them an odd
 * number of times. Bridges are added from the shortest, and each edge knows the parity of a way to the first
 * of its group. */
static double widest_disc(const obstacle_edges *edges, vec2d from, vec2d to) {
    double widest = 2 * fmin(judge_distance(edges, from, from), judge_distance(edges, to, to));
    bridge *bridges = memory_new((size_t)edges->count * edges->count / 2, sizeof *bridges);
    size_t count = 0;
    uint32_t *groups = memory_new(edges->count, sizeof *groups);
    bool *is_odd = memory_new(edges->count, sizeof *is_odd);
    for (uint32_t i = 0; i < edges->count; i++) {
        groups[i] = i;
        for (uint32_t j = 0; j < i; j++) {
            bridges[count] = bridge_between(edges->ends[i], edges->ends[j]);
            bridges[count].edges[0] = i;
            bridges[count].edges[1] = j;
            count += bridges[count].length < widest;
        }
    }
    qsort(bridges, count, sizeof *bridges, by_length);
    for (const bridge *next = bridges; next < bridges + count && next->length < widest; next++) {
        uint32_t one = next->edges[0];
        uint32_t other = next->edges[1];
        bool flips = is_odd[one] ^ cross(from, to, edges->ends[one][0], next->from) ^
                     cross(from, to, next->from, next->to) ^
                     cross(from, to, next->to, edges->ends[other][0]) ^ is_odd[other];
        uint32_t joining = groups[other];
        widest = joining == groups[one] && flips ? next->length : widest;
        for (uint32_t i = 0, kept = groups[one]; joining != kept && i < edges->count; i++) {
            is_odd[i] ^= groups[i] == joining && flips;
            groups[i] = groups[i] == joining ? kept : groups[i];
        }
    }
    free(bridges);
    free(groups);
    free(is_odd);
    return widest;
}

static void judge_path(const clearance_map *map, const obstacle_edges *edges, const vec2d ends[2],
                       double width, double slack) {
    clearance_path path;
    assert_true(clearance_fits(map, ends[0], ends[1], width));
    assert_granted(clearance_find_path(map, ends[0], ends[1], width, &path, &why));
    assert_near(vec2d_distance(path.points[0], ends[0]), 0, 1e-9);
    assert_near(vec2d_distance(path.points[path.count - 1], ends[1]), 0, 1e-9);
    for (uint32_t i = 1; i < path.count; i++) {
        assert_between(judge_distance(edges, path.points[i - 1], path.points[i]), (width - slack) / 2,
                       INFINITY);
    }
    free(path.points);
}

void judge_routes(const clearance_map *map, const obstacle_edges *edges, vec2d from, vec2d to, double slack) {
    double widest = widest_disc(edges, from, to);
    clearance_route route = clearance_widest_route(map, from, to);
    assert_near(route.width, widest, slack);
    if (route.has_bottleneck) {
        assert_between(route.bottleneck.width, route.width, INFINITY);
        assert_near(vec2d_distance(route.bottleneck.a, route.bottleneck.b), route.bottleneck.width, slack);
    }
    clearance_path none;
    assert_false(clearance_fits(map, from, to, widest + slack));
    assert_false(clearance_find_path(map, from, to, widest + slack, &none, &(reason){0}));
    if (route.width > 0) {
        judge_path(map, edges, (vec2d[]){from, to}, route.width, slack);
        judge_path(map, edges, (vec2d[]){from, to}, 0.4 * route.width, slack);
    }
}

static void judge_gap(const clearance_map *map, const obstacle_edges *edges, const clearance_gap *gap,
                      double slack) {
    vec2d middle = vec2d_lerp(gap->a, gap->b, 0.5);
    assert_near(vec2d_distance(gap->a, gap->b), gap->width, slack);
    assert_near(2 * judge_distance(edges, middle, middle), gap->width, slack);
    assert_near(judge_distance(edges, gap->a, gap->a), 0, slack);
    assert_near(judge_distance(edges, gap->b, gap->b), 0, slack);
    for (int i = 0; i < 2; i++) {
        vec2d beside = vec2d_add_scaled(middle, i ? -1e-4 : 1e-4, vec2d_left(vec2d_sub(gap->b, gap->a)));
        assert_int_equal(clearance_region_at(map, beside), gap->regions[i]);
        assert_true(map->regions[gap->regions[i]].width > gap->width);
    }
}

void judge_map(const clearance_map *map, const obstacle_edges *edges, double slack) {
    for (uint32_t i = 0; i < map->gap_count; i++) {
        judge_gap(map, edges, &map->gaps[i], slack);
    }
    for (uint32_t i = 0; i < map->region_count; i++) {
        const clearance_region *region = &map->regions[i];
        assert_near(2 * judge_distance(edges, region->center, region->center), region->width, slack);
        assert_int_equal(clearance_region_at(map, region->center), i);
        assert_true(region->area > 0);
    }
}
