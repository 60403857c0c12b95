#include "common/games/city/van.h"

#include "common/games/city/street_position.h"

#define KERB_ROOM 0.11f     /* from the middle of a van: a little more than half its width */
#define HELP_UNTIL 0.2f     /* of the wheel's travel */
#define HELP_WITHIN 0.5f    /* the cosine of the angle to a lane, beyond which the van is turning round */
#define KERB_FRICTION 12.0f /* how fast it loses speed, in 1/s, when it meets a kerb head on */

static float toward(float value, float target, float step) {
    return value + float_clamp(target - value, -step, step);
}

float city_van_lock(const city_tuning *tuning, float speed) {
    return 1 / float_max(tuning->van_turning_radius, fabsf(speed) / tuning->van_yaw_rate);
}

static float next_speed(const city_tuning *tuning, float speed, float throttle) {
    float wanted = throttle * (throttle > 0 ? tuning->van_speed : tuning->van_reverse_speed);
    if (wanted * speed < 0) {
        return toward(speed, 0, tuning->van_braking * TICK_SECONDS);
    }
    float rate = fabsf(wanted) > fabsf(speed) ? tuning->van_acceleration : tuning->van_coasting;
    return toward(speed, wanted, rate * TICK_SECONDS);
}

/* In a node, the lane out of whichever arm it faces. False if it faces none. */
static bool lane_to_keep(const city_world *world, const city_van *van, city_piece *lane) {
    city_street_position street_position = city_street_position_of(world, van);
    city_tile tile = world->plan.tiles[street_position.tile];
    vec2 center = city_tile_center(&world->plan, street_position.tile);
    if (!tile_is_node(tile)) {
        int onward = tile_other_arm(tile, way_back(street_position.way));
        *lane = city_piece_across(center, street_position.way, turn_between(street_position.way, onward));
        return true;
    }
    float best = HELP_WITHIN;
    for (int way = 0; way < CITY_WAYS; way++) {
        float facing = vec2_dot(van->place.heading, way_vector(way));
        if (tile_has_arm(tile, way) && facing > best) {
            best = facing;
            *lane = city_piece_across(center, way, TURN_STRAIGHT);
        }
    }
    return best > HELP_WITHIN;
}

static float curvature_of(const city_world *world, const city_van *van) {
    float steered = van->wheel * city_van_lock(&world->tuning, van->speed);
    float help = 1 - fabsf(van->wheel) / HELP_UNTIL;
    city_piece lane;
    if (help <= 0 || van->speed <= 0 || !lane_to_keep(world, van, &lane)) {
        return steered;
    }
    float tightest = city_van_lock(&world->tuning, 0);
    return float_clamp(steered + help * city_curvature_to_follow(&lane, van->place), -tightest, tightest);
}

static vec2 at_distance(vec2 from, vec2 point, float least, float most) {
    float distance = vec2_distance(from, point);
    float wanted = float_clamp(distance, least, most);
    return wanted == distance ? point : vec2_add_scaled(from, wanted, vec2_unit(vec2_sub(point, from)));
}

/* The nearest point to `at` where a van fits, both from the middle of the tile. The pavement is a strip along
 * each closed side, a quarter circle in each corner, and the outside of a bend. */
static vec2 within_kerbs(city_tile tile, vec2 at) {
    float side = (tile.kind == TILE_DEAD_END ? CITY_COURT_HALF : CITY_ROAD_HALF) - KERB_ROOM;
    for (int way = 0; way < CITY_WAYS; way++) {
        int next = way_turned(way, 1);
        bool is_open = tile_has_arm(tile, way);
        if (!is_open) {
            at = vec2_add_scaled(at, float_min(side - vec2_dot(at, way_vector(way)), 0), way_vector(way));
        }
        bool is_bend = tile.kind == TILE_STREET && is_open && tile_has_arm(tile, next);
        if (is_open || tile_has_arm(tile, next)) {
            vec2 corner = vec2_scale(vec2_add(way_vector(way), way_vector(next)), 0.5f);
            at = at_distance(corner, at, 0.5f - CITY_ROAD_HALF + KERB_ROOM, is_bend ? 0.5f + side : INFINITY);
        }
    }
    return at;
}

static bool is_drivable(const city_plan *plan, vec2 point) {
    city_tile tile = plan->tiles[city_tile_at(plan, point)];
    return tile.arms != 0 && tile.kind != TILE_GARAGE;
}

void city_van_shift(const city_world *world, city_van *van, vec2 offset) {
    const city_plan *plan = &world->plan;
    int tile = city_tile_at(plan, van->place.position);
    vec2 center = city_tile_center(plan, tile);
    vec2 wanted = vec2_sub(vec2_add(van->place.position, offset), center);
    vec2 allowed = vec2_add(center, within_kerbs(plan->tiles[tile], wanted));
    if (is_drivable(plan, allowed)) {
        van->place.position = allowed;
    }
}

void city_van_drive(const city_world *world, city_van *van, city_controls controls) {
    const city_tuning *tuning = &world->tuning;
    van->wheel = toward(van->wheel, controls.steer, tuning->van_steering_rate * TICK_SECONDS);
    van->wheel = float_clamp(van->wheel, -1, 1);
    van->throttle = controls.throttle;
    van->speed = next_speed(tuning, van->speed, controls.throttle);
    if (van->speed == 0) {
        return;
    }
    float travel = van->speed * TICK_SECONDS;
    vec2 heading = van->place.heading;
    vec2 before = van->place.position;
    van->place.heading =
        vec2_unit(vec2_add_scaled(heading, curvature_of(world, van) * travel, right_of(heading)));
    city_van_shift(world, van, vec2_scale(van->place.heading, travel));

    /* A kerb never quite stops it, so that it can always steer away. */
    float made = vec2_dot(vec2_sub(van->place.position, before), van->place.heading) / TICK_SECONDS;
    float lost = float_clamp(van->speed - made, float_min(van->speed, 0), float_max(van->speed, 0));
    van->speed -= lost * KERB_FRICTION * TICK_SECONDS;
}
