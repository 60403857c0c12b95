// Each instance is a draw_quad, and its four vertices are the corners.
layout(location = 0) in vec3 origin;
layout(location = 1) in vec3 across;
layout(location = 2) in vec3 down;
layout(location = 3) in vec4 source;
layout(location = 4) in vec3 half_size_radius;
layout(location = 5) in vec4 border_blur_outset_kind;
layout(location = 6) in vec4 color;

out vec2 v_source;
flat out vec4 v_bounds;
flat out vec3 v_shape;
flat out vec4 v_style;
flat out vec4 v_color;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    v_source = source.xy + corner * source.zw;
    v_bounds = vec4(source.xy + 0.5, source.xy + source.zw - 0.5);
    v_shape = half_size_radius;
    v_style = border_blur_outset_kind;
    v_color = vec4(linear_of(color.rgb), 1.0) * color.a;
    gl_Position = to_clip[VIEW] * vec4(origin + corner.x * across + corner.y * down, 1.0);
}
