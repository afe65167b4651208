uniform sampler2D color_map, normal_map, metallic_roughness_map, specular_map, emissive_map;
uniform sampler2D occlusion_map;
uniform vec3 eye;
out vec4 color;
vec3 n, to_eye, diffuse, specular;

#ifdef MetallicRoughness
float metal, gloss, alpha_squared, masking;

float smith(float cosine) {
    return cosine + sqrt(alpha_squared + (1.0 - alpha_squared) * cosine * cosine);
}

// Carom's form of glTF's equation: a term that scales the base colour, and one that is added.
void add(vec3 to_light, vec3 light) {
    vec3 halfway = normalize(to_light + to_eye);
    float facing = max(dot(n, to_light), 0.0), height = max(dot(n, halfway), 0.0);
    float spread = height * height * (alpha_squared - 1.0) + 1.0;
    float microfacets = alpha_squared / (spread * spread * smith(facing) * masking);
    float grazing = 1.0 - dot(to_eye, halfway), squared = grazing * grazing;
    float fresnel = squared * squared * grazing * facing, rest = facing - fresnel;
    diffuse += light * ((1.0 - metal - gloss + metal * microfacets) * rest);
    specular += light * ((gloss * rest + fresnel) * microfacets);
}

void start_terms() {
    vec2 finish = vec2(ROUGHNESS, METALLIC);
  #ifdef HAS_metallic_roughness_map
    finish *= texture(metallic_roughness_map, v_uv).gb;
  #endif
    float roughness = max(finish.x, 1.0 / 16.0), alpha = roughness * roughness;
    metal = finish.y, gloss = 0.04 * (1.0 - metal), alpha_squared = alpha * alpha;
    masking = smith(abs(dot(n, to_eye)));
    specular = AMBIENT * gloss, diffuse = AMBIENT - specular;
  #ifdef HAS_occlusion_map
    float open = texture(occlusion_map, v_uv).r;
    specular *= open, diffuse *= open;
  #endif
}
#else
void add(vec3 to_light, vec3 light) {
    diffuse += light * max(dot(n, to_light), 0.0);
    specular += light * raise(max(dot(n, normalize(to_light + to_eye)), 0.0));
}

void start_terms() {
    diffuse = AMBIENT, specular = vec3(0.0);
}
#endif

#if defined(TANGENTS)
void bend(float side) {
    vec3 up = normalize(cross(v_tangent.xyz, n)), bent = texture(normal_map, v_uv).rgb - 0.5;
    n = normalize(cross(n, up) * (bent.x * side) + up * (bent.y * sign(v_tangent.w)) + n * bent.z);
}
#elif defined(HAS_normal_map)
// The map's axes follow each triangle's texture coordinates, as Carom's do.
void bend(float side) {
    vec2 across = dFdx(v_uv), down = dFdy(v_uv);
    float turn = across.x * down.y < across.y * down.x ? -1.0 : 1.0;
    vec3 along_v = cross(n, dFdx(v_world) * down.y - dFdy(v_world) * across.y);
    along_v *= side * inversesqrt(dot(along_v, along_v) + 1e-37);
    vec3 bent = texture(normal_map, v_uv).rgb - 0.5;
    n = normalize(cross(along_v, n) * (bent.x * turn) - along_v * bent.y + n * bent.z);
}
#endif

// Carom's tone mapping.
vec3 roll_off(vec3 light) {
    float least = clamp(min(light.r, min(light.g, light.b)), 0.0, 0.04);
    light -= least - 12.5 * least * least;
    float peak = max(max(light.r, light.g), max(light.b, 0.7)), shown = 1.0 - 0.09 / (peak - 0.4);
    return mix(vec3(shown), light * (shown / peak), 1.0 / ((peak - shown) * 0.15 + 1.0));
}

void add_lamps();

void main() {
    vec4 texel = vec4(1.0, 1.0, 1.0, OPACITY);
#ifdef HAS_color_map
    texel *= texture(color_map, v_uv);
    texel.rgb = decode(texel.rgb);
#endif
#ifdef TINTED
    texel.rgb *= v_tint;
#endif
#ifdef FADED
    texel.a *= v_alpha;
#endif
#if defined(Unlit)
    color = texel * vec4(DIFFUSE, 1.0);
#elif defined(PerVertex)
    color = texel * vec4(v_diffuse, 1.0);
#else
    float side = TWO_SIDED && !gl_FrontFacing ? -1.0 : 1.0;
    n = v_normal * side, to_eye = normalize(eye - v_world);
  #ifndef VertexDirections
    n = normalize(n);
  #endif
  #ifdef HAS_normal_map
    bend(side);
  #endif
    start_terms();
  #if LIGHTS > 0
    for (int i = 0; i < LIGHTS; i++)
    #ifdef VertexDirections
        add(v_to_light[i], COLORS[i]);
    #else
        add(normalize(POSITIONS[i] - v_world), COLORS[i]);
    #endif
  #endif
    add_lamps();
  #if defined(HAS_specular_map) && !defined(MetallicRoughness)
    specular *= texture(specular_map, v_uv).rgb;
  #endif
    color = vec4(texel.rgb * DIFFUSE * diffuse + SPECULAR * specular, texel.a);
#endif
#ifdef HAS_emissive_map
    color.rgb += EMISSIVE * decode(texture(emissive_map, v_uv).rgb);
#else
    color.rgb += EMISSIVE;
#endif
#ifdef ROLL_OFF
    color.rgb = roll_off(color.rgb);
#endif
    color.rgb = encode(color.rgb);
#ifdef CUTOFF
    if (texel.a < CUTOFF) discard;
#endif
}
