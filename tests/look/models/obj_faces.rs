//! The faces of OBJ files: their precision, their smoothing, and those that lie on one another.

use std::sync::Arc;

use super::{GREEN, RED, SIDE, assert_colors, load, show};
use carom::internals::import::{Figure, Model};
use carom::raster::{Camera, Cull, Image, Renderer, Scene};
use glam::{Affine3A, Vec3, dvec3, vec3};

const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";
const PAINTS: &str = "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\nnewmtl veil\nKd 0 1 0\nd 0.5";

fn painted(obj: &str) -> Arc<Model> {
    let obj = format!("mtllib m.mtl\n{obj}");
    load(&[("m.obj", obj.as_bytes()), ("m.mtl", PAINTS.as_bytes())]).unwrap()
}

/// The colours in a picture from `eye`, in even white light, but for the black round the model.
fn colors_from(eye: Vec3, model: &Arc<Model>) -> Vec<u32> {
    let camera = Camera::looking_at(eye, Vec3::ZERO);
    let mut scene = Scene::default().with_camera(camera).with_ambient(Vec3::ONE);
    Figure::new(model.clone()).append(Affine3A::IDENTITY, &mut scene);
    let mut image = Image::new(SIDE, SIDE);
    Renderer::default().draw(&scene, &mut image.frame());
    let mut colors = Vec::from_iter(image.pixels().iter().map(|it| it & 0xff_ffff));
    colors.retain(|&color| color != 0);
    colors.sort_unstable();
    colors.dedup();
    colors
}

const FRONT: Vec3 = vec3(1.0, 0.6, -2.0);
const BACK: Vec3 = vec3(1.0, 0.6, 2.0);

#[test]
fn faces_back_to_back_each_show_from_their_own_side() {
    for (front, back) in [
        ("f 1 2 3 4", "f 4 3 2 1"),
        ("f 1 2 3\nf 1 3 4", "f 4 3 2\nf 4 2 1"),
        ("f 1 2 3 4", &*format!("o inside\n{SQUARE}f -1 -2 -3 -4")),
        ("v 0 0 0\nf 1 2 3 5 4", "f 2 1 5\nf 1 4 5\nf 3 2 5"),
    ] {
        let model = painted(&format!("{SQUARE}usemtl green\n{front}\nusemtl red\n{back}"));
        assert_eq!([FRONT, BACK].map(|it| colors_from(it, &model)), [[GREEN], [RED]], "{back}");
    }
}

#[test]
fn a_face_that_only_touches_reversed_ones_keeps_its_back() {
    let points = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 2 2 0\nv 2 -2 0\nv -2 2 0\n";
    let model = painted(&format!("{points}f 1 2 3\nf 2 3 4\nf 1 2 5\nf 1 6 3"));
    assert!(model.parts().iter().all(|part| part.material.cull == Cull::None));
}

#[test]
fn of_repeated_faces_the_last_shows_and_a_decal_keeps_what_it_lies_on() {
    let twice =
        |paint| painted(&format!("{SQUARE}usemtl red\nf 1 2 3 4\nusemtl {paint}\nf 2 3 4 1"));
    assert_eq!(twice("green").triangle_count(), 2);
    assert_eq!([FRONT, BACK].map(|eye| colors_from(eye, &twice("green"))), [[GREEN]; 2]);
    assert_colors(colors_from(FRONT, &twice("veil")).try_into().unwrap(), [0x80_8000], 1);
}

/// How far each normal on the ridge of a roof of this `slope` leans to the side.
fn leans(slope: f32, faces: &str) -> Vec<f32> {
    let eaves = format!("v -1 0 -{slope}\nv 1 0 -{slope}\n");
    let model = painted(&format!("v 0 0 0\nv 0 1 0\n{eaves}v 0 0 0\nv 0 1 0\nvn 0 0 1\n{faces}"));
    let vertices = model.parts().iter().flat_map(|part| part.mesh.vertices());
    vertices.filter(|it| it.position.x == 0.0).map(|it| it.normal.x.abs()).collect()
}

#[test]
fn smoothing_groups_say_which_edges_are_sharp() {
    let (gentle, steep) = (0.25_f32, 1.0);
    for (slope, faces, is_smooth) in [
        (gentle, "f 1 2 3\nf 2 1 4", true),
        (steep, "f 1 2 3\nf 2 1 4", false),
        (gentle, "usemtl red\nf 1 2 3\nusemtl green\nf 2 1 4", true),
        (gentle, "f 1 2 3\no other\nf 6 5 4", false),
        (gentle, "s 1\nf 1 2 3\ns 2\nf 2 1 4", false),
        (gentle, "s off\nf 1 2 3\nf 2 1 4", false),
        (gentle, "s 0\nf 1 2 3\nf 2 1 4", false),
        (steep, "s 7\nf 1 2 3\ng other\nf 2 1 4", true),
        (gentle, "s 1\nf 1 2 3\nf 6 5 4", true),
        (steep, "s 1\nf 1 2 3\nf 6 5 4", false),
        (steep, "s off\nf 1//1 2//1 3//1\nf 2//1 1//1 4//1", true),
        (gentle, "s 1\nf 1 2 3\nf 2 1 4\nf 3 2 1\nf 4 1 2", true),
    ] {
        let expected = if is_smooth { 0.0 } else { slope / slope.hypot(1.0) };
        let leans = leans(slope, faces);
        let agrees = leans.len() >= 2 && leans.iter().all(|it| (it - expected).abs() < 1e-5);
        assert!(agrees, "{faces}: {leans:?}");
    }
}

#[test]
fn faces_with_and_without_coordinates_and_normals_share_a_group() {
    let model = painted(&format!("{SQUARE}vt 0.5 0.5\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1\nf 1 3 4"));
    let found = model.parts()[0].mesh.vertices().iter().map(|it| (it.uv.x, it.normal));
    assert_eq!(Vec::from_iter(found), [[(0.5, Vec3::Y); 3], [(0.0, Vec3::NEG_Z); 3]].concat());
}

#[test]
fn texture_coordinates_far_out_keep_their_fractions() {
    let uvs = "vt 5412870.125 0\nvt 5412870.375 0\nvt 5412870.625 1\n";
    let model = painted(&format!("{SQUARE}{uvs}f 1/1 2/2 3/3"));
    let found = model.parts()[0].mesh.vertices().iter().map(|it| it.uv.to_array());
    assert_eq!(Vec::from_iter(found), [[0.125, 1.0], [0.375, 1.0], [0.625, 0.0]]);
}

#[test]
fn a_model_in_the_coordinates_of_a_survey_looks_as_it_does_at_the_origin() {
    let disc = |[x, y, z]: [f64; 3]| {
        let rim = (0..24).map(|step| (f64::from(step) * 15.0).to_radians().sin_cos());
        let points =
            rim.map(|(sin, cos)| format!("v {:.4} {:.4} {z}\n", x + cos / 2.0, y + sin / 2.0));
        let face = String::from_iter((1..=24).map(|index| format!(" {index}")));
        // A position that nothing uses does not count.
        painted(&format!("{}v 0 0 0\nf{face}", String::from_iter(points)))
    };
    let far = disc([431_250.2, 5_412_870.2, 212.0]);
    assert!(far.origin().distance(dvec3(431_250.2, 5_412_870.2, -212.0)) < 1e-6);
    assert!(show(far) == show(disc([0.0; 3])));
}

#[test]
fn lines_and_points_are_drawn_in_their_colours() {
    let model = painted(&format!("{SQUARE}vt 0 0\nusemtl red\nl 1/1 2/1 -2/1\nusemtl green\np 4"));
    assert_eq!((model.triangle_count(), model.segment_count()), (0, 3));
    assert_eq!(colors_from(FRONT, &model), [GREEN, RED]);
}
