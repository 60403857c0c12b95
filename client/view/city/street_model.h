/* Asphalt, pavements and markings, and the signs and lights that stand beside them. */
#pragma once

#include "client/view/shared/game_view.h"
#include "common/games/city/world.h"

#define PAVEMENT_COLOR RGB(0xDDD8CC)
#define YELLOW_PAINT RGB(0xFFD24A)

typedef struct {
    mesh ground, posts;
    mesh lamps[LIGHT_RED + 1]; /* each with a bar across the lane, which shows from above */
} street_model;

void street_model_build(street_model *model, const city_world *world);
void street_model_free(street_model *model);
void street_model_show(const street_model *model, const city_world *world, uint32_t tick, draw_list *list);
