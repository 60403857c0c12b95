/* What a platform tells the app once, as it starts. */
#pragma once

#include "client/core/client.h"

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

    const char *server;     /* NULL: search, and take the only one or ask */
    bool is_tied_to_server; /* as a page is to the one that served it: there is no other, and no quitting */
    const char *join_key;   /* NULL: watch only, or until paired */
    const player_token *token;   /* keeps a join key's seat from one run to the next; NULL: it does not */
    const seal_key *station_key; /* NULL: not a station that staff can pair and book */
    known_server known_server;   /* for a station; its context must outlive the app */
    const char *pairing_token;   /* for a station: the TOKEN of #pair=TOKEN, or NULL */
    const char *name;            /* NULL: the server makes one up */
    const char *bay;             /* NULL: the server's default */
    const char *room;            /* NULL: start in staging */
    const char *game; /* that the room must play; NULL: any, and a missing room is made for racing */
    bool spectates;
    bool watches_replay;
    uint64_t replay_id; /* 0 is the newest */
    camera_kind camera;
} app_def;
