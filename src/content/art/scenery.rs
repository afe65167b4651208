//! A level's looks, resolved into meshes, materials and lights.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3};

use super::textures::Design;
use super::{Surface, TextureSet, Textures, meshes};
use crate::arena::{Body, Level, Rule};
use crate::content::Looks;
use crate::physics::{Ball, Shape};
use crate::raster::{Instance, Light, Lighting, Material, Mesh, shapes};

const SEGMENTS: u32 = 26;
/// The metres after which a texture repeats.
const ROOM_REPEAT: f32 = 4.0;
const CEILING_REPEAT: f32 = 8.0 / 1.4;
const SKY_REPEAT: f32 = 8.0;
/// The faces of a level's targets shrink, down to [`LEAST_FACE`], until they fit in this.
const TARGET_TEXELS: u32 = 1_200_000;
const LEAST_FACE: u32 = 128;

/// How a material answers light.
#[derive(Clone, Copy)]
struct Finish {
    lighting: Lighting,
    diffuse: Vec3,
    specular: f32,
    power: u32,
}

impl Finish {
    const ROOM: Self = Self { lighting: Lighting::PerVertex, ..Self::glossy(0.0, 1) };
    /// The lights only graze the ceiling. With the room's finish its lamps would be dark grey.
    const CEILING: Self = Self { diffuse: Vec3::splat(2.7), ..Self::ROOM };
    const SKY: Self = Self { lighting: Lighting::Unlit, diffuse: Vec3::ONE, ..Self::ROOM };
    const SOLID: Self = Self::glossy(1.0, 15);
    const BALL: Self = Self { diffuse: Vec3::new(0.8, 0.4, 0.0), ..Self::glossy(1.0, 50) };
    const TARGET: Self = Self::glossy(0.3, 5);
    /// Dim, so that the target which is due stands out in lightness alone.
    const WAITING_TARGET: Self = Self { diffuse: Vec3::splat(0.42), ..Self::glossy(0.1, 5) };

    const fn glossy(specular: f32, power: u32) -> Self {
        Self { lighting: Lighting::VertexDirections, diffuse: Vec3::splat(0.8), specular, power }
    }

    fn on(self, design: Design, textures: &Textures) -> Arc<Material> {
        let Self { lighting, diffuse, specular, power } = self;
        let texture = textures.get(design);
        Arc::new(Material { texture, lighting, diffuse, specular, power, ..Material::default() })
    }
}

/// A target in each of the states in which it is seen.
#[derive(Clone, Debug)]
pub struct TargetLooks {
    pub armed: Instance,
    pub waiting: Instance,
    pub hit: Instance,
}

/// All that a level can show. Whatever moves is at the origin, in its right size and attitude.
#[derive(Clone, Debug)]
pub struct Scenery {
    pub lights: Vec<Light>,
    pub room: Vec<Instance>,
    pub solids: Vec<Instance>,
    pub targets: Vec<TargetLooks>,
    pub ball: Instance,
}

impl Scenery {
    /// Leaves in `textures` just those that this level needs.
    pub fn new(level: &Level, looks: &Looks, set: TextureSet, textures: &mut Textures) -> Self {
        let surface = |name: &str| Surface::named(name).unwrap_or(Surface::Metal).in_set(set);
        let sides = [&looks.floor, &looks.ceiling, &looks.walls].map(|name| surface(name));
        let solids: Vec<_> =
            (0..level.solids.len()).map(|index| surface(looks.solid_material(index))).collect();
        let faces = target_faces(level);
        let surfaces = sides.iter().chain(&solids).chain([&Surface::Sand]);
        let designs = surfaces.map(|&surface| Design::Surface(surface));
        textures.keep_exactly(designs.chain(faces.iter().flatten().copied()).collect());

        let kit = Kit::new(textures);
        let lights = looks.lights.iter();
        Self {
            lights: lights.map(|light| Light::point(light.position, light.color)).collect(),
            room: kit.room(level, sides),
            solids: kit.solids(&level.solids, &solids),
            targets: level
                .targets
                .iter()
                .zip(faces)
                .map(|(body, faces)| kit.target(body, faces))
                .collect(),
            ball: Instance::new(
                Arc::new(shapes::sphere(SEGMENTS)),
                Finish::BALL.on(Design::Surface(Surface::Sand), textures),
                Affine3A::from_scale(Vec3::splat(Ball::RADIUS)),
            ),
        }
    }
}

/// The parts that instances share.
struct Kit<'a> {
    textures: &'a Textures,
    board: Arc<Mesh>,
    cylinder: Arc<Mesh>,
}

impl<'a> Kit<'a> {
    fn new(textures: &'a Textures) -> Self {
        let (board, cylinder) = (meshes::board().into(), shapes::cylinder(SEGMENTS).into());
        Self { textures, board, cylinder }
    }

    fn room(&self, level: &Level, [floor, ceiling, walls]: [Surface; 3]) -> Vec<Instance> {
        let dressed = [
            (floor, Finish::ROOM, ROOM_REPEAT),
            (ceiling, Finish::CEILING, CEILING_REPEAT),
            (walls, Finish::ROOM, ROOM_REPEAT),
        ]
        .map(|side| if side.0.is_sky() { (side.0, Finish::SKY, SKY_REPEAT) } else { side });
        let materials =
            dressed.map(|(surface, finish, _)| finish.on(Design::Surface(surface), self.textures));
        let sides = meshes::room(&level.room, dressed.map(|side| side.2)).into_iter().enumerate();
        let instance = |(index, mesh): (usize, Mesh)| {
            Instance::new(Arc::new(mesh), materials[index.min(2)].clone(), Affine3A::IDENTITY)
        };
        sides.map(instance).collect()
    }

    fn solids(&self, bodies: &[Body], surfaces: &[Surface]) -> Vec<Instance> {
        let mut materials = HashMap::new();
        let instance = |(body, &surface): (&Body, &Surface)| {
            let make = || Finish::SOLID.on(Design::Surface(surface), self.textures);
            self.shaped(body.shape, materials.entry(surface).or_insert_with(make).clone())
        };
        bodies.iter().zip(surfaces).map(instance).collect()
    }

    fn target(&self, body: &Body, [fresh, hit]: [Design; 2]) -> TargetLooks {
        let look = |finish: Finish, face| self.shaped(body.shape, finish.on(face, self.textures));
        TargetLooks {
            armed: look(Finish::TARGET, fresh),
            waiting: look(Finish::WAITING_TARGET, fresh),
            hit: look(Finish::TARGET, hit),
        }
    }

    fn shaped(&self, shape: Shape, material: Arc<Material>) -> Instance {
        let mesh = match shape {
            Shape::Rectangle { .. } => &self.board,
            _ => &self.cylinder,
        };
        Instance::new(mesh.clone(), material, stretch(shape))
    }
}

/// Takes the unit board or cylinder to `shape`.
fn stretch(shape: Shape) -> Affine3A {
    match shape {
        Shape::Rectangle { width, height } => {
            let front = width.cross(height).normalize_or_zero();
            Affine3A::from_cols(width.into(), height.into(), front.into(), Vec3::ZERO.into())
        }
        Shape::Pillar { radius, height } => Affine3A::from_scale(Vec3::new(radius, height, radius)),
        _ => Affine3A::IDENTITY,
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
    let axes = stretch(shape).matrix3;
    let metres = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
    let longest = (metres.max_element() * 256.0).clamp(128.0, 512.0);
    let texels = (metres * longest / metres.max_element()).max(Vec2::splat(32.0));
    texels.map(|side| side.log2().round().exp2()).as_uvec2()
}
