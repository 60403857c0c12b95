/* One who only watches: a room or a replay, through the window's cameras, with none of the app's menus. The
 * page has its own, and says here what it wants. Asking the server follows from that, so a reconnection or a
 * restart needs no special care. */
#pragma once

#include "client/app/camera/camera.h"
#include "client/app/link/scene_loader.h"
#include "client/view/view.h"

typedef struct {
    uint64_t wanted_id; /* 0: the room, live */
    uint64_t asked_id;  /* of the one that is open, on its way, or refused */
    uint32_t asked_on;  /* the connection's `open_count` */
    bool is_refused;
    double tick;
    float speed; /* 0 is paused */
} replay_wish;

/* How the picture is set in the page. */
typedef struct {
    float margin; /* pixels at the left that the page covers */
    window_boards boards;
    bool is_bare; /* a backdrop: the world, with no match in it */
} picture_setting;

typedef struct {
    /* Public, to write. */
    camera camera;
    int followed_seat; /* NO_SEAT, or one that does not play, leaves it to the match */
    replay_wish replay;

    /* Public, to read. */
    client *client;
    char room[NAME_SIZE]; /* that it wants; "" for none */
    reason room_refusal, replay_refusal;
    view_input view_input;
    app_output output; /* its list, sounds, viewer and field of view */

    /* Private. */
    scene_loader scene_loader;
    view *view;
    app_frame frame;
    int shown_seat;
    double listed_at;
    bool has_shown;
} spectator;

/* Takes the dialer. */
spectator *spectator_create(dialer *dialer);
void spectator_free(spectator *spectator);

/* Either may be none: "" or 0. A replay is shown in the room's scene. */
void spectator_watch(spectator *spectator, const char *room, uint64_t replay_id);

/* Call whenever the socket has news, and before each picture. */
void spectator_talk(spectator *spectator, double now);

/* Fills in the view input and the output. */
void spectator_look(spectator *spectator, const app_input *input, picture_setting setting);

/* NULL unless the one that it wants has arrived. */
const replay *spectator_replay(const spectator *spectator);

bool spectator_is_in_its_room(const spectator *spectator);
