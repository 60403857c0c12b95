/* Warns a player who swings their arms of what they could strike: another player, a wall or furniture. */
#pragma once

#include "client/app/headset/aligner.h"

/* In order of urgency. */
typedef enum { HAZARD_NONE, HAZARD_FURNITURE, HAZARD_WALL, HAZARD_PLAYER, HAZARD_COUNT } hazard;

typedef struct {
    hazard hazard;
    vec3 place; /* its nearest point, in tracking space */
} proximity_warning;

/* `client` and `bay_scene` may be NULL. Walls come from the headset's own scan if it has one, which needs no
 * alignment. Sounds once for each new hazard. */
void proximity_warning_update(proximity_warning *proximity_warning, const app_frame *frame,
                              const aligner *aligner, const client *client, const scene *bay_scene);

/* Or NULL. */
const char *proximity_warning_text(const proximity_warning *proximity_warning);
void proximity_warning_draw(const proximity_warning *proximity_warning, const app_frame *frame);
