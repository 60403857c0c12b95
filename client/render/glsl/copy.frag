uniform highp sampler2D image;

in vec2 place;
out vec4 result;

void main() {
    result = texelFetch(image, ivec2(place * vec2(textureSize(image, 0))), 0);
#if defined(ENCODING)
    vec3 light = result.rgb;
    result.rgb = mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
#endif
}
