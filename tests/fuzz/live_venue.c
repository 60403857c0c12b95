#include "tests/fuzz/live_venue.h"

enum { MOST_ROOMS = 8 };

static arcade *venue_kept;
static guest *bystander;

arcade *live_venue(void) {
    if (!venue_kept) {
        venue_kept = arcade_open((arcade_def){.seed = 1, .max_rooms = MOST_ROOMS});
        arcade_add_room(venue_kept, BYSTANDERS_ROOM, SAMPLE_OVAL, 3)->is_standing = true;
        bystander =
            arcade_admit(venue_kept, BYSTANDERS_ROOM, (guest_def){.wifi = WIFI_GOOD, .frame_rate = 30});
    }
    if (bystander->client->room.phase == PHASE_LOBBY || bystander->client->room.phase == PHASE_RESULTS) {
        client_set_ready(bystander->client, true);
        arcade_run(venue_kept, 0.1);
    }
    return venue_kept;
}

void live_venue_close(void) {
    if (venue_kept) {
        arcade_close(venue_kept);
        venue_kept = NULL;
    }
}

void live_venue_require_undisturbed(void) {
    const client *client = bystander->client;
    require(client->connection.stage == CONNECTION_OPEN && client->connection.open_count == 1,
            "the bystander was cut off: %s", close_code_text(client->connection.closed_for));
    require(client->stats.hash_mismatches == 0, "the bystander's hash differs");
}
