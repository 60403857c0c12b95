/* The maze's twist: a player who leans in sees only the runners and the coins, and one who pulls back sees
 * only the walls.
 *
 * In a headset, leaning in is moving the head toward whatever it looks at. It is measured from where the head
 * last turned back, and not from a fixed height, so it needs no setting up for a child, a chair or a table,
 * and works from inside a maze as well as beside it. In a window the camera says which it is. */
#pragma once

#include "client/view/shared/game_view.h"

#define TWIST_TRAVEL 0.13f /* twice what the eyes move when a player only looks down */
#define TWIST_FADE_SECONDS 0.16f

/* Zeroed, it shows everything. */
typedef struct {
    bool is_on, is_leaning_in;
    vec3 head;
    float depth;                       /* from 0, pulled back, to TWIST_TRAVEL */
    float walls_hidden, pieces_hidden; /* from 0 to 1 */
} twist;

/* Every frame. While it is not on, everything comes back. Returns whether the player has just changed over.
 */
bool twist_follow(twist *twist, bool is_on, const view_frame *frame);
