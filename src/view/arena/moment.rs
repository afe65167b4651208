//! An arena between two ticks, as a scene.

use glam::{Affine3A, Vec3, Vec3A};

use crate::arena::{Arena, MAX_BALLS, Rule, TargetState};
use crate::levels::Looks;
use crate::physics::{Pose, Room, Shape};
use crate::raster::{Camera, Instance, Mesh, Scene};
use crate::view::hud::Marker;
use crate::view::scenery::{Anchor, Scenery, SolidInstances};

/// Decor is seen from this far away, and further in a larger room.
const SIGHT: f32 = 400.0;
/// Within this many metres of a shut exit, the player is shown what keeps it shut.
const NEAR_EXIT: f32 = 4.0;

/// What is to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct ArenaMoment<'a> {
    pub arena: &'a Arena,
    pub looks: &'a Looks,
    /// From 0, the tick before, to 1, the latest tick.
    pub blend: f32,
    /// The view turns on every frame, so these may be newer than the player's.
    pub yaw: f32,
    pub pitch: f32,
    /// Where a free camera is. It shows nothing of the player's.
    pub eye: Option<Vec3>,
}

impl<'a> ArenaMoment<'a> {
    /// The latest tick, as the player sees it.
    pub fn latest(arena: &'a Arena, looks: &'a Looks) -> Self {
        Self {
            arena,
            looks,
            blend: 1.0,
            yaw: arena.player.yaw,
            pitch: arena.player.pitch,
            eye: None,
        }
    }

    /// The game's time, in seconds.
    pub(super) fn time(self) -> f32 {
        self.arena.time_at(self.blend)
    }

    /// Sets the camera of `scene`, and adds the room, the solids that hide things, the targets and
    /// the classic balls. The rasterizer culls them, by instance and by cluster of triangles.
    pub(super) fn fill(self, scene: &mut Scene, scenery: &mut Scenery) {
        let states = &self.arena.targets;
        let SolidInstances { fixed, loose, models, figures, .. } = &mut scenery.solid_instances;
        scene.camera = self.camera();

        let instances = &mut scene.instances;
        instances.reserve(scenery.room.len() + loose.len() + 2 * states.len() + MAX_BALLS);
        instances.extend(scenery.room.iter().chain(&*fixed).cloned());
        instances.extend(loose.iter().map(|(anchor, it)| self.placed(it, *anchor)));
        for (index, (looks, state)) in scenery.targets.iter().zip(states).enumerate() {
            let look = match state {
                TargetState::Armed => &looks.armed,
                TargetState::Waiting => &looks.waiting,
                TargetState::Hit { .. } => &looks.hit,
                TargetState::Cleared => continue,
            };
            let origin = self.arena.target_origin(index, self.blend);
            instances.extend([&look.face].into_iter().chain(&look.rim).map(|it| moved(it, origin)));
        }
        instances.extend(self.arena.balls_at(self.blend).map(|ball| moved(&scenery.ball, ball)));

        for (figure, _) in figures.iter_mut().filter(|(_, plays)| *plays) {
            figure.play(0, self.time());
        }
        for (anchor, model) in &*models {
            let place = self.place(*anchor) * model.transform;
            let parts = figures[model.figure].0.append(place, scene);
            parts.iter_mut().for_each(|part| part.tint = model.tint);
        }
    }

    /// Adds the solids that are seen through, which come after all else.
    pub(super) fn add_transparent(self, scene: &mut Scene, solid_instances: &SolidInstances) {
        let first = scene.instances.len();
        let clear = solid_instances.clear.iter();
        scene.instances.extend(clear.map(|(anchor, it)| self.placed(it, *anchor)));
        sort_far_to_near(&mut scene.instances[first..], scene.camera.position);
    }

    /// The mark on the target to go for, if there is one.
    pub(super) fn marker(self, camera: Camera, is_still: bool) -> Option<Marker> {
        let (index, level) =
            (self.target_to_mark().filter(|_| self.eye.is_none())?, &self.arena.level);
        let due = &level.targets[index];
        let Shape::Rectangle { width, height } = due.shape else { return None };
        let (origin, turn) = (self.arena.target_origin(index, self.blend), due.turn.matrix());
        let corners =
            [Vec3::ZERO, width, width + height, height].map(|corner| origin + turn * corner);
        let time = if is_still { 0.0 } else { self.time() };
        Some(Marker { camera, corners, time })
    }

    /// The target that is due, if the order matters. In a world, where a target can be overlooked,
    /// it is otherwise the last one left, or the nearest once the player is at the shut exit.
    fn target_to_mark(self) -> Option<usize> {
        let Arena { level, targets: states, player, .. } = self.arena;
        let mut armed = (0..states.len()).filter(|&index| states[index] == TargetState::Armed);
        let world = match level.rule {
            Rule::Ordered => return armed.next(),
            Rule::Any => level.world.as_ref()?,
            Rule::Endless => return None,
        };
        let is_last = states.len() > 1 && armed.clone().count() == 1;
        let is_at_exit =
            world.exit.is_some_and(|it| it.centre().distance(player.position) < NEAR_EXIT);
        let distance =
            |&index: &usize| self.arena.target_origin(index, 1.0).distance(player.position);
        armed.filter(|_| is_last || is_at_exit).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn camera(self) -> Camera {
        let position = self.eye.unwrap_or_else(|| self.arena.eye_at(self.blend));
        let pose = Pose { position, ..Pose::default() }.facing(self.yaw, self.pitch);
        let Room { min, max, .. } = self.arena.level.room;
        let far = SIGHT + 3.0 * min.distance(max);
        Camera { position, forward: pose.forward(), up: pose.up(), far, ..Camera::default() }
    }

    fn placed(self, instance: &Instance, anchor: Anchor) -> Instance {
        instance.clone().with_transform(self.place(anchor) * instance.transform)
    }

    fn place(self, anchor: Anchor) -> Affine3A {
        let rotation = match anchor {
            Anchor::Solid(index) => self.arena.solid_rotation(index, self.blend),
            Anchor::Decor(index) => {
                self.looks.decor[index].body.spin.as_ref().map(|spin| spin.at(self.time()))
            }
            Anchor::Crate(_) => None,
        };
        Affine3A::from_mat3_translation(rotation.unwrap_or_default(), self.origin(anchor))
    }

    fn origin(self, anchor: Anchor) -> Vec3 {
        let Self { arena, looks, blend, .. } = self;
        match anchor {
            Anchor::Solid(index) => arena.solid_origin(index, blend),
            Anchor::Decor(index) => looks.decor[index].body.motion.at(self.time()),
            Anchor::Crate(index) => {
                arena.world.as_ref().map_or(Vec3::ZERO, |it| it.crates[index].position_at(blend))
            }
        }
    }
}

fn moved(instance: &Instance, origin: Vec3) -> Instance {
    let mut instance = instance.clone();
    instance.transform.translation += Vec3A::from(origin);
    instance
}

/// Orders blended instances by the centres of their meshes, so that each is drawn over those behind.
fn sort_far_to_near(instances: &mut [Instance], eye: Vec3) {
    let centre = |mesh: &Mesh| mesh.bounds().map_or(Vec3::ZERO, |[low, high]| low.midpoint(high));
    let distance = |it: &Instance| it.transform.transform_point3(centre(&it.mesh)).distance(eye);
    instances.sort_unstable_by(|one, other| distance(other).total_cmp(&distance(one)));
}
