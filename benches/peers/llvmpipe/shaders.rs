//! GLSL for one material and one list of lamps, with all that never changes compiled in.

use carom::raster::{Instance, Light, Lighting, Material, Scene};
use glam::Vec3;

use super::lamps::{Shape, is_constant};

const VERTEX: &str = "
layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in mat4x3 to_world;
layout(location = 7) in mat3 normal_to_world;
layout(location = 10) in vec3 tint;
uniform mat4 matrix;
#if JOINTS > 0
layout(location = 11) in vec4 bones;
layout(location = 12) in vec4 shares;
uniform vec4 joints[3 * JOINTS];
#endif

void main() {
    vec3 position = rest_position, normal = rest_normal;
#if JOINTS > 0
    ivec4 first = 3 * ivec4(bones);
    mat3x4 rows;
    for (int i = 0; i < 3; i++)
        rows[i] = joints[first.x + i] * shares.x + joints[first.y + i] * shares.y
            + joints[first.z + i] * shares.z + joints[first.w + i] * shares.w;
    position = vec4(position, 1.0) * rows;
    normal = vec4(normal, 0.0) * rows;
#endif
    vec3 world = to_world * vec4(position, 1.0);
    gl_Position = matrix * vec4(world, 1.0);
#ifdef TEXTURED
    v_uv = uv * UV_SCALE;
#endif
#ifdef TINTED
    v_tint = tint;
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
#elif defined(PerPixel)
    v_normal = normal_to_world * normal;
    v_world = world;
#endif
}";

const FRAGMENT: &str = "
uniform sampler2D picture;
uniform vec3 eye;
out vec4 color;
vec3 n, to_eye, diffuse, specular;

void add(vec3 to_light, vec3 light) {
    diffuse += light * max(dot(n, to_light), 0.0);
    specular += light * raise(max(dot(n, normalize(to_light + to_eye)), 0.0));
}

void add_lamps();

void main() {
    vec4 texel = vec4(1.0);
#ifdef TEXTURED
    texel = texture(picture, v_uv);
#endif
#ifdef TINTED
    texel.rgb *= v_tint;
#endif
#if defined(Unlit)
    color = texel * vec4(DIFFUSE, 1.0);
#elif defined(PerVertex)
    color = texel * vec4(v_diffuse, 1.0);
#else
    n = v_normal, to_eye = normalize(eye - v_world), diffuse = AMBIENT, specular = vec3(0.0);
  #ifdef PerPixel
    n = normalize(n);
  #endif
  #if LIGHTS > 0
    for (int i = 0; i < LIGHTS; i++)
    #ifdef PerPixel
        add(normalize(POSITIONS[i] - v_world), COLORS[i]);
    #else
        add(v_to_light[i], COLORS[i]);
    #endif
  #endif
    add_lamps();
    color = vec4(texel.rgb * DIFFUSE * diffuse + SPECULAR * specular, texel.a);
#endif
}";

/// Each function is called with constants, so that all its choices fold away.
const LAMPS: &str = "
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
}";

/// The vertex shader and the fragment shader of a batch.
pub fn surface(scene: &Scene, first: &Instance, is_tinted: bool, lamps: &[Shape]) -> [String; 2] {
    let Material { lighting, diffuse, specular, power, uv_scale, texture, .. } = &*first.material;
    let mut header = format!(
        "{}#define {lighting:?}\nconst vec3 DIFFUSE = {}, AMBIENT = {};\n\
         const float SPECULAR = {specular:?};\nconst vec2 UV_SCALE = vec2({:?}, {:?});\n{}{}",
        prelude(first),
        vector(*diffuse),
        vector(scene.ambient),
        uv_scale.x,
        uv_scale.y,
        raise(*power),
        constant_lights(scene),
    );
    let mut varyings = match lighting {
        Lighting::Unlit => vec![],
        Lighting::PerVertex => vec!["vec3 v_diffuse"],
        Lighting::VertexDirections => {
            vec!["vec3 v_normal", "vec3 v_world", "vec3 v_to_light[LIGHTS]"]
        }
        _ => vec!["vec3 v_normal", "vec3 v_world"],
    };
    for (is_used, name, varying) in
        [(texture.is_some(), "TEXTURED", "vec2 v_uv"), (is_tinted, "TINTED", "vec3 v_tint")]
    {
        if is_used {
            header += &format!("#define {name}\n");
            varyings.push(varying);
        }
    }
    let fragment = format!("{FRAGMENT}\n{}", add_lamps(lamps));
    [("out", VERTEX), ("in", &fragment)].map(|(direction, body)| {
        let declarations: Vec<_> =
            varyings.iter().map(|varying| format!("{direction} {varying};\n")).collect();
        format!("{header}{}{body}", declarations.concat())
    })
}

/// The same for a shadow map.
pub fn depths(first: &Instance) -> [String; 2] {
    [VERTEX, "void main() {}"].map(|body| prelude(first) + body)
}

/// Its matrix is from clip space to directions.
pub fn sky() -> [String; 2] {
    [
        "uniform mat4 matrix;
        out vec3 v_direction;
        void main() {
            gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0.999999, 1.0);
            v_direction = (matrix * gl_Position).xyz;
        }",
        "uniform samplerCube sky;
        in vec3 v_direction;
        out vec4 color;
        void main() { color = texture(sky, v_direction); }",
    ]
    .map(|body| format!("{VERSION}{body}"))
}

pub fn billboards() -> [String; 2] {
    [
        "layout(location = 0) in vec3 position;
        layout(location = 1) in vec2 uv;
        layout(location = 2) in vec4 tint;
        uniform mat4 matrix;
        noperspective out vec2 v_uv;
        flat out vec4 v_tint;
        void main() { gl_Position = matrix * vec4(position, 1.0), v_uv = uv, v_tint = tint; }",
        "uniform sampler2D picture;
        noperspective in vec2 v_uv;
        flat in vec4 v_tint;
        out vec4 color;
        void main() { color = texture(picture, v_uv) * v_tint; }",
    ]
    .map(|body| format!("{VERSION}{body}"))
}

const VERSION: &str = "#version 330 core\n";

fn prelude(first: &Instance) -> String {
    format!("{VERSION}#define JOINTS {}\n", first.pose.as_ref().map_or(0, |pose| pose.len()))
}

fn constant_lights(scene: &Scene) -> String {
    let lights: Vec<_> = scene.lights.iter().copied().filter(is_constant).collect();
    let list = |name: &str, field: fn(&Light) -> Vec3| {
        let items: Vec<_> = lights.iter().map(field).map(vector).collect();
        format!("const vec3 {name}[] = vec3[]({});\n", items.join(", "))
    };
    let mut text = format!("#define LIGHTS {}\n", lights.len());
    if !lights.is_empty() {
        text += &(list("POSITIONS", |light| light.position) + &list("COLORS", |light| light.color));
    }
    text
}

/// Straight code for each lamp: llvmpipe reads a uniform lane by lane if its index is not constant.
fn add_lamps(lamps: &[Shape]) -> String {
    let mut text = String::new();
    if !lamps.is_empty() {
        text = format!("#define LAMPS {}\n{LAMPS}\n", lamps.len());
    }
    if let Some((last, _)) = lamps.iter().filter_map(|lamp| lamp.shadow).max() {
        text +=
            &format!("uniform sampler2DShadow maps[{0}];\nuniform mat4 to_maps[{0}];\n", last + 1);
    }
    text += "void add_lamps() {\n";
    for (i, &Shape { is_sun, has_cone, attenuates, shadow }) in (0..).step_by(4).zip(lamps) {
        text += &format!("aim({i}, {is_sun}, {has_cone}, {attenuates});\n");
        if let Some((map, side)) = shadow {
            text += &format!("shade({i}, {is_sun}, maps[{map}], to_maps[{map}], {side}.0);\n");
        }
        text += &format!("add(to_lamp, lamps[{i} + 1].rgb * share);\n");
    }
    text + "}"
}

fn vector(Vec3 { x, y, z }: Vec3) -> String {
    format!("vec3({x:?}, {y:?}, {z:?})")
}

/// A function for one whole power, by squaring as Carom does, which llvmpipe runs faster than `pow`.
fn raise(power: u32) -> String {
    let step = |bit| if power >> bit & 1 == 1 { "y *= y * x; " } else { "y *= y; " };
    let steps: String = (0..power.ilog2()).rev().map(step).collect();
    format!("float raise(float x) {{ float y = x; {steps}return y; }}\n")
}
