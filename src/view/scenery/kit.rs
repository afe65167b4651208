//! Makes a level's instances from shared meshes, painted textures and our material files.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4, vec3, vec4};

use super::atmosphere::HORIZON;
use super::mesh_builder::MeshBuilder;
use super::solids::Face;
use super::textures::Design;
use super::{Textures, meshes, trim};
use crate::arena::{Body, Level};
use crate::files::Files;
use crate::import::Model;
use crate::levels::{Look, Looks, Quality};
use crate::physics::{Ball, Room, Shape};
use crate::raster::{Casting, CubeMap, Instance, Lighting, Material, Mesh, shapes};
use crate::textures::{Surface, TextureSet, Wear};

const SEGMENTS: u32 = 26;
/// The metres after which a texture repeats.
const ROOM_REPEAT: f32 = 4.0;
const CEILING_REPEAT: f32 = 8.0 / 1.4;
const SKY_REPEAT: f32 = 8.0;
const FILE_REPEAT: f32 = 2.0;

const RIM_THICKNESS: f32 = 0.035;
/// Of a target that is armed, waiting and hit.
const RIM_COLORS: [Vec4; 3] =
    [vec4(0.5, 0.95, 1.0, 1.0), vec4(0.1, 0.13, 0.18, 1.0), vec4(1.0, 0.72, 0.2, 1.0)];
const CAROM_RIM: Vec4 = vec4(1.0, 0.5, 1.0, 1.0);
const RAIL_BOOST: Vec4 = vec4(1.3, 1.3, 1.3, 1.0);
/// Where a world has no walls to see, a rail at this height shows its edge.
const FENCE_HEIGHT: f32 = 1.0;
const CAGE_THICKNESS: f32 = 0.04;
const CAGE_COLOR: Vec4 = vec4(1.0, 0.72, 0.25, 1.0);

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

/// A material that a look names, ready to be worn.
#[derive(Clone, Debug)]
pub(super) struct Dress {
    pub material: Arc<Material>,
    /// In metres. With `None` its texture fits each face once.
    pub repeat: Option<f32>,
}

impl Dress {
    pub fn on(&self, mesh: Arc<Mesh>, tint: Vec3) -> Instance {
        Instance::new(mesh, self.material.clone(), Affine3A::IDENTITY).with_tint(tint.extend(1.0))
    }

    pub fn is_lit(&self) -> bool {
        self.material.lighting != Lighting::Unlit
    }
}

/// The parts that instances share.
pub(super) struct Kit<'a> {
    textures: &'a Textures,
    files: Option<&'a Files>,
    style: Style,
    /// A world has no original picture to keep to, so it wears the finishes of Low there too.
    is_world: bool,
    /// What metal mirrors, in place of the map that its file names.
    sky: Option<Arc<CubeMap>>,
    /// By the name of their file.
    finishes: HashMap<&'static str, Arc<Material>>,
    materials: HashMap<(&'static str, Option<Design>), Arc<Material>>,
    dresses: HashMap<String, Option<Dress>>,
    board: Arc<Mesh>,
    cylinder: Arc<Mesh>,
}

impl<'a> Kit<'a> {
    pub fn new(textures: &'a Textures, level: &Level, looks: &'a Looks, style: Style) -> Self {
        let (board, cylinder) = (meshes::board().into(), shapes::cylinder(SEGMENTS).into());
        let (files, is_world, sky) =
            (looks.files(), level.world.is_some(), textures.sky().map(|it| it.1));
        let (finishes, materials, dresses) = Default::default();
        Self {
            textures,
            files,
            style,
            is_world,
            sky,
            finishes,
            materials,
            dresses,
            board,
            cylinder,
        }
    }

    /// Of our own finishes and trimmings.
    fn quality(&self) -> Quality {
        self.style.quality.max(if self.is_world { Quality::Low } else { Quality::Original })
    }

    /// The material of `assets/materials/FINISH.ron`, wearing `design`.
    pub fn material(&mut self, finish: &'static str, design: Option<Design>) -> Arc<Material> {
        let quality = self.quality();
        let Self { textures, sky, finishes, materials, .. } = self;
        let make = || {
            let bare = finishes.entry(finish).or_insert_with(|| textures.finish(finish, quality));
            let mut material = Material::clone(bare);
            material.texture = design.and_then(|design| textures.get(design));
            if let (Some(reflection), Some(sky)) = (&mut material.reflection, sky) {
                reflection.map = sky.clone();
            }
            Arc::new(material)
        };
        materials.entry((finish, design)).or_insert_with(make).clone()
    }

    pub fn surface(&mut self, surface: Surface) -> Dress {
        let Wear { finish, repeat, gain } = surface.wear();
        let mut material = Material::clone(&self.material(finish, Some(Design::Surface(surface))));
        material.diffuse *= gain;
        Dress { material: material.into(), repeat }
    }

    /// What a look calls `name`, unless that is nothing. Metal stands in for a file that is missing.
    pub fn dress(&mut self, name: &str) -> Option<Dress> {
        if let Some(known) = self.dresses.get(name) {
            return known.clone();
        }
        let files = self.files.filter(|_| Look::is_file(name));
        let loaded = files
            .and_then(|files| self.textures.cache.material(files, name, self.style.quality).ok());
        let dress = match loaded {
            Some(material) => Some(Dress { material, repeat: Some(FILE_REPEAT) }),
            None => surface_for(name, self.style.set).map(|surface| self.surface(surface)),
        };
        self.dresses.entry(name.into()).or_insert(dress).clone()
    }

    pub fn load_model(&self, path: &str) -> Option<Arc<Model>> {
        self.textures.cache.model(self.files?, path).ok()
    }

    /// One of our own, in a finish with no texture.
    pub fn model(&mut self, builder: MeshBuilder, finish: &'static str) -> Instance {
        self.fixed(builder.mesh(), finish, None)
    }

    fn fixed(&mut self, mesh: Mesh, finish: &'static str, surface: Option<Surface>) -> Instance {
        let material = self.material(finish, surface.map(Design::Surface));
        Instance::new(Arc::new(mesh), material, Affine3A::IDENTITY)
    }

    /// The dress of the floor, the ceiling or the walls, which cast no shadows. A real sky takes the
    /// place of the ceiling, and of any side that is painted with one.
    fn side(&mut self, name: &str, classic: (&'static str, f32)) -> Option<Dress> {
        let surface = surface_for(name, self.style.set).filter(|_| !Look::is_file(name));
        if self.sky.is_some() && (classic.0 == "roof" || surface.is_some_and(Surface::is_sky)) {
            return None;
        }
        let Some(surface) =
            surface.filter(|it| it.is_classic() && (!self.is_world || classic.0 == "roof"))
        else {
            let mut dress = self.dress(name)?;
            Arc::make_mut(&mut dress.material).casting = Casting::Never;
            return Some(dress);
        };
        let (finish, repeat) = if surface.is_sky() { ("shining", SKY_REPEAT) } else { classic };
        Some(Dress {
            material: self.material(finish, Some(Design::Surface(surface))),
            repeat: Some(repeat),
        })
    }

    /// The floor comes first. With them come the sides that are drawn, and whether each is lit.
    pub fn room(&mut self, room: &Room, looks: &Looks) -> (Vec<Instance>, Vec<(Face, bool)>) {
        let dresses = [
            self.side(&looks.floor, ("ground", ROOM_REPEAT)),
            self.side(&looks.ceiling, ("roof", CEILING_REPEAT)),
            self.side(&looks.walls, ("wall", ROOM_REPEAT)),
        ];
        let repeats =
            dresses.each_ref().map(|it| it.as_ref().and_then(|it| it.repeat).unwrap_or(1.0));
        let (mut sides, mut trimmings) = (meshes::room(room, repeats), Vec::new());
        if self.sky.is_some() && dresses[0].is_some() && dresses[2].is_none() {
            let margin = vec3(1.0, 0.0, 1.0) * (HORIZON + room.min.distance(room.max));
            let land = Room { min: room.min - margin, max: room.max + margin, ..*room };
            [sides[0], ..] = meshes::room(&land, repeats);
            let fence = Room { max: room.max.with_y(room.min.y + FENCE_HEIGHT), ..*room };
            let cage = trim::cage(if self.is_world { &fence } else { room }, CAGE_THICKNESS);
            trimmings.push(self.fixed(cage, "shining", None).with_tint(CAGE_COLOR));
        }
        if self.quality() > Quality::Original
            && surface_for(&looks.walls, self.style.set) == Some(Surface::WALLS)
        {
            let rails = meshes::joined(sides[2..].iter().map(trim::lamp_rails));
            trimmings
                .push(self.fixed(rails, "shining", Some(Surface::WALLS)).with_tint(RAIL_BOOST));
        }
        let dress_of = |side: usize| dresses[side.min(2)].as_ref();
        let face_of = |mesh: &Mesh| {
            let is_alike = |face: &Face| face.normal().dot(mesh.vertices()[0].normal) > 0.5;
            Face::of_room(room).into_iter().find(is_alike)
        };
        let dressed = sides.into_iter().enumerate().filter_map(|(side, mesh)| {
            let (dress, face) = (dress_of(side)?, face_of(&mesh)?);
            Some((dress.on(mesh.into(), Vec3::ONE), (face, dress.is_lit())))
        });
        let (mut instances, faces): (Vec<_>, _) = dressed.unzip();
        instances.extend(trimmings);
        (instances, faces)
    }

    /// A rectangle or a pillar as the classic game has it, with its texture stretched over it.
    pub fn classic_solid(&mut self, body: &Body, surface: Surface) -> Instance {
        self.shaped(body.shape, "solid", Design::Surface(surface.in_set(self.style.set)))
    }

    pub fn target(&mut self, body: &Body, [fresh, hit]: [Design; 2]) -> TargetLooks {
        let rim = match body.shape {
            Shape::Rectangle { width, height } if self.quality() > Quality::Original => {
                Some(self.fixed(trim::rim(width, height, RIM_THICKNESS), "shining", None))
            }
            _ => None,
        };
        let turn = Affine3A::from_mat3(body.turn.matrix());
        let mut look = |finish, face, color| TargetLook {
            face: self.shaped(body.shape, finish, face).with_transform(turn * stretch(body.shape)),
            rim: rim.clone().map(|rim| rim.with_tint(color).with_transform(turn)),
        };
        TargetLooks {
            armed: look("target", fresh, if body.bounces > 0 { CAROM_RIM } else { RIM_COLORS[0] }),
            waiting: look("target_waiting", fresh, RIM_COLORS[1]),
            hit: look("target", hit, RIM_COLORS[2]),
        }
    }

    pub fn ball(&mut self) -> Instance {
        let ball = self.fixed(shapes::sphere(SEGMENTS), "ball", Some(Surface::SAND));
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

/// What is painted for the material that a look calls `name`, should it have no file to be read from.
pub(super) fn surface_for(name: &str, set: TextureSet) -> Option<Surface> {
    (name != Surface::NONE).then(|| Surface::find(name).unwrap_or(Surface::METAL).in_set(set))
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
