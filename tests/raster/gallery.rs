//! A small picture of each feature, compared with one in `tests/data/raster`.
//!
//! With `CAROM_NEW_PICTURES` set, those are written anew. Look at them before you commit them.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::path::Path;
use std::sync::Arc;
use std::{env, fs};

use carom::raster::*;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec2, vec3};

use crate::support::{draw, every_backend, instance, psnr, square, unlit};

pub const SIZE: [usize; 2] = [128, 96];
/// A few pixels on edges may differ between back ends.
const LEAST_PSNR: f64 = 42.0;
const ORANGE: Vec3 = vec3(1.0, 0.5, 0.15);
const AZURE: Vec3 = vec3(0.2, 0.55, 1.0);

/// `paint` gets places from -1 to 1, with y up.
fn texture(paint: impl Fn(Vec2) -> Vec4) -> Option<Arc<Texture>> {
    let image = Image::from_fn(64, 64, |x, y| {
        let color = paint(vec2(x as f32 - 31.5, 31.5 - y as f32) / 32.0);
        pack_color(color.truncate(), color.w)
    });
    Some(Arc::new(Texture::new(&image)))
}

fn checks(dark: Vec4, light: Vec4) -> Option<Arc<Texture>> {
    texture(|at| if at.x * at.y > 0.0 { dark } else { light })
}

/// An arrow that points up, with an orange left half.
fn arrow() -> Material {
    let paint = |at: Vec2| {
        let is_inside = at.x.abs() < if at.y > 0.0 { 0.9 - at.y } else { 0.3 } && at.y > -0.9;
        if at.x < 0.0 { ORANGE } else { AZURE }.extend(is_inside.into())
    };
    unlit(Vec3::ONE).with_texture(texture(paint)).with_blend(Blend::Alpha)
}

/// Blue above with a sun ahead to the right, and checked ground below.
fn surroundings() -> Arc<CubeMap> {
    Arc::new(CubeMap::from_fn(64, |way| match (way / way.y).floor().element_sum() % 2.0 {
        _ if way.distance(vec3(0.4, 0.3, 0.866)) < 0.12 => vec3(1.0, 1.0, 0.6),
        _ if way.y > -0.1 => Vec3::splat(0.9).lerp(AZURE, way.y.max(0.0).sqrt()),
        0.0 => vec3(0.2, 0.4, 0.1),
        _ => vec3(0.6, 0.5, 0.3),
    }))
}

fn at(x: f32, y: f32, z: f32, size: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z)) * Affine3A::from_scale(Vec3::splat(size))
}

fn shiny(color: Vec3) -> Material {
    Material::default().with_diffuse(color).with_specular(0.8).with_power(20)
}

fn ball(material: Material, x: f32) -> Instance {
    instance(shapes::sphere(26), material, at(x, 0.8, 0.0, 0.8))
}

fn pair(left: Material, right: Material) -> Scene {
    stage([ball(left, -0.95), ball(right, 0.95)])
}

/// Things on a checked floor, in sunlight from the upper left.
fn stage(things: impl IntoIterator<Item = Instance>) -> Scene {
    let tiles = checks(Vec3::splat(0.6).extend(1.0), Vec3::splat(0.8).extend(1.0));
    let level = at(0.0, 0.0, 0.0, 20.0) * Affine3A::from_rotation_x(FRAC_PI_2);
    let floor = instance(square(20.0), Material::default().with_texture(tiles), level);
    Scene::default()
        .with_camera(
            Camera::looking_at(vec3(0.0, 2.0, -3.6), Vec3::Y * 0.7).with_vertical_fov(0.85),
        )
        .with_instances([floor].into_iter().chain(things).collect())
        .with_lights(vec![Light::directional(vec3(1.0, -1.3, 0.7), Vec3::ONE)])
        .with_ambient(Vec3::splat(0.2))
        .with_background(vec3(0.1, 0.12, 0.2))
}

fn lights() -> Vec<(&'static str, Scene)> {
    let lit_by = |lights| pair(shiny(ORANGE), shiny(AZURE)).with_lights(lights);
    let spot = Light::spot(vec3(2.0, 4.0, -1.0), vec3(-2.0, -4.0, 1.0), [0.35, 0.5], Vec3::ONE);
    let ring = (0..12).map(|index| {
        let way = Vec2::from_angle(index as f32 / 12.0 * TAU) * 1.9;
        Light::point(vec3(way.x, 0.3, way.y), Vec3::AXES[index % 3] * 1.5).with_range(1.0)
    });
    let bulb =
        Light::point(vec3(0.0, 1.0, -1.0), Vec3::splat(2.0)).with_attenuation([1.0, 0.0, 1.0]);
    let shadow = Some(Shadow::default().with_size(256).with_region(Some((Vec3::ZERO, 4.0))));
    let sun = stage([]).lights[0];
    vec![
        ("directional", lit_by(vec![sun])),
        ("point-attenuated", lit_by(vec![bulb])),
        ("points-ranged", lit_by(ring.collect())),
        ("spot", lit_by(vec![spot])),
        ("shadow-directional", lit_by(vec![sun.with_shadow(shadow)])),
        ("shadow-spot", lit_by(vec![spot.with_shadow(shadow)])),
    ]
}

fn maps() -> Vec<(&'static str, Scene)> {
    let studs = texture(|at| {
        let tilt = if at.length() < 0.7 { at } else { Vec2::ZERO };
        (tilt.extend((1.0 - tilt.length_squared()).sqrt()) * 0.5 + 0.5).extend(1.0)
    });
    let studded = shiny(ORANGE).with_normal_map(studs).with_uv_scale(Vec2::splat(2.0));
    let mask = checks(Vec4::W, Vec4::ONE);
    let patchy = shiny(AZURE * 0.3).with_uv_scale(vec2(3.0, 6.0));
    let glowing = patchy.clone().with_emissive(ORANGE).with_emissive_map(mask.clone());
    let mirror = Reflection::new(surroundings(), Vec3::ONE);
    let [sharp, dull] = [0.0, 0.6]
        .map(|blur| unlit(Vec3::ZERO).with_reflection(Some(mirror.clone().with_blur(blur))));
    let mut outdoors = pair(sharp, dull).with_sky(Some(surroundings()));
    outdoors.instances.remove(0);
    outdoors.camera = Camera::looking_at(vec3(0.0, 0.8, -2.6), Vec3::Y).with_vertical_fov(1.1);
    let panel = instance(square(1.0), studded.clone(), at(-0.95, 0.8, 0.0, 0.8));
    vec![
        ("blinn-and-phong", pair(shiny(AZURE), shiny(AZURE).with_highlight(Highlight::Phong))),
        ("normal-map", stage([panel, ball(studded.with_uv_scale(vec2(4.0, 8.0)), 0.95)])),
        ("specular-and-emissive-maps", pair(patchy.with_power(3).with_specular_map(mask), glowing)),
        ("sky-and-reflections", outdoors),
    ]
}

fn fogs() -> Vec<(&'static str, Scene)> {
    let row = (0..6).map(|z| z as f32).map(|z| {
        instance(shapes::cylinder(16), shiny(ORANGE), at(z * 0.9 - 1.3, 0.0, z * 2.0, 0.5))
    });
    let grey = vec3(0.7, 0.75, 0.85);
    let scene = stage(row).with_fog_color(grey).with_background(grey);
    vec![
        ("fog-linear", scene.clone().with_fog(Fog::Linear { start: 5.0, end: 12.0 })),
        ("fog-exp", scene.clone().with_fog(Fog::Exp { density: 0.15 })),
        ("fog-exp2", scene.with_fog(Fog::Exp2 { density: 0.15 })),
    ]
}

fn states() -> Vec<(&'static str, Scene)> {
    let panes =
        [(Blend::Alpha, -1.2), (Blend::Add, 0.0), (Blend::Multiply, 1.2)].map(|(blend, x)| {
            let material = unlit(ORANGE).with_blend(blend).with_opacity(0.6);
            instance(square(1.0), material, at(x * 0.8, 1.0, -1.0, 0.42))
        });
    let lattice = shiny(ORANGE)
        .with_texture(checks(Vec4::ONE.with_w(0.0), Vec4::ONE))
        .with_uv_scale(vec2(2.0, 4.0))
        .with_cutoff(Some(0.5));
    let mut cut = pair(lattice.clone(), lattice.clone().with_cull(Cull::None));
    cut.lights = lights().swap_remove(4).1.lights;
    let sunk = [(Depth::ReadOnly, -1.0), (Depth::Ignored, 1.0)].map(|(depth, x)| {
        instance(shapes::sphere(26), shiny(AZURE).with_depth(depth), at(x, 0.0, 0.0, 0.7))
    });
    let decal = arrow().with_uv_scale(vec2(3.0, 6.0));
    let hues = shapes::sphere(26)
        .vertices()
        .iter()
        .map(|it| (it.normal * 0.5 + 0.5).extend(1.0))
        .collect();
    let colored =
        ball(shiny(Vec3::ONE), 0.95).with_mesh(shapes::sphere(26).with_colors(hues).into());
    vec![
        ("blends", stage([ball(shiny(AZURE), 0.0)].into_iter().chain(panes))),
        ("cut-off-and-culling", cut),
        ("depth-states", stage(sunk)),
        (
            "pass-and-vertex-colours",
            stage([ball(shiny(Vec3::ONE).with_passes(vec![decal]), -0.95), colored]),
        ),
    ]
}

fn primitives() -> Vec<(&'static str, Scene)> {
    let post = [instance(
        shapes::cylinder(16),
        shiny(Vec3::ONE),
        Affine3A::from_scale(vec3(0.3, 1.6, 0.3)),
    )];
    let billboards = vec![
        Billboard::new(vec3(0.4, 1.0, 1.5), Vec2::splat(1.5)),
        Billboard::new(vec3(-1.2, 0.7, 0.0), Vec2::ONE).with_rotation(0.6),
        Billboard::new(vec3(1.2, 0.5, -0.5), Vec2::splat(0.4)).with_stretch(vec3(0.8, 0.4, 0.0)),
    ];
    let sprites = [(24.0, 0.0), (64.0, 0.6), (104.0, FRAC_PI_2)].map(|(x, turn)| {
        Sprite::new(arrow().into(), vec2(x, 48.0), Vec2::splat(40.0)).with_rotation(turn)
    });
    let core = texture(|at| Vec4::ONE.with_w((1.0 - at.x.abs()).powi(2)));
    let glow = unlit(ORANGE * 1.5).with_texture(core).with_blend(Blend::Add);
    let coil = (0..100).map(|step| step as f32 / 6.0).map(|turn| {
        BeamPoint::new(vec3(turn.cos() * 1.2, 0.9 + turn.sin() * 0.7, turn * 0.6 - 0.8), 0.4)
    });
    let beam = Beam::new(glow.into(), coil.collect()).with_fade(Some([4.0, 12.0]));
    vec![
        (
            "billboards",
            stage(post.clone()).with_billboards(vec![Billboards::new(arrow().into(), billboards)]),
        ),
        ("sprites", stage(post.clone()).with_sprites(sprites.into())),
        ("beam", stage(post).with_lights(Vec::new()).with_beams(vec![beam])),
    ]
}

fn meshes() -> Vec<(&'static str, Scene)> {
    let coarse = shapes::sphere(6).with_coarser(shapes::cylinder(3).into(), 25.0);
    let detailed = Arc::new(shapes::sphere(26).with_coarser(coarse.into(), 50.0));
    let levels = [(-1.1, 0.0), (0.4, 1.0), (3.0, 5.0)].map(|(x, z)| {
        ball(shiny(ORANGE), 0.0).with_mesh(detailed.clone()).with_transform(at(x, 0.6, z, 0.6))
    });

    let round = shapes::sphere(26);
    let stretched = round
        .vertices()
        .iter()
        .map(|it| Vertex { position: it.position * vec3(0.3, 0.3, 1.0), ..*it });
    let weights = round.vertices().iter().map(|it| (it.position.z + 0.5).clamp(0.0, 1.0));
    let weights =
        weights.map(|it| Weights { joints: [0, 1, 0, 0], shares: [1.0 - it, it, 0.0, 0.0] });
    let limb = Arc::new(
        Mesh::new(stretched.collect(), round.triangles().into()).with_weights(weights.collect()),
    );
    let limbs = [(-1.3, 0.0), (-0.3, 0.7), (0.8, 1.4)].map(|(x, bend)| {
        let upright = Affine3A::from_rotation_translation(
            Quat::from_rotation_x(-FRAC_PI_2),
            vec3(x, 1.0, 0.0),
        );
        Instance::new(limb.clone(), shiny(AZURE).into(), upright)
            .with_pose(Some([Affine3A::IDENTITY, Affine3A::from_rotation_y(bend)].into()))
    });

    let effects =
        [(Effect::Explode { distance: 0.5 }, -1.0), (Effect::Spikes { height: 0.6 }, 1.0)];
    let effects = effects.map(|(effect, x)| {
        let material = shiny(ORANGE).with_cull(Cull::None);
        instance(shapes::sphere(10), material, at(x, 0.9, 0.0, 0.55)).with_effect(effect)
    });
    let mut level_view = stage(levels.clone());
    level_view.camera.orthographic_height = Some(5.5);
    vec![
        ("levels-of-detail", stage(levels)),
        ("skinning", stage(limbs)),
        ("explode-and-spikes", stage(effects)),
        ("orthographic", level_view),
    ]
}

fn write_png(pixels: &[u32], path: &Path) {
    let [width, height] = SIZE.map(|side| side as u32);
    let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Rgb);
    let bytes = pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1));
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(bytes)).unwrap();
}

pub fn read_png(path: &Path) -> Vec<u32> {
    let file = std::io::BufReader::new(fs::File::open(path).unwrap());
    let mut bytes = vec![0; 3 * SIZE[0] * SIZE[1]];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut bytes).unwrap();
    bytes.chunks(3).map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect()
}

#[test]
fn each_feature_looks_as_it_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/raster");
    let scenes = [lights(), maps(), fogs(), states(), primitives(), meshes()].concat();
    for (name, scene) in &scenes {
        let path = folder.join(format!("{name}.png"));
        if env::var_os("CAROM_NEW_PICTURES").is_some() {
            write_png(&draw(scene, SIZE, Options::default()), &path);
        }
        let expected = read_png(&path);
        for options in every_backend() {
            let psnr = psnr(&draw(scene, SIZE, options), &expected);
            assert!(psnr > LEAST_PSNR, "{name}, {options:?}: {psnr:.1} dB");
        }
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), scenes.len(), "a picture has no scene");
}
