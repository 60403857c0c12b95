/* A difficulty is a number of cells, so a maze is as hard on a table as across a room. Where furniture takes
 * some of them, the grid is made finer until there are enough again. */
#include "server/games/maze/generator.h"

#include "server/games/maze/carve.h"
#include "server/games/maze/corners.h"
#include "server/games/maze/free_space.h"
#include "server/geometry/scan_noise.h"

#define SMALLEST_CELL 0.03f
#define REFINEMENT 0.94f /* of a cell's side, each time that there are too few */
#define ENOUGH 0.9f      /* of the cells that were wanted */
#define EDGE_GRACE 0.2f  /* of a cell at the area's edge may be off the table or in a wall */

enum { FEWEST_ACROSS = 3, HEIGHT_BINS = 14 };

/* The coins are odd in number, so that two players cannot draw. */
static const struct {
    uint32_t cells, coins;
} LEVELS[MAZE_DIFFICULTY_COUNT] = {
    [MAZE_EASY] = {54, 7}, [MAZE_MEDIUM] = {108, 13}, [MAZE_HARD] = {192, 19}, [MAZE_EXPERT] = {320, 27}};

static uint32_t cells_along(float metres, float side) {
    return (uint32_t)int_max((int)lroundf(metres / side), FEWEST_ACROSS);
}

static bool is_cell_free(const free_space *space, const maze_grid *grid, uint32_t cell) {
    vec2 size = {space->area.size.x / (float)grid->columns, space->area.size.y / (float)grid->rows};
    float reach[MAZE_NO_WAY];
    for (maze_way way = 0; way < MAZE_NO_WAY; way++) {
        reach[way] = maze_has_neighbour(grid, cell, way) ? 0.5f : 0.5f - EDGE_GRACE;
    }
    uint32_t row = cell / grid->columns;
    vec2 middle = {(float)(cell % grid->columns) + 0.5f, (float)row + 0.5f};
    return free_space_holds(
        space, (vec2){(middle.x - reach[MAZE_WEST]) * size.x, (middle.y - reach[MAZE_NORTH]) * size.y},
        (vec2){(middle.x + reach[MAZE_EAST]) * size.x, (middle.y + reach[MAZE_SOUTH]) * size.y});
}

static void join_free_cells(const free_space *space, maze_grid *grid) {
    bool is_free[MAZE_MAX_CELLS] = {0};
    for (uint32_t cell = 0; cell < maze_cell_count(grid); cell++) {
        is_free[cell] = is_cell_free(space, grid, cell);
        for (maze_way way = MAZE_WEST; is_free[cell] && way <= MAZE_NORTH; way++) {
            if (maze_has_neighbour(grid, cell, way) && is_free[maze_neighbour(grid, cell, way)]) {
                maze_join(grid, cell, way);
            }
        }
    }
}

/* The coarsest grid with enough cells that can be reached, or else the one with the most. Returns how many.
 */
static uint32_t choose_grid(const free_space *space, uint32_t wanted, maze_grid *best) {
    vec2 size = space->area.size;
    float side = float_max(sqrtf(size.x * size.y / (float)wanted), float_max(size.x, size.y) / MAZE_MAX_SIDE);
    uint32_t most = 0;
    side = float_max(side, SMALLEST_CELL);
    while (side >= SMALLEST_CELL && (float)most < ENOUGH * (float)wanted) {
        maze_grid grid = {.columns = cells_along(size.x, side), .rows = cells_along(size.y, side)};
        if (grid.columns > MAZE_MAX_SIDE || grid.rows > MAZE_MAX_SIDE ||
            maze_cell_count(&grid) > MAZE_MAX_CELLS) {
            break;
        }
        join_free_cells(space, &grid);
        uint32_t count = maze_keep_largest_part(&grid);
        if (count > most) {
            most = count;
            *best = grid;
        }
        side *= REFINEMENT;
    }
    return most;
}

/* A headset hides whatever is behind the scanned mesh, and a table's may be a little above its box. So the
 * maze is raised over nine tenths of it. Mesh on a floor is never drawn. */
static float lift_over_mesh(const scene *scene, const maze_area *area) {
    float floor = 0.0f;
    if (scene_floor_at(scene, vec3_on_plan(maze_area_point(area, vec2_scale(area->size, 0.5f))), &floor) &&
        area->corner.y <= floor + MAZE_SAME_LEVEL) {
        return 0.0f;
    }
    uint32_t at_least[HEIGHT_BINS + 1] = {0};
    for (uint32_t i = 0; i < scene->mesh.vertex_count; i++) {
        vec3 vertex = scene->mesh.vertices[i];
        float share = (vertex.y - area->corner.y) / SCAN_SURFACE_NOISE;
        if (fabsf(share) < 1.0f && area_covers(area, vertex, 0.0f)) {
            for (int bin = (int)ceilf(float_max(share, 0.0f) * HEIGHT_BINS); bin >= 0; bin--) {
                at_least[bin]++;
            }
        }
    }
    int bin = 0;
    while (bin < HEIGHT_BINS && 10 * at_least[bin + 1] > at_least[0]) {
        bin++;
    }
    return SCAN_SURFACE_NOISE * (float)bin / HEIGHT_BINS;
}

static bool design_maze(const scene *scene, layout *layout, maze_difficulty difficulty, maze_design *design,
                        layout_refusal *refusal) {
    if ((layout->marker_count == 0 && !maze_choose_corners(scene, layout, refusal)) ||
        !maze_area_between(scene, layout, &design->area, refusal)) {
        return false;
    }
    maze_grid open = {0};
    free_space space;
    bool is_surveyed = free_space_find(&space, scene, &design->area, refusal);
    uint32_t cells = choose_grid(&space, LEVELS[difficulty].cells, &open);
    free_space_release(&space);
    if (!is_surveyed) {
        return false;
    }
    if (cells < MAZE_FEWEST_CELLS) {
        return maze_refuse(
            refusal, REFUSAL_NO_SPACE, layout, 1,
            "furniture, walls or a keep-out zone fill nearly all of the area between corner 1 and "
            "corner 2; move them to take in more free space");
    }
    design->area.corner.y += lift_over_mesh(scene, &design->area);
    maze_carve(&open, LEVELS[difficulty].coins, layout->seed, design);
    return true;
}

game_world *maze_build(const scene *scene, layout *layout, maze_difficulty difficulty,
                       layout_refusal *refusal) {
    maze_design design = {.tuning = MAZE_DEFAULT_TUNING};
    *refusal = (layout_refusal){.marker = NO_MARKER};
    return design_maze(scene, layout, difficulty, &design, refusal)
               ? maze_world_create(&design, &refusal->why)
               : NULL;
}

/* A maze may have been lifted over its table's mesh, so the surface is found from its corners. */
static float surface_height(const scene *scene, const layout *layout, const maze_design *design) {
    maze_area between;
    if (!maze_area_between(scene, layout, &between, &(layout_refusal){0})) {
        return design->area.corner.y;
    }
    return float_clamp(between.corner.y, design->area.corner.y - SCAN_SURFACE_NOISE, design->area.corner.y);
}

bool maze_fits(const scene *scene, const layout *layout, const maze_design *design) {
    maze_area area = design->area;
    area.corner.y = surface_height(scene, layout, design);
    free_space space;
    bool fits = free_space_find(&space, scene, &area, &(layout_refusal){0});
    for (uint32_t cell = 0; fits && cell < maze_cell_count(&design->grid); cell++) {
        fits = design->grid.ways[cell] == 0 || is_cell_free(&space, &design->grid, cell);
    }
    free_space_release(&space);
    return fits;
}
