/* Solids come first, then whatever is blended over them. Shadows are those of things that stand still, so
 * their map is drawn again only when one of them changes, and a race in progress never pays for it. */
#include "client/render/painter.h"

#define NEAR_PLANE 0.02f
#define FAR_PLANE 200.0f
#define TO_LIGHT ((vec3){0.26f, 1.0f, 0.17f})
#define SHADOW_MARGIN 0.1f /* metres around the casters, so that the map's edge, which repeats, is clear */

enum { SCREEN_HEIGHT = 320, SCREEN_SAMPLES = 4 /* which every OpenGL ES 3 has */ };

static const draw_state DEPTH_ONLY = {.writes_depth = true, .tests_depth = true};
static const draw_state CASTING = {.writes_depth = true, .tests_depth = true, .depth_offset = 2};
static const draw_state SOLID = {
    .writes_color = true, .writes_depth = true, .tests_depth = true, .culls = true};
static const draw_state SEE_THROUGH = {.writes_color = true, .tests_depth = true, .blends = true};
static const draw_state TINTING = {.writes_color = true, .tests_depth = true, .blends = true, .culls = true};
static const draw_state DECAL = {
    .writes_color = true, .tests_depth = true, .blends = true, .depth_offset = -2};
static const draw_state HIDDEN = {
    .writes_color = true, .tests_depth = true, .culls = true, .only_where_hidden = true};
static const draw_state IN_FRONT = {.writes_color = true, .blends = true};
static const draw_state COPYING = {.writes_color = true};

static void set_enabled(GLenum capability, bool is_enabled) {
    (is_enabled ? glEnable : glDisable)(capability);
}

/* In a browser every GL call goes through a script, so only the differences from `was` are sent. NULL sends
 * all. */
static void send_state(const draw_state *was, draw_state state) {
    if (!was || was->writes_color != state.writes_color) {
        glColorMask(state.writes_color, state.writes_color, state.writes_color, state.writes_color);
    }
    if (!was || was->writes_depth != state.writes_depth) {
        glDepthMask(state.writes_depth);
    }
    if (!was || was->only_where_hidden != state.only_where_hidden) {
        glDepthFunc(state.only_where_hidden ? GL_GREATER : GL_LEQUAL);
    }
    if (!was || was->tests_depth != state.tests_depth) {
        set_enabled(GL_DEPTH_TEST, state.tests_depth);
    }
    if (!was || was->blends != state.blends) {
        set_enabled(GL_BLEND, state.blends);
    }
    if (!was || was->culls != state.culls) {
        set_enabled(GL_CULL_FACE, state.culls);
    }
    if (!was || was->depth_offset != state.depth_offset) {
        set_enabled(GL_POLYGON_OFFSET_FILL, state.depth_offset != 0);
        glPolygonOffset(state.depth_offset, state.depth_offset);
    }
}

static void change_state(painter *painter, draw_state state) {
    send_state(&painter->state, state);
    painter->state = state;
}

static void use(painter *painter, GLuint program, draw_state state) {
    glUseProgram(program);
    change_state(painter, state);
}

static void clear(painter *painter, GLbitfield buffers) {
    change_state(painter, SOLID); /* which may write both colour and depth */
    glClear(buffers);
}

static void send_uniforms(painter *painter) {
    glBindBufferBase(GL_UNIFORM_BUFFER, PASS_BINDING, painter->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof painter->uniforms, &painter->uniforms, GL_STREAM_DRAW);
}

static void create_shadow_map(painter *painter) {
    glGenTextures(1, &painter->shadow_map);
    glBindTexture(GL_TEXTURE_2D, painter->shadow_map);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &painter->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, painter->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, painter->shadow_map, 0);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

bool painter_init(painter *painter, bool with_multiview, reason *why) {
    geometry_init(&painter->geometry);
    create_shadow_map(painter);
    glGenBuffers(1, &painter->uniform_buffer);
    painter->uniforms.to_light = vec3_unit(TO_LIGHT);
    return shaders_build(&painter->shaders[0], 1, why) &&
           (!with_multiview || shaders_build(&painter->shaders[1], 2, why));
}

void painter_free(painter *painter) {
    geometry_free(&painter->geometry);
    shaders_free(&painter->shaders[0]);
    shaders_free(&painter->shaders[1]);
    canvas_free(&painter->screen);
    glDeleteBuffers(1, &painter->uniform_buffer);
    glDeleteFramebuffers(1, &painter->shadow_framebuffer);
    glDeleteTextures(1, &painter->shadow_map);
}

static uint64_t hash_casters(const draw_data *data) {
    uint64_t hash = 1;
    for (uint32_t i = 0; i < data->batch_count; i++) {
        const draw_batch *batch = &data->batches[i];
        if (batch->casts_shadow) {
            hash =
                hash_mix(hash + batch->mesh->id) ^ hash_bytes(&data->instances[batch->first_instance],
                                                              batch->instance_count * sizeof(draw_instance));
        }
    }
    return hash;
}

static vec3 instance_point(const draw_instance *instance, vec3 point) {
    vec3 moved = vec3_add_scaled(instance->origin, point.x, instance->x);
    return vec3_add_scaled(vec3_add_scaled(moved, point.y, instance->y), point.z, instance->z);
}

/* The box around every caster, in the light's frame. With none, it is around the origin. */
static void bound_casters(const draw_data *data, rigid to_light, vec3 *low, vec3 *high) {
    bool is_first = true;
    for (uint32_t b = 0; b < data->batch_count; b++) {
        const draw_batch *batch = &data->batches[b];
        for (uint32_t i = 0; batch->casts_shadow && i < 8 * batch->instance_count; i++) {
            vec3 corner = box_corner(batch->mesh->low, batch->mesh->high, (int)(i % 8));
            vec3 point = rigid_apply(to_light,
                                     instance_point(&data->instances[batch->first_instance + i / 8], corner));
            *low = is_first ? point : vec3_lowest(*low, point);
            *high = is_first ? point : vec3_highest(*high, point);
            is_first = false;
        }
    }
}

static void aim_shadow_map(painter *painter) {
    rigid to_light =
        rigid_inverse((rigid){.rotation = quat_looking(vec3_scale(TO_LIGHT, -1), (vec3){0, 0, -1})});
    vec3 low = {0};
    vec3 high = {0};
    bound_casters(&painter->data, to_light, &low, &high);
    vec3 margin = {SHADOW_MARGIN, SHADOW_MARGIN, SHADOW_MARGIN};
    low = vec3_sub(low, margin);
    high = vec3_add(high, margin);
    painter->uniforms.to_shadow = mat4_multiply(mat4_orthographic(low, high), mat4_of_rigid(to_light));
    painter->uniforms.shadow_texel = float_max(high.x - low.x, high.y - low.y) / SHADOW_MAP_SIZE;
}

static void draw_shadow_map(painter *painter) {
    aim_shadow_map(painter);
    painter->uniforms.to_clip[0] = painter->uniforms.to_shadow;
    send_uniforms(painter);
    glBindFramebuffer(GL_FRAMEBUFFER, painter->shadow_framebuffer);
    glViewport(0, 0, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
    clear(painter, GL_DEPTH_BUFFER_BIT);
    use(painter, painter->shaders[0].programs[MATERIAL_OCCLUDER], CASTING);
    for (uint32_t i = 0; i < painter->data.batch_count; i++) {
        if (painter->data.batches[i].casts_shadow) {
            geometry_draw_batch(&painter->geometry, &painter->data.batches[i]);
        }
    }
}

/* Which batches of a material. */
typedef enum { WITHOUT_SILHOUETTE = 1, WITH_SILHOUETTE = 2, EITHER = 3 } batch_choice;

static void draw_batches(painter *painter, material material, batch_choice choice, GLuint program,
                         draw_state state) {
    bool is_set = false;
    for (uint32_t i = 0; i < painter->data.batch_count; i++) {
        const draw_batch *batch = &painter->data.batches[i];
        if (batch->material != material || (painter->is_filming && !batch->is_filmed) ||
            !(choice & (batch->has_silhouette ? WITH_SILHOUETTE : WITHOUT_SILHOUETTE))) {
            continue;
        }
        if (!is_set) {
            use(painter, program, state);
            is_set = true;
        }
        geometry_draw_batch(&painter->geometry, batch);
    }
}

static void draw_quads(painter *painter, draw_layer layer, GLuint program, draw_state state) {
    use(painter, program, state);
    geometry_draw_layer(&painter->geometry, &painter->data, layer);
}

static void look_through(painter *painter, const render_eye *eyes, int eye_count) {
    for (int i = 0; i < eye_count; i++) {
        painter->uniforms.eyes[i].position = eyes[i].pose.position;
        painter->uniforms.to_clip[i] = mat4_multiply(mat4_projection(eyes[i].fov, NEAR_PLANE, FAR_PLANE),
                                                     mat4_of_rigid(rigid_inverse(eyes[i].pose)));
    }
    send_uniforms(painter);
    clear(painter, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_opaque(painter *painter, const GLuint *programs, batch_choice choice) {
    for (material material = MATERIAL_MATTE; material <= MATERIAL_GLOW; material++) {
        draw_batches(painter, material, choice, programs[material], SOLID);
    }
}

/* A silhouette comes after all that can hide its owner, and before the owner, which would hide itself. */
static void draw_solids(painter *painter, const GLuint *programs) {
    draw_batches(painter, MATERIAL_OCCLUDER, EITHER, programs[MATERIAL_OCCLUDER], DEPTH_ONLY);
    draw_opaque(painter, programs, WITHOUT_SILHOUETTE);
    draw_batches(painter, MATERIAL_SHADE, EITHER, programs[MATERIAL_SHADE], TINTING);
    for (material material = MATERIAL_MATTE; material <= MATERIAL_GHOST; material++) {
        draw_batches(painter, material, WITH_SILHOUETTE, programs[PROGRAM_SILHOUETTE], HIDDEN);
    }
    draw_opaque(painter, programs, WITH_SILHOUETTE);
}

/* Depth first, so that a ghost shows its nearest surface and not its insides. */
static void draw_ghosts(painter *painter, const GLuint *programs) {
    draw_batches(painter, MATERIAL_GHOST, EITHER, programs[MATERIAL_OCCLUDER], DEPTH_ONLY);
    draw_batches(painter, MATERIAL_GHOST, EITHER, programs[MATERIAL_GHOST], TINTING);
}

static void film(painter *painter) {
    canvas_def def = {1, SCREEN_SAMPLES, (int)(SCREEN_ASPECT * SCREEN_HEIGHT), SCREEN_HEIGHT};
    if (!canvas_bind(&painter->screen, def, &(gl_extensions){0}, 0, &(reason){0})) {
        return; /* the frame's own canvas is larger, and will say why */
    }
    painter->is_filming = true;
    look_through(painter, &(render_eye){painter->data.camera.pose, painter->data.camera.fov}, 1);
    const GLuint *programs = painter->shaders[0].programs;
    draw_opaque(painter, programs, EITHER);
    draw_quads(painter, LAYER_DECAL, programs[PROGRAM_QUADS], DECAL);
    draw_batches(painter, MATERIAL_GHOST, EITHER, programs[MATERIAL_GHOST], TINTING);
    painter->is_filming = false;
    canvas_drop_depth();
    GLuint picture = canvas_resolve(&painter->screen);
    glActiveTexture(GL_TEXTURE0 + UNIT_SCREEN);
    glBindTexture(GL_TEXTURE_2D, picture);
}

void painter_begin(painter *painter, draw_list *list) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DITHER);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0, 0, 0, 0);
    send_state(NULL, SOLID); /* others may have used the context since the last frame */
    painter->state = SOLID;

    painter->data = draw_list_sort(list);
    geometry_upload(&painter->geometry, &painter->data);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOWS);
    uint64_t casters = hash_casters(&painter->data);
    bool are_shadows_stale = casters != painter->shadow_casters;
    if (are_shadows_stale) {
        glBindTexture(GL_TEXTURE_2D, 0);
        draw_shadow_map(painter);
        painter->shadow_casters = casters;
    }
    glBindTexture(GL_TEXTURE_2D, painter->shadow_map);
    /* No frame pays for both: while the shadows are redrawn, the screen keeps its last picture. */
    if (painter->data.camera.is_on && !are_shadows_stale) {
        film(painter);
    }
}

void painter_draw_world(painter *painter, const render_eye *eyes, int eye_count) {
    const GLuint *programs = painter->shaders[eye_count - 1].programs;
    look_through(painter, eyes, eye_count);
    draw_solids(painter, programs);
    draw_quads(painter, LAYER_DECAL, programs[PROGRAM_QUADS], DECAL);
    draw_ghosts(painter, programs);
    draw_quads(painter, LAYER_WORLD, programs[PROGRAM_QUADS], SEE_THROUGH);
    if (painter->screen.resolved) {
        draw_batches(painter, MATERIAL_SCREEN, EITHER, programs[MATERIAL_SCREEN], IN_FRONT);
    }
    draw_quads(painter, LAYER_FRONT, programs[PROGRAM_QUADS], IN_FRONT);
}

void painter_draw_overlay(painter *painter, int width, int height) {
    painter->uniforms.to_clip[0] =
        mat4_orthographic((vec3){0, (float)height, -1}, (vec3){(float)width, 0, 1});
    send_uniforms(painter);
    draw_quads(painter, LAYER_OVERLAY, painter->shaders[0].programs[PROGRAM_QUADS], IN_FRONT);
}

void painter_copy(painter *painter, GLuint texture, bool must_encode) {
    use(painter, painter->shaders[0].programs[must_encode ? PROGRAM_COPY_ENCODING : PROGRAM_COPY], COPYING);
    glActiveTexture(GL_TEXTURE0 + UNIT_COPY);
    glBindTexture(GL_TEXTURE_2D, texture);
    geometry_draw_cover(&painter->geometry);
    glBindTexture(GL_TEXTURE_2D, 0);
}
