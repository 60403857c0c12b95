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
    void (*write)(wire *wire, const game_world *world);
    game_world *(*read)(wire *wire, reason *why);
} codec;

#define CODEC_OF(name) {name##_world_write, name##_world_read},
static const codec CODECS[GAME_COUNT] = {EACH_GAME(CODEC_OF)};

typedef struct {
    uint32_t format;
    char name[GAME_NAME_SIZE];
    uint32_t rules_version;
} header;

static const codec *codec_of(const game *game) {
    return &CODECS[game_index(game)];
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

static bool read_header(wire *reader, const game **game, reason *why) {
    header header = {0};
    wire_header(reader, &header);
    if (header.format > WORLD_FORMAT) {
        return refuse(why, "the game's world is in format %u, and this release reads up to %d; update it",
                      header.format, WORLD_FORMAT);
    }
    if (reader->failed) {
        return refuse(why, DAMAGED);
    }
    *game = game_find(header.name);
    if (!*game || (*game)->rules_version != header.rules_version) {
        return refuse(why, "this release does not have version %u of the game \"%s\"; update it",
                      header.rules_version, header.name);
    }
    return true;
}

game_world *world_decode(const void *data, size_t size, const game **its_game, reason *why) {
    wire reader = wire_reader(data, size);
    const game *found = NULL;
    if (!read_header(&reader, &found, why)) {
        return NULL;
    }
    game_world *world = codec_of(found)->read(&reader, why);
    if (world && !wire_finish(&reader)) {
        found->free_world(world);
        reason_set(why, DAMAGED);
        return NULL;
    }
    if (world) {
        *its_game = found;
    }
    return world;
}
