//! A level's lights and fog.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::arena::in_reach;
use crate::check::{Checked, Quantity, length_of, require, within};
use crate::physics::Room;
use crate::raster::{Fog, Light, Shadow};

const DISTANCES: std::ops::RangeInclusive<f32> = 0.01..=4000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelLight {
    pub kind: Shine,
    pub position: Vec3,
    pub direction: Vec3,
    pub color: Vec3,
    /// Where it has faded to nothing, if it fades.
    pub range: Option<f32>,
    pub attenuation: [f32; 3],
    /// The angles from a spot's axis between which it fades out.
    pub cone: [f32; 2],
    pub shadow: bool,
    /// It shines only while this switch is on, or only while it is off if it is `inverted`.
    pub switch: Option<String>,
    pub inverted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shine {
    Point,
    Spot,
    #[serde(alias = "Directional")]
    Sun,
}

impl Default for LevelLight {
    /// One of the classic room's four.
    fn default() -> Self {
        Self {
            kind: Shine::Point,
            position: Vec3::ZERO,
            direction: Vec3::NEG_Y,
            color: Vec3::splat(0.5),
            range: None,
            attenuation: [1.0, 0.0, 0.0],
            cone: [0.4, 0.6],
            shadow: false,
            switch: None,
            inverted: false,
        }
    }
}

impl LevelLight {
    /// The rasterizer's light, for while this one is on.
    pub fn light(&self) -> Light {
        let Self { position, direction, color, .. } = *self;
        let light = match self.kind {
            Shine::Point => Light::point(position, color),
            Shine::Spot => Light::spot(position, direction, self.cone, color),
            Shine::Sun => Light::directional(direction, color),
        };
        (light.with_range(self.range.unwrap_or(f32::INFINITY)))
            .with_attenuation(self.attenuation)
            .with_shadow(self.shadow.then(Shadow::default))
    }

    /// Whether it is on. `is_on` gives the state of a switch.
    pub fn shines(&self, is_on: impl FnOnce(&str) -> bool) -> bool {
        self.switch.as_deref().is_none_or(|switch| is_on(switch) != self.inverted)
    }

    pub(super) fn check(&self) -> Checked {
        in_reach("position", self.position)?;
        within(length_of("direction"), self.direction.length(), DISTANCES)?;
        check_color("color", self.color)?;
        self.range.into_iter().try_for_each(|range| within("range", range, DISTANCES))?;
        self.attenuation.into_iter().try_for_each(|it| within("attenuation", it, 0.0..=1000.0))?;
        require!(self.attenuation[0] >= 0.01, at "attenuation", "attenuation must start with at least 0.01");
        let [inner, outer] = self.cone;
        within(Quantity::of("the second angle of ", "cone"), outer, 0.01..=1.4)?;
        within(Quantity::of("the first angle of ", "cone"), inner, 0.0..=outer)?;
        require!(!self.shadow || self.kind != Shine::Point, at "shadow", "only a Spot or a Sun casts a shadow");
        Ok(())
    }
}

/// A light half a metre from each upper corner, or nearer in a small room.
pub fn corner_lights(room: &Room) -> Vec<LevelLight> {
    let (low, high) = room.limits(0.5f32.min((room.max - room.min).min_element() / 4.0));
    let corners = [high, high.with_z(low.z), low.with_y(high.y), high.with_x(low.x)];
    corners.map(|position| LevelLight { position, ..LevelLight::default() }).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LevelFog {
    Linear { color: Vec3, start: f32, end: f32 },
    Exp { color: Vec3, density: f32 },
    Exp2 { color: Vec3, density: f32 },
}

impl LevelFog {
    /// The rasterizer's fog, and its colour.
    pub fn fog(self) -> (Fog, Vec3) {
        match self {
            Self::Linear { color, start, end } => (Fog::Linear { start, end }, color),
            Self::Exp { color, density } => (Fog::Exp { density }, color),
            Self::Exp2 { color, density } => (Fog::Exp2 { density }, color),
        }
    }

    pub(super) fn check(&self) -> Checked {
        check_color("color", self.fog().1)?;
        match *self {
            Self::Linear { start, end, .. } => {
                within("end", end, DISTANCES)?;
                within("start", start, 0.0..=end - DISTANCES.start())
            }
            Self::Exp { density, .. } | Self::Exp2 { density, .. } => {
                within("density", density, 0.0..=10.0)
            }
        }
    }
}

pub(super) fn check_color(name: &'static str, color: Vec3) -> Checked {
    color.to_array().into_iter().try_for_each(|part| within(name, part, 0.0..=4.0))
}
