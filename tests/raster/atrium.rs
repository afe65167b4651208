//! The published scene `atrium`: what it is made of, its flight and its pictures.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use carom::internals::bench::{Benchmark, SceneName};
use carom::raster::{Camera, Lighting, Options, Scene, Vertex};
use glam::{Vec3, vec3};

use crate::agreement::assert_any_thread_count_agrees;
use crate::gallery::{SIZE, read_png};
use crate::support::{draw, every_backend, psnr};

const STEPS: usize = 600;

/// The scene, and its camera at even steps of the run.
static ATRIUM: LazyLock<(Scene, Vec<Camera>)> = LazyLock::new(|| made_on(3));

fn made_on(threads: usize) -> (Scene, Vec<Camera>) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut benchmark = pool.install(|| Benchmark::new(SceneName::Atrium, SIZE, 0));
    let cameras = (0..=STEPS).map(|step| benchmark.at(step as f32 / STEPS as f32).camera).collect();
    (benchmark.at(0.5).clone(), cameras)
}

fn triangles() -> impl Iterator<Item = [Vec3; 3]> {
    ATRIUM.0.instances.iter().flat_map(|instance| {
        let corner = |index: u32| instance.mesh.vertices()[index as usize].position;
        instance.mesh.triangles().iter().map(move |triangle| triangle.map(corner))
    })
}

#[test]
fn it_has_a_quarter_of_a_million_triangles_of_many_sizes_and_shares_no_mesh() {
    let mut areas: Vec<_> =
        triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).collect();
    areas.sort_by(f32::total_cmp);
    assert_eq!(areas.len(), 260_782);
    let [small, large] = [1, 19].map(|twentieths| areas[areas.len() * twentieths / 20]);
    assert!(large > 100.0 * small, "{small} to {large}");
    let meshes: HashSet<_> = ATRIUM.0.instances.iter().map(|it| Arc::as_ptr(&it.mesh)).collect();
    assert_eq!(meshes.len(), ATRIUM.0.instances.len());
}

#[test]
fn each_gltf_material_has_three_maps_in_a_texture_of_its_own() {
    let (mut textures, mut cut_outs) = (HashSet::new(), HashSet::new());
    let materials = ATRIUM.0.instances.iter().map(|instance| &instance.material);
    for material in materials.filter(|it| it.lighting == Lighting::MetallicRoughness) {
        let maps = [&material.texture, &material.normal_map, &material.metallic_roughness_map];
        let [color, normal, finish] = maps.map(|map| Arc::as_ptr(map.as_ref().unwrap()));
        assert!(color == normal && color == finish);
        textures.insert(color);
        cut_outs.extend(material.cutoff.map(|_| color));
    }
    assert_eq!([textures.len(), cut_outs.len()], [28, 3]);
}

#[test]
fn the_galleries_are_baked_darker_and_warmer_than_the_open_court() {
    let floor_at = |place: Vec3| {
        let meshes = ATRIUM.0.instances.iter().map(|instance| &instance.mesh);
        let all = meshes.flat_map(|mesh| mesh.vertices().iter().zip(mesh.colors()));
        let distance = |vertex: &Vertex| vertex.position.distance(place);
        let upward = all.filter(|(vertex, _)| vertex.normal.y > 0.99);
        *upward.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))).unwrap().1
    };
    let [open, covered] = [-4.5, -9.5].map(|x| floor_at(vec3(x, 0.0, -0.5)));
    assert!(covered.y < 0.9 * open.y, "{covered}, {open}");
    assert!(covered.x / covered.z > open.x / open.z, "{covered}, {open}");
}

#[test]
fn the_camera_keeps_clear_of_everything() {
    let eyes: Vec<_> = ATRIUM.1.iter().step_by(3).map(|camera| camera.position).collect();
    for [a, b, c] in triangles() {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let near = eyes.iter().find(|eye| eye.clamp(low, high).distance_squared(**eye) < 0.16);
        assert!(near.is_none(), "{near:?} is within 0.4 m of the box round {a}, {b} and {c}");
    }
}

#[test]
fn the_flight_is_long_and_never_jerks() {
    let eyes: Vec<_> = ATRIUM.1.iter().map(|camera| camera.position).collect();
    let aims: Vec<_> = ATRIUM.1.iter().map(|camera| camera.forward.normalize()).collect();
    assert!(eyes.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>() > 30.0);
    for (track, most) in [(eyes, 0.002), (aims, 0.0003)] {
        for three in track.windows(3) {
            assert!((three[0] + three[2]).distance(2.0 * three[1]) < most, "{three:?}");
        }
    }
}

#[test]
fn it_is_made_and_drawn_the_same_on_any_number_of_threads() {
    let (alone, _) = made_on(1);
    assert_eq!(alone.instances.len(), ATRIUM.0.instances.len());
    for (one, other) in alone.instances.iter().zip(&ATRIUM.0.instances) {
        assert!(one.mesh.vertices() == other.mesh.vertices());
        assert!(one.mesh.colors() == other.mesh.colors());
    }
    assert_any_thread_count_agrees(&SceneName::Atrium, &alone, Options::default());
}

/// Nothing writes these pictures anew, since a published scene never changes.
#[test]
fn it_looks_as_it_did_when_it_was_published() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/bench");
    for percent in [0, 50, 100] {
        let scene = ATRIUM.0.clone().with_camera(ATRIUM.1[STEPS * percent / 100]);
        let path = folder.join(format!("atrium-{percent}.png"));
        for options in every_backend() {
            let psnr = psnr(&draw(&scene, SIZE, options), &read_png(&path));
            assert!(psnr > 42.0, "{percent}%, {options:?}: {psnr:.1} dB");
        }
    }
}
