/* A path is found in three steps. A search picks the necks to pass, among those that are wide enough. The
 * medial axis joins them up with a line that is safe by construction, since clearance only grows towards a
 * basin's peak. That line is then pulled taut. */
#include "server/geometry/clearance/route.h"
#include "server/geometry/clearance/taut.h"
#include "server/geometry/heap.h"

typedef struct {
    const skeleton *skeleton;
    const passage *passage;
    double narrowest;
    /* By the site that stops at a neck, for leaving that site's basin there. */
    double *costs;
    uint32_t *came_from;
    heap open;
} search;

static uint32_t site_across(const skeleton *skeleton, uint32_t site) {
    const neck_end *ends = skeleton->fine.necks[skeleton->fine.sites[site].neck].ends;
    return ends[ends[0].site == site].site;
}

static void open_exits(search *search, uint32_t first_site, uint32_t came_from, vec2d at, double cost) {
    const skeleton *skeleton = search->skeleton;
    uint32_t site = first_site;
    do {
        uint32_t neck = skeleton->fine.sites[site].neck;
        double through = cost + vec2d_distance(at, skeleton->nodes[site].at);
        if (neck != NO_INDEX && skeleton->fine.necks[neck].width >= search->narrowest &&
            through < search->costs[site]) {
            search->costs[site] = through;
            search->came_from[site] = came_from;
            heap_push(&search->open,
                      through + vec2d_distance(skeleton->nodes[site].at, search->passage->ends[0].at), site);
        }
        site = skeleton->fine.sites[site].next;
    } while (site != first_site);
}

/* A* over the necks' middles, from the end back to the start. Returns the last exit taken, and leaves the way
 * to the end in `came_from`. */
static uint32_t choose_necks(search *search) {
    const skeleton *skeleton = search->skeleton;
    const location *ends = search->passage->ends;
    if (search->passage->bottleneck == NO_INDEX) {
        return NO_INDEX;
    }
    for (uint32_t i = 0; i < skeleton->fine.site_count; i++) {
        search->costs[i] = INFINITY;
    }
    open_exits(search, ends[1].site, NO_INDEX, ends[1].at, 0);
    for (;;) {
        uint32_t exit = heap_pop(&search->open).item; /* never empty: the passage fits */
        uint32_t entry = site_across(skeleton, exit);
        if (skeleton->fine.sites[entry].basin == location_basin(skeleton, &ends[0])) {
            return exit;
        }
        open_exits(search, entry, exit, skeleton->nodes[exit].at, search->costs[exit]);
    }
}

/* The radius at which a disc that grows from the location's wall, through the location, meets another site.
 */
static double radius_on_meeting(const skeleton *skeleton, const location *location, vec2d outwards,
                                uint32_t other) {
    const skeleton_site *site = &skeleton->fine.sites[other];
    const skeleton_wall *wall = &skeleton->walls[site->wall];
    vec2d offset = vec2d_sub(wall->start, location->nearest);
    if (site_is_corner(site)) {
        return vec2d_dot(offset, offset) / (2 * vec2d_dot(offset, outwards));
    }
    double radius = vec2d_cross(offset, wall->along) / (1 - vec2d_cross(wall->along, outwards));
    double place = vec2d_dot(vec2d_add_scaled(vec2d_scale(outwards, radius), -1, offset), wall->along);
    return place >= site->from - FIT_SLACK && place <= site->to + FIT_SLACK ? radius : INFINITY;
}

/* The point of the axis straight out from the location, as a node that hangs on the arc that it is part of.
 */
static axis_node step_onto_axis(const skeleton *skeleton, const location *location) {
    const skeleton_site *own = &skeleton->fine.sites[location->site];
    vec2d outwards = location->clearance > 1 || site_is_corner(own)
                         ? vec2d_scale(vec2d_sub(location->at, location->nearest), 1 / location->clearance)
                         : vec2d_left(skeleton->walls[own->wall].along);
    axis_node best = {location->at, INFINITY, skeleton->nodes[location->site].parent, NO_INDEX, NO_INDEX};
    for (int is_left = 0; is_left < 2; is_left++) {
        const axis_node *arc = &skeleton->nodes[is_left ? location->site : own->previous];
        for (; (is_left ? arc->left : arc->right) == location->site; arc = &skeleton->nodes[arc->parent]) {
            double radius = radius_on_meeting(skeleton, location, outwards, is_left ? arc->right : arc->left);
            if (radius >= location->clearance - FIT_SLACK && radius < best.radius) {
                best = (axis_node){vec2d_add_scaled(location->nearest, radius, outwards), radius, arc->parent,
                                   arc->left, arc->right};
            }
        }
    }
    return best;
}

/* Between a corner and a wall the axis is a parabola, whose chord would cut towards the corner. This goes
 * along the wall and then away from it instead. Any other arc is straight. */
static vec2d elbow_of_arc(const skeleton *skeleton, const axis_node *node) {
    if (node->left == NO_INDEX || site_is_corner(&skeleton->fine.sites[node->left]) ==
                                      site_is_corner(&skeleton->fine.sites[node->right])) {
        return node->at;
    }
    uint32_t straight = site_is_corner(&skeleton->fine.sites[node->left]) ? node->right : node->left;
    vec2d along = skeleton->walls[skeleton->fine.sites[straight].wall].along;
    return vec2d_add_scaled(node->at, vec2d_dot(vec2d_sub(skeleton->nodes[node->parent].at, node->at), along),
                            along);
}

/* Up the axis from each node until the two meet. */
static void cross_basin(const skeleton *skeleton, axis_node from, axis_node to, polyline *line) {
    polyline back = {0};
    polyline *lines[] = {line, &back};
    const axis_node *at[] = {&from, &to};
    uint32_t reached[] = {0, 0}; /* a parent is never node 0 */
    while (reached[0] != reached[1] || reached[0] == 0) {
        int lower = reached[1] < reached[0];
        polyline_add(lines[lower], at[lower]->at);
        polyline_add(lines[lower], elbow_of_arc(skeleton, at[lower]));
        reached[lower] = at[lower]->parent;
        at[lower] = &skeleton->nodes[reached[lower]];
    }
    polyline_add(line, at[0]->at);
    while (back.count > 0) {
        polyline_add(line, back.points[--back.count]);
    }
    free(back.points);
}

static polyline follow_axis(const skeleton *skeleton, const passage *passage, double narrowest) {
    search search = {.skeleton = skeleton,
                     .passage = passage,
                     .narrowest = fmax(narrowest, nextafter(skeleton->weld, INFINITY)),
                     .costs = memory_new(skeleton->fine.site_count, sizeof *search.costs),
                     .came_from = indices_new(skeleton->fine.site_count)};
    polyline line = {0};
    polyline_add(&line, passage->ends[0].at);
    axis_node at = step_onto_axis(skeleton, &passage->ends[0]);
    for (uint32_t exit = choose_necks(&search); exit != NO_INDEX; exit = search.came_from[exit]) {
        cross_basin(skeleton, at, skeleton->nodes[site_across(skeleton, exit)], &line);
        at = skeleton->nodes[exit];
    }
    cross_basin(skeleton, at, step_onto_axis(skeleton, &passage->ends[1]), &line);
    polyline_add(&line, passage->ends[1].at);
    free(search.costs);
    free(search.came_from);
    heap_free(&search.open);
    return line;
}

bool clearance_find_path(const clearance_map *map, vec2d from, vec2d to, double width, clearance_path *path,
                         reason *why) {
    const skeleton *skeleton = map->skeleton;
    const lattice *lattice = &skeleton->arrangement.lattice;
    *path = (clearance_path){0};
    passage passage = passage_between(skeleton, from, to);
    if (!passage_fits(skeleton, &passage, width)) {
        passage_explain(skeleton, &passage, width, why);
        return false;
    }
    double steps = fmin(width / lattice->step - FIT_SLACK, passage.width);
    polyline line = follow_axis(skeleton, &passage, steps);
    /* Pulled a little less than the passage allows, so that a line down a corridor of just this width is
     * clear. */
    pull_taut(skeleton, &line, fmax(steps - FIT_SLACK, 0) / 2);
    *path = (clearance_path){line.points, line.count, 0};
    for (uint32_t i = 0; i < line.count; i++) {
        line.points[i] = lattice_to_metres(lattice, line.points[i]);
        path->length += i ? vec2d_distance(line.points[i - 1], line.points[i]) : 0;
    }
    return true;
}
