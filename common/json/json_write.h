/* Building JSON from geometry. A float holds 0.3 as 0.300000012; these write 0.3. */
#pragma once

#include <cjson/cJSON.h>

#include "common/base/buffer.h"
#include "common/math/vec.h"

/* Rounded to five decimals: a hundredth of a millimetre. */
cJSON *json_new_number(double number);
cJSON *json_new_vec2(vec2 v);
cJSON *json_new_vec3(vec3 v);

void json_add_number(cJSON *object, const char *key, double number);
void json_add_vec2(cJSON *object, const char *key, vec2 v);
void json_add_vec3(cJSON *object, const char *key, vec3 v);

/* NULL and "" are both null. */
void json_add_text_or_null(cJSON *object, const char *key, const char *text);

/* Adds an empty object to a list, and returns it. */
cJSON *json_append_object(cJSON *list);

/* Appends an object with a line for each member, and for each object in a member's list; then deletes it. */
void json_write(cJSON *object, buffer *text);
