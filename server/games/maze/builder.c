/* The maze, as rooms build it. */

#include "server/games/builder.h"
#include "server/games/maze/generator.h"
#include "server/games/ribbon.h"

static game_world *build(const build_request *request, layout *built, layout_refusal *refusal) {
    *built = request->layout;
    int difficulty = int_clamp(request->options.values[MAZE_OPTION_DIFFICULTY], MAZE_EASY, MAZE_EXPERT);
    return maze_build(request->scene, built, (maze_difficulty)difficulty, refusal);
}

static bool can_keep(const build_request *request, const game_world *world) {
    return maze_fits(request->scene, &request->layout, maze_design_of(world));
}

/* With square ends that reach past the two points, so that strips meet in a whole corner. */
static void add_strip(cJSON *ribbons, vec3 from, vec3 to, float width) {
    vec3 overhang = vec3_scale(vec3_unit(vec3_sub(to, from)), width / 2);
    cJSON *ribbon = ribbon_add(ribbons);
    ribbon_add_point(ribbon, vec3_sub(from, overhang), width);
    ribbon_add_point(ribbon, vec3_add(to, overhang), width);
}

/* Each straight run of passage. What is left between them is the walls. */
static void sketch(const game_world *world, cJSON *ribbons) {
    const maze_design *design = maze_design_of(world);
    const maze_grid *grid = &design->grid;
    float width = 0.6f * maze_scale(design);
    for (uint32_t first = 0; first < maze_cell_count(grid); first++) {
        for (maze_way way = MAZE_EAST; way <= MAZE_SOUTH; way++) {
            uint32_t last = first;
            while (!maze_leads(grid, first, maze_way_back(way)) && maze_leads(grid, last, way)) {
                last = maze_neighbour(grid, last, way);
            }
            if (last != first) {
                add_strip(ribbons, maze_cell_middle(design, first), maze_cell_middle(design, last), width);
            }
        }
    }
}

const world_builder maze_builder = {.build = build, .can_keep = can_keep, .sketch = sketch};
