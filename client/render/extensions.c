#include "client/render/extensions.h"

#include <string.h>

static bool is_offered(const char *extension) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), extension) == 0) {
            return true;
        }
    }
    return false;
}

/* Drivers hand out functions that they do not implement, so the extension's name decides. */
static gl_function find(const renderer_def *def, const char *extension, const char *function) {
    return is_offered(extension) ? def->find_function(function) : NULL;
}

gl_extensions gl_extensions_find(const renderer_def *def) {
    if (!def->find_function || def->without_multiview || !is_offered("GL_OVR_multiview2")) {
        return (gl_extensions){0};
    }
    return (gl_extensions){
        .attach_views =
            (PFNGLFRAMEBUFFERTEXTUREMULTIVIEWOVRPROC)def->find_function("glFramebufferTextureMultiviewOVR"),
        .attach_sampled_views = (PFNGLFRAMEBUFFERTEXTUREMULTISAMPLEMULTIVIEWOVRPROC)find(
            def, "GL_OVR_multiview_multisampled_render_to_texture",
            "glFramebufferTextureMultisampleMultiviewOVR"),
    };
}
