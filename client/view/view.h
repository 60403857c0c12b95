/* Turns a view input into a picture, sounds and haptics, for any game and on every platform. It has no GL,
 * file or clock. Between frames it keeps meshes, and effects such as skid marks. */
#pragma once

#include "client/sound/soundscape.h"
#include "client/view/draw/draw_list.h"
#include "client/view/shared/view_input.h"

typedef struct view view;

view *view_create(void);
void view_free(view *view);

/* Adds to a list that has begun, as seen by its viewer, and to a soundscape. Call it once a frame. */
void view_show(view *view, const view_input *given, draw_list *list, soundscape *sounds);
