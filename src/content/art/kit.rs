//! Makes a level's instances from shared meshes, painted textures and our material files.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4, vec3, vec4};

use super::atmosphere::HORIZON;
use super::scenery::{TargetLook, TargetLooks};
use super::textures::Design;
use super::{Surface, Textures, meshes, trim};
use crate::arena::Body;
use crate::content::Quality;
use crate::physics::{Ball, Room, Shape};
use crate::raster::{CubeMap, Instance, Material, Mesh, shapes};

const SEGMENTS: u32 = 26;
/// The metres after which a texture repeats.
const ROOM_REPEAT: f32 = 4.0;
const CEILING_REPEAT: f32 = 8.0 / 1.4;
const SKY_REPEAT: f32 = 8.0;

const RIM_THICKNESS: f32 = 0.035;
/// Of a target that is armed, waiting and hit.
const RIM_COLORS: [Vec4; 3] =
    [vec4(0.5, 0.95, 1.0, 1.0), vec4(0.1, 0.13, 0.18, 1.0), vec4(1.0, 0.72, 0.2, 1.0)];
const RAIL_BOOST: Vec4 = vec4(1.3, 1.3, 1.3, 1.0);
const CAGE_THICKNESS: f32 = 0.04;
const CAGE_COLOR: Vec4 = vec4(1.0, 0.72, 0.25, 1.0);

/// The parts that instances share.
pub(super) struct Kit<'a> {
    textures: &'a Textures,
    quality: Quality,
    /// What metal mirrors, in place of the map that its file names.
    sky: Option<Arc<CubeMap>>,
    /// By the name of their file.
    finishes: HashMap<&'static str, Arc<Material>>,
    materials: HashMap<(&'static str, Option<Design>), Arc<Material>>,
    board: Arc<Mesh>,
    cylinder: Arc<Mesh>,
}

impl<'a> Kit<'a> {
    pub fn new(textures: &'a Textures, quality: Quality, sky: Option<Arc<CubeMap>>) -> Self {
        let (board, cylinder) = (meshes::board().into(), shapes::cylinder(SEGMENTS).into());
        let (finishes, materials) = Default::default();
        Self { textures, quality, sky, finishes, materials, board, cylinder }
    }

    /// The material of `assets/materials/FINISH.ron`, wearing `design`.
    fn material(&mut self, finish: &'static str, design: Option<Design>) -> Arc<Material> {
        let Self { textures, quality, sky, finishes, materials, .. } = self;
        let make = || {
            let bare = finishes.entry(finish).or_insert_with(|| textures.finish(finish, *quality));
            let mut material = Material::clone(bare);
            material.texture = design.and_then(|design| textures.get(design));
            if let (Some(reflection), Some(sky)) = (&mut material.reflection, sky) {
                reflection.map = sky.clone();
            }
            Arc::new(material)
        };
        materials.entry((finish, design)).or_insert_with(make).clone()
    }

    fn fixed(&mut self, mesh: Mesh, finish: &'static str, surface: Option<Surface>) -> Instance {
        let material = self.material(finish, surface.map(Design::Surface));
        Instance::new(Arc::new(mesh), material, Affine3A::IDENTITY)
    }

    /// The floor comes first. A real sky takes the place of any side that is painted with one.
    pub fn room(&mut self, room: &Room, [floor, ceiling, walls]: [Surface; 3]) -> Vec<Instance> {
        let dressed = [
            (floor, "ground", ROOM_REPEAT),
            (ceiling, "roof", CEILING_REPEAT),
            (walls, "wall", ROOM_REPEAT),
        ]
        .map(|side| if side.0.is_sky() { (side.0, "shining", SKY_REPEAT) } else { side });
        let mut sides = meshes::room(room, dressed.map(|side| side.2));
        let (mut instances, mut trimmings) = (Vec::new(), Vec::new());
        if self.sky.is_some() && walls.is_sky() {
            let margin = vec3(HORIZON, 0.0, HORIZON);
            let land = Room { min: room.min - margin, max: room.max + margin, ..*room };
            [sides[0], ..] = meshes::room(&land, [ROOM_REPEAT; 3]);
            let cage = self.fixed(trim::cage(room, CAGE_THICKNESS), "shining", None);
            trimmings.push(cage.with_tint(CAGE_COLOR));
        }
        if self.quality > Quality::Original && walls == Surface::Walls {
            let rails = meshes::joined(sides[2..].iter().map(trim::lamp_rails));
            trimmings.push(self.fixed(rails, "shining", Some(walls)).with_tint(RAIL_BOOST));
        }
        for (index, mesh) in sides.into_iter().enumerate() {
            let (surface, finish, _) = dressed[index.min(2)];
            if self.sky.is_none() || !surface.is_sky() {
                instances.push(self.fixed(mesh, finish, Some(surface)));
            }
        }
        instances.extend(trimmings);
        instances
    }

    pub fn solid(&mut self, body: &Body, surface: Surface) -> Instance {
        self.shaped(body.shape, "solid", Design::Surface(surface))
    }

    pub fn target(&mut self, body: &Body, [fresh, hit]: [Design; 2]) -> TargetLooks {
        let rim = match body.shape {
            Shape::Rectangle { width, height } if self.quality > Quality::Original => {
                Some(self.fixed(trim::rim(width, height, RIM_THICKNESS), "shining", None))
            }
            _ => None,
        };
        let mut look = |finish, face, color| TargetLook {
            face: self.shaped(body.shape, finish, face),
            rim: rim.clone().map(|rim| rim.with_tint(color)),
        };
        TargetLooks {
            armed: look("target", fresh, RIM_COLORS[0]),
            waiting: look("target_waiting", fresh, RIM_COLORS[1]),
            hit: look("target", hit, RIM_COLORS[2]),
        }
    }

    pub fn ball(&mut self) -> Instance {
        let ball = self.fixed(shapes::sphere(SEGMENTS), "ball", Some(Surface::Sand));
        ball.with_transform(Affine3A::from_scale(Vec3::splat(Ball::RADIUS)))
    }

    fn shaped(&mut self, shape: Shape, finish: &'static str, design: Design) -> Instance {
        let mesh = match shape {
            Shape::Rectangle { .. } => self.board.clone(),
            _ => self.cylinder.clone(),
        };
        Instance::new(mesh, self.material(finish, Some(design)), stretch(shape))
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

/// The width and height of a shape's face, in metres.
pub(super) fn face_extent(shape: Shape) -> Vec2 {
    let axes = stretch(shape).matrix3;
    Vec2::new(axes.x_axis.length(), axes.y_axis.length())
}
