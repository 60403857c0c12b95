/* The app's scene cache, as files in a folder, for any platform that has them. It holds a fixed number of
 * scenes, so it never needs clearing out. */
#pragma once

#include "client/app/app.h"

/* `folder` exists, and its name must outlive the cache. With NULL, nothing is kept. */
scene_cache scene_folder_cache(const char *folder);
