#include "common/games/maze/runner.h"

#include <stdlib.h>

#include "common/games/maze/maze.h"

enum {
    DEAD_ZONE = 8,     /* of the stick */
    SLANT = 3,         /* the lesser push counts from a third of the greater */
    TURN_PER_TICK = 8, /* of `facing`: a right angle in 67 ms */
    QUARTER_TURN = MAZE_FULL_TURN / 4,
};

/* What the stick asks for. */
typedef struct {
    maze_way first, second; /* either may be MAZE_NO_WAY */
    uint32_t speed;
} steering;

maze_runner maze_runner_at(const maze_grid *grid, uint32_t cell) {
    maze_way way = 0;
    while (!maze_leads(grid, cell, way)) {
        way++;
    }
    return (maze_runner){
        .presence = MAZE_PRESENT,
        .east = (int32_t)(cell % grid->columns) * MAZE_CELL,
        .south = (int32_t)(cell / grid->columns) * MAZE_CELL,
        .way = way,
        .facing = way * QUARTER_TURN,
    };
}

/* Two keys held at once prefer the turn, so a player can ask for a turning before reaching it. */
static steering steering_of(const maze_tuning *tuning, const maze_runner *runner, game_input input) {
    int east = int_clamp(input.axes[MAZE_AXIS_EAST], -MAZE_AXIS_LIMIT, MAZE_AXIS_LIMIT);
    int south = int_clamp(input.axes[MAZE_AXIS_SOUTH], -MAZE_AXIS_LIMIT, MAZE_AXIS_LIMIT);
    int push = int_min((int)sqrtf((float)(east * east + south * south)), MAZE_AXIS_LIMIT);
    if (push < DEAD_ZONE) {
        return (steering){MAZE_NO_WAY, MAZE_NO_WAY, 0};
    }
    maze_way across = east > 0 ? MAZE_EAST : MAZE_WEST;
    maze_way down = south > 0 ? MAZE_SOUTH : MAZE_NORTH;
    bool is_across = abs(east) == abs(south) ? maze_way_east(runner->way) == 0 : abs(east) > abs(south);
    bool is_slanted = SLANT * int_min(abs(east), abs(south)) >= int_max(abs(east), abs(south));
    maze_way lesser = is_across ? down : across;
    return (steering){is_across ? across : down, is_slanted ? lesser : MAZE_NO_WAY,
                      tuning->top_speed * (uint32_t)push / MAZE_AXIS_LIMIT};
}

/* The way to go now in order to go `wanted`, if there is one. Going back for a turning is not, when the stick
 * also says `onward`: the runner would shuttle between the two. */
static maze_way way_toward(const maze_grid *grid, const maze_runner *runner, maze_way wanted,
                           maze_way onward) {
    if (wanted == MAZE_NO_WAY) {
        return MAZE_NO_WAY;
    }
    maze_way side = maze_runner_offset(runner).way;
    if (side == wanted || side == maze_way_back(wanted)) {
        return wanted;
    }
    if (!maze_leads(grid, maze_runner_cell(grid, runner), wanted)) {
        return MAZE_NO_WAY;
    }
    if (side == MAZE_NO_WAY) {
        return wanted;
    }
    return side == onward ? MAZE_NO_WAY : maze_way_back(side);
}

/* It chooses afresh at the middle of each cell, so a turn costs no time. Returns how far it went. */
static uint32_t advance(const maze_grid *grid, maze_runner *runner, steering steering, uint32_t distance) {
    uint32_t gone = 0;
    while (gone < distance) {
        maze_way way = way_toward(grid, runner, steering.first, steering.second);
        way = way == MAZE_NO_WAY ? way_toward(grid, runner, steering.second, steering.first) : way;
        if (way == MAZE_NO_WAY) {
            break;
        }
        maze_offset offset = maze_runner_offset(runner);
        uint32_t leg = distance - gone;
        leg = offset.way == maze_way_back(way) && offset.distance < leg ? offset.distance : leg;
        runner->east += maze_way_east(way) * (int32_t)leg;
        runner->south += maze_way_south(way) * (int32_t)leg;
        runner->way = way;
        gone += leg;
    }
    return gone;
}

static void turn(maze_runner *runner) {
    uint32_t clockwise = (runner->way * QUARTER_TURN - runner->facing) % MAZE_FULL_TURN;
    int left = (int)clockwise - (clockwise > MAZE_FULL_TURN / 2 ? MAZE_FULL_TURN : 0);
    runner->facing += (uint32_t)int_clamp(left, -TURN_PER_TICK, TURN_PER_TICK);
    runner->facing %= MAZE_FULL_TURN;
}

void maze_runner_move(const maze_design *design, maze_runner *runner, game_input input) {
    steering steering = steering_of(&design->tuning, runner, input);
    uint32_t fastest = runner->speed + design->tuning.acceleration;
    uint32_t distance = steering.speed < fastest ? steering.speed : fastest;
    runner->speed = advance(&design->grid, runner, steering, distance);
    bool is_blocked = runner->speed < distance;
    if (is_blocked && !runner->is_blocked) {
        runner->bumps++;
        runner->way = steering.first;
    }
    runner->is_blocked = is_blocked;
    turn(runner);
}
