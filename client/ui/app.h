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

#include "client/core/client.h"
#include "client/sound/soundscape.h"
#include "client/ui/app_input.h"
#include "client/view/draw_list.h"

typedef struct app app;

enum { APP_KEY_SIZE = 4096 }; /* of a join key, with the terminator */

typedef enum { CAMERA_ORBIT, CAMERA_CHASE, CAMERA_COCKPIT, CAMERA_COUNT } camera_kind;

/* Keeps scenes with their meshes between runs. Without its functions, nothing is kept. The app checks what it
 * loads against the id, so a damaged entry only costs a download. */
typedef struct {
    void *context;
    bool (*load)(void *context, content_id id, buffer *bytes);
    void (*store)(void *context, content_id id, const buffer *bytes);
} scene_cache;

/* The app copies the texts. */
typedef struct {
    bool is_headset;                                   /* and so a station of a bay; otherwise a window */
    dialer *(*dial)(const char *address, reason *why); /* such as udp_dialer_create */
    scene_cache cache;
    uint32_t seed; /* for new tracks */

    const char *server;          /* NULL: search, and take the only one or ask */
    const char *join_key;        /* NULL: watch only, or until paired */
    const seal_key *station_key; /* NULL: not a station that staff can pair and book */
    const char *name;            /* NULL: the server makes one up */
    const char *bay;             /* NULL: the server's default */
    const char *room;            /* NULL: start in staging */
    const char *game; /* that the room must play; NULL: any, and a missing room is made for racing */
    bool spectates;
    bool watches_replay;
    uint64_t replay_id; /* 0 is the newest */
    camera_kind camera;
} app_def;

/* Each is set for one frame. */
typedef struct {
    /* Replace the saved anchor with one at `anchor_pose`, and remember `anchor_frame` with it. */
    bool saves_anchor;
    /* Share the saved anchor (the new one, if both are set) with `anchor_group`. */
    bool shares_anchor;
    /* Look for an anchor in `anchor_group`. If there is one, it becomes the saved anchor of `anchor_frame`.
     */
    bool loads_shared_anchor;
    rigid anchor_pose;
    content_id anchor_frame, anchor_group; /* a group's 16 bytes are its UUID */

    bool scans_room; /* start the system's room capture, and read the room again after it */
    bool quits;
} app_requests;

/* Good until the next update. */
typedef struct {
    draw_list *list;
    soundscape sounds; /* with the haptics; a gamepad takes the pulse for both hands */
    rigid tracking_from_scene;
    rigid viewer;      /* in the scene: the head, or the window's camera */
    field_of_view fov; /* of the window's camera */
    app_requests requests;

    bool is_searching;    /* run a finder, and pass on what it has found */
    bool is_showing;      /* what the definition asked for is in the picture */
    const char *obstacle; /* or NULL: what keeps that from happening, in words */
    bool is_hopeless;     /* waiting will not remove the obstacle */
} app_output;

/* Call sodium_init first. Whatever goes wrong later is shown to the player. */
app *app_create(const app_def *def);

/* Gives up the seat, if the server can be reached. */
void app_free(app *app);

const app_output *app_update(app *app, const app_input *input);

/* NULL until there is a server to dial. */
const client *app_client(const app *app);

/* Where to poke the button with this label, on a menu that is in the latest picture: the middle of its face
 * in tracking space, with +Z toward the player. In a window, x and y are pixels. False if there is none, or
 * it is disabled. For scripted players. */
bool app_find_button(const app *app, const char *label, rigid *pose);

/* Appends one line of JSON that says what the player sees: docs/client.md has its fields. */
void app_describe(const app *app, buffer *json);
