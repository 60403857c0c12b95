#include "server/geometry/lists.h"

#include <string.h>

uint32_t *indices_new(size_t count) {
    return memset(memory_resize(NULL, count, sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
}
