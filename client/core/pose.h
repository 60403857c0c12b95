/* Poses between ticks, and the fading error that hides a correction. */
#pragma once

#include "common/games/game.h"

/* Past this distance a move is a rescue or a respawn, and sliding there would look worse than jumping. */
#define POSE_JUMP_DISTANCE 0.25f

game_pose pose_between(game_pose from, game_pose to, float t);

/* The input for a tick that falls between two pictures. Hands are tracked once a picture, and held from one
 * to the next they would seem to stop and leap by turns. Any other control is simply the later one. */
game_input input_between(const game *game, const game_input *from, const game_input *to, float t);

/* What is added to a pose so that it appears not to have moved when it is corrected. Zeroed, it adds nothing.
 */
typedef struct {
    game_pose offset;
    double set_at; /* seconds */
} pose_error;

/* An error of more than `longest` is dropped, so that the pose jumps. */
void pose_error_add(pose_error *error, game_pose before, game_pose after, float longest, double now);
game_pose pose_error_apply(const pose_error *error, game_pose pose, double now);
