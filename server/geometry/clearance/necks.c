/* Every neck has a corner at one end: between parallel walls, there is one wherever either wall stops. The
 * other end is a corner too, and then the neck is an edge of the triangulation; or it is the foot of a
 * perpendicular on a wall. An edge that such a neck crosses is a chord of the neck's empty disc, so the
 * corner projects onto that edge as well, and the search for feet follows only edges like that. */
#include "server/geometry/clearance/skeleton.h"

/* A wall that grazes a disc to within rounding leaves it empty. A neck too many is harmless; one too few is
 * not. */
#define GRAZE 1e-13

/* An edge to look through, and the directions in which the corner sees it. */
typedef struct {
    uint32_t edge;
    lattice_point right, left;
} window;

typedef struct {
    skeleton *skeleton;
    const triangulation *mesh;
    uint32_t wall; /* whose corner is being searched from */
    lattice_point corner;
    window *windows;
    uint32_t window_count, window_capacity;
    index_stack edges;
    uint64_t work;
} searcher;

/* The disc whose diameter runs from the corner to `direction * reach / |direction|^2` beyond it. */
typedef struct {
    lattice_point direction;
    int64_t reach;
    uint32_t far_vertex; /* at the other end, if any */
} disc;

static vec2d disc_diameter(disc disc) {
    return vec2d_scale(lattice_real(disc.direction),
                       (double)disc.reach / (double)lattice_dot(disc.direction, disc.direction));
}

static bool disc_holds(disc disc, lattice_point offset) {
    return (offset.x != 0 || offset.y != 0) &&
           (wide_int)lattice_dot(offset, offset) * lattice_dot(disc.direction, disc.direction) <=
               (wide_int)disc.reach * lattice_dot(offset, disc.direction);
}

/* The triangle of `edge` overlaps the disc. While no vertex is in it, the triangles that do form a tree. */
static bool is_empty(searcher *searcher, disc disc, uint32_t edge) {
    const triangulation *mesh = searcher->mesh;
    vec2d center = vec2d_scale(disc_diameter(disc), 0.5);
    searcher->edges.count = 0;
    for (int sides = 3;; sides = 2) {
        for (int i = 0; i < sides; i++, searcher->work++) {
            edge = edge_next(mesh, edge);
            lattice_point a = lattice_sub(edge_start(mesh, edge), searcher->corner);
            lattice_point b = lattice_sub(edge_end(mesh, edge), searcher->corner);
            if (edge_origin(mesh, edge ^ 1) != disc.far_vertex && disc_holds(disc, b)) {
                return false;
            }
            vec2d along = lattice_real(lattice_sub(b, a));
            double ahead = vec2d_dot(vec2d_sub(center, lattice_real(a)), along);
            double full = vec2d_dot(along, along);
            double aside = (double)lattice_cross(a, b) + vec2d_cross(along, center);
            if (ahead <= 0 || ahead >= full ||
                aside * aside >= (1 - GRAZE) * vec2d_dot(center, center) * full) {
                continue;
            }
            if (edge_is_pinned(mesh, edge)) {
                return false;
            }
            index_push(&searcher->edges, edge ^ 1);
        }
        if (searcher->edges.count == 0) {
            return true;
        }
        edge = index_pop(&searcher->edges);
    }
}

/* Whether the corner is nearer than both of its walls to the points in that direction. */
static bool faces(const skeleton *skeleton, uint32_t wall, lattice_point direction) {
    const triangulation *mesh = &skeleton->arrangement.mesh;
    const skeleton_wall *out = &skeleton->walls[wall];
    lattice_point corner = edge_start(mesh, out->edge);
    lattice_point before = edge_start(mesh, skeleton->walls[out->previous].edge);
    return out->has_corner && lattice_dot(direction, lattice_sub(edge_end(mesh, out->edge), corner)) <= 0 &&
           lattice_dot(direction, lattice_sub(before, corner)) <= 0;
}

static void add_neck(searcher *searcher, vec2d diameter, uint32_t far_wall, double far_place) {
    skeleton *skeleton = searcher->skeleton;
    vec2d corner = lattice_real(searcher->corner);
    skeleton->fine.necks =
        memory_grow(skeleton->fine.necks, skeleton->fine.neck_count, sizeof *skeleton->fine.necks);
    skeleton->fine.necks[skeleton->fine.neck_count++] = (skeleton_neck){
        .ends = {{.at = corner,
                  .place = skeleton_corner_place(skeleton, searcher->wall, diameter),
                  .wall = searcher->wall},
                 {.at = vec2d_add_scaled(corner, 1, diameter), .place = far_place, .wall = far_wall}},
        .width = sqrt(vec2d_dot(diameter, diameter)),
    };
}

/* Each pair of corners is tried from the earlier vertex. */
static void try_corner(searcher *searcher, uint32_t edge) {
    const skeleton *skeleton = searcher->skeleton;
    uint32_t far_vertex = edge_origin(searcher->mesh, edge ^ 1);
    lattice_point out = lattice_sub(edge_end(searcher->mesh, edge), searcher->corner);
    if (far_vertex < edge_origin(searcher->mesh, edge) || !faces(skeleton, searcher->wall, out)) {
        return;
    }
    lattice_point back = {-out.x, -out.y};
    uint32_t far_wall = skeleton_wall_leaving(skeleton, edge ^ 1);
    if (faces(skeleton, far_wall, back) &&
        is_empty(searcher, (disc){out, lattice_dot(out, out), far_vertex}, edge)) {
        add_neck(searcher, lattice_real(out), far_wall,
                 skeleton_corner_place(skeleton, far_wall, lattice_real(back)));
    }
}

static void try_foot(searcher *searcher, window seen) {
    const skeleton *skeleton = searcher->skeleton;
    lattice_point a = lattice_sub(edge_start(searcher->mesh, seen.edge), searcher->corner);
    lattice_point along =
        lattice_sub(edge_end(searcher->mesh, seen.edge), edge_start(searcher->mesh, seen.edge));
    lattice_point towards = {along.y, -along.x};
    disc disc = {towards, lattice_dot(towards, a), NO_INDEX};
    if (lattice_cross(seen.right, towards) > 0 && lattice_cross(towards, seen.left) > 0 &&
        faces(skeleton, searcher->wall, towards) && is_empty(searcher, disc, seen.edge)) {
        uint32_t wall = skeleton->wall_of_edge[seen.edge];
        add_neck(searcher, disc_diameter(disc), wall,
                 (double)-lattice_dot(a, along) / skeleton->walls[wall].length);
    }
}

static void add_window(searcher *searcher, window seen) {
    lattice_point a = edge_start(searcher->mesh, seen.edge);
    lattice_point b = edge_end(searcher->mesh, seen.edge);
    if (lattice_cross(seen.right, seen.left) <= 0 || lattice_power(searcher->corner, b, a) <= 0 ||
        lattice_power(searcher->corner, a, b) <= 0) {
        return;
    }
    searcher->windows =
        list_grow(searcher->windows, searcher->window_count, &searcher->window_capacity, sizeof seen);
    searcher->windows[searcher->window_count++] = seen;
}

static void look_through(searcher *searcher, uint32_t edge) {
    const triangulation *mesh = searcher->mesh;
    add_window(searcher, (window){edge, lattice_sub(edge_start(mesh, edge), searcher->corner),
                                  lattice_sub(edge_end(mesh, edge), searcher->corner)});
    for (; searcher->window_count > 0; searcher->work++) {
        window seen = searcher->windows[--searcher->window_count];
        if (edge_is_pinned(mesh, seen.edge)) {
            try_foot(searcher, seen);
            continue;
        }
        uint32_t behind = seen.edge ^ 1;
        lattice_point apex = lattice_sub(edge_apex(mesh, behind), searcher->corner);
        add_window(searcher, (window){edge_next(mesh, behind), seen.right,
                                      lattice_cross(apex, seen.left) > 0 ? apex : seen.left});
        add_window(searcher, (window){edge_previous(mesh, behind),
                                      lattice_cross(seen.right, apex) > 0 ? apex : seen.right, seen.left});
    }
}

static void search_from(searcher *searcher, uint32_t wall) {
    const triangulation *mesh = searcher->mesh;
    uint32_t edge = searcher->skeleton->walls[wall].edge;
    searcher->wall = wall;
    searcher->corner = edge_start(mesh, edge);
    while (searcher->work <= ARRANGEMENT_MAX_WORK) {
        look_through(searcher, edge_next(mesh, edge));
        edge = edge_previous(mesh, edge) ^ 1;
        if (edge_is_pinned(mesh, edge)) {
            break;
        }
        try_corner(searcher, edge);
    }
}

static int widest_first(const void *a, const void *b) {
    double difference = ((const skeleton_neck *)b)->width - ((const skeleton_neck *)a)->width;
    return (difference > 0) - (difference < 0);
}

bool skeleton_find_necks(skeleton *skeleton, reason *why) {
    searcher searcher = {.skeleton = skeleton, .mesh = &skeleton->arrangement.mesh};
    for (uint32_t wall = 0; wall < skeleton->wall_count; wall++) {
        if (skeleton->walls[wall].has_corner) {
            search_from(&searcher, wall);
        }
    }
    free(searcher.windows);
    free(searcher.edges.items);
    if (searcher.work > ARRANGEMENT_MAX_WORK) {
        return refuse(
            why, "the outlines are too intricate to map: too many corners face each other; simplify them");
    }
    if (skeleton->fine.neck_count > 1) {
        qsort(skeleton->fine.necks, skeleton->fine.neck_count, sizeof *skeleton->fine.necks, widest_first);
    }
    return true;
}
