#include "server/spaces/loaded_scene.h"

#include "common/base/memory.h"
#include "proto/stored/scene_codec.h"

loaded_scene *loaded_scene_create(const blob *scan, const blob *zones, reason *why) {
    loaded_scene *loaded = loaded_scene_retain(memory_new(1, sizeof *loaded));
    for (size_t i = 0; i < GAME_COUNT; i++) {
        pthread_mutex_init(&loaded->games[i].lock, NULL);
    }
    loaded->zones = blob_id(zones);
    if (scene_decode(scan->bytes.data, scan->bytes.size, &loaded->scene, why) &&
        (!zones || zones_decode(&zones->bytes, &loaded->scene, why))) {
        return loaded;
    }
    loaded_scene_release(loaded);
    return NULL;
}

loaded_scene *loaded_scene_retain(loaded_scene *loaded) {
    if (loaded) {
        loaded->references++;
    }
    return loaded;
}

static void drop_preparations(loaded_scene *loaded) {
    for (size_t i = 0; i < GAME_COUNT; i++) {
        if (loaded->games[i].prepared) {
            builder_for(game_at(i))->free_prepared(loaded->games[i].prepared);
            loaded->games[i].prepared = NULL;
        }
    }
}

void loaded_scene_release(loaded_scene *loaded) {
    if (!loaded || --loaded->references > 0) {
        return;
    }
    drop_preparations(loaded);
    for (size_t i = 0; i < GAME_COUNT; i++) {
        pthread_mutex_destroy(&loaded->games[i].lock);
    }
    scene_free(&loaded->scene);
    free(loaded);
}

/* The mesh is left out, since checking it again would hold up the loop. */
void loaded_scene_set_zones(loaded_scene *loaded, const blob *zones) {
    drop_preparations(loaded);
    scene_mesh mesh = loaded->scene.mesh;
    loaded->scene.mesh = (scene_mesh){0};
    zones_decode(&zones->bytes, &loaded->scene, &(reason){0});
    loaded->scene.mesh = mesh;
    loaded->zones = zones->id;
}

bool loaded_scene_prepare(loaded_scene *loaded, const game *game, build_request *request, reason *why) {
    const world_builder *builder = builder_for(game);
    request->scene = &loaded->scene;
    if (!builder->prepare) {
        return true;
    }
    game_preparation *own = &loaded->games[game_index(game)];
    pthread_mutex_lock(&own->lock);
    if (!own->prepared) {
        own->prepared = builder->prepare(&loaded->scene, why);
    }
    request->prepared = own->prepared;
    pthread_mutex_unlock(&own->lock);
    return request->prepared != NULL;
}
