//! GLSL for one material, with all that never changes compiled in.

use carom::raster::{Light, Lighting, Material};
use glam::Vec3;

const VERTEX: &str = "
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in mat4x3 to_world;
layout(location = 7) in mat3 normal_to_world;
uniform mat4 to_clip;
uniform vec3 eye;

void main() {
    vec3 world = to_world * vec4(position, 1.0);
    gl_Position = to_clip * vec4(world, 1.0);
    v_uv = uv;
#if defined(PerVertex)
    vec3 n = normalize(normal_to_world * normal);
    v_diffuse = vec3(0.0);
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

void main() {
    vec4 texel = texture(picture, v_uv);
#if defined(Unlit)
    color = texel * vec4(DIFFUSE, 1.0);
#elif defined(PerVertex)
    color = texel * vec4(v_diffuse, 1.0);
#else
    vec3 n = v_normal, to_eye = normalize(eye - v_world), diffuse = vec3(0.0), specular = vec3(0.0);
  #ifdef PerPixel
    n = normalize(n);
  #endif
    for (int i = 0; i < LIGHTS; i++) {
  #ifdef PerPixel
        vec3 to_light = normalize(POSITIONS[i] - v_world);
  #else
        vec3 to_light = v_to_light[i];
  #endif
        diffuse += COLORS[i] * max(dot(n, to_light), 0.0);
        specular += COLORS[i] * raise(max(dot(n, normalize(to_light + to_eye)), 0.0));
    }
    color = vec4(texel.rgb * DIFFUSE * diffuse + SPECULAR * specular, texel.a);
#endif
}";

/// The vertex shader and the fragment shader.
pub fn sources(material: &Material, lights: &[Light]) -> [String; 2] {
    let Material { lighting, diffuse, specular, power, .. } = material;
    let mut header = format!(
        "#version 330 core\n#define {lighting:?}\nconst vec3 DIFFUSE = {};\nconst float SPECULAR = {specular:?};\n{}",
        vector(*diffuse),
        raise(*power),
    );
    if *lighting != Lighting::Unlit {
        let list = |field: fn(&Light) -> Vec3| {
            lights.iter().map(field).map(vector).collect::<Vec<_>>().join(", ")
        };
        header += &format!(
            "const int LIGHTS = {};\nconst vec3 POSITIONS[] = vec3[]({});\nconst vec3 COLORS[] = vec3[]({});\n",
            lights.len(),
            list(|light| light.position),
            list(|light| light.color),
        );
    }
    let varyings: &[&str] = match lighting {
        Lighting::Unlit => &["vec2 v_uv"],
        Lighting::PerVertex => &["vec2 v_uv", "vec3 v_diffuse"],
        Lighting::VertexDirections => {
            &["vec2 v_uv", "vec3 v_normal", "vec3 v_world", "vec3 v_to_light[LIGHTS]"]
        }
        _ => &["vec2 v_uv", "vec3 v_normal", "vec3 v_world"],
    };
    [("out", VERTEX), ("in", FRAGMENT)].map(|(direction, body)| {
        let declarations: Vec<_> =
            varyings.iter().map(|varying| format!("{direction} {varying};\n")).collect();
        format!("{header}{}{body}", declarations.concat())
    })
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
