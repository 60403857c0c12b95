/* Any game's world as bytes, for clients and for replays: a format version, the game's name, its rules
 * version, and then the world as that game describes it. */
#pragma once

#include "common/base/buffer.h"
#include "common/games/game.h"

/* Appends to the buffer. The game must be one of common/games/registry/games.h. */
void world_encode(const game *game, const game_world *world, buffer *bytes);

/* A world that steps exactly as the encoded one did, and its game, whose `free_world` releases it.
 * NULL if the bytes are damaged or need a newer release. */
game_world *world_decode(const void *data, size_t size, const game **its_game, reason *why);
