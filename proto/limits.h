/* Sizes that both ends of a connection agree on. */
#pragma once

enum {
    NAME_SIZE = 48, /* of a player or a room, in bytes of UTF-8 with the terminator */
    GAME_NAME_SIZE = 16,
    DEFAULT_PORT = 47820,
};
