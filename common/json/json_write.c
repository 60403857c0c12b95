#include "common/json/json_write.h"

#define STEPS_IN_ONE 1e5

cJSON *json_new_number(double number) {
    /* Adding zero turns -0 into 0. */
    return cJSON_CreateNumber(round(number * STEPS_IN_ONE) / STEPS_IN_ONE + 0.0);
}

cJSON *json_new_vec2(vec2 v) {
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(list, json_new_number(v.x));
    cJSON_AddItemToArray(list, json_new_number(v.y));
    return list;
}

cJSON *json_new_vec3(vec3 v) {
    cJSON *list = json_new_vec2((vec2){v.x, v.y});
    cJSON_AddItemToArray(list, json_new_number(v.z));
    return list;
}

void json_add_number(cJSON *object, const char *key, double number) {
    cJSON_AddItemToObject(object, key, json_new_number(number));
}

void json_add_vec2(cJSON *object, const char *key, vec2 v) {
    cJSON_AddItemToObject(object, key, json_new_vec2(v));
}

void json_add_vec3(cJSON *object, const char *key, vec3 v) {
    cJSON_AddItemToObject(object, key, json_new_vec3(v));
}

void json_add_text_or_null(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text && *text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

cJSON *json_append_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

/* cJSON prints either with no spaces at all or with a line for every key, so the spaces are put in here. */
static void append_on_one_line(buffer *text, const cJSON *value) {
    char *packed = cJSON_PrintUnformatted(value);
    bool in_text = false;
    bool escaped = false;
    for (const char *at = packed; at && *at; at++) {
        buffer_append(text, at, 1);
        in_text ^= *at == '"' && !escaped;
        escaped = *at == '\\' && !escaped;
        if (!in_text && (*at == ',' || *at == ':')) {
            buffer_append(text, " ", 1);
        }
    }
    cJSON_free(packed);
}

static void append_member(buffer *text, const cJSON *member) {
    append_on_one_line(text, &(cJSON){.type = cJSON_String, .valuestring = member->string});
    buffer_printf(text, ": ");
    if (!cJSON_IsArray(member) || !cJSON_IsObject(member->child)) {
        append_on_one_line(text, member);
        return;
    }
    buffer_printf(text, "[");
    for (const cJSON *item = member->child; item; item = item->next) {
        buffer_printf(text, "\n    ");
        append_on_one_line(text, item);
        buffer_printf(text, "%s", item->next ? "," : "\n  ]");
    }
}

void json_write(cJSON *object, buffer *text) {
    buffer_printf(text, "{");
    for (const cJSON *member = object->child; member; member = member->next) {
        buffer_printf(text, "\n  ");
        append_member(text, member);
        buffer_printf(text, "%s", member->next ? "," : "\n");
    }
    buffer_printf(text, "}\n");
    cJSON_Delete(object);
}
