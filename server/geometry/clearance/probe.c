/* Both searches cover a convex shape that holds no vertex. The triangles that overlap such a shape form a
 * tree, so none needs to be marked as seen, and the map is only read. */
#include "server/geometry/clearance/probe.h"

static bool locate(probe *probe, vec2d point) {
    const double reach = 2.0 * LATTICE_REACH;
    if (!(fabs(point.x) < reach && fabs(point.y) < reach)) {
        return false;
    }
    const arrangement *arrangement = &probe->skeleton->arrangement;
    probe->edge = triangulation_locate(&arrangement->mesh, lattice_round(point), probe->edge);
    probe->pending.count = 0;
    return arrangement->is_free[probe->edge];
}

static double place_of(const skeleton *skeleton, uint32_t wall, const location *location, bool is_start) {
    const skeleton_wall *on = &skeleton->walls[wall];
    vec2d offset = vec2d_sub(location->at, on->start);
    return is_start && on->has_corner && location->clearance > 0
               ? skeleton_corner_place(skeleton, wall, offset)
               : fmax(vec2d_dot(offset, on->along), 0);
}

typedef struct {
    double distance_squared;
    vec2d at;
    uint32_t edge;
    bool is_start; /* of that edge; otherwise the edge is a wall */
} sighting;

static void sight(probe *probe, vec2d point, uint32_t edge, sighting *best) {
    const triangulation *mesh = &probe->skeleton->arrangement.mesh;
    vec2d a = lattice_real(edge_start(mesh, edge));
    vec2d b = lattice_real(edge_end(mesh, edge));
    if (vec2d_distance_squared(a, point) < best->distance_squared) {
        *best = (sighting){vec2d_distance_squared(a, point), a, edge, true};
    }
    if (vec2d_dot(vec2d_sub(point, a), vec2d_sub(b, a)) <= 0 ||
        vec2d_dot(vec2d_sub(point, b), vec2d_sub(a, b)) <= 0) {
        return;
    }
    vec2d foot = vec2d_on_segment(a, b, point);
    if (!edge_is_pinned(mesh, edge)) {
        index_push(&probe->pending, edge ^ 1);
    } else if (vec2d_distance_squared(foot, point) < best->distance_squared) {
        *best = (sighting){vec2d_distance_squared(foot, point), foot, edge, false};
    }
}

location probe_locate(probe *probe, vec2d point) {
    if (!locate(probe, point)) {
        return (location){.at = point, .nearest = point, .site = NO_INDEX};
    }
    const skeleton *skeleton = probe->skeleton;
    const triangulation *mesh = &skeleton->arrangement.mesh;
    sighting best = {.distance_squared = INFINITY};
    for (uint32_t i = 0, edge = probe->edge; i < 3; i++, edge = edge_next(mesh, edge)) {
        sight(probe, point, edge, &best);
    }
    while (probe->pending.count > 0) {
        uint32_t edge = index_pop(&probe->pending);
        if (edge_distance_squared(mesh, edge, point) < best.distance_squared) {
            sight(probe, point, edge_next(mesh, edge), &best);
            sight(probe, point, edge_previous(mesh, edge), &best);
        }
    }
    location found = {.at = point, .nearest = best.at, .clearance = sqrt(best.distance_squared)};
    uint32_t wall = skeleton_wall_leaving(skeleton, best.edge);
    found.place = place_of(skeleton, wall, &found, best.is_start);
    found.site = partition_site_at(&skeleton->fine, wall, found.place);
    return found;
}

static bool separates(vec2d a, vec2d b, vec2d one, vec2d other) {
    vec2d along = vec2d_sub(b, a);
    return vec2d_cross(along, vec2d_sub(one, a)) * vec2d_cross(along, vec2d_sub(other, a)) < 0;
}

bool probe_is_clear(probe *probe, vec2d from, vec2d to, double radius) {
    if (!locate(probe, from)) {
        return false;
    }
    const triangulation *mesh = &probe->skeleton->arrangement.mesh;
    double limit = fmax(radius, 1) * fmax(radius, 1);
    uint32_t edge = probe->edge;
    for (int sides = 3;; sides = 2) {
        for (int i = 0; i < sides; i++) {
            edge = edge_next(mesh, edge);
            vec2d a = lattice_real(edge_start(mesh, edge));
            vec2d b = lattice_real(edge_end(mesh, edge));
            bool is_touched = (separates(from, to, a, b) && separates(a, b, from, to)) ||
                              vec2d_segment_distance_squared(a, b, from) < limit ||
                              vec2d_segment_distance_squared(a, b, to) < limit;
            if (vec2d_segment_distance_squared(from, to, b) < limit ||
                (is_touched && edge_is_pinned(mesh, edge))) {
                return false;
            }
            if (is_touched) {
                index_push(&probe->pending, edge ^ 1);
            }
        }
        if (probe->pending.count == 0) {
            return true;
        }
        edge = index_pop(&probe->pending);
    }
}

void probe_free(probe *probe) {
    free(probe->pending.items);
    probe->pending = (index_stack){0};
}
