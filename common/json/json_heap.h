/* Where a parsed document lives: a few large blocks, which go back to the system whole. Left to malloc, the
 * millions of small values in a scan would stay with the thread that read it for good. */
#pragma once

#include <cjson/cJSON.h>

#include "common/base/buffer.h"

typedef struct json_block json_block;

/* Zero is empty. */
typedef struct {
    json_block *newest;
    size_t used; /* of that block */
} json_heap;

/* NULL if the text is not JSON, and `end` is then at the mistake. The values are only to be read, and go with
 * the heap: never give one to cJSON_Delete. */
const cJSON *json_heap_parse(json_heap *heap, const buffer *text, const char **end);

void json_heap_free(json_heap *heap);
