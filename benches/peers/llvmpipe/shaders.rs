//! GLSL for one material and one list of lamps, with all that never changes compiled in.

use carom::raster::{Blend, Cull, Instance, Lighting, Material, Scene, ToneMapping};
use glam::Vec3;

use super::lamps::{Shape, for_shader, is_constant, strength};
use super::textures::{MAPS, maps_of};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pass {
    /// For a shadow map, or before the colours.
    Depths,
    /// `cuts` is false if a pass of depths has made the holes already.
    Colors { lamps: Vec<Shape>, cuts: bool },
}

/// The vertex shader and the fragment shader of a batch.
pub fn surface(scene: &Scene, first: &Instance, is_tinted: bool, pass: &Pass) -> [String; 2] {
    let (mut material, mut lamps) = ((*first.material).clone(), &[][..]);
    match pass {
        Pass::Depths => {
            let texture = material.texture.filter(|_| material.cutoff.is_some());
            material = (Material::default().with_lighting(Lighting::Unlit).with_texture(texture))
                .with_uv_scale(material.uv_scale)
                .with_uv_offset(material.uv_offset)
                .with_opacity(material.opacity)
                .with_cutoff(material.cutoff);
        }
        Pass::Colors { lamps: shapes, cuts } => {
            (lamps, material.cutoff) = (shapes, material.cutoff.filter(|_| *cuts));
        }
    }
    let joints = first.pose.as_ref().map_or(0, |pose| pose.len());
    let mut header = format!("{VERSION}#define JOINTS {joints}\n{}", constants(scene, &material));
    let mut varyings = match material.lighting {
        Lighting::Unlit => vec![],
        Lighting::PerVertex => vec!["vec3 v_diffuse"],
        Lighting::VertexDirections => {
            vec!["vec3 v_normal", "vec3 v_world", "vec3 v_to_light[LIGHTS]"]
        }
        _ => vec!["vec3 v_normal", "vec3 v_world"],
    };
    let is_colored = !first.mesh.colors().is_empty();
    let has_tangents = material.normal_map.is_some() && !first.mesh.tangents().is_empty();
    let has_alpha = material.blend != Blend::Opaque || material.cutoff.is_some();
    for (is_used, name, varying) in [
        (maps_of(&material).iter().any(Option::is_some), "MAPPED", Some("vec2 v_uv")),
        (has_tangents, "TANGENTS", Some("vec4 v_tangent")),
        (is_colored, "COLORED", None),
        ((is_tinted || is_colored) && *pass != Pass::Depths, "TINTED", Some("vec3 v_tint")),
        ((is_tinted || is_colored) && has_alpha, "FADED", Some("float v_alpha")),
    ] {
        if is_used {
            header += &format!("#define {name}\n");
            varyings.extend(varying);
        }
    }
    let mut fragment = format!("{}{}", include_str!("surface.frag"), add_lamps(lamps));
    if *pass == Pass::Depths && material.cutoff.is_none() {
        fragment = "void main() {}".into();
    }
    [("out", include_str!("surface.vert")), ("in", &fragment)].map(|(direction, body)| {
        let declarations: Vec<_> =
            varyings.iter().map(|varying| format!("{direction} {varying};\n")).collect();
        format!("{header}{}{}{body}", include_str!("srgb.glsl"), declarations.concat())
    })
}

fn constants(scene: &Scene, material: &Material) -> String {
    let Material { lighting, metallic, roughness, opacity, uv_scale, uv_offset, .. } = material;
    let specular = if *lighting == Lighting::MetallicRoughness { 1.0 } else { material.specular };
    let [diffuse, ambient, emissive] = [material.diffuse, scene.ambient, material.emissive]
        .map(|color| vector(for_shader(color, material)));
    let [scale, offset] = [uv_scale, uv_offset].map(|it| format!("vec2({:?}, {:?})", it.x, it.y));
    let mut text = format!(
        "#define {lighting:?}
        const vec3 DIFFUSE = {diffuse}, AMBIENT = {ambient}, EMISSIVE = {emissive};
        const float SPECULAR = {specular:?}, OPACITY = {opacity:?};
        const float METALLIC = {metallic:?}, ROUGHNESS = {roughness:?};
        const vec2 UV_SCALE = {scale}, UV_OFFSET = {offset};
        const bool TWO_SIDED = {};\n",
        material.cull != Cull::Back,
    );
    for ((name, _), _) in MAPS.iter().zip(maps_of(material)).filter(|(_, map)| map.is_some()) {
        text += &format!("#define HAS_{name}\n");
    }
    if *lighting == Lighting::MetallicRoughness && scene.tone_mapping == ToneMapping::RollOff {
        text += "#define ROLL_OFF\n";
    }
    text.extend(material.cutoff.map(|cutoff| format!("#define CUTOFF {cutoff:?}\n")));
    text + &raise(material.power.max(1)) + &constant_lights(scene, material)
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
        "uniform sampler2D color_map;
        noperspective in vec2 v_uv;
        flat in vec4 v_tint;
        out vec4 color;
        void main() { color = texture(color_map, v_uv) * v_tint; }",
    ]
    .map(|body| format!("{VERSION}{body}"))
}

const VERSION: &str = "#version 330 core\n";

fn constant_lights(scene: &Scene, material: &Material) -> String {
    let lights = scene.lights.iter().filter(|light| is_constant(light));
    let (positions, colors): (Vec<_>, Vec<_>) =
        lights.map(|it| (vector(it.position), vector(strength(it, scene, material)))).unzip();
    let mut text = format!("#define LIGHTS {}\n", positions.len());
    for (name, items) in [("POSITIONS", positions), ("COLORS", colors)] {
        if !items.is_empty() {
            text += &format!("const vec3 {name}[] = vec3[]({});\n", items.join(", "));
        }
    }
    text
}

/// Straight code for each lamp: llvmpipe reads a uniform lane by lane if its index is not constant.
fn add_lamps(lamps: &[Shape]) -> String {
    let mut text = String::new();
    if !lamps.is_empty() {
        text = format!("#define LAMPS {}\n{}", lamps.len(), include_str!("lamps.glsl"));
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
