/* A prim's own attributes may follow its children, so each prim is scanned once for them. Its children, and
 * the layers that it refers to, then join a queue with its pose. Limits on depth and work end any cycle. */
#include "server/import/usd/usd_stage.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/import/usd/usd_transform.h"

#define CUT_SHORT "the file is cut short or damaged: a bracket is never closed; copy or export it again"

enum {
    MOST_DEPTH = 40,
    MOST_PRIMS = 100000,
    MOST_SHAPES = 10000,
    MOST_WORK = 400 << 20,
    MOST_ATTRIBUTES = 64
};

/* A prim's body, or a whole layer, that is yet to be read. */
typedef struct {
    uint32_t layer;
    token type, name, metadata; /* TOKEN_END where there is none */
    token body;                 /* its first token */
    token category;
    pose parent;
    int depth;
} prim;

typedef struct {
    const usd_layer *layers;
    uint32_t layer_count;
    usd_stage *stage;
    prim *queue;
    uint32_t queued, triangle_count, vertex_count;
    size_t work; /* bytes scanned */
} loader;

typedef struct {
    token names[MOST_ATTRIBUTES], values[MOST_ATTRIBUTES];
    int count;
} attributes;

static const token NONE = {TOKEN_END, "", 0, ""};

static token value_named(const attributes *found, const char *name, size_t length) {
    for (int i = 0; i < found->count; i++) {
        if (found->names[i].length == length && memcmp(found->names[i].text, name, length) == 0) {
            return found->values[i];
        }
    }
    return NONE;
}

static token value_of(const attributes *found, const char *name) {
    return value_named(found, name, strlen(name));
}

/* The value of a key anywhere within brackets. */
static token value_within(token brackets, const char *key) {
    const char *end = token_after_value(brackets).text;
    for (token at = brackets; at.kind != TOKEN_END && at.text < end; at = token_next(at)) {
        if (token_is(at, key) && token_is(token_next(at), "=")) {
            return token_next(token_next(at));
        }
    }
    return NONE;
}

static bool enqueue(loader *loader, prim added, reason *why) {
    if (added.depth > MOST_DEPTH || loader->queued == MOST_PRIMS || loader->work > MOST_WORK) {
        return refuse(why,
                      "the file refers to itself in a cycle, or is past the limits of %d levels and %d "
                      "prims; export it again",
                      MOST_DEPTH, MOST_PRIMS);
    }
    loader->queue = memory_grow(loader->queue, loader->queued, sizeof added);
    loader->queue[loader->queued++] = added;
    return true;
}

static token metadata_of_layer(const usd_layer *layer) {
    token first = token_first(layer->text);
    return token_is(first, "(") ? first : NONE;
}

static bool enqueue_layer(loader *loader, uint32_t index, const prim *owner, pose placed, reason *why) {
    const usd_layer *layer = &loader->layers[index];
    if (strncmp(layer->text, "PXR-USDC", 8) == 0) {
        return refuse(why, "the file is the binary kind of USDZ (USDC), which Chicane does not read; export "
                           "the scan as GLB, OBJ or PLY, or as RoomPlan's JSON");
    }
    token metadata = metadata_of_layer(layer);
    token body = metadata.kind == TOKEN_END ? token_first(layer->text) : token_after_value(metadata);
    return enqueue(loader, (prim){index, NONE, NONE, NONE, body, owner->category, placed, owner->depth + 1},
                   why);
}

/* From the folder of the layer that names it. */
static void resolve_path(const char *from, token asset, buffer *path) {
    const char *slash = strrchr(from, '/');
    buffer_append(path, from, slash ? (size_t)(slash + 1 - from) : 0);
    for (const char *part = asset.text, *end = asset.text + asset.length; part < end;) {
        const char *next = memchr(part, '/', (size_t)(end - part));
        size_t length = (size_t)((next ? next + 1 : end) - part);
        if (length == 3 && memcmp(part, "../", 3) == 0 && path->size > 0) {
            const uint8_t *parent = memrchr(path->data, '/', path->size - 1);
            path->size = parent ? (size_t)(parent + 1 - path->data) : 0;
        } else if (length != 2 || memcmp(part, "./", 2) != 0) {
            buffer_append(path, part, length);
        }
        part += length;
    }
    buffer_append(path, "", 0);
}

static bool enqueue_asset(loader *loader, token asset, const prim *owner, pose placed, reason *why) {
    buffer path = {0};
    resolve_path(loader->layers[owner->layer].name, asset, &path);
    uint32_t index = 0;
    while (index < loader->layer_count && strcmp(loader->layers[index].name, buffer_text(&path)) != 0) {
        index++;
    }
    buffer_free(&path);
    loader->work += 16 * (size_t)index;
    return index < loader->layer_count ? enqueue_layer(loader, index, owner, placed, why)
                                       : refuse(why, "the file refers to another that is not in it, and no "
                                                     "other file is opened; give the whole USDZ");
}

static bool enqueue_references(loader *loader, const prim *owner, pose placed, reason *why) {
    const char *const keys[] = {"references", "payload"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        token value = value_within(owner->metadata, keys[i]);
        const char *end = token_after_value(value).rest;
        for (token at = value; at.kind != TOKEN_END && at.rest < end; at = token_next(at)) {
            if (at.kind == TOKEN_ASSET && !enqueue_asset(loader, at, owner, placed, why)) {
                return false;
            }
        }
    }
    return true;
}

/* From `def`, `over` or `class` to what follows the body. Only the first of these is a thing in the scene. */
static bool scan_child(loader *loader, const prim *owner, token *at, reason *why) {
    bool is_defined = token_is(*at, "def");
    prim child = {.layer = owner->layer,
                  .type = token_next(*at),
                  .category = owner->category,
                  .depth = owner->depth + 1};
    child.name = child.type.kind == TOKEN_STRING ? child.type : token_next(child.type);
    token opening = token_next(child.name);
    child.metadata = token_is(opening, "(") ? opening : NONE;
    opening = token_is(opening, "(") ? token_after_value(opening) : opening;
    child.body = token_next(opening);
    *at = token_after_value(opening);
    if (child.name.kind != TOKEN_STRING || !token_is(opening, "{")) {
        return refuse(
            why, "the file is cut short or damaged: a prim has no name or no body; copy or export it again");
    }
    return !is_defined || token_is(value_within(child.metadata, "active"), "false") ||
           enqueue(loader, child, why);
}

static bool scan_body(loader *loader, const prim *owner, attributes *found, reason *why) {
    token at = owner->body, previous = NONE;
    while (at.kind != TOKEN_END && !token_is(at, "}")) {
        if (token_is(at, "def") || token_is(at, "over") || token_is(at, "class")) {
            if (!scan_child(loader, owner, &at, why)) {
                return false;
            }
            continue;
        }
        if (token_is(at, "=") && found->count < MOST_ATTRIBUTES) {
            found->names[found->count] = previous;
            found->values[found->count++] = token_next(at);
        }
        previous = at;
        at = token_after_value(at);
    }
    loader->work += (size_t)(at.text - owner->body.text);
    return (at.kind == TOKEN_END) == (owner->name.kind == TOKEN_END) || refuse(why, CUT_SHORT);
}

static bool apply_operations(const attributes *found, pose *placed, reason *why) {
    token order = value_of(found, "xformOpOrder");
    int count = 0;
    for (token at = token_next(order); at.kind == TOKEN_STRING || token_is(at, ","); at = token_next(at)) {
        pose step = POSE_IDENTITY;
        if (at.kind == TOKEN_STRING &&
            (++count > MOST_ATTRIBUTES ||
             !usd_transform_read(at, value_named(found, at.text, at.length), &step))) {
            return refuse(why, "a prim has a kind of transform that Chicane does not read; export the scan "
                               "as GLB, or as RoomPlan's JSON");
        }
        *placed = pose_compose(*placed, step);
    }
    return true;
}

static float number_or(token value, float fallback) {
    return value.kind == TOKEN_WORD ? strtof(value.text, NULL) : fallback;
}

static scene_mesh cube_of(float size) {
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    scene_mesh cube = {memory_new(8, sizeof(vec3)), memory_copy(indices, 1, sizeof indices), 8,
                       COUNT_OF(indices) / 3};
    for (int i = 0; i < 8; i++) {
        cube.vertices[i] = vec3_scale((vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}, size / 2);
    }
    return cube;
}

/* Faces become fans. False if a count or an index is out of range. */
static bool add_faces(scene_mesh *mesh, const float *sizes, uint32_t face_count, const float *corners,
                      uint32_t corner_count) {
    for (uint32_t i = 0; i < corner_count; i++) {
        if (!(corners[i] >= 0 && corners[i] < (float)mesh->vertex_count)) {
            return false;
        }
    }
    mesh->indices = memory_new(corner_count, 3 * sizeof *mesh->indices);
    for (uint32_t face = 0, first = 0; face < face_count; first += (uint32_t)sizes[face++]) {
        if (!(sizes[face] >= 0 && sizes[face] <= (double)(corner_count - first))) {
            return false;
        }
        for (uint32_t i = first + 2; i < first + (uint32_t)sizes[face]; i++) {
            const uint32_t triangle[] = {(uint32_t)corners[first], (uint32_t)corners[i - 1],
                                         (uint32_t)corners[i]};
            memcpy(&mesh->indices[3 * (size_t)mesh->triangle_count++], triangle, sizeof triangle);
        }
    }
    return true;
}

static bool read_mesh(const attributes *found, scene_mesh *mesh) {
    uint32_t number_count = 0, face_count = 0, corner_count = 0;
    mesh->vertices = (vec3 *)token_numbers(value_of(found, "points"), &number_count);
    mesh->vertex_count = number_count / 3;
    float *sizes = token_numbers(value_of(found, "faceVertexCounts"), &face_count);
    float *corners = token_numbers(value_of(found, "faceVertexIndices"), &corner_count);
    bool is_read = add_faces(mesh, sizes, face_count, corners, corner_count);
    free(sizes);
    free(corners);
    return is_read;
}

static void copy_name(char name[USD_NAME_SIZE], token from) {
    for (size_t i = 0; i < from.length && i < USD_NAME_SIZE - 1; i++) {
        name[i] = (char)(from.text[i] >= ' ' && from.text[i] <= '~' ? from.text[i] : '_');
    }
}

static bool is_finite(const usd_shape *shape) {
    bool is_finite = true;
    for (uint32_t i = 0; i < shape->mesh.vertex_count; i++) {
        is_finite &= isfinite(vec3_length(pose_point(&shape->pose, shape->mesh.vertices[i])));
    }
    return is_finite;
}

static bool add_shape(loader *loader, const prim *owner, const attributes *found, pose placed, reason *why) {
    usd_shape shape = {.pose = placed};
    copy_name(shape.name, owner->name);
    copy_name(shape.category, owner->category);
    bool is_cube = token_is(owner->type, "Cube");
    shape.mesh = is_cube ? cube_of(number_or(value_of(found, "size"), 2)) : (scene_mesh){0};
    bool is_sound = (is_cube || read_mesh(found, &shape.mesh)) && is_finite(&shape);
    usd_stage *stage = loader->stage;
    if (!is_sound || shape.mesh.triangle_count == 0) {
        free(shape.mesh.vertices);
        free(shape.mesh.indices);
        return is_sound ||
               refuse(
                   why,
                   "\"%s\" has a number that is not finite, or an index out of range; export the scan again",
                   shape.name);
    }
    stage->shapes = memory_grow(stage->shapes, stage->count, sizeof shape);
    stage->shapes[stage->count++] = shape;
    loader->triangle_count += shape.mesh.triangle_count;
    loader->vertex_count += shape.mesh.vertex_count;
    return (stage->count <= MOST_SHAPES && loader->triangle_count <= SCENE_MAX_TRIANGLES &&
            loader->vertex_count <= SCENE_MAX_VERTICES) ||
           refuse(why, "the file is past the limits of %d shapes and %d triangles or vertices", MOST_SHAPES,
                  SCENE_MAX_TRIANGLES);
}

static bool read_prim(loader *loader, prim own, reason *why) {
    token category = value_within(own.metadata, "Category");
    own.category = category.kind == TOKEN_STRING ? category : own.category;
    uint32_t first_child = loader->queued;
    attributes found = {.count = 0};
    pose placed = own.parent;
    if (!scan_body(loader, &own, &found, why) || !apply_operations(&found, &placed, why)) {
        return false;
    }
    for (uint32_t i = first_child; i < loader->queued; i++) {
        loader->queue[i].parent = placed;
    }
    bool is_shape = token_is(own.type, "Cube") || token_is(own.type, "Mesh");
    return enqueue_references(loader, &own, placed, why) &&
           (!is_shape || add_shape(loader, &own, &found, placed, why));
}

static pose frame_of_layer(const usd_layer *layer, bool *has_unit) {
    token metadata = metadata_of_layer(layer);
    token unit = value_within(metadata, "metersPerUnit");
    *has_unit = unit.kind == TOKEN_WORD;
    float k = number_or(unit, 1);
    return *value_within(metadata, "upAxis").text == 'Z'
               ? (pose){.x = {k, 0, 0}, .y = {0, 0, -k}, .z = {0, k, 0}}
               : (pose){.x = {k, 0, 0}, .y = {0, k, 0}, .z = {0, 0, k}};
}

bool usd_stage_read(const usd_layer *layers, uint32_t layer_count, usd_stage *stage, reason *why) {
    loader loader = {layers, layer_count, .stage = stage};
    bool is_read = enqueue_layer(&loader, 0, &(prim){.category = NONE},
                                 frame_of_layer(&layers[0], &stage->has_unit), why);
    for (uint32_t i = 0; is_read && i < loader.queued; i++) {
        is_read = loader.work <= MOST_WORK
                      ? read_prim(&loader, loader.queue[i], why)
                      : refuse(why, "the file refers to its own layers too many times; export it again");
    }
    free(loader.queue);
    return is_read;
}

void usd_stage_free(usd_stage *stage) {
    for (uint32_t i = 0; i < stage->count; i++) {
        free(stage->shapes[i].mesh.vertices);
        free(stage->shapes[i].mesh.indices);
    }
    free(stage->shapes);
}
