//! A level's looks, resolved into meshes, materials and lights.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

use super::kit::{Kit, face_extent};
use super::textures::Design;
use super::{Atmosphere, Surface, TextureSet, Textures, trim};
use crate::arena::{Level, Rule};
use crate::content::{Looks, Quality};
use crate::physics::Shape;
use crate::raster::{Instance, Mesh};

/// The faces of a level's targets shrink, down to [`LEAST_FACE`], until they fit in this.
const TARGET_TEXELS: u32 = 1_200_000;
const LEAST_FACE: u32 = 128;

/// The player's choices that scenery depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub set: TextureSet,
    pub quality: Quality,
}

/// A target in each of the states in which it is seen.
#[derive(Clone, Debug)]
pub struct TargetLooks {
    pub armed: TargetLook,
    pub waiting: TargetLook,
    pub hit: TargetLook,
}

#[derive(Clone, Debug)]
pub struct TargetLook {
    pub face: Instance,
    pub rim: Option<Instance>,
}

/// All that a level can show. Whatever moves is at the origin, in its right size and attitude.
#[derive(Clone, Debug)]
pub struct Scenery {
    pub atmosphere: Atmosphere,
    pub room: Vec<Instance>,
    pub solids: Vec<Instance>,
    pub targets: Vec<TargetLooks>,
    pub ball: Instance,
    /// The pieces of any target's face: each about its own centre, and where that is on the face.
    pub shards: Vec<(Arc<Mesh>, Vec3)>,
}

impl Scenery {
    /// Leaves in `textures` just those that this level needs.
    pub fn new(level: &Level, looks: &Looks, style: Style, textures: &mut Textures) -> Self {
        let Style { set, quality } = style;
        let surface = |name: &str| Surface::named(name).unwrap_or(Surface::Metal).in_set(set);
        let sides = [&looks.floor, &looks.ceiling, &looks.walls].map(|name| surface(name));
        let solids: Vec<_> =
            (0..level.solids.len()).map(|index| surface(&looks.solid(index).material)).collect();
        let faces = target_faces(level);

        let sky = Atmosphere::sky_for(sides[1], quality);
        let seen_sides = sides.iter().filter(|side| sky.is_none() || !side.is_sky());
        let surfaces = seen_sides.chain(&solids).chain([&Surface::Sand]);
        let designs = surfaces.map(|&surface| Design::Surface(surface));
        textures.keep_exactly(designs.chain(faces.iter().flatten().copied()).collect(), sky);

        let atmosphere = Atmosphere::new(&level.room, looks, quality, textures.sky());
        let mut kit = Kit::new(textures, quality, atmosphere.sky.clone());
        let (solids, targets) = (level.solids.iter().zip(solids), level.targets.iter().zip(faces));
        Self {
            atmosphere,
            room: kit.room(&level.room, sides),
            solids: solids.map(|(body, surface)| kit.solid(body, surface)).collect(),
            targets: targets.map(|(body, faces)| kit.target(body, faces)).collect(),
            ball: kit.ball(),
            shards: trim::shards().into_iter().map(|(mesh, at)| (Arc::new(mesh), at)).collect(),
        }
    }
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
        let fresh = Design::Target { number, size, is_hit: false };
        // Only endless levels show the hit face, and briefly, so it does with fewer texels.
        let hit = Design::Target { number, size: size / 2, is_hit: true };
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
