//! The ways in which a model can be lit.

use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3, vec3};

use crate::import::Figure;
use crate::raster::{
    CubeMap, Environment, Instance, Light, LightKind, Scene, Shadow, ToneMapping, srgb,
};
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
const EXPOSED_SHARE: f32 = 0.95;
const EXPOSED: f32 = 1.2;
/// They are metered at so many spots, or fewer if that would take more readings than these.
const SPOTS: usize = 1000;
const MAX_READINGS: usize = 2_000_000;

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
            Self::File => {
                scene.lights.extend(own);
                let side = if scene.lights.len() > 2 { SHADOW_TEXELS / 2 } else { SHADOW_TEXELS };
                scene
                    .lights
                    .iter_mut()
                    .for_each(|it| it.shadow = asked.map(|it| it.with_size(side)));
            }
        }
    }
}

/// Fits each sun's shadow map round the things that stand on the ground, if there is a flat ground. It
/// shades nothing itself, and may be so wide that they would get only a few texels.
pub fn leave_out_ground(scene: &mut Scene) {
    let is_rigid = |it: &Instance| it.pose.is_none() && it.morph_weights.is_none();
    let is_sun = |it: &Light| it.kind == LightKind::Directional && it.shadow.is_some();
    if !scene.lights.iter().any(is_sun) || !scene.instances.iter().all(is_rigid) {
        return;
    }
    let boxes = scene.instances.iter().filter_map(|it| {
        let [low, high] = it.mesh.bounds()?;
        let centre = it.transform.transform_point3(low.midpoint(high));
        let reach = it.transform.matrix3.abs() * ((high - low) / 2.0);
        Some([centre - reach, centre + reach])
    });
    let join = |one: [Vec3; 2], other: [Vec3; 2]| [one[0].min(other[0]), one[1].max(other[1])];
    let Some([lowest, highest]) = boxes.clone().reduce(join) else { return };
    let ground = lowest.y + (highest.y - lowest.y) / 100.0;
    let Some([low, high]) = boxes.filter(|[_, high]| high.y > ground).reduce(join) else { return };
    let region = Some((low.midpoint(high), 0.51 * low.distance(high)));
    for light in scene.lights.iter_mut().filter(|it| is_sun(it)) {
        light.shadow = light.shadow.map(|shadow| shadow.with_region(region));
    }
}

/// What scales a figure's own lights to suit a screen, as a camera's meter would. Files give them in
/// lux and candela, and anything from 1 to 100,000 is usual.
pub fn exposure(figure: &Figure) -> f32 {
    let lights = Vec::from_iter(figure.lights());
    if lights.is_empty() {
        return 1.0;
    }
    let spots = spots(figure, (MAX_READINGS / lights.len()).clamp(1, SPOTS));
    let lux = |&spot: &[Vec3; 2]| lights.iter().map(|it| illuminance(it, spot)).sum::<f32>();
    let mut lit = Vec::from_iter(spots.iter().map(lux).filter(|&it| it.is_normal()));
    lit.sort_unstable_by(f32::total_cmp);
    lit.get((lit.len() as f32 * EXPOSED_SHARE) as usize).map_or(1.0, |lux| EXPOSED / lux)
}

/// So many points with their normals, spread by area, so that a lamp's own fitting counts for little.
fn spots(figure: &Figure, count: usize) -> Vec<[Vec3; 2]> {
    let area = |[a, b, c]: [Vec3; 3]| f64::from((b - a).cross(c - a).length());
    let triangles = || figure.triangles().filter(|&it| area(it).is_normal());
    let step = triangles().map(area).sum::<f64>() / count as f64;
    let (mut spots, mut passed) = (Vec::new(), 0.0);
    for triangle @ [a, b, c] in triangles() {
        passed += area(triangle);
        while spots.len() < count && (spots.len() as f64 + 0.5) * step < passed {
            let [along, across] = [0.755, 0.57].map(|it| (0.5 + spots.len() as f32 * it).fract());
            spots.push([a.lerp(b.lerp(c, across), along.sqrt()), (b - a).cross(c - a).normalize()]);
        }
    }
    spots
}

/// On either side of a surface, leaving shadows aside.
fn illuminance(light: &Light, [point, normal]: [Vec3; 2]) -> f32 {
    let (way, distance) = (point - light.position).normalize_and_length();
    let facing = |way: Vec3| light.color.max_element() * normal.dot(way).abs();
    match light.kind {
        LightKind::Directional => facing(light.direction),
        LightKind::Spot { outer, .. } if way.angle_between(light.direction) > outer => 0.0,
        _ if distance > light.range => 0.0,
        _ => facing(way) / (distance * distance),
    }
}
