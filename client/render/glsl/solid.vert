layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 pattern;
layout(location = 3) in vec4 color;
layout(location = 4) in mat3 axes;
layout(location = 7) in vec3 origin;
layout(location = 8) in vec4 tint;

// A ghost is drawn twice, by two programs, and the second must meet the depth of the first.
invariant gl_Position;

// With multisampling, a thin triangle would otherwise be shaded from beyond its edge, and sparkle.
centroid out vec3 v_normal;
centroid out vec4 v_color;
out vec3 v_pattern;
out vec3 v_to_eye;
out vec3 v_shadow;

void main() {
    vec3 world = axes * position + origin;
    vec3 scales_squared = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
    v_normal = normalize(axes * (normal / scales_squared));
    v_to_eye = eyes[VIEW].xyz - world;
    // Looked up a little off the surface, which would otherwise shade itself.
    v_shadow = (to_shadow * vec4(world + 2.0 * shadow_texel * v_normal, 1.0)).xyz * 0.5 + 0.5;
#if defined(ROAD)
    v_color = vec4(linear_of(color.rgb), color.a);
#elif defined(SILHOUETTE)
    v_color = vec4(linear_of(tint.rgb), 1.0);
#else
    v_color = vec4(linear_of(color.rgb) * mix(vec3(1.0), linear_of(tint.rgb), color.a), tint.a);
#endif
#if defined(PLANKS)
    v_pattern = world;
#else
    v_pattern = pattern;
#endif
    gl_Position = to_clip[VIEW] * vec4(world, 1.0);
}
