//! Sources of light.

use glam::Vec3;

/// A light. At distance `d` its colour is scaled by `(1 - (d / range)²)²`, by its attenuation, by its
/// cone and by its shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Its shape.
    pub kind: LightKind,
    /// Where a point or spot light is.
    pub position: Vec3,
    /// Which way a spot or directional light shines; of any length.
    pub direction: Vec3,
    /// Scales both the diffuse and the specular term.
    pub color: Vec3,
    /// Whether `color` is linear light, which [glTF's material](super::Lighting::MetallicRoughness)
    /// then takes as it is: 1 makes a matt white surface that faces it white.
    pub is_linear: bool,
    /// Where a point or spot light has faded to nothing. Infinite by default.
    pub range: f32,
    /// `[a, b, c]` divides a point or spot light by `a + b d + c d²`. `[1, 0, 0]` by default.
    pub attenuation: [f32; 3],
    /// The shadows of a spot or directional light. Point lights cast none.
    pub shadow: Option<Shadow>,
}

builders!(Light {
    with_position(position: Vec3),
    with_direction(direction: Vec3),
    with_color(color: Vec3),
    with_is_linear(is_linear: bool),
    with_range(range: f32),
    with_attenuation(attenuation: [f32; 3]),
    with_shadow(shadow: Option<Shadow>),
});

/// Where a light shines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightKind {
    /// Every way from its position.
    Point,
    /// One way from infinitely far off, as the sun does.
    Directional,
    /// In a cone. Between its two angles it fades by a smoothstep of the cosine.
    Spot {
        /// Radians from the axis, up to which it has its full strength.
        inner: f32,
        /// Radians from the axis, beyond which it is dark. Shadows reach to 1.4.
        outer: f32,
    },
}

impl Light {
    /// A point light that does not fade with distance.
    pub fn point(position: Vec3, color: Vec3) -> Self {
        Self {
            kind: LightKind::Point,
            position,
            direction: Vec3::NEG_Y,
            color,
            is_linear: false,
            range: f32::INFINITY,
            attenuation: [1.0, 0.0, 0.0],
            shadow: None,
        }
    }

    /// A light whose rays all run along `direction`.
    pub fn directional(direction: Vec3, color: Vec3) -> Self {
        Self { kind: LightKind::Directional, direction, ..Self::point(Vec3::ZERO, color) }
    }

    /// A cone of light that fades between two angles from its axis, in radians.
    pub fn spot(position: Vec3, direction: Vec3, [inner, outer]: [f32; 2], color: Vec3) -> Self {
        Self { kind: LightKind::Spot { inner, outer }, direction, ..Self::point(position, color) }
    }
}

/// A shadow map, which is drawn anew for each frame and filtered over 4 × 4 texels.
///
/// A triangle is looked up a little above its seen side, by as much as keeps it out of its own
/// shadow: a quarter of a texel, and two more for each unit of its face normal along the map's two
/// sides. At most 16 lights get one: those that are brightest over most of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// The texels along each side, rounded up to a multiple of 64, and at most 4096. 1024 by default.
    pub size: u32,
    /// The centre and radius of the ball in which a directional light has shadows; the map is the
    /// square round it. By default it holds all that casts a shadow, and so shimmers if that moves.
    pub region: Option<(Vec3, f32)>,
}

builders!(Shadow { with_size(size: u32), with_region(region: Option<(Vec3, f32)>) });

impl Default for Shadow {
    fn default() -> Self {
        Self { size: 1024, region: None }
    }
}
