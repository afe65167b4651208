//! Drawing from near to far, and rejecting what is hidden, change nothing in the picture.

use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::agreement::{SIZE, SMALL};
use crate::reference;
use crate::support::{Random, difference, draw, every_backend, seeded, unlit};

const RED: u32 = 0xFF_0000;

/// A square from -1 to 1 that faces -z, cut into `cuts` × `cuts` pieces.
fn grid(cuts: u32) -> Arc<Mesh> {
    let vertex = |index: u32| {
        let uv = vec2((index % (cuts + 1)) as f32, (index / (cuts + 1)) as f32) / cuts as f32;
        Vertex { position: vec3(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0), normal: Vec3::NEG_Z, uv }
    };
    let halves = |piece: u32| {
        let first = piece + piece / cuts;
        [[0, 1, cuts + 1], [1, cuts + 2, cuts + 1]].map(|half| half.map(|corner| first + corner))
    };
    let vertices = (0..(cuts + 1).pow(2)).map(vertex).collect();
    Arc::new(Mesh::new(vertices, (0..cuts * cuts).flat_map(halves).collect()))
}

/// Round holes in a green sheet.
fn leaves() -> Material {
    let image = Image::from_fn(64, 64, |x, y| {
        let offset = vec2(x as f32, y as f32) % 32.0 - Vec2::splat(15.5);
        pack_color(vec3(0.2, 0.8, 0.3), offset.length() / 8.0 - 1.0)
    });
    let texture = Some(Arc::new(Texture::new(&image)));
    Material::default().with_texture(texture).with_cutoff(Some(0.5)).with_cull(Cull::None)
}

seeded!(of_two_surfaces_in_one_place_the_first_shows_from_any_camera, 12 of 120);
fn of_two_surfaces_in_one_place_the_first_shows_from_any_camera(seed: u64) {
    let mut random = Random::new(seed);
    let (mesh, turn) = (grid(random.pick(&[1, 3, 8, 40])), random.rotation());
    let cutoff = random.pick(&[None, None, Some(0.5)]);
    let twin = |color| {
        let material = Arc::new(unlit(color).with_cull(Cull::None).with_cutoff(cutoff));
        Instance::new(
            mesh.clone(),
            material,
            Affine3A::from_quat(turn) * Affine3A::from_scale(Vec3::splat(2.0)),
        )
    };
    let scene = Scene::default().with_camera(random.camera(1.0));
    let both = scene.clone().with_instances(vec![twin(Vec3::X), twin(Vec3::Y), twin(Vec3::Z)]);
    let first = scene.with_instances(vec![twin(Vec3::X)]);
    for options in every_backend() {
        let expected = draw(&first, SIZE, options);
        assert!(expected.contains(&RED), "seed {seed} shows nothing");
        assert!(draw(&both, SIZE, options) == expected, "seed {seed}, {options:?}");
    }
}

/// Many sheets of every fineness, some with holes, that hide most of each other.
fn thicket(random: &mut Random) -> Scene {
    let meshes = [1, 4, 12, 30].map(grid);
    let leaves = Arc::new(leaves());
    let sheet = |_| {
        let solid = Material::default().with_diffuse(random.vector(0.2, 1.0)).with_cull(Cull::None);
        let (size, turn) = (Vec3::splat(random.magnitude(0.2, 1.5)), random.rotation());
        let place = Affine3A::from_scale_rotation_translation(size, turn, random.vector(-1.5, 1.5));
        Instance::new(random.pick(&meshes), random.pick(&[leaves.clone(), solid.into()]), place)
    };
    let sheets = (0..40).map(sheet).collect();
    let sun = Light::directional(random.direction(), Vec3::splat(0.7));
    (Scene::default().with_instances(sheets).with_camera(random.camera(2.0)))
        .with_lights(vec![sun])
        .with_ambient(Vec3::splat(0.3))
}

seeded!(a_thicket_matches_the_reference, 3 of 20);
fn a_thicket_matches_the_reference(seed: u64) {
    let scene = thicket(&mut Random::new(seed));
    let reference = reference::render(&scene, SMALL[0], SMALL[1], Filter::Trilinear);
    for options in every_backend() {
        let difference = difference(&draw(&scene, SMALL, options), &reference);
        let is_close =
            difference.psnr > 50.0 && difference.outliers < 4 && difference.compared > 0.7;
        assert!(is_close && reference.covered > 2000, "seed {seed}, {options:?}: {difference:?}");
    }
}

seeded!(the_order_of_solids_changes_no_pixel_of_a_picture_or_its_shadows, 4 of 40);
fn the_order_of_solids_changes_no_pixel_of_a_picture_or_its_shadows(seed: u64) {
    let mut scene = thicket(&mut Random::new(seed));
    scene.lights[0].shadow = Some(Shadow::default().with_size(512));
    let mut reversed = scene.clone();
    reversed.instances.reverse();
    for options in every_backend() {
        let [one, other] = [&scene, &reversed].map(|scene| draw(scene, SIZE, options));
        // Where two sheets cross, a pixel may have exactly the same depth on both.
        let changed = one.iter().zip(&other).filter(|(one, other)| one != other).count();
        assert!(changed < 3, "seed {seed}, {options:?}: {changed}");
    }
}
