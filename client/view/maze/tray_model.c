#include "client/view/maze/tray_model.h"

#include "client/view/draw/shapes.h"
#include "common/base/memory.h"

/* In cells. */
#define TRAY_HEIGHT 0.1f
#define WALL_HEIGHT 0.4f
#define WALL_HALF 0.075f
#define POST_RADIUS 0.115f
#define RIM_HEIGHT 0.07f

#define THICKEST_TRAY 0.012f /* metres */

#define LIGHT_TILE RGB(0x3B4A7A)
#define DARK_TILE RGB(0x33406C)
#define RIM RGB(0xF3DDB0)
#define POST RGB(0xFFF6E0)

enum {
    POST_SIDES = 8,
    LONGEST_BAR = 4, /* cells: it has colours only at its ends, so a long one would cut across the rainbow */
};

/* One of the grid's lines, along which walls run. */
typedef struct {
    const maze_design *design;
    bool runs_east;
    int index; /* it has the cells of this row or column after it */
} line;

typedef enum { EDGE_NONE, EDGE_WALL, EDGE_RIM } edge;

float tray_height(const maze_design *design) {
    return float_min(TRAY_HEIGHT * maze_scale(design), THICKEST_TRAY);
}

/* None beyond the grid. */
static uint32_t ways_at(const maze_grid *grid, int column, int row) {
    bool is_inside = column >= 0 && row >= 0 && column < (int)grid->columns && row < (int)grid->rows;
    return is_inside ? grid->ways[row * (int)grid->columns + column] : 0;
}

static edge edge_on(line line, int along) {
    const maze_grid *grid = &line.design->grid;
    uint32_t before =
        line.runs_east ? ways_at(grid, along, line.index - 1) : ways_at(grid, line.index - 1, along);
    uint32_t after = line.runs_east ? ways_at(grid, along, line.index) : ways_at(grid, line.index, along);
    if (!before != !after) {
        return EDGE_RIM;
    }
    return before && !(before >> (line.runs_east ? MAZE_SOUTH : MAZE_EAST) & 1U) ? EDGE_WALL : EDGE_NONE;
}

static vec3 grid_point(const maze_design *design, float column, float row, float y) {
    return (vec3){column * maze_cell_size(design).x, y, row * maze_cell_size(design).y};
}

/* A rainbow from corner to corner, so that each part of the maze can be remembered by its colour. */
static color wall_color(const maze_design *design, vec3 point) {
    static const color stops[] = {OPAQUE(0xFF6F7D), OPAQUE(0xFFA860), OPAQUE(0xFFE27A),
                                  OPAQUE(0x7DE3A4), OPAQUE(0x62C9FF), OPAQUE(0xB99BFF)};
    const int last = COUNT_OF(stops) - 1;
    float share = (point.x + point.z) / (design->area.size.x + design->area.size.y);
    float at = float_clamp(1.3f * share - 0.15f, 0, 1) * (float)last;
    int stop = int_min((int)at, last - 1);
    return color_mix(stops[stop], stops[stop + 1], at - (float)stop);
}

/* It goes down through the tray. The section is its half width and its height. */
static void add_bar(mesh *mesh, line line, int from, int to, vec2 section) {
    float middle = (float)(from + to) / 2;
    float half = (float)(to - from) / 2;
    vec3 center = line.runs_east ? grid_point(line.design, middle, (float)line.index, 0)
                                 : grid_point(line.design, (float)line.index, middle, 0);
    vec3 reach = grid_point(line.design, line.runs_east ? half : 0, line.runs_east ? 0 : half, 0);
    float depth = tray_height(line.design);
    center.y = (section.y - depth) / 2;
    shape_rounded_box(mesh, rigid_at(center),
                      vec3_add(reach, (vec3){section.x, (section.y + depth) / 2, section.x}),
                      0.8f * section.x, RIM);
}

/* Each unbroken run of walls, or of the rim, is as few bars as it can be. */
static void add_runs(tray_model *model, line line, bool is_rim) {
    float scale = maze_scale(line.design);
    int length = (int)(line.runs_east ? line.design->grid.columns : line.design->grid.rows);
    for (int from = 0, along = 0; along <= length; along++) {
        if (is_rim ? edge_on(line, along) == EDGE_RIM : edge_on(line, along) != EDGE_NONE) {
            continue;
        }
        vec2 section = is_rim ? (vec2){1.5f * WALL_HALF, RIM_HEIGHT} : (vec2){WALL_HALF, WALL_HEIGHT};
        for (; from < along; from += LONGEST_BAR) {
            add_bar(is_rim ? &model->tray : &model->walls, line, from, int_min(from + LONGEST_BAR, along),
                    vec2_scale(section, scale));
        }
        from = along + 1;
    }
}

/* Where a wall ends in the open, which is where a runner can turn. */
static void add_post(mesh *walls, const maze_design *design, int column, int row) {
    line across = {design, true, row};
    line down = {design, false, column};
    int walls_here = (edge_on(across, column - 1) != EDGE_NONE) + (edge_on(across, column) != EDGE_NONE) +
                     (edge_on(down, row - 1) != EDGE_NONE) + (edge_on(down, row) != EDGE_NONE);
    if (walls_here == 1) {
        float scale = maze_scale(design);
        vec3 top = grid_point(design, (float)column, (float)row, (WALL_HEIGHT + POST_RADIUS / 2) * scale);
        shape_sphere(walls, top, POST_RADIUS * scale, POST_SIDES, POST);
    }
}

static void add_tile(mesh *tray, const maze_design *design, int column, int row) {
    static const vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    vec3 quad[4];
    for (int i = 0; i < 4; i++) {
        quad[i] = grid_point(design, (float)column + corners[i].x, (float)row + corners[i].y, 0);
    }
    mesh_add_quad(tray, quad, (column + row) % 2 ? LIGHT_TILE : DARK_TILE);
}

void tray_model_build(tray_model *model, const maze_design *design) {
    const maze_grid *grid = &design->grid;
    vec2 south = maze_area_south(&design->area);
    model->pose = (rigid){quat_looking((vec3){-south.x, 0, -south.y}, VEC3_UP),
                          vec3_add_scaled(design->area.corner, tray_height(design), VEC3_UP)};
    mesh_clear(&model->tray);
    mesh_clear(&model->walls);
    for (int index = 0; index <= MAZE_MAX_SIDE; index++) {
        for (int kind = 0; kind < 4; kind++) {
            add_runs(model, (line){design, kind & 1, index}, kind & 2);
        }
    }
    for (mesh_vertex *at = model->walls.vertices; at < model->walls.vertices + model->walls.vertex_count;
         at++) {
        at->color = wall_color(design, at->position);
    }
    for (int row = 0; row < (int)grid->rows; row++) {
        for (int column = 0; column < (int)grid->columns; column++) {
            add_post(&model->walls, design, column, row);
            if (ways_at(grid, column, row)) {
                add_tile(&model->tray, design, column, row);
            }
        }
    }
    mesh_seal(&model->tray);
    mesh_seal(&model->walls);
}

void tray_model_free(tray_model *model) {
    mesh_free(&model->tray);
    mesh_free(&model->walls);
}

void tray_model_show(const tray_model *model, float walls_hidden, const view_frame *frame) {
    /* In a real room their shadows would fall through a real table. */
    bool has_shadows = frame->view_input->surroundings == SURROUNDINGS_MODEL;
    draw_list *list = frame->list;
    draw_mesh(list, &model->tray, (mesh_instance){.pose = model->pose, .material = MATERIAL_MATTE});
    if (walls_hidden < 1) {
        draw_mesh(list, &model->walls,
                  (mesh_instance){.pose = model->pose,
                                  .scale = {1, 1 - 0.9f * walls_hidden, 1},
                                  .tint = color_faded(COLOR_WHITE, 1 - walls_hidden),
                                  .material = walls_hidden > 0 ? MATERIAL_GHOST : MATERIAL_PLASTIC,
                                  .casts_shadow = has_shadows && walls_hidden == 0});
    }
}
