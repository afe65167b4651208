//! What the player sees and hears.

#[path = "../common/allocations.rs"]
mod allocations;
mod art;
mod benchmark;
#[path = "../common/binary.rs"]
mod binary;
mod canvas;
mod files;
mod flashes;
mod gallery;
mod governor;
mod guide;
mod hud;
mod kit;
mod models;
mod music;
mod presentation;
mod quality;
mod race;
mod range;
mod render;
mod retro;
mod scene;
mod shooting;
mod sound;
mod wav;
mod worlds;

use carom::internals::arena::{Arena, Command, Game};
use carom::internals::levels::{LevelSequence, Looks};
use carom::internals::view::arena::{ArenaMoment, ArenaView};
use carom::raster::{Image, Renderer};
use glam::Vec3;

/// 4:3, 32:9, very wide and short, and portrait.
const WINDOW_SHAPES: [(usize, usize); 4] = [(640, 480), (2560, 720), (3840, 400), (540, 960)];

/// Classic level `number` at its start.
fn level(number: usize) -> (Game, Looks) {
    let stage = LevelSequence::classic().levels()[number - 1].clone();
    (Game::new(stage.level, 6), stage.looks)
}

fn play(arena: &mut Arena, ticks: u32, fire: bool) {
    for _ in 0..ticks {
        arena.tick(Command { fire, ..Command::looking(arena.player) }, &mut Vec::new());
    }
}

/// The scene, with nothing over it.
fn picture(view: &mut ArenaView, arena: &Arena, looks: &Looks, size: (usize, usize)) -> Image {
    let mut image = Image::new(size.0, size.1);
    Renderer::default().draw(view.scene(ArenaMoment::latest(arena, looks)), &mut image.frame());
    image
}

/// From 0 to 1.
fn color(pixel: u32) -> Vec3 {
    let [_, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue) / 255.0
}

fn lightness(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.299, 0.587, 0.114))
}

/// How many white pixels would give as much light as `image`.
fn total_light(image: &Image) -> f32 {
    image.pixels().iter().map(|&pixel| lightness(color(pixel))).sum()
}

/// The left, top, right and bottom pixels that are `wanted`.
fn extent(image: &Image, wanted: impl Fn(Vec3) -> bool) -> [usize; 4] {
    let found = (0..image.pixels().len()).filter(|&index| wanted(color(image.pixels()[index])));
    let boxes = found.map(|index| [index % image.width(), index / image.width()]);
    (boxes.map(|[x, y]| [x, y, x, y]))
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .expect("some pixel is wanted")
}
