//! Draws the small picture of a level.

use super::{FreeCamera, Moment, Thumbnail, View};
use crate::arena::Game;
use crate::levels::{LoadedLevel, Quality};
use crate::raster::{Image, Options, Renderer};
use crate::replay::GameState;

/// It is drawn this many times as large each way, and shrunk, for smooth edges.
const OVERSAMPLING: usize = 2;
/// Vertical, in degrees. It is narrower than in play, so that what lies ahead fills the picture.
const FIELD_OF_VIEW: f32 = 56.0;

/// The level as it is seen from its start.
pub fn paint_thumbnail(LoadedLevel { level, looks }: &LoadedLevel) -> Image {
    let (game, [width, height]) = (Game::new(level.clone(), 1), Thumbnail::SIZE);
    let mut large = Image::new(OVERSAMPLING * width, OVERSAMPLING * height);
    let mut view = View::default();
    (view.quality, view.rows) = (Quality::Low, large.height());
    let camera =
        FreeCamera { pose: game.arena.player, field_of_view: Some(FIELD_OF_VIEW), fade: 0.0 };
    let moment = Moment::latest(GameState::of_game(&game, looks));
    let scene = view.scene(Moment { camera: Some(camera), ..moment });
    Renderer::new(Options::default()).draw(scene, &mut large.frame());

    let mut small = Image::new(width, height);
    for (index, pixel) in small.frame().pixels_mut().iter_mut().enumerate() {
        let (x, y) = (index % width * OVERSAMPLING, index / width * OVERSAMPLING);
        let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let quarters = block.map(|(x, y)| large.pixel(x, y) >> 2 & 0x003f_3f3f);
        *pixel = 0xff00_0000 | quarters.into_iter().sum::<u32>();
    }
    small
}
