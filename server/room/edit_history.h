/* What a room's editors can go back to. Everyone who edits a room shares one. A zeroed history is empty. */
#pragma once

#include "common/games/card.h"
#include "common/scene/layout.h"
#include "server/base/blob.h"

enum { EDIT_HISTORY_STEPS = 32 };

/* A world with what it was built from. A dragged road cannot be made again from those, so its bytes are kept.
 */
typedef struct {
    blob *bytes; /* or NULL */
    layout layout;
    game_options options;
} built_world;

typedef struct {
    built_world world;
    layout draft;
    bool are_markers_automatic;
} edit_step;

typedef struct {
    edit_step steps[EDIT_HISTORY_STEPS];
    uint32_t count;
} edit_history;

/* Retains the step's world. A full history loses its second step, since the first is what Cancel needs. */
void edit_history_push(edit_history *history, const edit_step *step);

/* Leaves the first `count` steps. */
void edit_history_trim(edit_history *history, uint32_t count);
