#include "server/games/race/space_trial.h"

#include "common/math/trig.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/search/routing.h"
#include "server/games/race/stunts/stunt_piece.h"

#define AMPLE_CORE 6.0f /* square metres of open space, which need no trial */

enum { TRIAL_WORK = 20 * WORK_MILLISECOND };

static bool draw_grid(plan_context *context, piece *grid) {
    const scaled_scene *scaled = context->scaled;
    int cell = (int)rng_below(&context->rng, (uint32_t)scaled->voxels.count);
    context->work_left -= WORK_PROBE;
    if (scaled->voxels.states[cell] != CELL_CORE) {
        return false;
    }
    vec3 middle = voxel_grid_position(&scaled->voxels, cell);
    *grid = piece_grid();
    piece_place(grid, middle, trig_direction(rng_between(&context->rng, -PI, PI)), false);
    context->work_left -= WORK_PLACEMENT;
    return stunt_piece_is_clear(scaled, grid) && stunt_piece_is_reachable(scaled, grid, middle);
}

static bool finds_way_round(plan_context *context, const piece *grid) {
    const layout ends = {
        .marker_count = 2,
        .markers = {grid->line[0].point.position, grid->line[grid->count - 1].point.position}};
    lap_clear(&context->lap);
    lap_begin(&context->lap, &ends);
    lap_lay(&context->lap, 0, SECTION_GRID, grid->line, grid->count);
    return routing_complete(context, false) == ALL_LAID;
}

bool space_holds_a_lap(const scaled_scene *scaled) {
    if (scaled->voxels.core_area >= AMPLE_CORE) {
        return true;
    }
    plan_context *context = plan_context_create(scaled, &(layout){.style = STYLE_FLAT}, TRIAL_WORK);
    bool holds = false;
    while (!holds && context->work_left > 0 && scaled->voxels.main_region != NO_REGION) {
        piece grid;
        holds = draw_grid(context, &grid) && finds_way_round(context, &grid);
    }
    plan_context_free(context);
    return holds;
}
