#include "server/clearance/anatomy.h"

/* Whether the free floor has nothing in it but walls, as the search for necks requires. Faces that overlap or
 * meet in T-junctions leave strokes and vertices behind. */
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

static bool arrange(arrangement *arrangement, const sketch *rough, double weld, reason *why) {
    if (!arrangement_build(arrangement, rough, weld, why)) {
        return false;
    }
    if (is_tidy(arrangement)) {
        return true;
    }
    sketch outline = {0};
    arrangement_outline(arrangement, &outline);
    arrangement_free(arrangement);
    bool built = arrangement_build(arrangement, &outline, 0, why);
    sketch_free(&outline);
    return built;
}

uint32_t anatomy_wall_leaving(const anatomy *anatomy, uint32_t edge) {
    while (anatomy->wall_of_edge[edge] == NO_INDEX) {
        edge = edge_next(&anatomy->arrangement.mesh, edge ^ 1);
    }
    return anatomy->wall_of_edge[edge];
}

static anatomy_wall wall_on(const triangulation *mesh, uint32_t edge) {
    vec2d start = lattice_real(edge_start(mesh, edge));
    vec2d end = lattice_real(edge_end(mesh, edge));
    double length = vec2d_distance(start, end);
    return (anatomy_wall){.start = start,
                          .along = vec2d_scale(vec2d_sub(end, start), 1 / length),
                          .length = length,
                          .edge = edge};
}

bool anatomy_find_walls(anatomy *anatomy, const sketch *sketch, double weld, reason *why) {
    if (!arrange(&anatomy->arrangement, sketch, weld, why)) {
        return false;
    }
    const triangulation *mesh = &anatomy->arrangement.mesh;
    anatomy->weld = weld / anatomy->arrangement.lattice.step;
    anatomy->wall_of_edge = indices_new(mesh->edge_count);
    for (uint32_t edge = 0; edge < mesh->edge_count; edge++) {
        if (arrangement_is_wall(&anatomy->arrangement, edge)) {
            anatomy->wall_of_edge[edge] = anatomy->wall_count++;
        }
    }
    anatomy->walls = memory_new(anatomy->wall_count, sizeof *anatomy->walls);
    for (uint32_t edge = 0; edge < mesh->edge_count; edge++) {
        if (anatomy->wall_of_edge[edge] != NO_INDEX) {
            anatomy->walls[anatomy->wall_of_edge[edge]] = wall_on(mesh, edge);
        }
    }
    for (uint32_t i = 0; i < anatomy->wall_count; i++) {
        anatomy_wall *wall = &anatomy->walls[i];
        wall->next = anatomy_wall_leaving(anatomy, edge_next(mesh, wall->edge));
        anatomy_wall *next = &anatomy->walls[wall->next];
        next->previous = i;
        next->has_corner = lattice_side(edge_start(mesh, wall->edge), edge_end(mesh, wall->edge),
                                        edge_end(mesh, next->edge)) <= 0;
    }
    return true;
}

/* From -3 to -1, turning as the wall does. Like an angle in order, but with no trigonometry. */
double anatomy_corner_place(const anatomy *anatomy, uint32_t wall, vec2d direction) {
    vec2d out = anatomy->walls[wall].along;
    vec2d in = anatomy->walls[anatomy->walls[wall].previous].along;
    vec2d middle = vec2d_add_scaled(vec2d_sub(in, out), 1, vec2d_left(vec2d_add_scaled(in, 1, out)));
    double aside = vec2d_cross(direction, middle);
    return aside / (fabs(aside) + fabs(vec2d_dot(direction, middle))) - 2;
}
