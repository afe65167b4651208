//! What burns: bolts of plasma, and decor whose material is `flame`.

use glam::{Vec2, Vec3};

use super::WorldFrame;
use crate::physics::Shape;
use crate::raster::Billboard;
use crate::textures::{Sprite, Surface, ramp};
use crate::weapons::Round;

/// How often a second each goes through its frames.
const FLAME_RATE: f32 = 1.3;
const PLASMA_RATE: f32 = 2.0;
/// A bolt's tail is as long as the way that it goes in this many seconds.
const TAIL_SECONDS: f32 = 0.09;
const TAIL_PUFFS: u8 = 4;
const EMBERS: u8 = 4;

impl WorldFrame<'_> {
    /// A ball of plasma with a hot heart and a tail. Its body covers what is behind it, so that it
    /// keeps its colour against snow.
    pub(super) fn plasma(&mut self, at: Vec3, round: &Round, radius: f32, color: Vec3) {
        let travelled = (round.velocity * round.age.min(TAIL_SECONDS)).clamp_length_max(1.2);
        // Close by it is smaller, so as not to hide the aim.
        let radius =
            radius * (0.35 + 0.65 * ramp(0.5, 4.0, at.distance(self.scene.camera.position)));
        let phase = PLASMA_RATE * self.clock + 0.37 * (round.id % 64) as f32;
        let puff = |at, width: f32, offset: f32| {
            Billboard::new(at, Vec2::splat(width * radius))
                .with_uv(Sprite::Plasma.frame_at(phase + offset))
                .with_rotation(phase + 7.0 * offset)
        };
        for index in (1..=TAIL_PUFFS).rev() {
            let back = f32::from(index) / f32::from(TAIL_PUFFS + 1);
            let tail = puff(at - travelled * back, 5.0 - 3.5 * back, back);
            self.glows.plasma.push(tail.with_color((0.8 * color).extend(0.7 * (1.0 - back))));
        }
        self.halo(at, 0.9 * color, 10.0 * radius);
        let layers = [(5.6, color), (3.6, color.lerp(Vec3::ONE, 0.35) * 1.3), (2.3, Vec3::ONE)];
        for (index, (width, color)) in layers.into_iter().enumerate() {
            self.glows
                .plasma
                .push(puff(at, width, 0.3 * index as f32).with_color(color.extend(1.0)));
        }
    }

    /// Each fills the width and the height of its shape.
    pub(super) fn show_flames(&mut self) {
        let decor = self.moment.looks.decor.iter().enumerate();
        for (index, decor) in decor.filter(|(_, it)| it.look.material == Surface::FLAME) {
            let size = match decor.body.shape {
                Shape::Pillar { radius, height } | Shape::Cylinder { radius, height } => {
                    Vec2::new(2.0 * radius, height)
                }
                Shape::Box { size } | Shape::Ramp { size } => Vec2::new(size.x.max(size.z), size.y),
                Shape::Rectangle { width, height } => Vec2::new(width.length(), height.length()),
                Shape::Sphere { radius } => Vec2::splat(2.0 * radius),
                Shape::Mesh { .. } => Vec2::ONE,
            };
            let centre = decor.body.motion.at(self.moment.time()) + decor.body.shape.centre();
            self.flame(centre, size, decor.look.tint, 0.618 * index as f32);
        }
    }

    fn flame(&mut self, centre: Vec3, size: Vec2, tint: Vec3, offset: f32) {
        let phase = FLAME_RATE * self.clock + offset;
        self.halo(centre, Vec3::new(0.6, 0.26, 0.05) * tint, 2.2 * size.max_element());
        for (scale, offset) in [(1.2, 0.0), (0.85, 0.47)] {
            let at = centre + Vec3::Y * size.y * (0.45 * scale - 0.55);
            let tongue = Billboard::new(at, size * scale * Vec2::new(1.25, 1.0));
            let tongue = tongue.with_uv(Sprite::Flame.frame_at(phase + offset));
            self.glows.flames.push(tongue.with_color(tint.extend(0.92)));
        }
        for ember in 0..EMBERS {
            let life = 0.45 * phase + f32::from(ember) / f32::from(EMBERS);
            let (age, turn) = (life.fract(), 2.4 * life.floor() + 1.7 * f32::from(ember));
            let drift = Vec2::from_angle(turn + 2.0 * age) * size.x * (0.15 + 0.3 * age);
            let at = centre + Vec3::new(drift.x, 1.5 * size.y * age, drift.y);
            self.halo(at, Vec3::new(3.0, 1.5, 0.3) * tint * ramp(1.0, 0.4, age), 0.14 * size.x);
        }
    }
}
