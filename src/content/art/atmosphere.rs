//! A level's light, air and sky.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::Surface;
use super::heavens::{self, Sky};
use crate::content::{LevelLight, Looks, Quality};
use crate::physics::Room;
use crate::raster::{CubeMap, Fog, Light, Scene, Shadow};

/// Outdoors, the ground beyond the room has faded into the horizon this far from its walls.
pub(super) const HORIZON: f32 = 60.0;
/// The side of a shadow map for each row of the frame, and its limits.
const SHADOW_TEXELS_A_ROW: f32 = 0.8;
const SHADOW_SIDES: [u32; 2] = [384, 2048];

#[derive(Clone, Debug, Default)]
pub struct Atmosphere {
    pub lights: Vec<Light>,
    pub ambient: Vec3,
    pub sky: Option<Arc<CubeMap>>,
    pub fog: Fog,
    pub fog_color: Vec3,
}

impl Atmosphere {
    /// Above [`Quality::Original`], a room whose `ceiling` is painted with a sky gets a real one.
    pub(super) fn sky_for(ceiling: Surface, quality: Quality) -> Option<Sky> {
        match ceiling {
            _ if quality == Quality::Original => None,
            Surface::Stars => Some(Sky::Night),
            Surface::Clouds => Some(Sky::Day),
            _ => None,
        }
    }

    /// [`Quality::Original`] has the level's own lights and nothing else. Above it, the usual four
    /// give way to the moon, the sun or two spots.
    pub(super) fn new(
        room: &Room,
        looks: &Looks,
        quality: Quality,
        sky: Option<(Sky, Arc<CubeMap>)>,
    ) -> Self {
        let own = looks.lights.iter().map(LevelLight::light);
        if quality == Quality::Original {
            return Self { lights: own.collect(), ..Self::default() };
        }
        let mut atmosphere = match sky {
            Some((Sky::Night, map)) => Self::night(room, map),
            Some((Sky::Day, map)) => Self::day(room, map),
            None => Self::indoors(room),
        };
        let is_usual = |light: &LevelLight| light.color == LevelLight::default().color;
        if looks.lights.len() != 4 || !looks.lights.iter().all(is_usual) {
            // The author's lights set the mood, and one of ours stays for its shadows.
            atmosphere.lights.truncate(1);
            atmosphere.lights[0].color *= 0.4;
            atmosphere.ambient *= 0.3;
            atmosphere.lights.extend(own.map(|light| light.with_color(0.7 * light.color)));
        }
        if quality < Quality::High {
            atmosphere.lights.iter_mut().for_each(|light| light.shadow = None);
        }
        atmosphere
    }

    /// Puts it in `scene`, with shadow maps to suit a frame of this many rows.
    pub fn apply(&self, scene: &mut Scene, rows: usize) {
        let side =
            ((rows as f32 * SHADOW_TEXELS_A_ROW) as u32).clamp(SHADOW_SIDES[0], SHADOW_SIDES[1]);
        scene.lights.clone_from(&self.lights);
        let shadows = scene.lights.iter_mut().filter_map(|light| light.shadow.as_mut());
        shadows.for_each(|shadow| shadow.size = side);
        scene.sky.clone_from(&self.sky);
        (scene.ambient, scene.fog, scene.fog_color) = (self.ambient, self.fog, self.fog_color);
    }

    /// A warm spot from behind the classic start, and a cool one from the far end. Both are inside
    /// the room, so that solids waiting beyond its walls cast no shadow into it.
    fn indoors(room: &Room) -> Self {
        let at = |x, y, z| room.min + (room.max - room.min) * vec3(x, y, z);
        let spot = |from: Vec3, to: Vec3, cone, color| {
            Light::spot(from, to - from, cone, color).with_shadow(Some(Shadow::default()))
        };
        let lights = vec![
            spot(at(0.72, 0.99, 0.8), at(0.42, 0.0, 0.36), [0.3, 1.0], vec3(1.15, 0.92, 0.66)),
            spot(at(0.25, 0.99, 0.14), at(0.58, 0.0, 0.56), [0.25, 1.0], vec3(0.36, 0.62, 1.05)),
        ];
        Self { lights, ambient: vec3(0.17, 0.2, 0.28), ..Self::default() }
    }

    fn night(room: &Room, sky: Arc<CubeMap>) -> Self {
        let outdoors = Self::outdoors(room, sky, heavens::TO_MOON, vec3(1.1, 1.25, 1.65));
        Self { ambient: vec3(0.22, 0.22, 0.42), fog_color: heavens::NIGHT_HAZE, ..outdoors }
    }

    fn day(room: &Room, sky: Arc<CubeMap>) -> Self {
        let outdoors = Self::outdoors(room, sky, heavens::TO_SUN, vec3(0.88, 0.74, 0.46));
        Self { ambient: vec3(0.3, 0.37, 0.52), fog_color: heavens::DAY_HAZE, ..outdoors }
    }

    fn outdoors(room: &Room, sky: Arc<CubeMap>, to_light: Vec3, color: Vec3) -> Self {
        let radius = room.min.distance(room.max) / 2.0;
        let shadow = Shadow::default().with_region(Some((room.min.midpoint(room.max), radius)));
        Self {
            lights: vec![Light::directional(-to_light, color).with_shadow(Some(shadow))],
            sky: Some(sky),
            fog: Fog::Linear { start: radius, end: HORIZON + radius / 2.0 },
            ..Self::default()
        }
    }
}
