/* A person with the real app, against the real server of arcade.h. The test acts in the true room; a
 * headset's runtime is played here, and sees that room from an origin of its own. */
#pragma once

#include "client/app/app.h"
#include "tests/support/arcade.h"

enum { PARTY_MAX_PLAYERS = 4 };

typedef struct party party;

typedef struct {
    party *party;
    app *app;
    app_def def;
    wifi wifi;
    app_input input;
    const app_output *output;
    buffer description;

    rigid tracking_from_room;
    rigid head; /* these two in the room */
    vec3 hands[HAND_COUNT];
    bool has_anchors;
    rigid anchor;
    scene scan;

    int heard[SOUND_COUNT];
    int captures_asked;
} player;

struct party {
    arcade *arcade;
    player *players[PARTY_MAX_PLAYERS];
    int count;
    content_id shared_group;
    rigid shared_anchor;
};

party *party_open(void);
void party_close(party *party);
void party_frame(party *party);
void party_run(party *party, double seconds);

/* Fails the test if that takes more than so many virtual seconds. */
#define party_await(party, seconds, condition)                                                  \
    for (double deadline_ = (party)->arcade->now + (seconds); !(condition); party_frame(party)) \
    require((party)->arcade->now < deadline_, "still not so after %g s: %s", (double)(seconds), #condition)

/* The definition's dial is filled in. */
player *party_add(party *party, app_def def);

/* With two controllers, anchors, and a scan of sample_scene. */
player *party_add_headset(party *party, alignment tracking_from_room);

/* A new app on the same device. */
void player_restart(player *player);

/* Whether app_describe has these words. */
bool player_sees(player *player, const char *words);
void player_await(player *player, const char *words);

/* Where to poke the button with this label, on a menu that is in the latest picture: the middle of its face
 * in tracking space, with +Z toward the player. In a window, x and y are pixels. False if there is none, or
 * it is disabled. */
bool app_find_button(const app *app, const char *label, rigid *pose);

/* Waits for the button, and pokes or clicks it. */
void player_press(player *player, const char *label);

/* Moves the right hand there, and pulls its trigger or lets it go. */
void player_squeeze(player *player, vec3 point, bool is_down);
void player_touch(player *player, vec3 point);
void player_touch_marks(player *player);

/* Until nothing is being asked, sent or built. */
void player_settle(player *player);

/* Where in the true room the player sees a point of the scene. */
vec3 player_sees_at(const player *player, vec3 point);

extern const marks ROOM_MARKS;
