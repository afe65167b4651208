//! The ways in which a model can be lit.

use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3, vec3};

use crate::import::Figure;
use crate::raster::{CubeMap, Environment, Light, LightKind, Scene, Shadow, ToneMapping, srgb};
use crate::textures::environments::{STUDIO_KEY, SUN, daylight, studio};

const AMBIENT: Vec3 = Vec3::splat(0.38);
/// The directions, as the eye sees them, and the colours of a key light and a cooler fill.
const PLAIN_LIGHTS: [(Vec3, Vec3); 2] = [
    (vec3(0.5, -0.65, 0.6), vec3(0.72, 0.7, 0.66)),
    (vec3(-0.8, 0.1, 0.45), vec3(0.2, 0.22, 0.26)),
];
/// In linear light.
const STUDIO_LIGHT: Vec3 = vec3(0.56, 0.55, 0.52);
const SUNLIGHT: Vec3 = vec3(2.0, 1.82, 1.5);
const SHADOW_TEXELS: u32 = 2048;
/// A model's own lights are scaled so that this share of what they reach gets less than `EXPOSED`.
const EXPOSED_SHARE: f32 = 0.8;
const EXPOSED: f32 = 1.3;

static STUDIO: LazyLock<Arc<Environment>> = LazyLock::new(|| Environment::from_fn(studio).into());
static DAYLIGHT: LazyLock<Arc<Environment>> =
    LazyLock::new(|| Environment::from_fn(daylight).into());
static SKY: LazyLock<Arc<CubeMap>> =
    LazyLock::new(|| CubeMap::from_fn(256, |it| daylight(it).map(srgb::to_shown)).into());

/// A set of lights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rig {
    /// A room with soft lamps, which metal mirrors
    Studio,
    /// A sky, and a sun that casts shadows
    Sun,
    /// Ambient light, a key and a fill; the quickest
    Plain,
    /// The model's own lights
    File,
}

impl Rig {
    pub fn name(self) -> &'static str {
        ["studio", "sun", "plain", "file"][self as usize]
    }

    /// Sets all the light of `scene`, whose camera is in place. `own` is the model's, once exposed.
    pub(super) fn light(
        self,
        scene: &mut Scene,
        has_shadows: bool,
        own: impl Iterator<Item = Light>,
    ) {
        let shadow = Shadow::default().with_size(SHADOW_TEXELS);
        let (to_world, asked) = (scene.camera.view().transpose(), has_shadows.then_some(shadow));
        let beam = |toward: Vec3, light| Light::directional(-toward, light).with_is_linear(true);
        scene.lights.clear();
        (scene.environment, scene.environment_rotation, scene.sky) = (None, Quat::IDENTITY, None);
        scene.ambient = if self == Self::File { Vec3::ZERO } else { AMBIENT };
        scene.tone_mapping =
            if self == Self::Plain { ToneMapping::None } else { ToneMapping::RollOff };
        match self {
            Self::Studio => {
                // The room turns with the eye, but stays upright.
                let turn =
                    Quat::from_rotation_y(libm::atan2f(-to_world.x_axis.z, to_world.x_axis.x));
                (scene.environment, scene.environment_rotation) = (Some(STUDIO.clone()), turn);
                scene.lights.push(beam(turn * STUDIO_KEY, STUDIO_LIGHT).with_shadow(asked));
            }
            Self::Sun => {
                (scene.environment, scene.sky) = (Some(DAYLIGHT.clone()), Some(SKY.clone()));
                scene.lights.push(beam(SUN, SUNLIGHT).with_shadow(Some(shadow)));
            }
            Self::Plain => {
                let light =
                    |(way, color)| Light::directional(to_world.transform_vector3(way), color);
                let [key, fill] = PLAIN_LIGHTS.map(light);
                scene.lights.extend([key.with_shadow(asked), fill]);
            }
            Self::File => scene.lights.extend(own.map(|light| light.with_shadow(asked))),
        }
    }
}

/// What scales a figure's own lights to suit a screen, as a camera's meter would. Files give them in
/// lux and candela, and anything from 1 to 100,000 is usual.
pub fn exposure(figure: &Figure) -> f32 {
    let lights = Vec::from_iter(figure.lights());
    let points = if lights.is_empty() { Vec::new() } else { figure.outline(2000) };
    let step = (points.len() * lights.len() / 1_000_000).max(1);
    let lux = |&point: &Vec3| lights.iter().map(|light| illuminance(light, point)).sum::<f32>();
    let mut lit = Vec::from_iter(points.iter().step_by(step).map(lux).filter(|&it| it.is_normal()));
    lit.sort_unstable_by(f32::total_cmp);
    lit.get((lit.len() as f32 * EXPOSED_SHARE) as usize).map_or(1.0, |lux| EXPOSED / lux)
}

/// On a surface at `point` that faces the light, if that were to shine every way and to any distance.
fn illuminance(light: &Light, point: Vec3) -> f32 {
    match light.kind {
        LightKind::Directional => light.color.max_element(),
        _ => light.color.max_element() / light.position.distance_squared(point),
    }
}
