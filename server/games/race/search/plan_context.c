#include "server/games/race/search/plan_context.h"

#include "common/base/memory.h"

plan_context *plan_context_create(const scaled_scene *shared, const layout *layout, int64_t work) {
    plan_context *context = memory_new(1, sizeof *context);
    context->shared = shared;
    context->view = scaled_scene_view(shared, &context->work_left);
    context->scaled = &context->view;
    context->style = style_of(layout->style);
    context->rng = rng_seeded(layout->seed);
    context->work_left = work;
    context->heuristic = heuristic_create(&context->view.voxels, &context->work_left);
    return context;
}

void plan_context_free(plan_context *context) {
    lap_clear(&context->lap);
    lap_clear(&context->spare_lap);
    occupancy_free(&context->occupancy);
    heuristic_free(&context->heuristic);
    bucket_queue_free(&context->open);
    free(context->nodes);
    free(context->own_states);
    free(context);
}

void plan_context_set_audience(plan_context *context, const driver_spots *audience, const posts *posts) {
    context->audience = *audience;
    context->view = scaled_scene_view(context->shared, &context->work_left);
    visible_floor_free(&context->visible_floor);
    shadows_free(&context->shadows);
    if (posts) {
        voxel_grid *voxels = &context->view.voxels;
        free(context->own_states);
        voxels->states = context->own_states = memory_copy(voxels->states, (size_t)voxels->count, 1);
        voxel_grid_block_posts(voxels, posts);
        context->view.field.posts = *posts;
        context->shadows = shadows_cast(audience, context->scaled);
        context->visible_floor = visible_floor_find(&context->shadows, context->scaled);
        shadows_mark(&context->shadows, voxels);
    }
}
