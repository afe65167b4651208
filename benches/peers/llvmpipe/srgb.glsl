// To linear light and back, by Carom's own quick curves. llvmpipe is slower with sRGB textures and
// frames, or with `pow`.
#ifdef MetallicRoughness
vec3 decode(vec3 shown) {
    return shown * (0.0595441 + shown * (0.3612893 + shown * (0.9006646 - shown * 0.321498)));
}

vec3 encode(vec3 light) {
    vec3 lifted = clamp(light, 0.0, 1.0) + 0.0070044;
    return (lifted * 1.0143020 - 0.0124809) * inversesqrt(lifted) + (0.0632616 - lifted * 0.0666110);
}
#else
#define decode(color) (color)
#define encode(color) (color)
#endif
