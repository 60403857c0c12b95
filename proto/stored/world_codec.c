#include "proto/stored/world_codec.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/games/city/city.h"
#include "common/games/curveball/curveball.h"
#include "common/games/maze/maze.h"
#include "common/games/race/race.h"
#include "common/games/registry/games.h"
#include "proto/limits.h"
#include "proto/stored/city_codec.h"
#include "proto/stored/curveball_codec.h"
#include "proto/stored/maze_codec.h"
#include "proto/stored/race_codec.h"

enum { WORLD_FORMAT = 1 };

#define DAMAGED "the game's world is damaged or cut short"

typedef struct {
    const game *game;
    void (*write)(wire *wire, const game_world *world);
    game_world *(*read)(wire *wire, reason *why);
} codec;

static const codec CODECS[] = {
    {&race_game, race_world_write, race_world_read},
    {&curveball_game, curveball_world_write, curveball_world_read},
    {&city_game, city_world_write, city_world_read},
    {&maze_game, maze_world_write, maze_world_read},
};

typedef struct {
    uint32_t format;
    char name[GAME_NAME_SIZE];
    uint32_t rules_version;
} header;

static const codec *codec_of(const game *game) {
    for (size_t i = 0; i < COUNT_OF(CODECS); i++) {
        if (CODECS[i].game == game) {
            return &CODECS[i];
        }
    }
    return NULL;
}

static void wire_header(wire *wire, header *header) {
    wire_count(wire, &header->format, UINT32_MAX);
    wire_text(wire, header->name, sizeof header->name);
    wire_count(wire, &header->rules_version, UINT32_MAX);
    wire_require(wire, header->format >= 1 && header->rules_version >= 1);
}

void world_encode(const game *game, const game_world *world, buffer *bytes) {
    header header = {.format = WORLD_FORMAT, .rules_version = game->rules_version};
    strncpy(header.name, game->name, sizeof header.name - 1);
    wire writer = wire_appender(bytes);
    wire_header(&writer, &header);
    codec_of(game)->write(&writer, world);
    wire_finish(&writer);
}

static bool read_header(wire *reader, const codec **codec, reason *why) {
    header header = {0};
    wire_header(reader, &header);
    if (header.format > WORLD_FORMAT) {
        return refuse(why, "the game's world is in format %u, and this release reads up to %d; update it",
                      header.format, WORLD_FORMAT);
    }
    if (reader->failed) {
        return refuse(why, DAMAGED);
    }
    *codec = codec_of(game_find(header.name));
    if (!*codec || (*codec)->game->rules_version != header.rules_version) {
        return refuse(why, "this release does not have version %u of the game \"%s\"; update it",
                      header.rules_version, header.name);
    }
    return true;
}

game_world *world_decode(const void *data, size_t size, const game **game, reason *why) {
    wire reader = wire_reader(data, size);
    const codec *codec = NULL;
    if (!read_header(&reader, &codec, why)) {
        return NULL;
    }
    game_world *world = codec->read(&reader, why);
    if (world && !wire_finish(&reader)) {
        codec->game->free_world(world);
        reason_set(why, DAMAGED);
        return NULL;
    }
    if (world) {
        *game = codec->game;
    }
    return world;
}
