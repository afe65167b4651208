//! Clips and skins.

use super::maker::{Gltf, TRIANGLE, arm};
use super::{BACKGROUND, SIDE, assert_triangles, draw};
use crate::allocations;
use carom::internals::import::Figure;
use carom::internals::view::{Playing, Showcase};
use carom::raster::Scene;
use glam::Affine3A;
use serde_json::json;

fn animated<const N: usize>(path: &str, interpolation: &str, values: &[[f32; N]]) -> Figure {
    let mut gltf = Gltf::of(&TRIANGLE);
    gltf.animate((0, path), interpolation, &[1.0, 3.0], values);
    gltf.figure()
}

#[track_caller]
fn assert_depths(mut figure: Figure, depths: &[(f32, f32)]) {
    for &(seconds, z) in depths {
        figure.pose([(0, seconds)]);
        assert_triangles(&figure, &[TRIANGLE.map(|[x, y, _]| [x, y, z])]);
    }
}

#[test]
fn step_and_linear_keys_hold_still_beyond_their_ends() {
    let keys = [[0.0, 0.0, 2.0], [0.0, 0.0, 6.0]];
    assert_depths(animated("translation", "STEP", &keys), &[(0., 2.), (2.99, 2.), (3., 6.)]);
    assert_depths(animated("translation", "LINEAR", &keys), &[(0., 2.), (1.5, 3.), (9., 6.)]);
}

#[test]
fn cubic_keys_follow_the_hermite_spline() {
    // A quarter of the way, the basis is 27/32, 9/64, 5/32 and -3/64, and slopes count for 2 s.
    let expected = 2.0 * 27. / 32. + 2.0 * 4.0 * 9. / 64. + 6.0 * 5. / 32. + 2.0 * 8.0 * 3. / 64.;
    let keys = [99.0, 2.0, 4.0, -8.0, 6.0, 99.0].map(|z| [0.0, 0.0, z]);
    let figure = animated("translation", "CUBICSPLINE", &keys);
    assert_depths(figure, &[(0.0, 2.0), (1.5, expected), (3.0, 6.0)]);
}

#[test]
fn a_rotation_turns_steadily_and_the_shorter_way() {
    // A third of a turn about y, written both ways. A quarter of that is 30 degrees.
    for sign in [1.0, -1.0] {
        let keys = [[0.0, 0.0, 0.0, 1.0], [0.0, sign * 0.75f32.sqrt(), 0.0, sign * 0.5]];
        let mut figure = animated("rotation", "LINEAR", &keys);
        figure.pose([(0, 1.5)]);
        assert_triangles(&figure, &[[[0., 0., 0.], [0.866, 0., -0.5], [0., 1., 0.]]]);
    }
}

#[test]
fn a_played_clip_loops() {
    let mut figure = animated("scale", "LINEAR", &[[1.0; 3], [5.0, 3.0, 1.0]]);
    figure.play(0, 8.0);
    assert_triangles(&figure, &[[[0., 0., 0.], [3., 0., 0.], [0., 2., 0.]]]);
}

/// The elbow takes (2, 0, 0) to (1, 1, 0), and the root leaves it be.
const BENT: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.5, 0.5, 0.0], [0.0, 1.0, 0.0]];

#[test]
fn four_weights_share_a_vertex_among_joints() {
    let mut figure = arm().figure();
    assert_triangles(&figure, &[[[0., 0., 0.], [2., 0., 0.], [2., 1., 0.]]]);
    figure.pose([(0, 1.0)]);
    assert_triangles(&figure, &[BENT]);
}

#[test]
fn a_skin_is_drawn_in_its_pose() {
    let covered = |gltf: Gltf| {
        let lens = json!({"xmag": 2, "ymag": 2, "znear": 0, "zfar": 9});
        let mut gltf = gltf.with("/scenes", json!([])).with("/scene", json!(null));
        gltf.push("cameras", json!({"type": "orthographic", "orthographic": lens}));
        gltf.push("nodes", json!({"camera": 0, "translation": [0.013, 0, 2]}));
        let mut showcase = Showcase::new(gltf.load().unwrap());
        showcase.viewpoint = Some(0);
        Vec::from_iter(draw(&mut showcase, 1.0, SIDE).pixels().iter().map(|&it| it != BACKGROUND))
    };
    let skinned = covered(arm());
    assert!(skinned == covered(Gltf::of(&BENT)));
    // Its area is 0.75, at 25 pixels to the unit.
    assert!(skinned.iter().filter(|&&it| it).count().abs_diff(469) < 15);
}

#[test]
fn a_crowd_of_one_figure_has_its_own_poses_and_soon_allocates_nothing() {
    let (mut figure, mut scene) = (arm().figure(), Scene::default());
    let mut frame = || {
        scene.instances.clear();
        for seconds in [0.0, 0.5] {
            figure.play(0, seconds);
            figure.append(Affine3A::IDENTITY, &mut scene);
        }
    };
    (0..3).for_each(|_| frame());
    assert_eq!(allocations::count(frame), 0);
    assert_ne!(scene.instances[0].pose, scene.instances[1].pose);
}

#[test]
fn clips_play_together_unless_they_are_rivals() {
    let mut gltf = Gltf::of(&TRIANGLE);
    for (path, playing) in
        [("scale", Playing::Clip(0)), ("translation", Playing::All), ("scale", Playing::Clip(0))]
    {
        gltf.animate((0, path), "LINEAR", &[0.0, 1.0], &[[1.0; 3], [2.0; 3]]);
        assert_eq!(Showcase::new(gltf.load().unwrap()).playing, playing);
    }
}
