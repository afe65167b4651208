//! What a world shows besides its solids: pick-ups, enemies, rounds, fluid and the signs of triggers.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::kit::Kit;
use super::mesh_builder::MeshBuilder;
use super::{RoundKind, beast, machines, solids, tokens};
use crate::arena::WorldDef;
use crate::import::Figure;
use crate::physics::Shape;
use crate::raster::{Instance, Material, Mesh};
use crate::textures::Surface;

/// Each is at the origin. `machines.rs` and `tokens.rs` say how large it is and which way it faces.
#[derive(Debug)]
pub struct ActorModels {
    /// For each pick-up, with the colour of its halo.
    pub pickups: Vec<(Instance, Vec3)>,
    /// For each weapon, of radius 1.
    pub rounds: Vec<(RoundKind, Instance)>,
    pub bait: Instance,
    pub turret_post: Instance,
    pub turret_head: Instance,
    pub turret_eye: Instance,
    pub beast: Figure,
    /// A round one and a square one, each with the lines on it.
    pub plates: [[Instance; 2]; 2],
    pub column: Instance,
    pub hoop: Instance,
    pub crystal: Instance,
    pub pointer: Instance,
    /// Of radius 1.
    pub bulb: Instance,
    pub nozzle: Instance,
    /// The shadows under what moves: a round one and a square one.
    pub blots: [Instance; 2],
    pub water: Arc<Material>,
    /// Of radius 1.
    pub drop: Instance,
}

impl ActorModels {
    pub(super) fn new(kit: &mut Kit, world: &WorldDef) -> Self {
        let (ball, _) = solids::Rounds::default()
            .get(Shape::Sphere { radius: 1.0 }, Some(4.0))
            .expect("it is round");
        let water = kit.surface(Surface::WATER).material;
        let small: Arc<Mesh> = MeshBuilder::ball(1.0, 8).mesh().into();
        Self {
            pickups: (world.pickups.iter().map(|pickup| tokens::token(&pickup.item, world)))
                .map(|(builder, color)| (kit.model(builder, "token"), color))
                .collect(),
            rounds: (world.weapons.iter().map(RoundKind::of))
                .map(|kind| (kind, round(kit, kind, &ball)))
                .collect(),
            bait: kit.model(tokens::lit(tokens::drumstick()).scaled(0.65, 0.65, 0.65), "token"),
            turret_post: kit.model(machines::turret_post(), "machine"),
            turret_head: kit.model(machines::turret_head(), "machine"),
            turret_eye: kit.model(machines::turret_eye(), "shining"),
            beast: Figure::new(
                beast::beast(kit.material("hide", None), kit.material("shining", None)).into(),
            ),
            plates: [24, 4].map(|sides| {
                [
                    kit.model(machines::plate(sides), "matt"),
                    kit.model(machines::plate_lines(sides), "shining"),
                ]
            }),
            column: kit.model(machines::column(), "veil"),
            hoop: kit.model(machines::hoop(), "shining"),
            crystal: kit.model(machines::crystal(), "token"),
            pointer: kit.model(machines::pointer(), "token"),
            bulb: kit.model(MeshBuilder::ball(1.0, 12), "shining"),
            nozzle: kit.model(machines::nozzle(), "machine"),
            blots: [(12, 0.25), (4, 0.6)]
                .map(|(sides, core)| kit.model(machines::blot(sides, core), "shade")),
            drop: Instance::new(small, water.clone(), Affine3A::IDENTITY),
            water,
        }
    }
}

fn round(kit: &mut Kit, kind: RoundKind, ball: &Arc<Mesh>) -> Instance {
    match kind {
        RoundKind::Ball => kit.ball().with_mesh(ball.clone()),
        RoundKind::Shell => {
            let band = MeshBuilder::ring(0.9, 0.42, 12).painted(kind.color());
            kit.model(
                MeshBuilder::join([MeshBuilder::ball(1.0, 12).painted(0x3a404c), band]),
                "machine",
            )
        }
        RoundKind::Needle | RoundKind::Glancer | RoundKind::Bolt => {
            let core =
                Instance::new(ball.clone(), kit.material("shining", None), Affine3A::IDENTITY);
            core.with_tint(kind.glow().lerp(Vec3::ONE, 0.45).extend(1.0))
        }
    }
}
