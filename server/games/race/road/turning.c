/* The table is a breadth-first search backwards from the goal. Its cells are an eighth of a move, because
 * (8, 0) and (7, 4) are then whole numbers of cells within 1% of the true moves. It is the same for every
 * scene, so it is filled only once. */
#include "server/games/race/road/turning.h"

#include <pthread.h>
#include <string.h>

#include "common/base/memory.h"

#define TABLE_CELL (MOVE_LENGTH / 8)
#define TABLE_REACH 0.95f /* the rest of the table is room for routes from there to turn in */

enum { HALF_SIDE = 92, SIDE = 2 * HALF_SIDE + 1, ENTRIES = SIDE * SIDE * HEADINGS, UNREACHED = UINT8_MAX };

static uint8_t table[ENTRIES]; /* of moves */
static pthread_once_t table_filled = PTHREAD_ONCE_INIT;

static int entry_at(int x, int z, int heading) {
    return ((z + HALF_SIDE) * SIDE + x + HALF_SIDE) * HEADINGS + (heading + HEADINGS) % HEADINGS;
}

/* Gives `moves` to the three headings at a cell that can turn onto `heading`, and queues the new ones. */
static int reach(int x, int z, int heading, int moves, int *queue, int count) {
    for (int turn = -1; turn <= 1 && abs(x) <= HALF_SIDE && abs(z) <= HALF_SIDE; turn++) {
        int entry = entry_at(x, z, heading + turn);
        if (table[entry] == UNREACHED) {
            table[entry] = (uint8_t)moves;
            queue[count++] = entry;
        }
    }
    return count;
}

static void fill_table(void) {
    memset(table, UNREACHED, sizeof table);
    int *queue = memory_new(ENTRIES, sizeof *queue);
    int count = 0;
    for (int z = -HALF_SIDE; z <= HALF_SIDE; z++) {
        for (int x = -HALF_SIDE; x <= HALF_SIDE; x++) {
            if (vec2_length((vec2){(float)x, (float)z}) * TABLE_CELL <= GOAL_REACH) {
                count = reach(x, z, 0, 0, queue, count);
            }
        }
    }
    for (int next = 0; next < count; next++) {
        int heading = queue[next] % HEADINGS;
        int cell = queue[next] / HEADINGS;
        vec2 step = vec2_scale(heading_direction(heading), MOVE_LENGTH / TABLE_CELL);
        count = reach(cell % SIDE - HALF_SIDE - (int)lrintf(step.x),
                      cell / SIDE - HALF_SIDE - (int)lrintf(step.y), heading, table[queue[next]] + 1, queue,
                      count);
    }
    free(queue);
}

void turning_prepare(void) {
    pthread_once(&table_filled, fill_table);
}

float turning_length(vec3 from, int heading, const road_pose *goal) {
    vec2 offset = vec3_on_plan(vec3_sub(from, goal->position));
    float distance = vec2_length(offset);
    float scale = TABLE_REACH / TABLE_CELL / float_max(distance, TABLE_REACH);
    int x = (int)lrintf(vec2_dot(goal->direction, offset) * scale);
    int z = (int)lrintf(vec2_cross(goal->direction, offset) * scale);
    return (float)table[entry_at(x, z, heading)] * MOVE_LENGTH + float_max(distance - TABLE_REACH, 0.0f);
}

float turning_between(const road_pose *from, const road_pose *goal) {
    return turning_length(from->position, heading_between(goal->direction, from->direction), goal);
}
