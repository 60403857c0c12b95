/* Placing, dragging and removing checkpoints, by hand or with the mouse.
 *
 * The server owns the layout and builds the preview. The one checkpoint that is held is drawn where the hand
 * is, and its moves go out one at a time, so a slow link makes the preview lag but never the hand. */
#pragma once

#include "client/app/editor/surfaces.h"
#include "client/app/io/app_frame.h"

typedef struct {
    bool is_open;
    bool is_laying;              /* since a clear, so each new checkpoint follows the last */
    int hovered, selected, held; /* or NO_MARKER */
    bool was_refused;

    vec3 position, sent_position; /* of the one held */
    bool is_step_begun;           /* so that Undo takes back the whole drag */
    double sent_at;
    uint32_t expected_count; /* any other means that someone else has renumbered them */

    hand_side hand;
    vec3 grip_offset;

    vec2 last_pointer, pressed_at;
    bool may_be_click;
    float lift; /* above the surface under it */
} editor;

void editor_open(editor *editor);

/* Lets go of anything held. */
void editor_close(editor *editor);

/* `scene` may be NULL. */
void editor_update(editor *editor, const app_frame *frame, client *client, const scene *scene);
void editor_draw(const editor *editor, const app_frame *frame, const client *client, const scene *scene);

void editor_remove(editor *editor, client *client, int marker);

/* The selected one, which there must be. */
void editor_raise(editor *editor, client *client, const scene *scene, int steps);

void editor_clear(editor *editor, client *client);
void editor_undo(editor *editor, client *client);

/* Closes it with EDIT_DONE or EDIT_CANCEL. */
void editor_finish(editor *editor, client *client, edit_kind how);

/* Whether the mouse and its wheel are working a checkpoint, and so not the camera. */
bool editor_has_mouse(const editor *editor);

/* Too few checkpoints is a step on the way, and not a mistake. */
bool layout_has_problem(const layout_status *status);
