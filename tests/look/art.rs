use std::sync::Arc;

use super::{color, level, picture};
use carom::internals::textures::{Surface, TextureSet};
use carom::internals::view::arena::ArenaView;
use carom::internals::view::scenery::{Scenery, Style, Textures};
use carom::raster::Instance;
use glam::Vec3;

#[test]
fn every_surface_tiles_without_a_seam() {
    for surface in Surface::all() {
        let (name, image) = (surface.name(), surface.paint());
        let (width, height) = (image.width(), image.height());
        assert!(width.is_power_of_two() && height.is_power_of_two(), "{name}");
        let change = |x, y, dx, dy| {
            color(image.pixel(x, y))
                .distance(color(image.pixel((x + dx) % width, (y + dy) % height)))
        };
        let across = (0..width).map(|x| (0..height).map(|y| change(x, y, 1, 0)).sum());
        let down = (0..height).map(|y| (0..width).map(|x| change(x, y, 0, 1)).sum());
        for mut steps in [across.collect::<Vec<f32>>(), down.collect()] {
            let seam = steps.pop().unwrap();
            assert!(seam <= 1.1 * steps.into_iter().fold(0.0, f32::max), "{name}");
        }
    }
}

#[test]
fn night_is_dark_and_day_is_blue_over_green() {
    let (mut game, looks) = level(1);
    game.arena.player = game.arena.player.facing(0.0, 0.0);
    game.arena.player.position = Vec3::new(0.0, -1.0, 1.0);
    // One view for all, since a player changes sets in the middle of a game.
    let mut view = ArenaView::default();
    let mut top_and_bottom = |set| {
        view.texture_set = set;
        let image = picture(&mut view, &game.arena, &looks, (100, 100));
        let mean = |pixels: &[u32]| pixels.iter().map(|&p| color(p)).sum::<Vec3>() / 2000.0;
        (mean(&image.pixels()[..2000]), mean(&image.pixels()[8000..]))
    };
    let (sky, ground) = top_and_bottom(TextureSet::Day);
    assert!(sky.z > 0.7 && sky.z > sky.x + 0.1 && ground.y > 1.4 * ground.x.max(ground.z));
    let (sky, ground) = top_and_bottom(TextureSet::Night);
    assert!(sky.max_element() < 0.15 && ground.max_element() < 0.3);
}

#[test]
fn textures_are_shared_between_levels_and_released_with_their_last_user() {
    let mut textures = Textures::default();
    let mut load = |number, set| {
        let (game, looks) = level(number);
        Scenery::new(&game.arena.level, &looks, Style { set, ..Style::default() }, &mut textures)
    };
    let texture = |instance: &Instance| Arc::downgrade(instance.material.texture.as_ref().unwrap());
    let first = load(1, TextureSet::Default);
    let (floor, target) = (texture(&first.room[0]), texture(&first.targets[0].armed.face));
    drop(first);
    let second = load(2, TextureSet::Night);
    assert!(target.ptr_eq(&texture(&second.targets[0].armed.face)));
    assert!(floor.upgrade().is_none());
}

#[test]
fn an_unknown_material_is_refused_with_the_known_ones() {
    let refusal = |name| Surface::named(name).unwrap_err().to_string();
    assert_eq!(refusal("mettle"), "there is no material \"mettle\"; did you mean \"metal\"?");
    assert!(refusal("qqqq").contains("bricks, ceiling"), "{}", refusal("qqqq"));
}
