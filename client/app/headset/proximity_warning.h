/* Warns a player who swings their arms of what they could strike: another player, a wall or furniture. */
#pragma once

#include "client/app/headset/aligner.h"

/* In order of urgency. */
typedef enum { HAZARD_NONE, HAZARD_FURNITURE, HAZARD_WALL, HAZARD_PLAYER, HAZARD_COUNT } hazard;

typedef struct {
    hazard hazard;
    vec3 place; /* its nearest point, in tracking space */
} lookout;

/* `client` and `bay_scene` may be NULL. Walls come from the headset's own scan if it has one, which needs no
 * alignment. Sounds once for each new hazard. */
void lookout_update(lookout *lookout, const frame *frame, const aligner *aligner, const client *client,
                    const scene *bay_scene);

/* Or NULL. */
const char *lookout_warning(const lookout *lookout);
void lookout_draw(const lookout *lookout, const frame *frame);
