//! Small files that other renderers have been reported to draw wrongly, each seen through its camera.

use carom::internals::view::{Rig, Showcase};
use carom::raster::Image;

use super::{BLUE, GREEN, RED, WHITE, draw};

fn picture(name: &str, side: usize) -> Image {
    let path = format!("{}/tests/data/cases/{name}.gltf", env!("CARGO_MANIFEST_DIR"));
    let mut showcase = Showcase::new(carom::import::load(path).unwrap());
    (showcase.viewpoint, showcase.rig) = (Some(0), Rig::Studio);
    draw(&mut showcase, 0.0, side)
}

#[test]
fn pixel_art_of_any_size_stays_sharp() {
    let picture = picture("pixel-art-stripes", 384);
    let count = |color| picture.pixels().iter().filter(|&&it| it == color).count();
    assert_eq!([count(RED), count(BLUE)], [384 * 192; 2]);
}

#[test]
fn orthographic_bars_are_as_wide_near_and_far() {
    let picture = picture("orthographic-bars", 512);
    let width = |row: &[u32]| row.iter().filter(|&&it| it != row[0]).count();
    let mut widths = Vec::from_iter(picture.pixels().chunks(512).map(width));
    widths.dedup();
    assert_eq!(widths, [0, 256, 0, 256, 0]);
}

#[test]
fn far_leaves_cover_as_much_as_near_ones() {
    for (name, range) in [("foliage-near", 31..33), ("foliage-far", 22..42)] {
        let leaves = picture(name, 256).pixels().iter().filter(|&&it| it >> 16 < 128).count();
        assert!(range.contains(&(100 * leaves / (256 * 256))), "{name}: {leaves}");
    }
}

#[test]
fn white_cutouts_over_white_leave_no_mark() {
    for name in ["fringe-blend", "fringe-mask"] {
        assert!(picture(name, 256).pixels().iter().all(|&it| it == WHITE), "{name}");
    }
}

#[test]
fn the_nearer_card_of_one_mesh_is_on_top() {
    assert_eq!(picture("blend-order-cards", 256).pixel(128, 128), GREEN);
}
