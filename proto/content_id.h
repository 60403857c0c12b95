/* Names a scene, a mesh or a world by its bytes (BLAKE2b), so that it is stored and sent only once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero means none. */
typedef struct {
    uint8_t bytes[16];
} content_id;

content_id content_id_of(const void *data, size_t size);
bool content_id_equal(content_id a, content_id b);
bool content_id_is_none(content_id id);
