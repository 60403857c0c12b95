#include "server/spaces/world_trial.h"

#include "proto/stored/world_codec.h"

world_trial world_trial_begin(const scan_slot *slot) {
    return (world_trial){.scene = {blob_retain(slot->current->whole), blob_retain(slot->zones)},
                         .lane = slot->current->lane,
                         .loaded = scan_borrow_loaded(slot->current, slot->zones)};
}

void world_trial_end(world_trial *trial) {
    loaded_scene_release(trial->loaded);
    stored_scene_free(&trial->scene);
}

static bool prepare(world_trial *trial, const game *game, build_request *request, reason *why) {
    if (!trial->loaded) {
        trial->loaded = loaded_scene_create(trial->scene.scan, trial->scene.zones, why);
    }
    return trial->loaded && loaded_scene_prepare(trial->loaded, game, request, why);
}

bool world_trial_fits(world_trial *trial, const blob *world, const layout *layout,
                      const game_options *options) {
    reason why;
    const game *game = NULL;
    game_world *decoded = world_decode(world->bytes.data, world->bytes.size, &game, &why);
    if (!decoded) {
        return false;
    }
    const world_builder *builder = builder_for(game);
    build_request request = {.layout = *layout, .options = *options};
    bool fits =
        builder->can_keep && prepare(trial, game, &request, &why) && builder->can_keep(&request, decoded);
    game->free_world(decoded);
    return fits;
}

bool world_trial_builds(world_trial *trial, const game *game, const layout *wanted,
                        const game_options *options, reason *why) {
    build_request request = {.layout = *wanted, .options = *options};
    if (!prepare(trial, game, &request, why)) {
        return false;
    }
    layout_refusal refusal = {.marker = NO_MARKER};
    layout built;
    game_world *world = builder_for(game)->build(&request, &built, &refusal);
    if (!world) {
        *why = refusal.why;
        return false;
    }
    game->free_world(world);
    return true;
}
