#include "client/app/link/scene_loader.h"

#include "proto/stored/scene_codec.h"

void scenery_free(scenery *scenery) {
    scene_free(&scenery->whole);
    scenery->is_whole = false;
}

static bool adopt(scenery *scenery, const buffer *bytes) {
    reason why;
    scenery->is_whole = content_id_equal(content_id_of(bytes->data, bytes->size), scenery->id) &&
                        scene_decode(bytes->data, bytes->size, &scenery->whole, &why);
    scenery->revision++;
    return scenery->is_whole;
}

static void take_from_cache(scenery *scenery) {
    buffer bytes = {0};
    if (scenery->cache.load && scenery->cache.load(scenery->cache.context, scenery->id, &bytes)) {
        adopt(scenery, &bytes);
    }
    buffer_free(&bytes);
}

/* Encoding gives the server's bytes again, so the id tells the whole scene from an outline or an older one.
 */
static void take_from_client(scenery *scenery, const client *client) {
    scenery->seen_revision = client->scene_revision;
    if (client->scene.floor_count == 0) {
        return;
    }
    buffer bytes = {0};
    scene_encode(&client->scene, SCENE_WHOLE, &bytes);
    if (adopt(scenery, &bytes) && scenery->cache.store && scenery->whole.mesh.triangle_count > 0) {
        scenery->cache.store(scenery->cache.context, scenery->id, &bytes);
    }
    buffer_free(&bytes);
}

void scenery_update(scenery *scenery, client *client) {
    content_id id = {0};
    if (client) {
        id = client_scene_id(client);
    }
    bool is_new = !content_id_equal(id, scenery->id);
    if (is_new) {
        scenery_free(scenery);
        scenery->id = id;
        scenery->asked_on = 0;
        scenery->revision++;
    }
    if (!client || scenery_is_complete(scenery)) {
        return;
    }
    if (is_new) {
        take_from_cache(scenery);
    }
    if (!scenery->is_whole && (is_new || scenery->seen_revision != client->scene_revision)) {
        take_from_client(scenery, client);
    }
    if (!scenery->is_whole && scenery->asked_on != client->connection.open_count &&
        client_is_settled(client)) {
        scenery->asked_on = client->connection.open_count;
        client_fetch_scene(client);
    }
}

const scene *scenery_scene(const scenery *scenery, const client *client) {
    if (scenery->is_whole) {
        return &scenery->whole;
    }
    return client && !content_id_is_none(scenery->id) && client->scene.floor_count > 0 ? &client->scene
                                                                                       : NULL;
}

uint64_t scenery_revision(const scenery *scenery, const client *client) {
    return scenery->revision << 32 | (scenery->is_whole ? 0 : client->scene_revision);
}
