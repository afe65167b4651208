layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in mat4x3 to_world;
layout(location = 7) in mat3 normal_to_world;
layout(location = 10) in vec4 tint;
layout(location = 13) in vec4 vertex_color;
layout(location = 14) in vec4 rest_tangent;
uniform mat4 matrix;
#if JOINTS > 0
layout(location = 11) in vec4 bones;
layout(location = 12) in vec4 shares;
uniform vec4 joints[3 * JOINTS];
#endif
invariant gl_Position;

void main() {
    vec3 position = rest_position, normal = rest_normal, tangent = rest_tangent.xyz;
#if JOINTS > 0
    ivec4 first = 3 * ivec4(bones);
    mat3x4 rows;
    for (int i = 0; i < 3; i++)
        rows[i] = joints[first.x + i] * shares.x + joints[first.y + i] * shares.y
            + joints[first.z + i] * shares.z + joints[first.w + i] * shares.w;
    position = vec4(position, 1.0) * rows;
    normal = vec4(normal, 0.0) * rows;
    tangent = vec4(tangent, 0.0) * rows;
#endif
    vec3 world = to_world * vec4(position, 1.0);
    gl_Position = matrix * vec4(world, 1.0);
#ifdef MAPPED
    v_uv = uv * UV_SCALE + UV_OFFSET;
#endif
#ifdef TANGENTS
    v_tangent = vec4(mat3(to_world) * tangent, rest_tangent.w * sign(determinant(mat3(to_world))));
#endif
    vec4 color = vec4(decode(tint.rgb), tint.a);
#ifdef COLORED
    color *= vec4(decode(vertex_color.rgb), vertex_color.a);
#endif
#ifdef TINTED
    v_tint = color.rgb;
#endif
#ifdef FADED
    v_alpha = color.a;
#endif
#if defined(PerVertex)
    vec3 n = normalize(normal_to_world * normal);
    v_diffuse = DIFFUSE * AMBIENT;
    for (int i = 0; i < LIGHTS; i++)
        v_diffuse += DIFFUSE * COLORS[i] * max(dot(n, normalize(POSITIONS[i] - world)), 0.0);
#elif defined(VertexDirections)
    v_normal = normalize(normal_to_world * normal);
    v_world = world;
    for (int i = 0; i < LIGHTS; i++)
        v_to_light[i] = normalize(POSITIONS[i] - world);
#elif !defined(Unlit)
    v_normal = normal_to_world * normal;
    v_world = world;
#endif
}
