// In front of every shader. shaders.c defines VIEW, the constants in capitals and the material.
precision highp float;

layout(std140) uniform pass {
    mat4 to_clip[2];
    mat4 to_shadow;
    vec4 eyes[2];
    vec3 to_light;
    float shadow_texel;
};

vec3 linear_of(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

// How much of a pixel is inside a shape, given the distance outside it and the pixel's size.
float coverage(float outside, float pixel) {
    return clamp(0.5 - outside / max(pixel, 1e-9), 0.0, 1.0);
}
