#include "tests/fuzz/live_venue.h"

#include "common/base/text.h"
#include "tests/support/stations.h"

enum { MOST_ROOMS = 8 };

static arcade *venue_kept;
static guest *bystander;
static api_context served;

arcade *live_venue(void) {
    if (!venue_kept) {
        venue_kept = arcade_open((arcade_def){.seed = 1, .max_rooms = MOST_ROOMS});
        arcade_add_room(venue_kept, BYSTANDERS_ROOM, SAMPLE_OVAL, 3)->is_standing = true;
        bystander = arcade_admit(venue_kept, BYSTANDERS_ROOM,
                                 (guest_def){.name = "Ann", .wifi = WIFI_GOOD, .frame_rate = 30});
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
        served = (api_context){0};
    }
}

static void open_routes(arcade *arcade) {
    static const ticker_stats ticks;
    static status_source status;
    status = (status_source){.venue = arcade->venue, .ticks = &ticks, .bind = "127.0.0.1", .scheme = "http"};
    served = (api_context){.venue = arcade->venue, .ticks = &ticks, .status = &status};
    arcade_finish_match(arcade, arcade->venue->rooms[0]);
    arcade_pair(arcade, 1, "Red", A_WORN_HEADSET);
    arcade_pair(arcade, 2, "Blue", A_SCREEN);
    arcade_switch_on(arcade, 3, A_WORN_HEADSET);
    text_copy(arcade->venue->desk.applicants[0].code, PAIRING_CODE_SIZE, "1234");
}

api_context *live_venue_routes(void) {
    if (!served.venue) {
        open_routes(live_venue());
    }
    served.gate = gate_make(&(gate_def){.operator_key = LIVE_OPERATOR_KEY, .host_name = ""});
    return &served;
}

void live_venue_require_undisturbed(void) {
    const client *client = bystander->client;
    require(client->connection.stage == CONNECTION_OPEN && client->connection.open_count == 1,
            "the bystander was cut off: %s", close_code_text(client->connection.closed_for));
    require(client->stats.hash_mismatches == 0, "the bystander's hash differs");
}
