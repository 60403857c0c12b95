#include "server/games/ribbon.h"

#include "common/json/json_write.h"

cJSON *ribbon_add(cJSON *ribbons) {
    cJSON *ribbon = cJSON_CreateArray();
    cJSON_AddItemToArray(ribbons, ribbon);
    return ribbon;
}

void ribbon_add_point(cJSON *ribbon, vec3 position, float width) {
    cJSON *point = json_new_vec3(position);
    cJSON_AddItemToArray(point, json_new_number(width));
    cJSON_AddItemToArray(ribbon, point);
}
