#include "tests/support/scan_text.h"

#include <sodium.h>

#include "common/base/memory.h"
#include "common/math/rng.h"
#include "tests/support/check.h"

buffer scan_text(const char *text) {
    buffer bytes = {0};
    buffer_append(&bytes, text, strlen(text));
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.data[i] = bytes.data[i] == '\'' ? '"' : bytes.data[i];
    }
    return bytes;
}

void scan_text_append_base64(buffer *text, const void *data, size_t size) {
    size_t length = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    char *encoded = memory_new(length, 1);
    buffer_printf(text, "\"%s\"",
                  sodium_bin2base64(encoded, length, data, size, sodium_base64_VARIANT_ORIGINAL));
    free(encoded);
}

static bool import_text(const char *text, uint32_t room, scene *scene, import_report *report, reason *why) {
    buffer bytes = scan_text(text);
    bool imported = import_scan(bytes.data, bytes.size, room, scene, report, why);
    buffer_free(&bytes);
    return imported;
}

scene scan_text_import_room(const char *text, uint32_t room, import_report *report) {
    scene scene;
    assert_granted(import_text(text, room, &scene, report, &why));
    return scene;
}

scene scan_text_import(const char *text) {
    return scan_text_import_room(text, IMPORT_LARGEST_ROOM, &(import_report){0});
}

void assert_scan_refused(const char *text, const char *expected) {
    scene scene;
    reason why;
    require(!import_text(text, IMPORT_LARGEST_ROOM, &scene, &(import_report){0}, &why), "accepted: %.200s",
            text);
    assert_contains(why.text, expected);
    assert_null(scene.floors);
}

scene scene_with_bumpy_mesh(uint32_t side) {
    scene room = {0};
    scene_add_floor(&room, 0, (const vec2[]){{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}, 4);
    scene_mesh *mesh = &room.mesh;
    uint32_t row = side + 1;
    mesh->vertices = memory_new((size_t)row * row, sizeof(vec3));
    mesh->indices = memory_new((size_t)side * side, 6 * sizeof(uint32_t));
    rng rng = rng_seeded(side);
    for (uint32_t z = 0; z < row; z++) {
        for (uint32_t x = 0; x < row; x++) {
            uint32_t at = mesh->vertex_count++;
            float y = rng_between(&rng, 0, 0.05f);
            mesh->vertices[at] = (vec3){6 * (float)x / (float)side - 3, y, 6 * (float)z / (float)side - 3};
            if (x < side && z < side) {
                const uint32_t square[] = {at, at + row, at + 1, at + 1, at + row, at + row + 1};
                memcpy(mesh->indices + 3 * (size_t)mesh->triangle_count, square, sizeof square);
                mesh->triangle_count += 2;
            }
        }
    }
    return room;
}
