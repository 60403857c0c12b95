#include "client/platform/web/xr/eyes.h"

#include <string.h>

#include "client/platform/web/xr/browser.h"

static void attach_views(uint32_t target, uint32_t attachment, uint32_t texture, int level, int first_view,
                         int view_count) {
    browser_display_attach(target, attachment, texture, level, 1, first_view, view_count);
}

static gl_function find_function(const char *name) {
    if (strcmp(name, "glFramebufferTextureMultisampleMultiviewOVR") == 0) {
        return (gl_function)browser_display_attach;
    }
    return strcmp(name, "glFramebufferTextureMultiviewOVR") == 0 ? (gl_function)attach_views : NULL;
}

renderer *webxr_renderer_create(reason *why) {
    return renderer_create(&(renderer_def){.find_function = find_function}, why);
}

/* WebXR gives a matrix, and no angles. Each edge is where it takes a ray to -1 or 1. */
static field_of_view field_of_view_of(const mat4 *projection) {
    const float *m = projection->m;
    return (field_of_view){.left = atanf((m[8] - 1) / m[0]),
                           .right = atanf((m[8] + 1) / m[0]),
                           .up = atanf((m[9] + 1) / m[5]),
                           .down = atanf((m[9] - 1) / m[5])};
}

bool webxr_eyes_draw(renderer *renderer, const app_output *output, uint32_t image, bool is_array,
                     reason *why) {
    browser_eye given[2] = {0};
    browser_display_eyes(given);
    rigid scene_from_tracking = rigid_inverse(output->tracking_from_scene);
    render_eye eyes[2];
    render_target targets[2];
    for (int i = 0; i < 2; i++) {
        const browser_eye *eye = &given[i];
        eyes[i] =
            (render_eye){rigid_multiply(scene_from_tracking, eye->pose), field_of_view_of(&eye->projection)};
        targets[i] = (render_target){image, (int)eye->width, (int)eye->height, (int)eye->x, (int)eye->y};
    }
    const render_stereo_target array = {image, targets[0].width, targets[0].height};
    return is_array ? renderer_draw_stereo(renderer, output->list, eyes, array, why)
                    : renderer_draw_eyes(renderer, output->list, eyes, targets, why);
}
