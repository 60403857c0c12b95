/* Three rivals matter. Any that is straight ahead caps the speed. The nearest that is being caught is steered
 * around. And the closest that is already alongside has the last word, because it is the one that would be
 * hit. */
#include "common/games/race/traffic.h"

#define SIDE_GAP 0.025f      /* between flanks, at full caution */
#define FOLLOWING_GAP 0.06f  /* between bumpers, likewise */
#define CLOSING_RATE 3.0f    /* m/s faster than the car ahead, for each metre of spare gap */
#define PASSING_SECONDS 0.6f /* pull out this long before catching up */
#define PASSING_RANGE 0.10f  /* or when this close anyway */
#define LOOKAHEAD 1.5f
#define NUDGING_SPEED 0.35f /* never slower for a rival's sake, or two polite cars would wait for ever */

/* A rival, measured from the driver's car. */
typedef struct {
    float gap;   /* between bumpers; negative when alongside */
    float aside; /* between the middles, across the road */
    float offset, speed;
    float breadth; /* how far apart the two middles must be for the flanks to miss */
} rival;

static rival rival_of(const race_handling *handling, const race_car *car, const race_car *other,
                      float ahead) {
    float sideways = fabsf(other->heading.y);
    return (rival){
        .gap = fabsf(ahead) - handling->car_length,
        .aside = fabsf(other->offset - car->offset),
        .offset = other->offset,
        .speed = other->velocity.x,
        .breadth = handling->car_width + sideways * (handling->car_length - handling->car_width) / 2,
    };
}

/* The nearest offset to the one intended that clears the rival, on the side where the car is if that has
 * room. */
static float way_past(const race_car *car, const rival *rival, race_intent intent, bool can_cross) {
    float clearance = rival->breadth + SIDE_GAP * intent.caution;
    float side = car->offset < rival->offset ? -1.0f : 1.0f;
    if (can_cross && side * rival->offset > 0.0f && side * rival->offset + rival->breadth > intent.room) {
        side = -side;
    }
    return side * float_max(side * intent.offset, side * rival->offset + clearance);
}

race_intent race_traffic_adjust(const race_world *world, const race_state *state, int seat,
                                race_intent intent) {
    const race_car *car = &state->cars[seat];
    race_intent adjusted = intent;
    rival to_pass = {.gap = LOOKAHEAD};
    rival beside = {.aside = INFINITY};
    for (int i = 0; i < MAX_SEATS; i++) {
        const race_car *other = &state->cars[i];
        float ahead = race_gap(world, car->distance, other->distance);
        if (i == seat || !race_car_is_solid(other) || ahead < -world->handling.car_length ||
            ahead > LOOKAHEAD) {
            continue;
        }
        rival rival = rival_of(&world->handling, car, other, ahead);
        bool is_in_the_way = ahead > 0.0f && rival.aside < rival.breadth;
        if (is_in_the_way) {
            float speed = rival.speed + CLOSING_RATE * (rival.gap - FOLLOWING_GAP * (2 * intent.caution - 1));
            adjusted.speed = float_min(adjusted.speed, float_max(speed, NUDGING_SPEED));
        }
        if (rival.gap < 0.0f && rival.aside < beside.aside) {
            beside = rival;
        } else if (rival.gap >= 0.0f && rival.gap < to_pass.gap &&
                   rival.gap < PASSING_RANGE + PASSING_SECONDS * (intent.speed - rival.speed)) {
            to_pass = rival;
        }
    }
    if (to_pass.gap < LOOKAHEAD) {
        adjusted.offset = way_past(car, &to_pass, adjusted, true);
    }
    if (beside.gap < 0.0f) {
        adjusted.offset = way_past(car, &beside, adjusted, false);
    }
    adjusted.offset = float_clamp(adjusted.offset, -intent.room, intent.room);
    return adjusted;
}
