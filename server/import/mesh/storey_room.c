/* The floor is wherever the scan saw anything of the storey, since furniture hides floor and a ceiling shows
 * where it goes on, with holes filled. Walls cut that into pieces. A piece is a room if floor was seen in it
 * and it has walls around it; the others are the insides of walls, or glimpses through a window. */
#include "server/import/mesh/storey_room.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/import/mesh/furniture.h"
#include "server/import/mesh/outline.h"

#define LEAST_ROOM_AREA                                                                \
    4.2f /* more than a cube of two units has, which is many a modeller's first object \
          */
#define LEAST_SEEN_AREA 0.8f
#define LEAST_ENCLOSURE 0.3f
#define LEAST_STEP_AREA 1.5f
#define LEAST_HOLE_AREA 0.03f
#define SHORTEST_WALL 0.04f
#define LEAST_CEILING_SHARE 0.25f
#define WHOLE_CEILING_SHARE 0.8f
#define SAME_CEILING 0.1f
#define ASSUMED_HEIGHT 2.2f /* where the scan stops lower */

/* In cells, to each side. */
enum { CRACK_REACH = 5, CHINK_REACH = 4, SLIVER_REACH = 2, STEP_REACH = 4, OVERLAP_REACH = 2 };

typedef struct {
    columns columns;
    const grid *grid;
    int8_t *levels; /* of each cell's floor; NO_LEVEL outside the rooms */
    int *cells;     /* for mask_take_piece */
    scene *room;
} finder;

static bool is_under_a_roof(const finder *finder) {
    float seen = 0, roofed = 0;
    for (int i = 0; i < finder->grid->count; i++) {
        const column *column = &finder->columns.items[i];
        seen += column->level != NO_LEVEL ? 1 : 0;
        roofed += column->level != NO_LEVEL && column->ceiling > 0 ? 1 : 0;
    }
    return roofed > WHOLE_CEILING_SHARE * seen;
}

/* With the chinks between curtains, and the like, closed. */
static bool *mask_of_walls(const finder *finder) {
    bool *mask = mask_new(finder->grid);
    for (int i = 0; i < finder->grid->count; i++) {
        mask[i] = finder->columns.items[i].is_wall;
    }
    mask_grow(finder->grid, mask, CHINK_REACH);
    mask_shrink(finder->grid, mask, CHINK_REACH);
    return mask;
}

/* In a scan with its ceiling, what has neither that nor floor was seen through a window. */
static bool *mask_of_floor(const finder *finder) {
    const grid *grid = finder->grid;
    const column *columns = finder->columns.items;
    bool *mask = mask_new(grid);
    bool has_ceiling = is_under_a_roof(finder);
    for (int i = 0; i < grid->count; i++) {
        mask[i] = has_ceiling ? columns[i].level != NO_LEVEL || columns[i].ceiling > 0 || columns[i].is_wall
                              : columns[i].has_surface;
    }
    mask_grow(grid, mask, CRACK_REACH);
    mask_fill_holes(grid, mask);
    mask_shrink(grid, mask, CRACK_REACH);
    bool *is_wall = mask_of_walls(finder);
    for (int i = 0; i < grid->count; i++) {
        bool is_stairwell = columns[i].has_drop && !(columns[i].filled & slices_between(0, 1));
        mask[i] &= !is_wall[i] && !is_stairwell;
    }
    free(is_wall);
    mask_shrink(grid, mask, SLIVER_REACH);
    mask_grow(grid, mask, SLIVER_REACH);
    return mask;
}

/* Of the piece in `cells`. NO_LEVEL stands for any. */
static float seen_area(const finder *finder, int count, int level) {
    int seen = 0;
    for (int i = 0; i < count; i++) {
        int8_t own = finder->columns.items[finder->cells[i]].level;
        seen += level == NO_LEVEL ? own != NO_LEVEL : own == level;
    }
    return grid_area(finder->grid, seen);
}

/* Their tops are set once the ceiling is known. */
static void add_walls(const finder *finder, const outline *outline) {
    const ring *ring = &outline->ring;
    for (uint32_t i = 0; i < (ring->count > 2 ? ring->count : ring->count - 1); i++) {
        scene_wall wall = {ring->points[i], ring->points[(i + 1) % ring->count], .y0 = finder->columns.base};
        if (outline->is_wall[i] && vec2_distance(wall.a, wall.b) >= SHORTEST_WALL) {
            scene_add_wall(finder->room, wall);
        }
    }
}

static void keep_if_room(finder *finder, int count) {
    if (grid_area(finder->grid, count) < LEAST_ROOM_AREA / 2 ||
        seen_area(finder, count, NO_LEVEL) < LEAST_SEEN_AREA) {
        return;
    }
    outlines found = outlines_of_piece(&finder->columns, finder->cells, count);
    if (outline_enclosure(&found.items[0]) >= LEAST_ENCLOSURE) {
        for (uint32_t i = 0; i < found.count; i++) {
            add_walls(finder, &found.items[i]);
        }
        for (int i = 0; i < count; i++) {
            finder->levels[finder->cells[i]] = 0;
        }
    }
    outlines_free(&found);
}

static void find_rooms(finder *finder) {
    bool *mask = mask_of_floor(finder);
    for (int cell = 0; cell < finder->grid->count; cell++) {
        if (mask[cell]) {
            keep_if_room(finder, mask_take_piece(finder->grid, mask, cell, finder->cells));
        }
    }
    free(mask);
}

/* For each cell of the rooms, the level of the nearest floor that was seen. */
static int8_t *nearest_levels(const finder *finder) {
    const grid *grid = finder->grid;
    int8_t *nearest = memory_new((size_t)grid->count, 1);
    int count = 0;
    for (int cell = 0; cell < grid->count; cell++) {
        nearest[cell] =
            (int8_t)(finder->levels[cell] == NO_LEVEL ? NO_LEVEL : finder->columns.items[cell].level);
        if (nearest[cell] != NO_LEVEL) {
            finder->cells[count++] = cell;
        }
    }
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            int next = finder->cells[i] + grid->steps[side];
            if (finder->levels[next] != NO_LEVEL && nearest[next] == NO_LEVEL) {
                nearest[next] = nearest[finder->cells[i]];
                finder->cells[count++] = next;
            }
        }
    }
    return nearest;
}

static void find_step(finder *finder, const int8_t *nearest, int8_t level) {
    const grid *grid = finder->grid;
    bool *mask = mask_new(grid);
    for (int cell = 0; cell < grid->count; cell++) {
        mask[cell] = nearest[cell] == level;
    }
    mask_shrink(grid, mask, STEP_REACH);
    mask_grow(grid, mask, STEP_REACH + 1);
    for (int cell = 0; cell < grid->count; cell++) {
        mask[cell] &= nearest[cell] == level;
    }
    for (int cell = 0; cell < grid->count; cell++) {
        int count = mask[cell] ? mask_take_piece(grid, mask, cell, finder->cells) : 0;
        for (int i = seen_area(finder, count, level) >= LEAST_STEP_AREA ? 0 : count; i < count; i++) {
            finder->levels[finder->cells[i]] = level;
        }
    }
    free(mask);
}

static void add_floor(const finder *finder, float y, int count) {
    outlines found = outlines_of_piece(&finder->columns, finder->cells, count);
    scene *room = finder->room;
    if (found.items[0].ring.count >= 3) {
        scene_add_floor(room, y, found.items[0].ring.points, found.items[0].ring.count);
        scene_floor *floor = &room->floors[room->floor_count - 1];
        for (uint32_t i = 1; i < found.count && floor->hole_count < SCENE_MAX_HOLES; i++) {
            const ring *hole = &found.items[i].ring;
            if (hole->count >= 3 && ring_area(hole) >= LEAST_HOLE_AREA) {
                scene_add_hole(floor, hole->points, hole->count);
            }
        }
    }
    outlines_free(&found);
}

/* A floor runs on a little under a higher one, so that no crack opens when their outlines are straightened.
 */
static void add_floors(const finder *finder, int level) {
    const grid *grid = finder->grid;
    const float *heights = finder->columns.storey.levels;
    bool *mask = mask_new(grid);
    for (int cell = 0; cell < grid->count; cell++) {
        mask[cell] = finder->levels[cell] == level;
    }
    mask_grow(grid, mask, OVERLAP_REACH);
    for (int cell = 0; cell < grid->count; cell++) {
        mask[cell] &= finder->levels[cell] != NO_LEVEL && heights[finder->levels[cell]] >= heights[level];
    }
    for (int cell = 0; cell < grid->count; cell++) {
        int count = mask[cell] ? mask_take_piece(grid, mask, cell, finder->cells) : 0;
        if (grid_area(grid, count) >= LEAST_SEEN_AREA) {
            add_floor(finder, heights[level], count);
        }
    }
    free(mask);
}

/* The usual height of its highest large part; the mesh shows the lower ones. Without one, the walls' top. */
static float ceiling_height(const finder *finder) {
    float *heights = memory_new((size_t)finder->grid->count, sizeof *heights);
    uint32_t count = 0, room_cells = 0;
    for (int cell = 0; cell < finder->grid->count; cell++) {
        room_cells += finder->levels[cell] != NO_LEVEL;
        if (finder->levels[cell] != NO_LEVEL && finder->columns.items[cell].ceiling > 0) {
            heights[count++] = finder->columns.items[cell].ceiling;
        }
    }
    float height = float_max(finder->columns.storey.top - finder->columns.base, ASSUMED_HEIGHT);
    if ((float)count > LEAST_CEILING_SHARE * (float)room_cells) {
        float high = quantile(heights, count, 0.92f);
        uint32_t first = 0;
        while (heights[first] < high - SAME_CEILING) {
            first++;
        }
        height = heights[(first + count) / 2];
    }
    free(heights);
    return height;
}

static void add_ceiling(const finder *finder) {
    scene *room = finder->room;
    room->has_ceiling = true;
    room->ceiling_y = finder->columns.base + ceiling_height(finder);
    for (uint32_t i = 0; i < room->wall_count; i++) {
        room->walls[i].y1 = room->ceiling_y;
    }
}

bool storey_room_find(const surfels *surfels, const grid *grid, storey storey, scene *room) {
    finder finder = {.columns = columns_of_storey(surfels, grid, storey),
                     .grid = grid,
                     .levels = memory_new((size_t)grid->count, 1),
                     .cells = memory_new((size_t)grid->count, sizeof(int)),
                     .room = room};
    memset(finder.levels, NO_LEVEL, (size_t)grid->count);
    find_rooms(&finder);
    int8_t *nearest = nearest_levels(&finder);
    for (int level = 1; level < storey.level_count; level++) {
        find_step(&finder, nearest, (int8_t)level);
    }
    for (int level = 0; level < storey.level_count; level++) {
        add_floors(&finder, level);
    }
    bool is_room = scene_floor_area(room) >= LEAST_ROOM_AREA;
    if (is_room) {
        add_ceiling(&finder);
        furniture_find(&finder.columns, finder.levels, room);
    } else {
        scene_free(room);
    }
    free(nearest);
    free(finder.columns.items);
    free(finder.levels);
    free(finder.cells);
    return is_room;
}
