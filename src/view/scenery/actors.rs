//! What a world shows besides its solids: pick-ups, enemies, rounds, fluid and the signs of triggers.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::factory::Factory;
use super::mesh_builder::{ball, join, torus};
use super::solids::CurvedMeshes;
use super::{RoundKind, machines, pickups};
use crate::arena::WorldDef;
use crate::physics::Shape;
use crate::raster::{Instance, Material, Mesh};
use crate::textures::Surface;

/// Each is at the origin. `machines.rs` and `pickups.rs` give its size and the way it faces.
#[derive(Debug)]
pub struct ActorModels {
    /// The model of each pick-up, with the colour of its halo.
    pub pickups: Vec<(Instance, Vec3)>,
    /// The round of each weapon, of radius 1.
    pub rounds: Vec<(RoundKind, Instance)>,
    pub bait: Instance,
    pub turret_post: Instance,
    pub turret_head: Instance,
    pub turret_eye: Instance,
    /// A round one and a square one, each with the lines on it.
    pub plates: [[Instance; 2]; 2],
    pub column: Instance,
    pub hoop: Instance,
    pub crystal: Instance,
    pub pointer: Instance,
    /// A lamp's bulb, of radius 1.
    pub bulb: Instance,
    pub nozzle: Instance,
    /// The shadows under what moves: a round one and a square one.
    pub blobs: [Instance; 2],
    pub water: Arc<Material>,
    /// A drop of spray, of radius 1.
    pub drop: Instance,
}

impl ActorModels {
    pub(super) fn new(factory: &mut Factory, world: &WorldDef) -> Self {
        let sphere = CurvedMeshes::default().get(Shape::Sphere { radius: 1.0 }, Some(4.0));
        let (sphere, _) = sphere.expect("a sphere is curved");
        let bait = pickups::lit(pickups::drumstick()).scaled(0.65, 0.65, 0.65);
        let water = factory.surface(Surface::WATER).material;
        Self {
            pickups: (world.pickups.iter().map(|pickup| pickups::pickup(&pickup.item, world)))
                .map(|(builder, color)| (factory.model(builder, "token"), color))
                .collect(),
            rounds: (world.weapons.iter().map(RoundKind::of))
                .map(|kind| (kind, round(factory, kind, &sphere)))
                .collect(),
            bait: factory.model(bait, "token"),
            turret_post: factory.model(machines::turret_post(), "machine"),
            turret_head: factory.model(machines::turret_head(), "machine"),
            turret_eye: factory.model(machines::turret_eye(), "shining"),
            plates: [24, 4].map(|sides| {
                let plate = factory.model(machines::plate(sides), "matt");
                [plate, factory.model(machines::plate_lines(sides), "shining")]
            }),
            column: factory.model(machines::column(), "veil"),
            hoop: factory.model(machines::hoop(), "shining"),
            crystal: factory.model(machines::crystal(), "token"),
            pointer: factory.model(machines::pointer(), "token"),
            bulb: factory.model(ball(1.0, 12), "shining"),
            nozzle: factory.model(machines::nozzle(), "machine"),
            blobs: [(12, 0.25), (4, 0.6)]
                .map(|(sides, core)| factory.model(machines::blob(sides, core), "shade")),
            drop: Instance::new(ball(1.0, 8).mesh().into(), water.clone(), Affine3A::IDENTITY),
            water,
        }
    }
}

fn round(factory: &mut Factory, kind: RoundKind, sphere: &Arc<Mesh>) -> Instance {
    match kind {
        RoundKind::Ball => factory.ball().with_mesh(sphere.clone()),
        RoundKind::Cue => {
            // Its shading is its own, so that the eye can follow it through the darkest level.
            let ivory = ball(1.0, 16).painted(0xfff8e4).with(|point| {
                point.color *= Vec3::splat(0.78 + 0.22 * point.vertex.normal.y).extend(1.0)
            });
            let spot = ball(0.3, 8).scaled(0.4, 1.0, 1.0).at(0.92, 0.0, 0.0).painted(0xd82828);
            factory.model(join([ivory, spot.paired()]), "token")
        }
        RoundKind::Shell => {
            let band = torus(0.9, 0.42, 12).painted(kind.color());
            factory.model(join([ball(1.0, 12).painted(0x3a404c), band]), "machine")
        }
        RoundKind::Needle | RoundKind::Glancer | RoundKind::Bolt => {
            let material = factory.material("shining", None);
            let core = Instance::new(sphere.clone(), material, Affine3A::IDENTITY);
            core.with_tint(kind.glow().lerp(Vec3::ONE, 0.45).extend(1.0))
        }
    }
}
