/* The client core: all that a player or spectator knows and does, with no graphics, socket or clock.
 *
 * Call client_update once a frame, then read the struct's public half. The core reconnects by itself, returns
 * to its room and seat, says Ready again if that was not heard, and starts an interrupted upload again. Any
 * other request is simply lost with its connection, so decide what to ask from what the room says, and ask
 * when client_is_settled. */
#pragma once

#include "client/core/play.h"
#include "client/core/playback.h"
#include "client/core/transfers.h"
#include "common/scene/scene.h"
#include "proto/net/brand.h"

typedef struct {
    dialer *dialer;       /* the client takes it */
    const char *name;     /* the server makes one up if there is none */
    const char *join_key; /* with neither key, the client can only watch */
    bool wants_ghosts;    /* in a match of one, fetch the record to race against */
    play_hooks hooks;
    const seal_key *station_key; /* its secret half; staff pair it once, and it then needs no join key */
    const player_token
        *token; /* with the join key: a secret that returns it to its seat; NULL makes one up */
    known_server known_server; /* for a station */
    const char *pairing_token; /* for a station: from a link that pairs once, or NULL */
} client_def;

/* The player's last word on being ready, until the server has answered it. It is for one room, and for the
 * match that follows this one. */
typedef struct {
    bool is_waiting, is_ready;
    int unanswered;
    char room[NAME_SIZE];
    uint32_t match;
} ready_request;

typedef struct {
    /* Public, to read. The statuses keep their last values while the connection is down. */
    char server_name[NAME_SIZE];
    brand brand;         /* with no name until it has come */
    room_summary *rooms; /* from client_list_rooms */
    uint32_t room_count;

    bool has_desk; /* with a station key */
    bool has_bay;  /* after a headset's client_report_station */
    desk_status desk;
    bay_status bay;
    whereabouts neighbours; /* after client_report_place */
    double neighbours_heard_at;

    bool is_in_room; /* or else in staging */
    room_status room;
    layout_status layout;
    match_status match;
    track_summary *tracks; /* those that staff have saved for the room */
    uint32_t track_count;

    const game *game;
    game_world *world; /* or NULL; the room's when `world_id` equals `room.world` */
    content_id world_id;
    scene scene; /* has a mesh only after client_fetch_scene */
    uint32_t scene_revision;
    paint paint; /* that it wishes for */

    play *play; /* or NULL */
    play_stats stats;
    playback ghost;     /* kept in step with the play; draw replay_best_seat of it */
    playback replay;    /* from client_fetch_replay; the caller seeks it */
    scene replay_scene; /* the simple shapes that it was played in; no floors if it has none */
    content_id replay_outline_id;
    connection connection;

    /* Public, to write. */
    game_input controls;

    /* Private. */
    play_hooks hooks;
    bool wants_ghosts;
    bool has_assist;
    bool is_fetching_ghost;
    bool has_refusal;
    bool is_station;
    station_report station;
    enter_message wanted_room, entered_room;
    int unanswered, enters_unanswered;
    ready_request ready;
    answer_message refusal;
    outgoing_scene upload;
    incoming_blob downloads[BLOB_KIND_COUNT];
    content_id outline_id;
    uint32_t shape_asked_on; /* the connection's `open_count`, while a text is at the server; or 0 */
    double shape_asked_at;
    shaped_text *shaped; /* that has come back, or NULL */
} client;

/* Call sodium_init first. */
client *client_create(const client_def *def);

/* Says goodbye. The seat waits two minutes unless client_leave was answered first. */
void client_free(client *client);

/* `now` is seconds on a monotonic clock. */
void client_update(client *client, double now);

/* Connected, with every request answered and no upload under way. */
bool client_is_settled(const client *client);

/* Likewise, but with an upload under way that the server has accepted. */
bool client_is_uploading(const client *client);

/* Whether it may take a seat. */
bool client_is_trusted(const client *client);

/* Whether staff let it set its bay up, and quit. */
bool client_has_leave(const client *client);

/* Whether it came with a pairing link that the server did not take, since it was used or has expired. */
bool client_has_stale_link(const client *client);

bool client_has_room_world(const client *client);

/* Whether its room's world and settings are closed to it. */
bool client_is_locked_out(const client *client);

/* The saved track that its room has; or NULL. */
const track_summary *client_room_track(const client *client);

/* Of the scene that it is sent: its room's, or its bay's in staging and in a game that has no real place. */
content_id client_scene_id(const client *client);

/* Whether the replay was played in the scene that the client has now. */
bool client_replay_is_here(const client *client);

/* The server's last no, once. */
bool client_take_refusal(client *client, answer_message *refusal);

/* These four may be called before there is a connection.
 * A headset reports before it enters a room. It may do so every frame: only changes are sent. */
void client_report_station(client *client, const station_report *report);

/* The steering assist, from the next match on; it is off until then. Likewise, only changes are sent. */
void client_set_assist(client *client, bool has_assist);

/* Has the desk keep what a station's guest has just chosen. With no choice at all, it forgets those of a
 * wearer who has no record. */
void client_keep_choices(client *client, guest_choices choices);

/* A wish, which likewise lasts. The room's status says what each seat has. */
void client_set_paint(client *client, paint paint);

/* With a `game`, a missing room is made. */
void client_enter(client *client, const char *room, const char *game, bool wants_seat);
void client_leave(client *client);

/* A headset's goes to its bay, and must be in the bay's frame; anyone else's goes to the room.
 * Returns the id that their status will show once it has the scene. */
content_id client_upload(client *client, const scene *scene);

/* From 0 to 1; 1 when there is no upload. */
float client_upload_progress(const client *client);

/* False if there is no connection, and it is then said once there is one. */
bool client_set_ready(client *client, bool is_ready);

/* The rest return false if there is no connection. */
bool client_list_rooms(client *client);
bool client_configure(client *client, room_settings settings);
bool client_set_option(client *client, int index, int32_t value);
bool client_act(client *client, int action);
bool client_use_track(client *client, uint64_t id);
bool client_call_for_help(client *client, bool is_calling);

/* Planned afresh; with no markers, the server chooses them. */
bool client_build(client *client, const layout *layout);

/* For a hand that places or drags a marker: everyone gets a preview. */
bool client_edit(client *client, edit_message edit);

/* Defines the bay's frame as the one that the marks are given in; report bay_frame_id of it as aligned.
 * Setting the same marks again only changes the shared anchor's group. */
bool client_set_marks(client *client, const bay_frame *frame);

/* Where an aligned headset is in its bay. The server answers with its neighbours. */
bool client_report_place(client *client, vec2 place);

/* A station's health, for the console. It gets no answer. */
bool client_report_diagnosis(client *client, const diagnosis *diagnosis);

/* Only one that is trusted gets the mesh. */
bool client_fetch_scene(client *client);

/* Id 0 is the newest. */
bool client_fetch_replay(client *client, uint64_t id);

/* Has the server shape a few printable words. It takes one text at a time, a few a second, and ignores the
 * call meanwhile: so keep asking until they have come. They do not unsettle the client. */
void client_ask_for_shape(client *client, const char *text);

/* The caller frees it. NULL if none has come. */
shaped_text *client_take_shape(client *client);

/* Sends any request, and counts it until it is answered. */
bool client_request(client *client, const message *request);
