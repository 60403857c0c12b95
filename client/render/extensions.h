/* The extensions that make stereo cheaper. A function is NULL unless the driver offers its extension. */
#pragma once

#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>

#include "client/render/renderer.h"

typedef struct {
    PFNGLFRAMEBUFFERTEXTUREMULTIVIEWOVRPROC attach_views;

    /* Samples that live only in a tiled GPU's own memory, and are resolved as each tile is written out. */
    PFNGLFRAMEBUFFERTEXTUREMULTISAMPLEMULTIVIEWOVRPROC attach_sampled_views;
} gl_extensions;

gl_extensions gl_extensions_find(const renderer_def *def);
