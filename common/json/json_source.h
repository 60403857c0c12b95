/* What cJSON leaves to its caller: a document's encoding, limits on its size, and the line of a mistake. */
#pragma once

#include "common/base/buffer.h"

/* Fills an empty `text` with UTF-8, and checks that its tree will be within the limits of json.h. */
bool json_source_load(const void *data, size_t size, buffer *text, reason *why);

/* The line of the value that is `ordinal` in the order of writing; the root is 0. */
uint32_t json_source_line(const buffer *text, size_t ordinal);

/* Describes the syntax error that cJSON met at `offset`. */
void json_source_explain(const buffer *text, size_t offset, reason *why);
