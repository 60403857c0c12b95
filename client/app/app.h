/* The whole app, for a headset or a window: connecting, aligning, menus, editing and racing. It knows no SDL,
 * GL, OpenXR, socket, file or clock. Once a frame, and just as often while paused, a platform does this:
 *
 *     const app_output *output = app_update(app, &input);
 *     eye.pose = rigid_multiply(rigid_inverse(output->tracking_from_scene), eye_in_tracking_space);
 *     ...draw output->list, submit output->sounds, and carry out output->requests...
 *
 * Tracking space is the headset's own: upright, with any origin. The scene's frame is the one that everyone
 * in a bay shares. Input and requests are in the first; the picture and the sounds are in the second. */
#pragma once

#include "client/app/io/app_def.h"
#include "client/app/io/app_input.h"
#include "client/app/io/app_output.h"

typedef struct app app;

/* Call sodium_init first. Whatever goes wrong later is shown to the player. */
app *app_create(const app_def *def);

/* Gives up the seat, if the server can be reached. */
void app_free(app *app);

const app_output *app_update(app *app, const app_input *input);

/* For when a frame is overdue: only talks to the server, with the controls as they were. The last output, and
 * app_describe, may not be used again until the next update. */
void app_keep_up(app *app, double now);

/* NULL until there is a server to dial. */
const client *app_client(const app *app);

/* Appends one line of JSON that says what the player sees: docs/client.md has its fields. */
void app_describe(const app *app, buffer *json);
