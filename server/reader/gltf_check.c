#include <string.h>

#include "common/base/memory.h"
#include "common/json/json.h"
#include "server/reader/reader.h"

enum { MOST_NODES = 100000, DEEPEST_NODE = 200, MOST_ITEMS = 3 * SCENE_MAX_TRIANGLES };

static void check_depth(json *json, const cJSON *nodes, const uint32_t *parents) {
    uint32_t index = 0;
    json_each(node, json, nodes) {
        int depth = 0;
        for (uint32_t above = parents[index++]; above && depth <= DEEPEST_NODE; above = parents[above - 1]) {
            depth++;
        }
        if (depth > DEEPEST_NODE) {
            json_fail(json, node, "refers to itself through its children, in a cycle, or is over %d deep",
                      DEEPEST_NODE);
        }
    }
}

static void check_nodes(json *json) {
    const cJSON *nodes = json_find(json, json->root, "nodes");
    uint32_t count = json_count(json, nodes, MOST_NODES);
    uint32_t *parents = memory_new(count, sizeof *parents); /* counted from 1 */
    uint32_t number = 0;
    json_each(node, json, nodes) {
        number++;
        json_each(child, json, json_find(json, node, "children")) {
            uint32_t *parent = &parents[json_integer(json, child, 0, (int64_t)count - 1, 0)];
            if (*parent) {
                json_fail(json, child, "is a node's child twice over, as in a cycle; nodes must form a tree");
            }
            *parent = number;
        }
    }
    check_depth(json, nodes, parents);
    free(parents);
}

static void check_buffers(json *json) {
    json_each(item, json, json_find(json, json->root, "buffers")) {
        const cJSON *uri = json_find(json, item, "uri");
        if (strncmp(json_text(json, uri, "data:"), "data:", 5) != 0) {
            json_expected(
                json, uri,
                "the mesh to be in the file itself, since no other file is opened; export it as GLB");
        }
    }
    json_each(accessor, json, json_find(json, json->root, "accessors")) {
        json_integer(json, json_find(json, accessor, "count"), 0, MOST_ITEMS, 0);
    }
}

/* Assimp would read the others' packed numbers as plain ones. */
static void check_extensions(json *json) {
    json_each(extension, json, json_find(json, json->root, "extensionsRequired")) {
        const char *name = json_text(json, extension, "");
        if (!strstr(name, "material") && !strstr(name, "texture") && !strstr(name, "lights") &&
            strcmp(name, "KHR_draco_mesh_compression") != 0) {
            json_expected(json, extension,
                          "no extension that Chicane does not read; export without compression, or as OBJ");
        }
    }
}

bool gltf_check(file_bytes file, reason *why) {
    json json;
    json_open(&json, file.data, file.size);
    json.is_case_sensitive = true;
    const cJSON *version = json_find(&json, json_find(&json, json.root, "asset"), "version");
    if (json_text(&json, version, "2")[0] != '2') {
        json_expected(&json, version, "glTF 2");
    }
    check_extensions(&json);
    check_nodes(&json);
    check_buffers(&json);
    return json_close(&json, why);
}

bool glb_check(file_bytes file, reason *why) {
    struct {
        uint32_t magic, version, size, json_size, json_type;
    } header;
    if (file.size < sizeof header) {
        return refuse(why, "the file is cut short, in its header; copy or export it again");
    }
    memcpy(&header, file.data, sizeof header);
    if (header.version != 2) {
        return refuse(why, "the file is version %u of GLB; export it as version 2", header.version);
    }
    if (header.size > file.size || header.json_size > file.size - sizeof header) {
        return refuse(why, "the file is cut short: it has %zu bytes of %u; copy or export it again",
                      file.size, header.size > file.size ? header.size : header.json_size);
    }
    return gltf_check(
        (file_bytes){file.data + sizeof header, strnlen(file.data + sizeof header, header.json_size)}, why);
}
