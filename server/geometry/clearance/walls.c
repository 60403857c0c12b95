#include "server/geometry/clearance/skeleton.h"

/* Whether the free floor has nothing in it but walls, as the search for necks requires. Faces that overlap or
 * meet in T-junctions leave segments and vertices behind. */
static bool is_tidy(const arrangement *arrangement) {
    const triangulation *mesh = &arrangement->mesh;
    bool *is_on_wall = memory_new(mesh->vertex_count, sizeof(bool));
    bool tidy = true;
    for (uint32_t edge = 0; tidy && edge < mesh->edge_count; edge++) {
        if (arrangement->is_free[edge] && edge_is_pinned(mesh, edge)) {
            is_on_wall[edge_origin(mesh, edge)] = true;
            tidy = arrangement_is_wall(arrangement, edge);
        }
    }
    for (uint32_t vertex = 0; tidy && vertex < mesh->vertex_count; vertex++) {
        tidy = is_on_wall[vertex] || !arrangement->is_free[mesh->vertices[vertex].edge];
    }
    free(is_on_wall);
    return tidy;
}

static bool arrange(arrangement *arrangement, const segment_soup *rough, double weld, reason *why) {
    if (!arrangement_build(arrangement, rough, weld, why)) {
        return false;
    }
    if (is_tidy(arrangement)) {
        return true;
    }
    segment_soup outline = {0};
    arrangement_outline(arrangement, &outline);
    arrangement_free(arrangement);
    bool built = arrangement_build(arrangement, &outline, 0, why);
    segment_soup_free(&outline);
    return built;
}

/* Turns right, about the start of a free half-edge. */
static uint32_t wall_edge_leaving(const arrangement *arrangement, uint32_t edge) {
    while (!edge_is_pinned(&arrangement->mesh, edge)) {
        edge = edge_next(&arrangement->mesh, edge ^ 1);
    }
    return edge;
}

uint32_t skeleton_wall_leaving(const skeleton *skeleton, uint32_t edge) {
    return skeleton->wall_of_edge[wall_edge_leaving(&skeleton->arrangement, edge)];
}

static skeleton_wall wall_on(const triangulation *mesh, uint32_t edge) {
    vec2d start = lattice_real(edge_start(mesh, edge));
    vec2d end = lattice_real(edge_end(mesh, edge));
    double length = vec2d_distance(start, end);
    return (skeleton_wall){.start = start,
                           .along = vec2d_scale(vec2d_sub(end, start), 1 / length),
                           .length = length,
                           .edge = edge};
}

/* Walls that follow each other get numbers that do, since every later stage walks along them. */
static void add_chain(skeleton *skeleton, uint32_t edge) {
    const triangulation *mesh = &skeleton->arrangement.mesh;
    uint32_t first = skeleton->wall_count;
    while (skeleton->wall_of_edge[edge] == NO_INDEX) {
        skeleton->wall_of_edge[edge] = skeleton->wall_count;
        skeleton->walls[skeleton->wall_count++] = wall_on(mesh, edge);
        edge = wall_edge_leaving(&skeleton->arrangement, edge_next(mesh, edge));
    }
    for (uint32_t i = first, before = skeleton->wall_count - 1; i < skeleton->wall_count; before = i++) {
        skeleton_wall *wall = &skeleton->walls[i];
        skeleton->walls[before].next = i;
        wall->previous = before;
        wall->has_corner = lattice_side(edge_start(mesh, skeleton->walls[before].edge),
                                        edge_start(mesh, wall->edge), edge_end(mesh, wall->edge)) <= 0;
    }
}

bool skeleton_find_walls(skeleton *skeleton, const segment_soup *soup, double weld, reason *why) {
    const arrangement *arrangement = &skeleton->arrangement;
    if (!arrange(&skeleton->arrangement, soup, weld, why)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < arrangement->mesh.edge_count; edge++) {
        count += arrangement_is_wall(arrangement, edge);
    }
    skeleton->weld = weld / arrangement->lattice.step;
    skeleton->wall_of_edge = indices_new(arrangement->mesh.edge_count);
    skeleton->walls = memory_resize(NULL, count, sizeof *skeleton->walls);
    for (uint32_t edge = 0; skeleton->wall_count < count; edge++) {
        if (skeleton->wall_of_edge[edge] == NO_INDEX && arrangement_is_wall(arrangement, edge)) {
            add_chain(skeleton, edge);
        }
    }
    return true;
}

/* From -3 to -1, turning as the wall does. Like an angle in order, but with no trigonometry. */
double skeleton_corner_place(const skeleton *skeleton, uint32_t wall, vec2d direction) {
    vec2d out = skeleton->walls[wall].along;
    vec2d in = skeleton->walls[skeleton->walls[wall].previous].along;
    vec2d middle = vec2d_add_scaled(vec2d_sub(in, out), 1, vec2d_left(vec2d_add_scaled(in, 1, out)));
    double aside = vec2d_cross(direction, middle);
    return aside / (fabs(aside) + fabs(vec2d_dot(direction, middle))) - 2;
}
