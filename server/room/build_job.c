#include "server/room/build_job.h"

#include "common/base/memory.h"
#include "proto/stored/world_codec.h"

static bool try_to_keep(build_job *run, const built_world *candidate) {
    const world_builder *builder = builder_for(run->game);
    if (!candidate->bytes || !builder->can_keep) {
        return false;
    }
    const game *game = NULL;
    game_world *world =
        world_decode(candidate->bytes->bytes.data, candidate->bytes->bytes.size, &game, &(reason){0});
    build_request request = run->request;
    request.layout = candidate->layout;
    if (world && game == run->game && builder->can_keep(&request, world)) {
        run->world = world;
        run->built = request.layout;
        run->request.layout = request.layout;
        if (builder->find_spots) {
            builder->find_spots(&request, world);
        }
    } else if (world) {
        game->free_world(world);
    }
    return run->world != NULL;
}

static void run_builder(build_job *run) {
    const world_builder *builder = builder_for(run->game);
    if (run->task == TASK_FIND_SPOTS) {
        builder->find_spots(&run->request, run->present);
    } else if (!try_to_keep(run, &run->candidates[DISPLACED]) && !try_to_keep(run, &run->candidates[KEPT])) {
        run->world = builder->build(&run->request, &run->built, &run->refusal);
    }
}

void build_job_work(job *job) {
    build_job *run = (build_job *)job;
    run->refusal.marker = NO_MARKER;
    if (!run->loaded) {
        run->loaded = loaded_scene_create(run->scene.scan, run->scene.zones, &run->refusal.why);
    }
    if (run->loaded && loaded_scene_prepare(run->loaded, run->game, &run->request, &run->refusal.why)) {
        run_builder(run);
    }
    if (run->world) {
        buffer bytes = {0};
        world_encode(run->game, run->world, &bytes);
        run->bytes = blob_create(&bytes);
    }
}

void build_job_destroy(job *job) {
    build_job *run = (build_job *)job;
    if (run->world) {
        run->game->free_world(run->world);
    }
    blob_release(run->bytes);
    blob_release(run->candidates[DISPLACED].bytes);
    blob_release(run->candidates[KEPT].bytes);
    loaded_scene_release(run->loaded);
    free(run);
}
