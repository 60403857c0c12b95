// One lamp nearly overhead, so that a shadow shows what a thing is above, and soft light from all around.
// Markings are worked out for each pixel and not stored in a texture, so they are sharp from any distance.
centroid in vec3 v_normal;
centroid in vec4 v_color;
in vec3 v_pattern;
in vec3 v_to_eye;
in vec3 v_shadow;

uniform highp sampler2DShadow shadows;
uniform sampler2D screen;

out vec4 result;

const vec3 LAMP = vec3(0.47, 0.44, 0.38);
const vec3 SKY = vec3(0.58, 0.60, 0.66);
const vec3 BOUNCE = vec3(0.56, 0.51, 0.46);
const vec3 FILL = vec3(-0.10, 0.0, 0.07); // tells one wall from the next
const float SHADE_OPACITY = 0.45;

float lamp_seen() {
    vec3 at = vec3(v_shadow.xy, min(v_shadow.z, 1.0));
    vec2 reach = vec2(1.1, 0.4) / float(SHADOW_MAP_SIZE);
    return 0.25 * (texture(shadows, at + vec3(reach.x, reach.y, 0.0)) +
                   texture(shadows, at + vec3(-reach.x, -reach.y, 0.0)) +
                   texture(shadows, at + vec3(-reach.y, reach.x, 0.0)) +
                   texture(shadows, at + vec3(reach.y, -reach.x, 0.0)));
}

// The share of a pixel that a band covers. A band thinner than the pixel fades and does not flicker.
float band(float from_middle, float half_width, float pixel) {
    float reach = 0.5 * max(pixel, 1e-9);
    return max(min(from_middle + reach, half_width) - max(from_middle - reach, -half_width), 0.0) / (2.0 * reach);
}

// A wave between -1 and 1 that changes sign at each whole number, averaged over a pixel.
float square_wave(float x, float pixel) {
    float width = max(pixel, 1e-3);
    vec2 ends = abs(fract(0.5 * (x + vec2(-0.5, 0.5) * width)) - 0.5);
    return 2.0 * (ends.x - ends.y) / width;
}

vec3 road_color() {
    const vec3 WHITE = vec3(0.88);
    const vec3 RED = vec3(0.80, 0.035, 0.03);
    const vec3 YELLOW = vec3(0.95, 0.62, 0.03);
    const float KERB_WIDTH = 0.026;
    const float KERB_STRIPE = ROAD_PATTERN_LENGTH / 16.0;
    const float CHEQUER = 0.02;

    float across = v_pattern.x;
    float along = v_pattern.y;
    vec2 pixel = fwidth(v_pattern.xy);
    float from_edge = v_pattern.z - abs(across);
    float from_arrow = mod(along, ROAD_PATTERN_LENGTH) - 0.5 * ROAD_PATTERN_LENGTH;

    float kerb_width = KERB_WIDTH * v_color.a;
    float lines = band(from_edge - kerb_width - 0.008, 0.0022, pixel.x);
    lines += band(across, 0.0025, pixel.x) * band(abs(from_arrow) - 0.2, 0.04, pixel.y);
    vec3 color = mix(v_color.rgb, WHITE, lines);

    float arrow = band(from_arrow + 0.9 * abs(across) - 0.015, 0.009, pixel.x + pixel.y);
    color = mix(color, YELLOW, arrow * band(across, 0.034, pixel.x));

    vec3 kerb = mix(RED, WHITE, 0.5 + 0.5 * square_wave(along / KERB_STRIPE, pixel.y / KERB_STRIPE));
    color = mix(color, kerb, band(from_edge, kerb_width, pixel.x));

    float chequers = square_wave(across / CHEQUER, pixel.x / CHEQUER) * square_wave(along / CHEQUER, pixel.y / CHEQUER);
    return mix(color, mix(vec3(0.01), WHITE, 0.5 + 0.5 * chequers), band(along, 3.0 * CHEQUER, pixel.y));
}

float scatter(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3183, 0.3679) + 0.17) * 23.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

vec3 plank_color() {
    const vec2 PLANK = vec2(1.3, 0.16);
    vec2 at = v_pattern.xz / PLANK;
    vec2 pixel = fwidth(at);
    at.x += 0.382 * floor(at.y);
    vec2 from_joint = fract(at + 0.5) - 0.5;
    float joints = band(from_joint.x, 0.0012, pixel.x) + band(from_joint.y, 0.01, pixel.y);
    float contrast = 0.10 * clamp(1.0 - 2.0 * pixel.y, 0.0, 1.0);
    return v_color.rgb * (1.0 + contrast * (scatter(floor(at)) - 0.5)) * (1.0 - 0.25 * joints);
}

vec3 lit(vec3 color, vec3 normal, float lamp) {
    vec3 ambient = mix(BOUNCE, SKY, 0.5 + 0.5 * normal.y) + dot(normal, FILL) + 0.15 * (1.0 - abs(normal.y));
    return color * (ambient + LAMP * lamp * max(dot(normal, to_light), 0.0));
}

float grazing(vec3 normal) {
    return 1.0 - clamp(dot(normal, normalize(v_to_eye)), 0.0, 1.0);
}

vec3 shine(vec3 normal, float lamp) {
    float highlight = pow(max(dot(normal, normalize(to_light + normalize(v_to_eye))), 0.0), 60.0);
    return LAMP * mix(0.25, 0.8, lamp) * highlight + SKY * 0.16 * pow(grazing(normal), 4.0);
}

// The second camera's picture, over a plain backdrop with no horizon, in a rounded frame of the tint.
vec4 screen_color() {
    const vec3 BACKDROP = vec3(0.30, 0.38, 0.52);
    const float CORNER = 0.14;
    const float FRAME = 0.035;
    vec2 half_size = vec2(v_pattern.z, 1.0);
    vec2 at = v_pattern.xy * half_size;
    float outside = length(max(abs(at) - half_size + CORNER + FRAME, 0.0)) - CORNER;
    float pixel = fwidth(at.y);
    vec4 seen = texture(screen, 0.5 + 0.5 * v_pattern.xy);
    vec3 picture = seen.rgb + BACKDROP * (1.0 - seen.a);
    return vec4(mix(v_color.rgb, picture, coverage(outside + FRAME, pixel)), 1.0) * coverage(outside, pixel);
}

void main() {
    vec3 normal = normalize(v_normal);
#if defined(GLOW)
    result = vec4(v_color.rgb, 1.0);
#elif defined(SILHOUETTE)
    result = vec4(mix(v_color.rgb, vec3(1.0), 0.3), 1.0);
#elif defined(SCREEN)
    result = screen_color();
#elif defined(SHADE)
    result = vec4(0.0, 0.0, 0.0, SHADE_OPACITY * (1.0 - lamp_seen()));
#elif defined(GHOST)
    float opacity = mix(v_color.a, sqrt(v_color.a), grazing(normal));
    result = vec4(lit(v_color.rgb, normal, 1.0) + shine(normal, 1.0), 1.0) * opacity;
#elif defined(PLASTIC)
    float lamp = lamp_seen();
    result = vec4(lit(v_color.rgb, normal, lamp) + shine(normal, lamp), 1.0);
#elif defined(ROAD)
    result = vec4(lit(road_color(), normal, lamp_seen()), 1.0);
#elif defined(PLANKS)
    result = vec4(lit(plank_color(), normal, lamp_seen()), 1.0);
#else
    result = vec4(lit(v_color.rgb, normal, lamp_seen()), 1.0);
#endif
}
