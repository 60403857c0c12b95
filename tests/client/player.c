#include "tests/client/player.h"

#include "client/app/state/app_state.h"
#include "client/net/udp_dialer.h"
#include "common/base/memory.h"
#include "tests/support/sample_scene.h"

#define FRAME_SECONDS (1.0 / 30)
#define PATIENCE 20.0
#define RESTING_HAND ((vec3){0.2f, 0.8f, 2.2f})

enum { RUG_TRIANGLES = 2000 };

const marks ROOM_MARKS = {{{-1.2f, 0.8f, 1.0f}, {1.2f, 0.75f, 1.2f}, {0.0f, 0.0f, 2.2f}}};

party *party_open(void) {
    party *party = memory_new(1, sizeof *party);
    party->arcade = arcade_open((arcade_def){.seed = 1});
    return party;
}

void party_close(party *party) {
    for (int i = 0; i < party->count; i++) {
        player *player = party->players[i];
        app_free(player->app);
        scene_free(&player->scan);
        buffer_free(&player->description);
    }
    arcade_close(party->arcade);
    for (int i = 0; i < party->count; i++) {
        free(party->players[i]);
    }
    free(party);
}

static void obey(player *player, const app_requests *requests) {
    party *party = player->party;
    anchor_input *anchor = &player->input.headset.anchor;
    bool finds_shared =
        requests->loads_shared_anchor && content_id_equal(requests->anchor_group, party->shared_group);
    if (player->has_anchors && (requests->saves_anchor || finds_shared)) {
        rigid asked = rigid_multiply(rigid_inverse(player->tracking_from_room), requests->anchor_pose);
        player->anchor = finds_shared ? party->shared_anchor : asked;
        anchor->frame_id = requests->anchor_frame_id;
        anchor->state = ANCHOR_PENDING;
    } else if (anchor->state == ANCHOR_PENDING) {
        anchor->state = ANCHOR_LOCATED;
    }
    if (requests->shares_anchor) {
        party->shared_group = requests->anchor_group;
        party->shared_anchor = player->anchor;
    }
    player->captures_asked += requests->scans_room;
}

static void run_frame(player *player) {
    headset_input *headset = &player->input.headset;
    headset->head = rigid_multiply(player->tracking_from_room, player->head);
    headset->floor_y = player->tracking_from_room.position.y;
    headset->anchor.pose = rigid_multiply(player->tracking_from_room, player->anchor);
    for (int side = 0; side < HAND_COUNT; side++) {
        hand_input *hand = &headset->hands[side];
        hand->tip = hand->grip = hand->palm = rigid_apply(player->tracking_from_room, player->hands[side]);
        hand->facing = rigid_forward(headset->head);
    }
    player->input.now = player->party->arcade->now;
    network_use(&player->wifi);
    player->output = app_update(player->app, &player->input);
    obey(player, &player->output->requests);
    for (uint32_t i = 0; i < player->output->sounds.cue_count; i++) {
        player->heard[player->output->sounds.cues[i].sound]++;
    }
    headset->has_origin_moved = false;
    player->input.window.wheel = 0.0f;
    player->input.window.typed = NULL;
    memset(player->input.window.pressed, 0, sizeof player->input.window.pressed);
}

void party_frame(party *party) {
    arcade_run(party->arcade, FRAME_SECONDS);
    for (int i = 0; i < party->count; i++) {
        run_frame(party->players[i]);
    }
}

void party_run(party *party, double seconds) {
    for (double end = party->arcade->now + seconds; party->arcade->now < end;) {
        party_frame(party);
    }
}

player *party_add(party *party, app_def def) {
    player *player = party->players[party->count++] = memory_new(1, sizeof *player);
    player->party = party;
    player->def = def;
    player->def.dial = udp_dialer_create;
    player->app = app_create(&player->def);
    player->wifi.round_trip = 0.02;
    player->tracking_from_room = player->anchor = player->head = RIGID_IDENTITY;
    player->input.window.size = def.is_headset ? (vec2){0} : (vec2){1280, 720};
    return player;
}

player *party_add_headset(party *party, alignment tracking_from_room) {
    player *player =
        party_add(party, (app_def){.is_headset = true, .server = ARCADE_ADDRESS, .join_key = ARCADE_KEY});
    player->tracking_from_room =
        (rigid){quat_about(VEC3_UP, tracking_from_room.yaw), tracking_from_room.shift};
    player->head = rigid_at((vec3){0.0f, 1.6f, 2.2f});
    player->hands[HAND_LEFT] = player->hands[HAND_RIGHT] = RESTING_HAND;
    player->has_anchors = true;
    player->scan = sample_scene(RUG_TRIANGLES, 1);
    alignment_move_scene(tracking_from_room, &player->scan);
    player->input.headset = (headset_input){
        .is_tracked = true,
        .hands = {{.kind = HAND_CONTROLLER}, {.kind = HAND_CONTROLLER}},
        .has_floor = true,
        .has_passthrough = true,
        .is_worn = true,
        .scan = {SCAN_READY, &player->scan, 1},
    };
    return player;
}

void player_restart(player *player) {
    app_free(player->app);
    player->app = app_create(&player->def);
    party_frame(player->party);
}

bool player_sees(player *player, const char *words) {
    player->description.size = 0;
    app_describe(player->app, &player->description);
    return strstr(buffer_text(&player->description), words) != NULL;
}

void player_await(player *player, const char *words) {
    party *party = player->party;
    for (double deadline = party->arcade->now + PATIENCE; !player_sees(player, words); party_frame(party)) {
        require(party->arcade->now < deadline, "never saw %s in %s", words,
                buffer_text(&player->description));
    }
}

bool app_find_button(const app *app, const char *label, rigid *pose) {
    int index = menu_button_called(&app->panel.menu, label);
    bool is_usable = index != NO_WIDGET && app->panel.is_placed && !app->panel.is_travelling;
    if (is_usable) {
        *pose = panel_locate(&app->panel, app->frame.is_headset, index);
    }
    return is_usable;
}

void player_press(player *player, const char *label) {
    rigid button;
    party *party = player->party;
    for (double deadline = party->arcade->now + PATIENCE; !app_find_button(player->app, label, &button);) {
        require(party->arcade->now < deadline || player_sees(player, "no such button"), "no button %s in %s",
                label, buffer_text(&player->description));
        party_frame(party);
    }
    static const float heights[] = {0.1f, 0.02f, -0.01f, 0.1f};
    button = rigid_multiply(rigid_inverse(player->tracking_from_room), button);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        player->hands[HAND_RIGHT] = rigid_apply(button, (vec3){0.0f, 0.0f, heights[i]});
        if (!player->def.is_headset) {
            player->input.window.pointer = (vec2){button.position.x, button.position.y};
            player->input.window.primary = i == 1;
        }
        party_frame(party);
    }
}

void player_squeeze(player *player, vec3 point, bool is_down) {
    player->hands[HAND_RIGHT] = point;
    party_frame(player->party);
    player->input.headset.hands[HAND_RIGHT].trigger = is_down ? 1.0f : 0.0f;
    party_frame(player->party);
}

void player_touch(player *player, vec3 point) {
    player_squeeze(player, point, true);
    player_squeeze(player, point, false);
}

void player_touch_marks(player *player) {
    player_await(player, "Touch mark 1 of 3");
    for (int i = 0; i < MARK_COUNT; i++) {
        player_touch(player, ROOM_MARKS.points[i]);
    }
    player_await(player, "\"is_aligned\":true");
    player_settle(player);
}

static bool is_settled(const client *client) {
    return client && client_is_settled(client) && !client->bay.is_busy &&
           !(client->is_in_room && client->room.is_busy);
}

/* One answer can lead the app to its next request. */
void player_settle(player *player) {
    for (int round = 0; round < 3; round++) {
        party_run(player->party, 0.1);
        party_await(player->party, PATIENCE, is_settled(app_client(player->app)));
    }
}

vec3 player_sees_at(const player *player, vec3 point) {
    return rigid_apply(rigid_inverse(player->tracking_from_room),
                       rigid_apply(player->output->tracking_from_scene, point));
}
