//! Makes a level's instances from shared meshes, painted textures and our material files.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4, vec3, vec4};

use super::atmosphere::HORIZON;
use super::mesh_builder::MeshBuilder;
use super::solids::Face;
use super::textures::TextureKey;
use super::{Style, Textures, meshes, trim};
use crate::arena::{Body, Level};
use crate::files::Files;
use crate::import::Model;
use crate::levels::{Look, Looks, Quality};
use crate::physics::{Ball, Room, Shape};
use crate::raster::{Casting, Instance, Lighting, Material, Mesh, shapes};
use crate::textures::{Mapping, Surface, TextureSet};

const SEGMENTS: u32 = 26;
/// The metres after which a texture repeats.
const ROOM_REPEAT: f32 = 4.0;
const CEILING_REPEAT: f32 = 8.0 / 1.4;
const SKY_REPEAT: f32 = 8.0;
const FILE_REPEAT: f32 = 2.0;

const RIM_THICKNESS: f32 = 0.035;
/// An open target has a bolder rim, and air between that and a face of this share of its size.
const OPEN_RIM_THICKNESS: f32 = 0.08;
const OPEN_FACE: f32 = 0.42;
/// The rim's colour on a target that is armed, waiting and hit.
const RIM_COLORS: [Vec4; 3] =
    [vec4(0.5, 0.95, 1.0, 1.0), vec4(0.1, 0.13, 0.18, 1.0), vec4(1.0, 0.72, 0.2, 1.0)];
const CAROM_RIM: Vec4 = vec4(1.0, 0.5, 1.0, 1.0);
const RAIL_BOOST: Vec4 = vec4(1.3, 1.3, 1.3, 1.0);
/// Where a world has no walls to see, a rail at this height shows its edge.
const FENCE_HEIGHT: f32 = 1.0;
const CAGE_THICKNESS: f32 = 0.04;
const CAGE_COLOR: Vec4 = vec4(1.0, 0.72, 0.25, 1.0);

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

/// A material that a look names, and the size at which its texture is tiled.
#[derive(Clone, Debug)]
pub(super) struct TiledMaterial {
    pub material: Arc<Material>,
    /// The metres after which it repeats. With `None` its texture fits each face once.
    pub repeat: Option<f32>,
}

impl TiledMaterial {
    pub fn on(&self, mesh: Arc<Mesh>, tint: Vec3) -> Instance {
        Instance::new(mesh, self.material.clone(), Affine3A::IDENTITY).with_tint(tint.extend(1.0))
    }

    pub fn is_lit(&self) -> bool {
        self.material.lighting != Lighting::Unlit
    }
}

/// Makes instances, and keeps the meshes and materials that they share.
pub(super) struct Factory<'a> {
    textures: &'a Textures,
    files: Option<&'a Files>,
    style: Style,
    /// A world has no original picture to keep to, so it wears the finishes of Low there too.
    is_world: bool,
    /// The materials without textures, by the name of their file.
    finishes: HashMap<&'static str, Arc<Material>>,
    materials: HashMap<(&'static str, Option<TextureKey>), Arc<Material>>,
    /// By the name that a look gives.
    named: HashMap<String, Option<TiledMaterial>>,
    board: Arc<Mesh>,
    cylinder: Arc<Mesh>,
}

impl<'a> Factory<'a> {
    pub fn new(textures: &'a Textures, level: &Level, looks: &'a Looks, style: Style) -> Self {
        let (board, cylinder) = (meshes::board().into(), shapes::cylinder(SEGMENTS).into());
        let (files, is_world) = (looks.files(), level.world.is_some());
        let (finishes, materials, named) = Default::default();
        Self { textures, files, style, is_world, finishes, materials, named, board, cylinder }
    }

    /// The quality of our own finishes and trim.
    fn quality(&self) -> Quality {
        self.style.quality.max(if self.is_world { Quality::Low } else { Quality::Original })
    }

    /// The material of `assets/materials/FINISH.ron`, with the texture `key`.
    pub fn material(&mut self, finish: &'static str, key: Option<TextureKey>) -> Arc<Material> {
        let quality = self.quality();
        let Self { textures, finishes, materials, .. } = self;
        let make = || {
            let bare = finishes.entry(finish).or_insert_with(|| textures.finish(finish, quality));
            let mut material = Material::clone(bare);
            material.texture = key.and_then(|key| textures.get(key));
            // Metal mirrors the level's sky, in place of the map that its file names.
            if let (Some(reflection), Some((_, sky))) = (&mut material.reflection, &textures.sky) {
                reflection.map = sky.clone();
            }
            Arc::new(material)
        };
        materials.entry((finish, key)).or_insert_with(make).clone()
    }

    pub fn surface(&mut self, surface: Surface) -> TiledMaterial {
        let Mapping { finish, repeat, gain } = surface.mapping();
        let mut material = self.material(finish, Some(TextureKey::Surface(surface)));
        Arc::make_mut(&mut material).diffuse *= gain;
        TiledMaterial { material, repeat }
    }

    /// The material that a look calls `name`, if any. Metal stands in for a missing file.
    pub fn named(&mut self, name: &str) -> Option<TiledMaterial> {
        if let Some(known) = self.named.get(name) {
            return known.clone();
        }
        let files = self.files.filter(|_| Look::is_file(name));
        let loaded = files
            .and_then(|files| self.textures.cache.material(files, name, self.style.quality).ok());
        let tiled = match loaded {
            Some(material) => Some(TiledMaterial { material, repeat: Some(FILE_REPEAT) }),
            None => surface_for(name, self.style.set).map(|surface| self.surface(surface)),
        };
        self.named.entry(name.into()).or_insert(tiled).clone()
    }

    pub fn load_model(&self, path: &str) -> Option<Arc<Model>> {
        self.textures.cache.model(self.files?, path).ok()
    }

    /// An instance of one of our own models, in a finish with no texture.
    pub fn model(&mut self, builder: MeshBuilder, finish: &'static str) -> Instance {
        self.fixed(builder.mesh(), finish, None)
    }

    fn fixed(&mut self, mesh: Mesh, finish: &'static str, surface: Option<Surface>) -> Instance {
        let material = self.material(finish, surface.map(TextureKey::Surface));
        Instance::new(Arc::new(mesh), material, Affine3A::IDENTITY)
    }

    /// The material of the floor, the ceiling or the walls, which cast no shadows. A real sky takes
    /// the place of the ceiling, and of any side that is painted with one.
    fn side(&mut self, name: &str, classic: (&'static str, f32)) -> Option<TiledMaterial> {
        let surface = surface_for(name, self.style.set).filter(|_| !Look::is_file(name));
        let is_roof = classic.0 == "roof";
        if self.textures.sky.is_some() && (is_roof || surface.is_some_and(Surface::is_sky)) {
            return None;
        }
        let Some(surface) = surface.filter(|it| it.is_classic() && (!self.is_world || is_roof))
        else {
            let mut tiled = self.named(name)?;
            Arc::make_mut(&mut tiled.material).casting = Casting::Never;
            return Some(tiled);
        };
        let (finish, repeat) = if surface.is_sky() { ("shining", SKY_REPEAT) } else { classic };
        let material = self.material(finish, Some(TextureKey::Surface(surface)));
        Some(TiledMaterial { material, repeat: Some(repeat) })
    }

    /// The room's instances, floor first, and the face of each drawn side with whether it is lit.
    pub fn room(&mut self, room: &Room, looks: &Looks) -> (Vec<Instance>, Vec<(Face, bool)>) {
        let materials = [
            self.side(&looks.floor, ("ground", ROOM_REPEAT)),
            self.side(&looks.ceiling, ("roof", CEILING_REPEAT)),
            self.side(&looks.walls, ("wall", ROOM_REPEAT)),
        ];
        let repeats =
            materials.each_ref().map(|it| it.as_ref().and_then(|it| it.repeat).unwrap_or(1.0));
        let (mut sides, mut extras) = (meshes::room(room, repeats), Vec::new());
        if self.textures.sky.is_some() && materials[0].is_some() && materials[2].is_none() {
            let margin = vec3(1.0, 0.0, 1.0) * (HORIZON + room.min.distance(room.max));
            let land = Room { min: room.min - margin, max: room.max + margin, ..*room };
            [sides[0], ..] = meshes::room(&land, repeats);
            let fence = Room { max: room.max.with_y(room.min.y + FENCE_HEIGHT), ..*room };
            let cage = trim::cage(if self.is_world { &fence } else { room }, CAGE_THICKNESS);
            extras.push(self.fixed(cage, "shining", None).with_tint(CAGE_COLOR));
        }
        if self.quality() > Quality::Original
            && surface_for(&looks.walls, self.style.set) == Some(Surface::WALLS)
        {
            let rails = meshes::joined(sides[2..].iter().map(trim::lamp_rails));
            extras.push(self.fixed(rails, "shining", Some(Surface::WALLS)).with_tint(RAIL_BOOST));
        }

        let drawn = sides.into_iter().enumerate().filter_map(|(side, mesh)| {
            let tiled = materials[side.min(2)].as_ref()?;
            let is_alike = |face: &Face| face.normal().dot(mesh.vertices()[0].normal) > 0.5;
            let face = Face::of_room(room).into_iter().find(is_alike)?;
            Some((tiled.on(mesh.into(), Vec3::ONE), (face, tiled.is_lit())))
        });
        let (mut instances, faces): (Vec<_>, _) = drawn.unzip();
        instances.extend(extras);
        (instances, faces)
    }

    /// A rectangle or a pillar as the classic game has it, with its texture stretched over it.
    pub fn classic_solid(&mut self, body: &Body, surface: Surface) -> Instance {
        self.shaped(body.shape, "solid", TextureKey::Surface(surface.in_set(self.style.set)))
    }

    pub fn target(&mut self, body: &Body, [fresh, hit]: [TextureKey; 2]) -> TargetLooks {
        let rim = match body.shape {
            Shape::Rectangle { width, height } if self.quality() > Quality::Original => {
                let thickness = if body.through { OPEN_RIM_THICKNESS } else { RIM_THICKNESS };
                Some(self.fixed(trim::rim(width, height, thickness), "shining", None))
            }
            _ => None,
        };
        let turn = Affine3A::from_mat3(body.turn.matrix());
        let mut board = turn * stretch(body.shape);
        if body.through {
            let margin = (1.0 - OPEN_FACE) / 2.0;
            board *= Affine3A::from_translation(vec3(margin, margin, 0.0))
                * Affine3A::from_scale(vec3(OPEN_FACE, OPEN_FACE, 1.0));
        }
        let mut look = |finish, face, color| TargetLook {
            face: self.shaped(body.shape, finish, face).with_transform(board),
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

    fn shaped(&mut self, shape: Shape, finish: &'static str, key: TextureKey) -> Instance {
        let mesh = match shape {
            Shape::Rectangle { .. } => self.board.clone(),
            _ => self.cylinder.clone(),
        };
        Instance::new(mesh, self.material(finish, Some(key)), stretch(shape))
    }
}

/// What is painted for the material that a look calls `name`, should it have no file to be read from.
pub(super) fn surface_for(name: &str, set: TextureSet) -> Option<Surface> {
    let is_drawn = name != Surface::NONE && name != Surface::FLAME;
    is_drawn.then(|| Surface::find(name).unwrap_or(Surface::METAL).in_set(set))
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
