//! A level's looks, resolved into meshes, materials and lights.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

use super::kit::{Kit, Style, TargetLooks, face_extent, surface_for};
use super::solid_instances::Builder;
use super::textures::Design;
use super::{ActorModels, Atmosphere, SolidInstances, Textures, trim};
use crate::arena::{Level, Rule};
use crate::levels::{Looks, Quality};
use crate::physics::Shape;
use crate::raster::{Instance, Mesh};
use crate::textures::{Sky, Surface, TextureSet};

/// The faces of a level's targets shrink, down to [`LEAST_FACE`], until they fit in this.
const TARGET_TEXELS: u32 = 1_200_000;
const LEAST_FACE: u32 = 128;

/// All that a level can show. Whatever moves is at the origin, in its right size and attitude.
#[derive(Debug)]
pub struct Scenery {
    pub atmosphere: Atmosphere,
    pub room: Vec<Instance>,
    pub solid_instances: SolidInstances,
    pub targets: Vec<TargetLooks>,
    pub ball: Instance,
    /// The pieces of any target's face: each about its own centre, and where that is on the face.
    pub shards: Vec<(Arc<Mesh>, Vec3)>,
    /// If the level has a world.
    pub actors: Option<ActorModels>,
}

impl Scenery {
    /// Leaves in `textures` just those that this level needs.
    pub fn new(level: &Level, looks: &Looks, style: Style, textures: &mut Textures) -> Self {
        // The sets are for the classic room. A world's author has chosen its look.
        let style = Style {
            set: if level.world.is_some() { TextureSet::Default } else { style.set },
            ..style
        };
        let (faces, sky) = (target_faces(level), sky(level, looks, style));
        let designs = surfaces(level, looks, style.set, sky.is_some()).map(Design::Surface);
        textures.keep_exactly(designs.chain(faces.iter().flatten().copied()).collect(), sky);

        let atmosphere = Atmosphere::new(level, looks, style.quality, textures.sky());
        let mut kit = Kit::new(textures, level, looks, style);
        let (mut room, sides) = kit.room(&level.room, looks);
        let solid_instances =
            Builder::new(&mut kit, level, looks).finish(&mut room, &sides, &atmosphere);
        let targets = level.targets.iter().zip(faces);
        Self {
            room,
            solid_instances,
            atmosphere,
            targets: targets.map(|(body, faces)| kit.target(body, faces)).collect(),
            ball: kit.ball(),
            shards: trim::shards().into_iter().map(|(mesh, at)| (Arc::new(mesh), at)).collect(),
            actors: level.world.as_ref().map(|world| ActorModels::new(&mut kit, world)),
        }
    }
}

/// The one that the level names. Or else a ceiling that is painted with a sky gets a real one, except
/// in the classic game's original picture.
fn sky(level: &Level, looks: &Looks, style: Style) -> Option<Sky> {
    match surface_for(&looks.ceiling, style.set) {
        _ if looks.sky.is_some() => Sky::named(looks.sky.as_deref()?).ok(),
        _ if style.quality == Quality::Original && level.world.is_none() => None,
        Some(Surface::STARS) => Some(Sky::Night),
        Some(Surface::CLOUDS) => Some(Sky::Day),
        _ => None,
    }
}

/// All that may be seen, with repeats.
fn surfaces(
    level: &Level,
    looks: &Looks,
    set: TextureSet,
    has_sky: bool,
) -> impl Iterator<Item = Surface> {
    let sides =
        [&looks.floor, &looks.walls].into_iter().chain((!has_sky).then_some(&looks.ceiling));
    let sides = sides.filter_map(move |name| surface_for(name, set));
    let crates = level.world.as_ref().map_or(0, |world| world.crates.len());
    let things = ((0..level.solids.len()).map(|index| looks.solid(index)))
        .chain((0..crates).map(|index| looks.of_crate(index)))
        .chain(looks.decor.iter().map(|decor| &decor.look));
    let has_fluid = level.world.as_ref().is_some_and(|it| it.pools.len() + it.spouts.len() > 0);
    (sides.filter(move |side| !(has_sky && side.is_sky())))
        .chain(things.filter_map(move |look| surface_for(&look.material, set)))
        .chain([Surface::SAND])
        .chain(has_fluid.then_some(Surface::WATER))
}

/// Each target's fresh face and its hit one.
fn target_faces(level: &Level) -> Vec<[Design; 2]> {
    let mut sizes: Vec<_> = level.targets.iter().map(|body| face_size(body.shape)).collect();
    let is_large = |size: &UVec2| size.max_element() > LEAST_FACE;
    while sizes.iter().map(|size| size.element_product()).sum::<u32>() > TARGET_TEXELS
        && sizes.iter().any(is_large)
    {
        sizes.iter_mut().filter(|size| is_large(size)).for_each(|size| *size /= 2);
    }
    let faces = |(number, size): (usize, UVec2)| {
        let bounces = level.targets[number - 1].bounces;
        let fresh = Design::Target { number, bounces, size, is_hit: false };
        // Only endless levels show the hit face, and briefly, so it does with fewer texels.
        let hit = Design::Target { number, bounces, size: size / 2, is_hit: true };
        [fresh, if level.rule == Rule::Endless { hit } else { fresh }]
    };
    (1..).zip(sizes).map(faces).collect()
}

/// Powers of two, as near as they come to the target's proportions.
fn face_size(shape: Shape) -> UVec2 {
    let metres = face_extent(shape);
    let longest = (metres.max_element() * 256.0).clamp(128.0, 512.0);
    let texels = (metres * longest / metres.max_element()).max(Vec2::splat(32.0));
    texels.map(|side| side.log2().round().exp2()).as_uvec2()
}
