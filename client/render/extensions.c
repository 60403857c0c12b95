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

/* Drivers hand out functions that they do not implement, so the extension's name decides. Meta's browser has
 * both of ours under one name of its own. */
static gl_function find(const renderer_def *def, const char *extension, const char *function) {
    return is_offered(extension) || is_offered("GL_OCULUS_multiview") ? def->find_function(function) : NULL;
}

gl_extensions gl_extensions_find(const renderer_def *def) {
    if (!def->find_function || def->without_multiview) {
        return (gl_extensions){0};
    }
    return (gl_extensions){
        .attach_views = (PFNGLFRAMEBUFFERTEXTUREMULTIVIEWOVRPROC)find(def, "GL_OVR_multiview2",
                                                                      "glFramebufferTextureMultiviewOVR"),
        .attach_sampled_views = (PFNGLFRAMEBUFFERTEXTUREMULTISAMPLEMULTIVIEWOVRPROC)find(
            def, "GL_OVR_multiview_multisampled_render_to_texture",
            "glFramebufferTextureMultisampleMultiviewOVR"),
    };
}
