#include "client/app/link/scene_loader.h"

#include "proto/stored/scene_codec.h"

void scene_loader_free(scene_loader *scene_loader) {
    scene_free(&scene_loader->whole);
    scene_loader->is_whole = false;
}

static bool adopt(scene_loader *scene_loader, const buffer *bytes) {
    reason why;
    scene_loader->is_whole = content_id_equal(content_id_of(bytes->data, bytes->size), scene_loader->id) &&
                             scene_decode(bytes->data, bytes->size, &scene_loader->whole, &why);
    scene_loader->revision++;
    return scene_loader->is_whole;
}

static void take_from_cache(scene_loader *scene_loader) {
    buffer bytes = {0};
    if (scene_loader->cache.load &&
        scene_loader->cache.load(scene_loader->cache.context, scene_loader->id, &bytes)) {
        adopt(scene_loader, &bytes);
    }
    buffer_free(&bytes);
}

/* Encoding gives the server's bytes again, so the id tells the whole scene from an outline or an older one.
 */
static void take_from_client(scene_loader *scene_loader, const client *client) {
    scene_loader->seen_revision = client->scene_revision;
    if (client->scene.floor_count == 0) {
        return;
    }
    buffer bytes = {0};
    scene_encode(&client->scene, SCENE_WHOLE, &bytes);
    if (adopt(scene_loader, &bytes) && scene_loader->cache.store &&
        scene_loader->whole.mesh.triangle_count > 0) {
        scene_loader->cache.store(scene_loader->cache.context, scene_loader->id, &bytes);
    }
    buffer_free(&bytes);
}

void scene_loader_update(scene_loader *scene_loader, client *client) {
    content_id id = {0};
    if (client) {
        id = client_scene_id(client);
    }
    bool is_new = !content_id_equal(id, scene_loader->id);
    if (is_new) {
        scene_loader_free(scene_loader);
        scene_loader->id = id;
        scene_loader->asked_on = 0;
        scene_loader->revision++;
    }
    if (!client || scene_loader->is_whole || content_id_is_none(id)) {
        return;
    }
    if (is_new) {
        take_from_cache(scene_loader);
    }
    if (!scene_loader->is_whole && (is_new || scene_loader->seen_revision != client->scene_revision)) {
        take_from_client(scene_loader, client);
    }
    if (!scene_loader->is_whole && scene_loader->asked_on != client->connection.open_count &&
        client_is_trusted(client) && client_is_settled(client)) {
        scene_loader->asked_on = client->connection.open_count;
        client_fetch_scene(client);
    }
}

bool scene_loader_is_complete(const scene_loader *scene_loader, const client *client) {
    return scene_loader->is_whole || content_id_is_none(scene_loader->id) ||
           (!client_is_trusted(client) && client->scene.floor_count > 0);
}

const scene *scene_loader_scene(const scene_loader *scene_loader, const client *client) {
    if (scene_loader->is_whole) {
        return &scene_loader->whole;
    }
    return client && !content_id_is_none(scene_loader->id) && client->scene.floor_count > 0 ? &client->scene
                                                                                            : NULL;
}

uint64_t scene_loader_revision(const scene_loader *scene_loader, const client *client) {
    return scene_loader->revision << 32 | (scene_loader->is_whole ? 0 : client->scene_revision);
}
