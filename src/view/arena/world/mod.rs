//! What lives in a world, as instances: pick-ups, enemies, rounds, fluid and the signs of triggers.

mod enemies;
mod fire;
mod gait;
mod jet;
mod liquid;
mod signs;
mod things;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::ArenaMoment;
use super::effects::Glows;
use crate::arena::{BARRIERS, TICK, WorldDef, WorldState};
use crate::import::Figure;
use crate::physics::{FLAT_ENOUGH, Filter, Space};
use crate::raster::{Billboard, Instance, Scene};
use crate::view::scenery::ActorModels;
pub use liquid::Liquid;

/// What is higher above the ground than this has no blob shadow under it.
const BLOB_HEIGHT: f32 = 3.0;

/// One frame of a world, while it is being put together.
pub(super) struct WorldFrame<'a> {
    moment: ArenaMoment<'a>,
    models: &'a ActorModels,
    plan: &'a WorldDef,
    state: &'a WorldState,
    space: &'a Space,
    /// The game's time, for what moves only to be noticed. It stands still for less motion.
    clock: f32,
    scene: &'a mut Scene,
    glows: &'a mut Glows,
}

impl<'a> WorldFrame<'a> {
    /// `None` under the classic rules. The camera of `scene` must be set.
    pub fn new(
        moment: ArenaMoment<'a>,
        models: &'a ActorModels,
        less_motion: bool,
        scene: &'a mut Scene,
        glows: &'a mut Glows,
    ) -> Option<Self> {
        let (plan, state, space) = moment.arena.world_parts()?;
        let clock = if less_motion { 0.0 } else { moment.time() };
        Some(Self { moment, models, plan, state, space, clock, scene, glows })
    }

    /// What lies on the ground comes before the fluid, and what shines in the air after it.
    pub fn show(mut self, beast: &mut Figure, liquid: &mut Liquid) {
        self.show_crate_shadows();
        self.show_pickups();
        self.show_turrets();
        self.show_creatures(beast);
        self.show_rounds();
        self.show_lamps();
        self.show_flames();
        self.show_fluid(liquid);
        self.show_signs();
    }

    /// Adds a copy of `model`, and returns it for tinting.
    fn put(&mut self, model: &Instance, scale: Vec3, turn: Quat, at: Vec3) -> &mut Instance {
        let transform = Affine3A::from_scale_rotation_translation(scale, turn, at);
        self.scene.instances.push(model.clone().with_transform(transform));
        self.scene.instances.last_mut().expect("one was just added")
    }

    /// A soft glow of this colour and width.
    fn halo(&mut self, at: Vec3, color: Vec3, width: f32) {
        self.glows.halos.push(Billboard::new(at, Vec2::splat(width)).with_color(color.extend(1.0)));
    }

    /// The ground within `depth` under a point, and its normal.
    fn ground(&self, at: Vec3, depth: f32, filter: Filter) -> Option<(Vec3, Vec3)> {
        let (share, touch) = self.space.cast(at, Vec3::NEG_Y * depth, 0.0, filter)?;
        (touch.normal.y >= FLAT_ENOUGH).then(|| (at - Vec3::Y * depth * share, touch.normal))
    }

    /// The soft shadow under something at `at`, which shows how high it is.
    fn blob_shadow(&mut self, at: Vec3, radius: f32) {
        let Some((ground, normal)) = self.ground(at, BLOB_HEIGHT, BARRIERS) else { return };
        let turn = Quat::from_rotation_arc(Vec3::Y, normal);
        let blob =
            self.put(&self.models.blobs[0], Vec3::splat(radius), turn, ground + 0.012 * normal);
        blob.tint.w = 0.6 * (1.0 - (at.y - ground.y) / BLOB_HEIGHT);
    }

    /// The seconds since a tick.
    fn since(&self, tick: u32) -> f32 {
        (self.moment.time() - tick as f32 * TICK).max(0.0)
    }
}
