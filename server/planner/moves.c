/* The table is a breadth-first search backwards from the goal. Its cells are an eighth of a move, because
 * (8, 0) and (7, 4) are then whole numbers of cells within 1% of the true moves. */
#include "server/planner/moves.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/math/trig.h"

#define TABLE_CELL (MOVE_LENGTH / 8)
#define TABLE_REACH 0.95f /* the rest of the table is room for routes from there to turn in */
#define COS_30 0.8660254f

enum { HALF_SIDE = 92, SIDE = 2 * HALF_SIDE + 1, ENTRIES = SIDE * SIDE * HEADINGS, UNREACHED = UINT8_MAX };

vec2 heading_direction(int heading) {
    static const float cosines[HEADINGS] = {1,  COS_30,  0.5f,  0, -0.5f, -COS_30,
                                            -1, -COS_30, -0.5f, 0, 0.5f,  COS_30};
    return (vec2){cosines[(heading + HEADINGS) % HEADINGS], cosines[(heading + HEADINGS * 7 / 4) % HEADINGS]};
}

int heading_between(vec2 from, vec2 to) {
    float angle = trig_atan2(vec2_cross(from, to), vec2_dot(from, to));
    return ((int)lrintf(angle / MOVE_TURN) + HEADINGS) % HEADINGS;
}

bool directions_join(vec2 first, vec2 second) {
    const float cos_45_degrees = 0.707f;
    return vec2_dot(first, second) >= cos_45_degrees;
}

road_pose pose_along(vec3 from, vec3 to) {
    float slope = (to.y - from.y) / float_max(vec2_length(vec3_on_plan(vec3_sub(to, from))), 1e-6f);
    return (road_pose){from, vec2_toward(from, to),
                       (int)lrintf(float_clamp(slope * MOVE_LENGTH / MOVE_RISE, -1, 1))};
}

road_pose pose_reversed(road_pose forward) {
    return (road_pose){forward.position, vec2_scale(forward.direction, -1.0f), -forward.climb};
}

road_pose pose_moved(road_pose from, move move) {
    vec2 direction = vec2_turned(from.direction, heading_direction(move.turn));
    float length = move.may_be_sharp && move.turn != 0 && move.climb == 0 ? SHARP_MOVE_LENGTH : MOVE_LENGTH;
    vec3 step = {direction.x * length, (float)move.climb * MOVE_RISE, direction.y * length};
    return (road_pose){vec3_add(from.position, step), direction, move.climb};
}

static int entry_at(int x, int z, int heading) {
    return ((z + HALF_SIDE) * SIDE + x + HALF_SIDE) * HEADINGS + (heading + HEADINGS) % HEADINGS;
}

/* Gives `moves` to the three headings at a cell that can turn onto `heading`, and queues the new ones. */
static int reach(turn_table *table, int x, int z, int heading, int moves, int *queue, int count) {
    for (int turn = -1; turn <= 1 && abs(x) <= HALF_SIDE && abs(z) <= HALF_SIDE; turn++) {
        int entry = entry_at(x, z, heading + turn);
        if (table->moves[entry] == UNREACHED) {
            table->moves[entry] = (uint8_t)moves;
            queue[count++] = entry;
        }
    }
    return count;
}

turn_table turn_table_build(void) {
    turn_table table = {memory_new(ENTRIES, 1)};
    memset(table.moves, UNREACHED, ENTRIES);
    int *queue = memory_new(ENTRIES, sizeof *queue);
    int count = 0;
    for (int z = -HALF_SIDE; z <= HALF_SIDE; z++) {
        for (int x = -HALF_SIDE; x <= HALF_SIDE; x++) {
            if (vec2_length((vec2){(float)x, (float)z}) * TABLE_CELL <= GOAL_REACH) {
                count = reach(&table, x, z, 0, 0, queue, count);
            }
        }
    }
    for (int next = 0; next < count; next++) {
        int heading = queue[next] % HEADINGS;
        int cell = queue[next] / HEADINGS;
        vec2 step = vec2_scale(heading_direction(heading), MOVE_LENGTH / TABLE_CELL);
        count = reach(&table, cell % SIDE - HALF_SIDE - (int)lrintf(step.x),
                      cell / SIDE - HALF_SIDE - (int)lrintf(step.y), heading, table.moves[queue[next]] + 1,
                      queue, count);
    }
    free(queue);
    return table;
}

void turn_table_free(turn_table *table) {
    free(table->moves);
    table->moves = NULL;
}

float turn_table_length(const turn_table *table, vec3 from, int heading, const road_pose *goal) {
    vec2 offset = vec3_on_plan(vec3_sub(from, goal->position));
    float distance = vec2_length(offset);
    float scale = TABLE_REACH / TABLE_CELL / float_max(distance, TABLE_REACH);
    int x = (int)lrintf(vec2_dot(goal->direction, offset) * scale);
    int z = (int)lrintf(vec2_cross(goal->direction, offset) * scale);
    return (float)table->moves[entry_at(x, z, heading)] * MOVE_LENGTH +
           float_max(distance - TABLE_REACH, 0.0f);
}

float turn_table_between(const turn_table *table, const road_pose *from, const road_pose *goal) {
    return turn_table_length(table, from->position, heading_between(goal->direction, from->direction), goal);
}
