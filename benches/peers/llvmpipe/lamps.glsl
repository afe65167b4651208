// Each function is called with constants, so that all its choices fold away.

// For each: position and 1 / range squared; colour and the cone's shift; backward and the cone's
// scale; attenuation and the width of a texel of its shadow map.
uniform vec4 lamps[4 * LAMPS];
vec3 to_lamp;
float share;

void aim(int i, bool is_sun, bool has_cone, bool attenuates) {
    to_lamp = lamps[i + 2].xyz, share = 1.0;
    if (is_sun) return;
    vec3 offset = lamps[i].xyz - v_world;
    float squared = dot(offset, offset), nearness = inversesqrt(squared);
    to_lamp = offset * nearness;
    share = max(1.0 - squared * lamps[i].w, 0.0);
    share *= share;
    if (attenuates) share /= dot(lamps[i + 3].xyz, vec3(1.0, squared * nearness, squared));
    if (has_cone)
        share *= smoothstep(0.0, 1.0, dot(to_lamp, lamps[i + 2].xyz) * lamps[i + 2].w + lamps[i + 1].w);
}

// Carom's filter of 4 x 4 texels, in four bilinear comparisons, from a point lifted off its surface.
void shade(int i, bool is_sun, sampler2DShadow map, mat4 to_map, float side) {
    if (share <= 0.0) return;
    float facing = dot(n, lamps[i + 2].xyz);
    float lift = (0.25 + 2.83 * sqrt(max(1.0 - facing * facing, 0.0))) * lamps[i + 3].w;
    if (!is_sun) lift *= dot(lamps[i].xyz - v_world, lamps[i + 2].xyz);
    vec4 place = to_map * vec4(v_world + n * lift, 1.0);
    if (!is_sun) place.xyz /= place.w;
    vec2 second = floor(place.xy - 0.5), past = place.xy - 0.5 - second;
    vec2 early = 2.0 - past, late = 1.0 + past;
    vec2 low = (second - 0.5 + 1.0 / early) / side, high = (second + 1.5 + past / late) / side;
    share *= (early.y * (early.x * texture(map, vec3(low, place.z))
            + late.x * texture(map, vec3(high.x, low.y, place.z)))
        + late.y * (early.x * texture(map, vec3(low.x, high.y, place.z))
            + late.x * texture(map, vec3(high, place.z)))) / 9.0;
}
