#include "client/render/geometry.h"

#include "client/render/shaders.h"
#include "common/base/memory.h"

/* Long enough that what blinks is not sent again, and short enough that a preview's roads do not pile up. */
enum { KEEP_FRAMES = 90 };

/* Four bytes of colour, or so many floats. */
enum { COLOR_BYTES = 0 };

typedef struct {
    size_t offset;
    int floats;
} attribute;

static const attribute VERTEX_LAYOUT[VERTEX_ATTRIBUTE_COUNT] = {
    {offsetof(mesh_vertex, position), 3},
    {offsetof(mesh_vertex, normal), 3},
    {offsetof(mesh_vertex, pattern), 3},
    {offsetof(mesh_vertex, color), COLOR_BYTES},
};

static const attribute INSTANCE_LAYOUT[] = {
    {offsetof(draw_instance, x), 3},
    {offsetof(draw_instance, y), 3},
    {offsetof(draw_instance, z), 3},
    {offsetof(draw_instance, origin), 3},
    {offsetof(draw_instance, tint), COLOR_BYTES},
};

static const attribute QUAD_LAYOUT[] = {
    {offsetof(draw_quad, origin), 3},
    {offsetof(draw_quad, across), 3},
    {offsetof(draw_quad, down), 3},
    {offsetof(draw_quad, source), 4},
    {offsetof(draw_quad, half), 3},
    {offsetof(draw_quad, border), 4},
    {offsetof(draw_quad, color), COLOR_BYTES},
};

typedef struct {
    const attribute *attributes;
    GLuint count, first_location;
    size_t stride;
    bool is_instanced;
} item_format;

static const item_format VERTICES = {
    .attributes = VERTEX_LAYOUT, .count = COUNT_OF(VERTEX_LAYOUT), .stride = sizeof(mesh_vertex)};
static const item_format INSTANCES = {.attributes = INSTANCE_LAYOUT,
                                      .count = COUNT_OF(INSTANCE_LAYOUT),
                                      .first_location = VERTEX_ATTRIBUTE_COUNT,
                                      .stride = sizeof(draw_instance),
                                      .is_instanced = true};
static const item_format QUADS = {.attributes = QUAD_LAYOUT,
                                  .count = COUNT_OF(QUAD_LAYOUT),
                                  .stride = sizeof(draw_quad),
                                  .is_instanced = true};

/* OpenGL ES 3.0 cannot start a draw at a later instance, so the attributes move to `first_item`. */
static void point_attributes(const item_format *format, GLuint buffer, size_t first_item) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < format->count; i++) {
        attribute attribute = format->attributes[i];
        bool is_color = attribute.floats == COLOR_BYTES;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into the buffer as a pointer */
        const void *offset = (const void *)(first_item * format->stride + attribute.offset);
        glVertexAttribPointer(format->first_location + i, is_color ? 4 : attribute.floats,
                              is_color ? GL_UNSIGNED_BYTE : GL_FLOAT, is_color, (GLsizei)format->stride,
                              offset);
    }
}

/* Once for each vertex array, which remembers it all. In a browser every GL call goes through a script. */
static void add_attributes(const item_format *format, GLuint buffer) {
    for (GLuint i = 0; i < format->count; i++) {
        glEnableVertexAttribArray(format->first_location + i);
        glVertexAttribDivisor(format->first_location + i, format->is_instanced);
    }
    point_attributes(format, buffer, 0);
}

static void fill_buffer(GLenum target, GLuint buffer, const void *items, size_t size, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, items, usage);
}

void geometry_init(geometry *geometry) {
    glGenBuffers(1, &geometry->instances);
    glGenBuffers(1, &geometry->quads);
    glGenVertexArrays(1, &geometry->quad_array);
    glBindVertexArray(geometry->quad_array);
    add_attributes(&QUADS, geometry->quads);
    glGenVertexArrays(1, &geometry->bare_array);
    glGenTextures(1, &geometry->atlas);
    glBindTexture(GL_TEXTURE_2D, geometry->atlas);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glGenTextures(1, &geometry->picture);
    glBindTexture(GL_TEXTURE_2D, geometry->picture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[4]){0});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void drop_mesh(geometry *geometry, uint32_t index) {
    cached_mesh *cached = &geometry->meshes[index];
    glDeleteVertexArrays(1, &cached->vertex_array);
    glDeleteBuffers(1, &cached->vertices);
    glDeleteBuffers(1, &cached->indices);
    *cached = geometry->meshes[--geometry->mesh_count];
}

void geometry_free(geometry *geometry) {
    while (geometry->mesh_count > 0) {
        drop_mesh(geometry, 0);
    }
    free(geometry->meshes);
    glDeleteBuffers(1, &geometry->instances);
    glDeleteBuffers(1, &geometry->quads);
    glDeleteVertexArrays(1, &geometry->quad_array);
    glDeleteVertexArrays(1, &geometry->bare_array);
    glDeleteTextures(1, &geometry->atlas);
    glDeleteTextures(1, &geometry->picture);
}

static cached_mesh upload_mesh(const mesh *mesh, GLuint instances) {
    cached_mesh cached = {.id = mesh->id};
    glGenVertexArrays(1, &cached.vertex_array);
    glGenBuffers(1, &cached.vertices);
    glGenBuffers(1, &cached.indices);
    glBindVertexArray(cached.vertex_array);
    fill_buffer(GL_ARRAY_BUFFER, cached.vertices, mesh->vertices, mesh->vertex_count * sizeof(mesh_vertex),
                GL_STATIC_DRAW);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, cached.indices, mesh->indices, mesh->index_count * sizeof(uint32_t),
                GL_STATIC_DRAW);
    add_attributes(&VERTICES, cached.vertices);
    add_attributes(&INSTANCES, instances);
    return cached;
}

static cached_mesh *find_or_upload(geometry *geometry, const mesh *mesh) {
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        if (geometry->meshes[i].id == mesh->id) {
            return &geometry->meshes[i];
        }
    }
    geometry->meshes = memory_resize(geometry->meshes, geometry->mesh_count + 1, sizeof(cached_mesh));
    geometry->meshes[geometry->mesh_count] = upload_mesh(mesh, geometry->instances);
    geometry->stats.mesh_uploads++;
    return &geometry->meshes[geometry->mesh_count++];
}

static void upload_atlas(geometry *geometry, font_atlas atlas) {
    glActiveTexture(GL_TEXTURE0 + UNIT_ATLAS);
    glBindTexture(GL_TEXTURE_2D, geometry->atlas);
    if (atlas.revision != geometry->atlas_revision) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, FONT_ATLAS_SIZE, atlas.used_rows, GL_RED, GL_UNSIGNED_BYTE,
                        atlas.texels);
        geometry->atlas_revision = atlas.revision;
    }
}

/* With alpha, since OpenGL ES makes no mipmaps of plain sRGB. */
static void upload_picture(geometry *geometry, draw_image image) {
    glActiveTexture(GL_TEXTURE0 + UNIT_PICTURE);
    glBindTexture(GL_TEXTURE_2D, geometry->picture);
    if (!image.pixels || image.id == geometry->picture_id) {
        return;
    }
    size_t count = (size_t)image.width * (size_t)image.height;
    color *texels = memory_new(count, sizeof *texels);
    for (size_t i = 0; i < count; i++) {
        texels[i] = (color){image.pixels[3 * i], image.pixels[3 * i + 1], image.pixels[3 * i + 2], UINT8_MAX};
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(texels);
    geometry->picture_id = image.id;
}

void geometry_upload(geometry *geometry, const draw_data *data) {
    geometry->frame++;
    geometry->stats = (render_stats){0};
    for (uint32_t i = 0; i < data->batch_count; i++) {
        find_or_upload(geometry, data->batches[i].mesh)->last_frame = geometry->frame;
    }
    for (uint32_t i = geometry->mesh_count; i-- > 0;) {
        if (geometry->frame - geometry->meshes[i].last_frame > KEEP_FRAMES) {
            drop_mesh(geometry, i);
        }
    }
    fill_buffer(GL_ARRAY_BUFFER, geometry->instances, data->instances,
                data->instance_count * sizeof(draw_instance), GL_STREAM_DRAW);
    fill_buffer(GL_ARRAY_BUFFER, geometry->quads, data->quads,
                data->layer_starts[LAYER_COUNT] * sizeof(draw_quad), GL_STREAM_DRAW);
    upload_picture(geometry, data->image);
    upload_atlas(geometry, data->atlas);
}

static void count_call(geometry *geometry, uint32_t triangles) {
    geometry->stats.draw_calls++;
    geometry->stats.triangles += triangles;
}

void geometry_draw_batch(geometry *geometry, const draw_batch *batch) {
    cached_mesh *cached = find_or_upload(geometry, batch->mesh);
    glBindVertexArray(cached->vertex_array);
    if (cached->first_instance != batch->first_instance) {
        point_attributes(&INSTANCES, geometry->instances, batch->first_instance);
        cached->first_instance = batch->first_instance;
    }
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)batch->mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)batch->instance_count);
    count_call(geometry, batch->mesh->index_count / 3 * batch->instance_count);
}

void geometry_draw_layer(geometry *geometry, const draw_data *data, draw_layer layer) {
    uint32_t count = data->layer_starts[layer + 1] - data->layer_starts[layer];
    if (count == 0) {
        return;
    }
    glBindVertexArray(geometry->quad_array);
    point_attributes(&QUADS, geometry->quads, data->layer_starts[layer]);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    count_call(geometry, 2 * count);
}

void geometry_draw_cover(geometry *geometry) {
    glBindVertexArray(geometry->bare_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    count_call(geometry, 1);
}
