/* The text of a JSON document, before and beside cJSON: its encoding, its limits and places in it. */
#pragma once

#include "common/base/buffer.h"

/* Fills `text` with valid UTF-8, and checks that its tree will be within the limits of json.h. */
bool json_source_load(const void *data, size_t size, buffer *text, reason *why);

/* The line of the value that is `ordinal` in the order of writing; the root is 0. */
uint32_t json_source_line(const buffer *text, size_t ordinal);

/* Words the syntax error that cJSON met at `offset`. */
void json_source_explain(const buffer *text, size_t offset, reason *why);
