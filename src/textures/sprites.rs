//! The pictures of particles and trails: shapes that are cut out by their alpha. All but the flame
//! are white.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4};
use serde::Deserialize;

use super::brush::{fbm, ramp};
use super::fire;
use crate::raster::{Blend, Image, Lighting, Material, Texture, pack_color};

const SIDE: usize = 64;
const PUFF_FRAMES: u32 = 8;
const FIRE_FRAMES: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Sprite {
    /// A bright point with a short halo.
    Spark,
    /// A wide, soft blob.
    Glow,
    /// Four rays from a point.
    Star,
    Ring,
    /// A cloud that breaks up over eight frames.
    Puff,
    /// The same all the way down, for beams.
    Streak,
    /// Tongues of fire, in frames that loop.
    Flame,
    /// A ragged ball, in frames that loop.
    Plasma,
}

impl Sprite {
    /// How many pictures lie side by side in it.
    pub fn frames(self) -> u32 {
        match self {
            Self::Puff => PUFF_FRAMES,
            Self::Flame => FIRE_FRAMES,
            Self::Plasma => FIRE_FRAMES / 2,
            _ => 1,
        }
    }

    /// The corners of the picture that is due after this many loops.
    pub fn frame_at(self, loops: f32) -> [Vec2; 2] {
        let frames = self.frames() as f32;
        let frame = (loops * frames).floor().rem_euclid(frames);
        [Vec2::new(frame / frames, 0.0), Vec2::new((frame + 1.0) / frames, 1.0)]
    }

    /// A material that adds its shape to the picture.
    pub fn glowing(self) -> Material {
        additive(&self.paint())
    }

    fn paint(self) -> Image {
        Image::from_fn(SIDE * self.frames() as usize, SIDE, |x, y| {
            let place = (Vec2::new((x % SIDE) as f32, y as f32) + 0.5) / SIDE as f32;
            let color = self.color(2.0 * place - 1.0, (x / SIDE) as f32);
            pack_color(color.truncate(), color.w)
        })
    }

    /// `place` is from -1 to 1 each way.
    fn color(self, place: Vec2, frame: f32) -> Vec4 {
        let radius = place.length();
        let fall = (1.0 - radius).max(0.0);
        let phase = frame / self.frames() as f32;
        Vec3::ONE.extend(match self {
            Self::Flame => return fire::flame(place, phase),
            Self::Plasma => fire::plasma(place, phase),
            Self::Spark => ramp(0.55, 0.1, radius) + 0.5 * fall * fall,
            Self::Glow => fall * fall * (0.6 + 0.4 * fall),
            Self::Star => {
                let ray = ramp(0.11 * fall + 0.01, 0.0, place.abs().min_element());
                (ray + fall.powi(3)) * fall.sqrt()
            }
            Self::Ring => ramp(0.97, 0.9, radius) * ramp(0.55, 0.93, radius).powi(3),
            Self::Puff => {
                let age = frame / PUFF_FRAMES as f32;
                let uv = place * (0.5 - 0.1 * age) + Vec2::new(0.5, 0.5 + 0.1 * age);
                let lumps = fbm(uv, UVec2::splat(4), 3, 200);
                ramp(0.1 + 0.3 * age, 0.8 + 0.3 * age, fall + 0.5 * lumps) * ramp(0.0, 0.25, fall)
            }
            Self::Streak => ramp(1.0, 0.0, place.x.abs()).powi(2),
        })
    }
}

/// An unlit material that adds `image` to the picture.
pub fn additive(image: &Image) -> Material {
    let material = Material::default().with_texture(Some(Arc::new(Texture::new(image))));
    material.with_lighting(Lighting::Unlit).with_blend(Blend::Add)
}
