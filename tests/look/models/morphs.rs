//! glTF's morph targets and tangents.

use carom::internals::view::Showcase;
use carom::raster::Scene;
use glam::{Affine3A, Vec4, vec4};
use serde_json::{Value, json};

use super::maker::{BYTE, FLOAT, Gltf, PRIMITIVE, TRIANGLE, arm};
use super::{SIDE, assert_refused, assert_triangles, draw, flag, show};
use crate::allocations;

fn with_targets(mut gltf: Gltf, offsets: &[[[f32; 3]; 3]]) -> Gltf {
    let targets = Value::from_iter(offsets.iter().map(|it| json!({"POSITION": gltf.floats(it)})));
    gltf.with(&format!("{PRIMITIVE}/targets"), targets)
}

/// Each of its six targets moves the first corner toward the eye, by its own number.
fn six_targets() -> Gltf {
    let target = |z| [[0.0, 0.0, z], [0.0; 3], [0.0; 3]];
    with_targets(Gltf::of(&TRIANGLE), &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(target))
}

fn raised(z: f32) -> [[f32; 3]; 3] {
    [[0.0, 0.0, z], TRIANGLE[1], TRIANGLE[2]]
}

#[test]
fn a_node_has_its_own_weights_or_else_those_of_its_mesh() {
    assert_triangles(&six_targets().figure(), &[TRIANGLE]);
    let nodes = json!([{"mesh": 0}, {"mesh": 0, "weights": [0, 0, 0, 0, 0, -1]}]);
    let gltf = six_targets().with("/meshes/0/weights", json!([0.5, 1, 0, 0, 0, 0]));
    let gltf = gltf.with("/nodes", nodes).with("/scenes/0/nodes", json!([0, 1]));
    assert_triangles(&gltf.figure(), &[raised(2.5), raised(-6.0)]);
}

#[test]
fn clips_set_weights_by_every_kind_of_key() {
    let (none, some) = ([0.0; 6], [1.0, 0.0, 0.0, 0.0, 0.0, 0.5]);
    for (interpolation, rows, z) in [
        ("STEP", vec![some, none], 4.0),
        ("LINEAR", vec![none, some], 1.0),
        // A quarter of the way, the end counts for 5/32, and the first slope for 9/64 of the span.
        ("CUBICSPLINE", vec![none, none, some, none, some, none], 4.0 * (5.0 + 9.0) / 32.0),
    ] {
        let mut gltf = six_targets();
        let values = rows.as_flattened().as_chunks::<1>().0;
        gltf.animate((0, "weights"), interpolation, &[0.0, 2.0], values);
        let mut figure = gltf.figure();
        figure.pose([(0, 0.5)]);
        assert_triangles(&figure, &[raised(z)]);
        figure.pose([]);
        assert_triangles(&figure, &[TRIANGLE]);
    }
}

#[test]
fn a_target_may_be_sparse() {
    let mut gltf = Gltf::of(&TRIANGLE);
    let indices = json!({"bufferView": gltf.view(&[0]), "componentType": BYTE});
    let values = json!({"bufferView": gltf.view(bytemuck::cast_slice(&[0f32, 0.0, 3.0]))});
    let sparse = json!({"count": 1, "indices": indices, "values": values});
    let list = json!({"type": "VEC3", "componentType": FLOAT, "count": 3, "sparse": sparse});
    gltf.primitive()["targets"] = json!([{"POSITION": gltf.push("accessors", list)}]);
    assert_triangles(&gltf.with("/nodes/0/weights", json!([1])).figure(), &[raised(3.0)]);
}

#[test]
fn a_mesh_is_morphed_before_it_is_skinned() {
    let gltf = with_targets(arm(), &[[[0.0; 3], [0.0; 3], [1.0, 0.0, 0.0]]]);
    let gltf = gltf.with("/nodes/0/weights", json!([1]));
    let mut figure = gltf.figure();
    figure.pose([(0, 1.0)]);
    assert_triangles(&figure, &[[[0.0, 0.0, 0.0], [1.5, 0.5, 0.0], [0.0, 2.0, 0.0]]]);
}

#[test]
fn a_morphed_mesh_is_framed_and_lit_as_one_of_that_shape() {
    let offsets = [[0.0, 0.0, 0.0], [2.0, 0.0, -2.0], [0.0, 1.0, 0.0]];
    let shape = [[0.0, 0.0, 0.0], [3.0, 0.0, -2.0], [0.0, 2.0, 0.0]];
    for has_normals in [false, true] {
        let (mut morphed, mut rigid) =
            (with_targets(Gltf::of(&TRIANGLE), &[offsets]), Gltf::of(&shape));
        if has_normals {
            morphed.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
            morphed.primitive()["targets"][0]["NORMAL"] =
                morphed.floats(&[[-0.5, 0.5, -0.5]; 3]).into();
            rigid.attribute("NORMAL", &[[-0.5, 0.5, 0.5]; 3]);
        }
        let morphed = morphed.with("/meshes/0/weights", json!([1]));
        let [morphed, rigid] = [morphed, rigid].map(|it| show(it.load().unwrap()));
        let gaps = morphed.pixels().iter().zip(rigid.pixels()).flat_map(|(one, other)| {
            one.to_le_bytes().into_iter().zip(other.to_le_bytes()).map(|(a, b)| a.abs_diff(b))
        });
        assert!(gaps.max() <= Some(2), "{has_normals}");
    }
}

#[test]
fn a_crowd_has_its_own_weights_and_soon_allocates_nothing() {
    let mut gltf = six_targets();
    gltf.animate((0, "weights"), "LINEAR", &[0.0, 1.0], &[[[0.0]; 6], [[1.0]; 6]].concat());
    let (mut figure, mut scene) = (gltf.figure(), Scene::default());
    let mut frame = || {
        scene.instances.clear();
        for seconds in [0.25, 0.5] {
            figure.play(0, seconds);
            figure.append(Affine3A::IDENTITY, &mut scene);
        }
    };
    (0..3).for_each(|_| frame());
    assert_eq!(allocations::count(frame), 0);
    let weights = [0, 1].map(|at| scene.instances[at].morph_weights.as_deref().unwrap());
    assert_eq!(weights, [[0.25; 6], [0.5; 6]]);
}

#[test]
fn mistakes_in_morphs_are_named() {
    let mut uneven = six_targets();
    uneven.animate((0, "weights"), "LINEAR", &[0.0, 1.0], &[[0.0]; 3]);
    let many = Value::from(vec![json!({}); 100]);
    let huge = Gltf::of(&TRIANGLE).with("/accessors/0/count", json!(600_000));
    for (gltf, cause) in [
        (uneven, "its 3 morph weights cannot be shared among 2"),
        (six_targets().with("/accessors/1/count", json!(2)), "but 2 of a morph target"),
        (six_targets().with("/nodes/0/weights", json!([1e99])), "a morph weight is infinite"),
        (huge.with(&format!("{PRIMITIVE}/targets"), many), "60000000 vertices in morph targets"),
    ] {
        assert_refused(gltf.load(), "here/m.gltf", cause);
    }
}

/// A square whose normal map is upright, so that its true tangent is (1, 0, 0, 1).
fn bumpy(tangent: Vec4) -> Gltf {
    let material = json!([{"normalTexture": {"index": 0}}]);
    let mut gltf = Gltf::square(&flag(2, 2)).with("/materials", material);
    gltf.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 4]);
    gltf.attribute("TANGENT", &[tangent.to_array(); 4]);
    gltf
}

#[test]
fn tangents_are_kept_only_where_they_show() {
    let kept = |gltf: Gltf| gltf.load().unwrap().parts()[0].mesh.tangents().first().copied();
    for alike in [vec4(1.0, 0.0, 0.0, 1.0), vec4(1.0, 0.02, 0.5, 1.0), Vec4::ZERO] {
        assert_eq!(kept(bumpy(alike)), None);
    }
    let turned = vec4(0.6, 0.06, 0.8, 1.0);
    assert_eq!(kept(bumpy(turned)), Some(vec4(0.6, 0.06, -0.8, 1.0)));
    assert_eq!(kept(bumpy(vec4(1.0, 0.0, 0.0, -1.0))), Some(vec4(1.0, 0.0, 0.0, -1.0)));
    assert_eq!(kept(bumpy(turned).with("/materials", json!([{}]))), None);
    assert_eq!(
        kept(bumpy(turned).with(&format!("{PRIMITIVE}/attributes/NORMAL"), json!(null))),
        None
    );
}

#[test]
fn tangents_follow_morph_targets_and_joints() {
    let picture = |gltf: Gltf| draw(&mut Showcase::new(gltf.load().unwrap()), 0.0, SIDE);
    let upward = vec4(0.0, 1.0, 0.0, 1.0);
    let mut morphed = bumpy(vec4(-1.0, 0.0, 0.0, 1.0)).with("/nodes/0/weights", json!([1]));
    morphed.primitive()["targets"] = json!([{"TANGENT": morphed.floats(&[[1.0, 1.0, 0.0]; 4])}]);
    let colors = |gltf| super::quarters(&picture(gltf));
    assert_ne!(colors(bumpy(upward)), colors(bumpy(vec4(1.0, 0.0, 0.0, 1.0))));
    super::assert_colors(colors(morphed), colors(bumpy(upward)), 2);

    for (key, value) in [("rotation", json!([0, 0, 1, 0])), ("scale", json!([-1, 1, 1]))] {
        let rigid = bumpy(upward).with(&format!("/nodes/0/{key}"), value);
        let mut skinned = rigid.clone().with("/skins", json!([{"joints": [0]}]));
        skinned.primitive()["attributes"]["JOINTS_0"] =
            skinned.accessor("VEC4", BYTE, 4, &[0; 16]).into();
        skinned.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 4]);
        super::assert_colors(colors(skinned.with("/nodes/0/skin", json!(0))), colors(rigid), 2);
    }
}
