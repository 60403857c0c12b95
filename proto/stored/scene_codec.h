/* A scene as compact bytes, for uploads and for storage. docs/scenes.md has the layout.
 *
 * Floors, walls, boxes and zones are kept exactly. Mesh vertices move by at most half a millimetre along each
 * axis and are renumbered; the triangles keep their order and winding. Encoding a decoded scene gives the
 * same bytes again, so a hash of the bytes can name a scene. */
#pragma once

#include "common/base/buffer.h"
#include "common/scene/scene.h"

/* Any scene that passes scene_check fits. The largest real room takes under half a megabyte. */
enum { SCENE_MAX_ENCODED_SIZE = 56 * 1024 * 1024 };

typedef enum { SCENE_WHOLE, SCENE_WITHOUT_MESH } scene_parts;

/* Appends a scene that has passed scene_check. */
void scene_encode(const scene *scene, scene_parts parts, buffer *bytes);

/* Safe on any bytes, and allocates in proportion to `size`. The scene has passed scene_check; after a refusal
 * it is empty. */
bool scene_decode(const void *data, size_t size, scene *scene, reason *why);

/* A scene's keep-out zones alone, to keep beside a scan. */
void zones_encode(const scene *scene, buffer *bytes);

/* Replaces the scene's zones, and checks it with them. After a refusal it is only fit to be freed. */
bool zones_decode(const buffer *bytes, scene *scene, reason *why);
