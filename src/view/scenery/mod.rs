//! A level's looks, resolved into meshes, materials and lights. Our own models are made by code.

mod actors;
mod atmosphere;
mod beast;
mod cushions;
mod factory;
mod light_map;
mod machines;
pub(super) mod mesh_builder;
mod meshes;
mod pickups;
mod rounds;
mod shade;
mod solid_instances;
mod solids;
mod textures;
mod trim;

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

pub use actors::ActorModels;
pub use atmosphere::Atmosphere;
pub use beast::Bone;
pub use rounds::RoundKind;
pub use solid_instances::{Anchor, SolidInstances};
pub use textures::{Progress, Style, Textures};

use crate::arena::{Level, Rule};
use crate::import::Figure;
use crate::levels::{Looks, Quality};
use crate::physics::Shape;
use crate::raster::{Instance, Mesh};
use crate::textures::{Sky, Surface, TextureSet};
use factory::{Factory, TargetLooks, face_extent, surface_for};
use solid_instances::Builder;
use textures::TextureKey;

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
    /// If the level has a world: its models, and the creature, which is posed for each use.
    pub actors: Option<(ActorModels, Figure)>,
}

impl Scenery {
    /// Leaves in `textures` just those that this level needs.
    pub fn new(level: &Level, looks: &Looks, style: Style, textures: &mut Textures) -> Self {
        // The sets are for the classic room. A world's author has chosen its look.
        let set = if level.world.is_some() { TextureSet::Default } else { style.set };
        let style = Style { set, ..style };
        let (faces, sky) = (target_faces(level), sky(level, looks, style));
        let keys = surfaces(level, looks, set, sky.is_some()).into_iter().map(TextureKey::Surface);
        textures.keep_exactly(keys.chain(faces.iter().flatten().copied()).collect(), sky);

        let atmosphere = Atmosphere::new(level, looks, style, textures);
        let mut factory = Factory::new(textures, level, looks, style);
        let (mut room, sides) = factory.room(&level.room, looks);
        let solid_instances =
            Builder::new(&mut factory, level, looks).finish(&mut room, &sides, &atmosphere);
        let actors = level.world.as_ref().map(|world| {
            let beast =
                beast::beast(factory.material("hide", None), factory.material("shining", None));
            (ActorModels::new(&mut factory, world), Figure::new(beast.into()))
        });
        let targets = level.targets.iter().zip(faces);
        Self {
            room,
            solid_instances,
            atmosphere,
            targets: targets.map(|(body, faces)| factory.target(body, faces)).collect(),
            ball: factory.ball(),
            shards: trim::shards().into_iter().map(|(mesh, at)| (Arc::new(mesh), at)).collect(),
            actors,
        }
    }
}

/// The sky that the level names. Or else a ceiling that is painted with a sky gets a real one,
/// except in the classic game's original picture.
fn sky(level: &Level, looks: &Looks, style: Style) -> Option<Sky> {
    match surface_for(&looks.ceiling, style.set) {
        _ if looks.sky.is_some() => Sky::named(looks.sky.as_deref()?).ok(),
        _ if style.quality == Quality::Original && level.world.is_none() => None,
        Some(Surface::STARS) => Some(Sky::Night),
        Some(Surface::CLOUDS) => Some(Sky::Day),
        _ => None,
    }
}

/// Every surface that may be seen in the level. Some are listed more than once.
fn surfaces(level: &Level, looks: &Looks, set: TextureSet, has_sky: bool) -> Vec<Surface> {
    let sides =
        [&looks.floor, &looks.walls].into_iter().chain((!has_sky).then_some(&looks.ceiling));
    let sides = sides.filter_map(|name| surface_for(name, set));
    let crates = level.world.as_ref().map_or(0, |world| world.crates.len());
    let things = ((0..level.solids.len()).map(|index| looks.solid(index)))
        .chain((0..crates).map(|index| looks.of_crate(index)))
        .chain(looks.decor.iter().map(|decor| &decor.look));
    let has_fluid = level.world.as_ref().is_some_and(|it| it.pools.len() + it.spouts.len() > 0);
    (sides.filter(|side| !(has_sky && side.is_sky())))
        .chain(things.filter_map(|look| surface_for(&look.material, set)))
        .chain([Surface::SAND])
        .chain(has_fluid.then_some(Surface::WATER))
        .collect()
}

/// Each target's fresh face and its hit one.
fn target_faces(level: &Level) -> Vec<[TextureKey; 2]> {
    let mut sizes: Vec<_> = level.targets.iter().map(|body| face_size(body.shape)).collect();
    let is_large = |size: &UVec2| size.max_element() > LEAST_FACE;
    while sizes.iter().map(|size| size.element_product()).sum::<u32>() > TARGET_TEXELS
        && sizes.iter().any(is_large)
    {
        sizes.iter_mut().filter(|size| is_large(size)).for_each(|size| *size /= 2);
    }
    let faces = |(number, size): (usize, UVec2)| {
        let bounces = level.targets[number - 1].bounces;
        let fresh = TextureKey::Target { number, bounces, size, is_hit: false };
        // Only endless levels show the hit face, and briefly, so it does with fewer texels.
        let hit = TextureKey::Target { number, bounces, size: size / 2, is_hit: true };
        [fresh, if level.rule == Rule::Endless { hit } else { fresh }]
    };
    (1..).zip(sizes).map(faces).collect()
}

/// The size of a target's texture: powers of two, as near as they come to its proportions.
fn face_size(shape: Shape) -> UVec2 {
    let metres = face_extent(shape);
    let longest = (metres.max_element() * 256.0).clamp(128.0, 512.0);
    let texels = (metres * longest / metres.max_element()).max(Vec2::splat(32.0));
    texels.map(|side| side.log2().round().exp2()).as_uvec2()
}
