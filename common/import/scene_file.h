/* The project's own scene file: a scene as it is, in JSON that a person can edit. import_scan reads it. */
#pragma once

#include "common/json/json.h"
#include "common/scene/scene.h"

#define SCENE_FILE_TYPE "chicane_scene"
enum { SCENE_FILE_VERSION = 1 };

/* Appends the whole file. */
void scene_file_write(const scene *scene, buffer *text);

/* Adds the file's members but for its type, version and mesh, for other documents that show a scene. */
void scene_file_describe(const scene *scene, cJSON *object);

/* Adds the zones of a "keep_outs" list. */
void scene_file_read_keep_outs(json *json, const cJSON *list, scene *scene);
