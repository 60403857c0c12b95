#include "client/app/editor/spot_rings.h"

#include "client/app/widgets/menu.h"
#include "client/app/widgets/world_labels.h"

#define RING_RADIUS 0.22f
#define OTHERS_RADIUS 0.12f
#define ON_SPOT 0.45f /* a head leans */

static const vec3 *spot_at(const client *client, int seat) {
    bool is_seated = seat != NO_SEAT && client->room.seats[seat].is_taken;
    int spot =
        is_seated && client->layout.has_spots ? spot_of_seat(&client->room, &client->layout.spots, seat) : -1;
    return spot < 0 ? NULL : &client->layout.spots.places[spot];
}

const vec3 *own_spot(const client *client) {
    return spot_at(client, client->room.own_seat);
}

static void draw_on_floor(const app_frame *frame, vec3 place, float radius, color tint) {
    draw_ring(frame->output->list, (rigid){quat_about((vec3){1.0f, 0.0f, 0.0f}, PI / 2), place}, radius,
              tint);
}

void draw_spot_rings(const app_frame *frame, const client *client) {
    bool is_racing = client->room.phase == PHASE_PLAYING;
    for (int seat = 0; seat < MAX_SEATS && !is_racing; seat++) {
        if (seat != client->room.own_seat && spot_at(client, seat)) {
            draw_on_floor(frame, *spot_at(client, seat), OTHERS_RADIUS, COLOR_WHITE);
        }
    }
    const vec3 *own = own_spot(client);
    if (!own) {
        return;
    }
    bool is_there = vec2_distance(vec3_on_plan(frame->output->viewer.position), vec3_on_plan(*own)) < ON_SPOT;
    draw_on_floor(frame, *own, RING_RADIUS, is_there ? COLOR_GOOD : COLOR_ACCENT);
    if (frame->is_headset && !is_there && !is_racing) {
        draw_world_label(frame, *own, COLOR_ACCENT, "Stand here");
    }
}
