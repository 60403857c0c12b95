#include "tests/support/maze_judge.h"

#include "server/geometry/shapes.h"

#define RUNNER_TOP 0.08f
#define THICKEST_SUPPORT 0.075f

uint32_t maze_open_cells(const maze_design *design) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < maze_cell_count(&design->grid); cell++) {
        count += design->grid.ways[cell] != 0;
    }
    return count;
}

static uint32_t root_of(const uint32_t *parents, uint32_t cell) {
    while (parents[cell] != cell) {
        cell = parents[cell];
    }
    return cell;
}

static bool crosses(vec2 from, vec2 to, vec2 a, vec2 b) {
    vec2 path = vec2_sub(to, from);
    vec2 wall = vec2_sub(b, a);
    return vec2_cross(path, vec2_sub(a, from)) * vec2_cross(path, vec2_sub(b, from)) < 0 &&
           vec2_cross(wall, vec2_sub(from, a)) * vec2_cross(wall, vec2_sub(to, a)) < 0;
}

static bool judge_passage(const scene *scene, vec3 from, vec3 to, reason *why) {
    float y = from.y + RUNNER_TOP;
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        const scene_wall *wall = &scene->walls[i];
        if (wall->y0 < y && wall->y1 > y && crosses(vec3_on_plan(from), vec3_on_plan(to), wall->a, wall->b)) {
            return refuse(why, "a passage goes through a wall");
        }
    }
    return !box_around(scene, vec3_raised(vec3_lerp(from, to, 0.5f), RUNNER_TOP)) ||
           refuse(why, "a passage goes through furniture");
}

static bool judge_cell(const scene *scene, vec3 middle, reason *why) {
    float floor = 0;
    bool is_on_floor = scene_floor_at(scene, vec3_on_plan(middle), &floor) && fabsf(floor - middle.y) < 0.04f;
    if (!is_on_floor && !box_around(scene, vec3_raised(middle, -THICKEST_SUPPORT))) {
        return refuse(why, "an open cell has nothing under it");
    }
    return !(box_around(scene, vec3_raised(middle, RUNNER_TOP)) || keep_out_around(scene, middle)) ||
           refuse(why, "an open cell is in furniture or a keep-out zone");
}

/* By union and find: a passage within a part is a loop. */
static bool join_parts(const scene *scene, const maze_design *design, uint32_t *parents, reason *why) {
    for (uint32_t cell = 0; cell < maze_cell_count(&design->grid); cell++) {
        const uint32_t nexts[] = {[MAZE_EAST] = cell + 1, [MAZE_SOUTH] = cell + design->grid.columns};
        for (maze_way way = MAZE_EAST; way <= MAZE_SOUTH; way++) {
            if (!maze_leads(&design->grid, cell, way)) {
                continue;
            }
            if (root_of(parents, cell) == root_of(parents, nexts[way])) {
                return refuse(why, "there is a loop through cell %u", cell);
            }
            parents[root_of(parents, nexts[way])] = root_of(parents, cell);
            if (!judge_passage(scene, maze_cell_middle(design, cell), maze_cell_middle(design, nexts[way]),
                               why)) {
                return false;
            }
        }
    }
    return true;
}

bool maze_judge(const scene *scene, const maze_design *design, reason *why) {
    uint32_t parents[MAZE_MAX_CELLS];
    for (uint32_t cell = 0; cell < MAZE_MAX_CELLS; cell++) {
        parents[cell] = cell;
    }
    if (!join_parts(scene, design, parents, why)) {
        return false;
    }
    uint32_t root = root_of(parents, design->starts[0]);
    for (uint32_t cell = 0; cell < maze_cell_count(&design->grid); cell++) {
        if (design->grid.ways[cell] && root_of(parents, cell) != root) {
            return refuse(why, "cell %u cannot be reached", cell);
        }
        if (design->grid.ways[cell] && !judge_cell(scene, maze_cell_middle(design, cell), why)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < design->coin_count + MAX_SEATS; i++) {
        if (root_of(parents, i < MAX_SEATS ? design->starts[i] : design->coins[i - MAX_SEATS]) != root) {
            return refuse(why, "a coin or a start cannot be reached");
        }
    }
    return true;
}
