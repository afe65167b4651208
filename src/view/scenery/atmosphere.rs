//! A level's light, air and sky.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::{Style, Textures};
use crate::arena::Level;
use crate::levels::{LevelLight, Looks, Quality, Shine};
use crate::physics::Room;
use crate::raster::{CubeMap, Fog, Light, LightKind, Scene, Shadow, ToneMapping};
use crate::textures::{Daylight, Sky};

/// Outdoors, the ground beyond the room has faded into the horizon this far from its walls.
pub(super) const HORIZON: f32 = 60.0;
/// The side of a shadow map for each row of the frame: in a classic room, and in a larger one.
const SHADOW_TEXELS_A_ROW: [f32; 2] = [0.8, 1.4];
const SHADOW_SIDES: [u32; 2] = [384, 2048];
/// The light from all round that a world has unless its file says otherwise.
const USUAL_AMBIENT: f32 = 0.2;
/// The moon is brighter over the classic room, whose rock is dark.
const CLASSIC_MOON: f32 = 1.9;

#[derive(Clone, Debug, Default)]
pub struct Atmosphere {
    pub lights: Vec<Light>,
    /// The lights that shine only as their switches say.
    pub switched: Vec<LevelLight>,
    pub ambient: Vec3,
    pub sky: Option<Arc<CubeMap>>,
    pub fog: Fog,
    pub fog_color: Vec3,
    /// Without shadow maps, the lights' `shadow` only says what to paint.
    pub has_shadow_maps: bool,
    is_large: bool,
}

impl Atmosphere {
    pub(super) fn new(level: &Level, looks: &Looks, style: Style, textures: &Textures) -> Self {
        let (sky, sky_map) = textures.sky.clone().unzip();
        let (room, daylight) = (&level.room, sky.map(Sky::daylight));
        let (switched, steady): (Vec<_>, Vec<_>) =
            looks.lights.iter().cloned().partition(|light| light.switch.is_some());
        let mut air = Self {
            lights: steady.iter().map(LevelLight::light).collect(),
            switched,
            ambient: looks.ambient,
            sky: sky_map,
            has_shadow_maps: style.quality == Quality::High,
            is_large: level.world.is_some(),
            ..Self::default()
        };
        if level.world.is_some() || looks.sky.is_some() {
            air.light_world(room, looks, daylight);
        } else if style.quality > Quality::Original {
            air.light_classic_room(room, looks, sky);
        }
        let radius = room.min.distance(room.max) / 2.0;
        if let Some(fog) = looks.fog {
            (air.fog, air.fog_color) = fog.fog();
        } else if let Some(daylight) = daylight {
            air.fog = Fog::Linear { start: radius, end: HORIZON + 1.5 * radius };
            air.fog_color = daylight.haze;
        }
        for light in air.lights.iter_mut().filter(|it| it.kind == LightKind::Directional) {
            let region = Some((room.min.midpoint(room.max), radius));
            light.shadow = light.shadow.map(|shadow| shadow.with_region(region));
        }
        air
    }

    /// The lights that shine, where `is_on` says whether a switch is on.
    pub fn shining(&self, is_on: impl Fn(&str) -> bool + Copy) -> impl Iterator<Item = Light> {
        let switched = self.switched.iter().filter(move |light| light.shines(is_on));
        self.lights.iter().copied().chain(switched.map(LevelLight::light))
    }

    /// Puts it in `scene`, with shadow maps to suit a frame of this many rows. `level` says how far
    /// on a switch is, from 0 to 1.
    pub fn apply(&self, scene: &mut Scene, rows: usize, level: impl Fn(&str) -> f32) {
        let side = rows as f32 * SHADOW_TEXELS_A_ROW[usize::from(self.is_large)];
        let side = (side as u32).clamp(SHADOW_SIDES[0], SHADOW_SIDES[1]);
        scene.lights.clear();
        let switched = self.switched.iter().filter_map(|light| {
            let level = light.switch.as_deref().map_or(1.0, &level);
            let share = if light.inverted { 1.0 - level } else { level };
            (share > 0.0).then(|| light.light().with_color(light.color * share))
        });
        scene.lights.extend(self.lights.iter().copied().chain(switched).map(|light| {
            let shadow = light.shadow.filter(|_| self.has_shadow_maps);
            light.with_shadow(shadow.map(|shadow| shadow.with_size(side)))
        }));
        scene.sky.clone_from(&self.sky);
        // A world's lights may add up to more than white, which would blow out pale models.
        scene.tone_mapping = if self.is_large { ToneMapping::RollOff } else { ToneMapping::None };
        (scene.ambient, scene.fog, scene.fog_color) = (self.ambient, self.fog, self.fog_color);
        scene.background = if self.fog == Fog::None { scene.background } else { self.fog_color };
    }

    /// An author's lights stay as they are. A sky adds its sun, unless they have one.
    fn light_world(&mut self, room: &Room, looks: &Looks, daylight: Option<Daylight>) {
        let has_sun = looks.lights.iter().any(|light| light.kind == Shine::Sun);
        match daylight {
            Some(daylight) if !has_sun => {
                if has_usual_lights(looks) {
                    self.lights.clear();
                }
                let is_set = looks.ambient != Vec3::ZERO;
                let share = if is_set { looks.ambient / USUAL_AMBIENT } else { Vec3::ONE };
                self.ambient = daylight.ambient * share;
                // It tells apart the faces that the sun does not reach.
                let opposite = daylight.to_light * vec3(1.0, -1.0, 0.35);
                let fill = Light::directional(opposite, 0.55 * self.ambient);
                self.lights.splice(..0, [sun(daylight).with_color(1.15 * daylight.color), fill]);
            }
            None if has_usual_lights(looks) => {
                let (warm, cool) = (vec3(0.55, 0.5, 0.42), vec3(0.26, 0.3, 0.38));
                let key = Light::directional(vec3(0.3, -1.0, 0.42), warm);
                let lamp = |share| {
                    Light::point(room.min + (room.max - room.min) * vec3(share, 0.8, share), cool)
                };
                self.lights = vec![key.with_shadow(Some(Shadow::default())), lamp(0.2), lamp(0.8)];
                self.ambient *= 1.8;
            }
            _ => {}
        }
    }

    /// The usual four lights give way to the moon, the sun or two lamps.
    fn light_classic_room(&mut self, room: &Room, looks: &Looks, sky: Option<Sky>) {
        let (mut lights, mut ambient) = match sky.map(Sky::daylight) {
            Some(it) if sky == Some(Sky::Night) => {
                (vec![sun(it).with_color(CLASSIC_MOON * it.color)], 1.25 * it.ambient)
            }
            Some(it) => (vec![sun(it)], it.ambient),
            None => (lamps(room, self.has_shadow_maps).into(), vec3(0.17, 0.2, 0.28)),
        };
        if !has_usual_lights(looks) {
            // The author's lights set the mood, and one of ours stays for its shadows.
            lights.truncate(1);
            lights[0].color *= 0.4;
            ambient *= 0.3;
            lights.extend(self.lights.iter().map(|light| light.with_color(0.7 * light.color)));
        }
        (self.lights, self.ambient) = (lights, self.ambient + ambient);
    }
}

/// Whether the lights are the four that a level has if it names none.
fn has_usual_lights(looks: &Looks) -> bool {
    let is_usual =
        |it: &LevelLight| *it == LevelLight { position: it.position, ..Default::default() };
    looks.lights.len() == 4 && looks.lights.iter().all(is_usual)
}

fn sun(Daylight { to_light, color, .. }: Daylight) -> Light {
    Light::directional(-to_light, color).with_shadow(Some(Shadow::default()))
}

/// A warm lamp in the ceiling's ring, whose shadows fall under things, and a cool one from behind the
/// classic start. The first is inside the room, so that solids waiting beyond the walls cast no shadow
/// into it. Only a shadow is worth a cone: two of them added a tenth to the frame's time.
fn lamps(room: &Room, has_shadow: bool) -> [Light; 2] {
    let at = |x, y, z| room.min + (room.max - room.min) * vec3(x, y, z);
    let (ring, warm) = (at(0.55, 0.99, 0.45), vec3(1.2, 0.96, 0.64));
    let key = if has_shadow {
        Light::spot(ring, at(0.5, 0.0, 0.48) - ring, [0.5, 1.25], warm)
            .with_shadow(Some(Shadow::default()))
    } else {
        Light::point(ring, 0.7 * warm)
    };
    [key, Light::point(at(0.3, 0.9, 0.95), vec3(0.24, 0.37, 0.58))]
}
