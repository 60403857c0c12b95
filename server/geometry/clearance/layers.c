#include "server/geometry/clearance/layers.h"

#include "server/geometry/triangulation/arrangement.h"

static uint32_t nearest_layer(const clearance_map *map, double height) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < map->layer_count; i++) {
        nearest =
            fabs(map->layer_heights[i] - height) < fabs(map->layer_heights[nearest] - height) ? i : nearest;
    }
    return nearest;
}

void layers_add(clearance_map *map, double height) {
    double *heights = map->layer_heights;
    if (map->layer_count == CLEARANCE_MAX_LAYERS ||
        (map->layer_count > 0 && fabs(heights[nearest_layer(map, height)] - height) <= LAYER_THICKNESS)) {
        return;
    }
    uint32_t slot = map->layer_count++;
    for (; slot > 0 && heights[slot - 1] > height; slot--) {
        heights[slot] = heights[slot - 1];
    }
    heights[slot] = height;
}

/* A segment with floor on both sides is a step if their heights differ. */
static void try_step(clearance_map *map, const terrain *terrain, vec2d a, vec2d b, segment_soup *outline) {
    vec2d middle = vec2d_lerp(a, b, 0.5);
    vec2d aside = vec2d_scale(vec2d_left(vec2d_sub(b, a)), 2 * terrain->crack / vec2d_distance(a, b));
    double left = terrain->height_at(terrain->context, vec2d_add_scaled(middle, 1, aside));
    double right = terrain->height_at(terrain->context, vec2d_add_scaled(middle, -1, aside));
    double rise = fabs(left - right);
    if (!(rise > LAYER_THICKNESS)) {
        return;
    }
    const double rounding = 1e-5;
    clearance_step step = {
        .a = a,
        .b = b,
        .layers = {nearest_layer(map, fmin(left, right)), nearest_layer(map, fmax(left, right))},
        .rise = rise,
        .is_passable = rise <= terrain->max_step + rounding};
    map->steps = memory_grow(map->steps, map->step_count, sizeof step);
    map->steps[map->step_count++] = step;
    if (!step.is_passable) {
        segment_soup_add(outline, a, b, (segment_tag){.side = terrain->step_side, .is_wall = true});
    }
}

bool layers_join(clearance_map *map, const terrain *terrain, segment_soup *floors, reason *why) {
    arrangement joined;
    bool built = arrangement_build(&joined, floors, terrain->crack, why);
    if (built) {
        segment_soup_free(floors);
        arrangement_outline(&joined, floors);
    }
    for (uint32_t edge = 0; built && edge < joined.mesh.edge_count; edge += 2) {
        if (edge_is_pinned(&joined.mesh, edge) && joined.is_free[edge] && joined.is_free[edge ^ 1]) {
            try_step(map, terrain, arrangement_start(&joined, edge), arrangement_start(&joined, edge ^ 1),
                     floors);
        }
    }
    arrangement_free(&joined);
    return built;
}

/* A centre right on a step may be in the crack between its floors, so a second look is taken beside it. */
void layers_assign_regions(clearance_map *map, const terrain *terrain) {
    for (uint32_t i = 0; map->layer_count > 1 && i < map->region_count; i++) {
        vec2d center = map->regions[i].center;
        double height = terrain->height_at(terrain->context, center);
        if (isnan(height)) {
            height =
                terrain->height_at(terrain->context, vec2d_add_scaled(center, terrain->crack, (vec2d){3, 2}));
        }
        map->regions[i].layer = nearest_layer(map, height);
    }
}
