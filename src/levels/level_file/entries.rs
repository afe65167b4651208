//! The things in a level file that are part simulation and part looks.

use glam::Vec3;
use serde::Deserialize;

use super::solid_meshes::SolidMeshes;
use crate::arena::{Action, Body, Cause, Crate, Drive, Trigger};
use crate::check::{Checked, Diagnostic, Locate, require};
use crate::levels::looks::{check_controls, check_hint};
use crate::levels::{Decor, Look};
use crate::physics::{Bounce, Cushion, Motion, Room, Shape, Side, Spin, Turn};

const SLIDE_SECONDS: f32 = 1.0;
/// What a lively cushion and a dead one wear, unless the level names a material.
const RUBBER: &str = "rubber";
const FELT: &str = "felt";
/// A fence in this is drawn as bars.
const BARS: &str = "glow";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Room")]
pub(super) struct RoomEntry {
    min: Option<Vec3>,
    max: Option<Vec3>,
    restitution: Option<f32>,
    friction: Option<f32>,
    floor: Option<String>,
    ceiling: Option<String>,
    walls: Option<String>,
    pub dead: Vec<Side>,
}

impl RoomEntry {
    /// The room, and the materials of its floor, ceiling and walls.
    pub fn split(self, is_world: bool) -> (Room, [String; 3]) {
        let (min, max) = match is_world {
            true => (Vec3::new(-8.0, 0.0, -8.0), Vec3::new(8.0, 6.0, 8.0)),
            false => (Vec3::new(-4.0, -3.0, -6.0), Vec3::new(4.0, 3.0, 6.0)),
        };
        let room = Room {
            min: self.min.unwrap_or(min),
            max: self.max.unwrap_or(max),
            restitution: self.restitution.unwrap_or(0.8),
            friction: self.friction.unwrap_or(0.9),
        };
        let material = |named: Option<String>, side, usual: &str| {
            named.unwrap_or_else(|| if self.dead.contains(&side) { FELT } else { usual }.into())
        };
        let floor = material(self.floor, Side::Floor, "floor");
        let ceiling = material(self.ceiling, Side::Ceiling, "ceiling");
        (room, [floor, ceiling, material(self.walls, Side::Walls, "walls")])
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Solid")]
pub(super) struct SolidEntry {
    shape: Option<Shape>,
    at: Option<Vec3>,
    slide: Option<Vec3>,
    motion: Option<Motion>,
    turn: Turn,
    spin: Option<Spin>,
    bounce: Option<Bounce>,
    cushion: Option<Cushion>,
    through: bool,
    pub name: String,
    drive: Option<Drive>,
    material: Option<String>,
    tint: Option<Vec3>,
    model: Option<String>,
    scale: Option<f32>,
}

impl SolidEntry {
    /// `usual` is the level's cushion, for a solid that names none.
    pub fn split(
        &self,
        room: &Room,
        usual: Cushion,
        meshes: &mut SolidMeshes,
    ) -> Checked<(Body, Look)> {
        let own_material = match self.cushion {
            Some(Cushion::Lively) => Some(RUBBER.into()),
            Some(Cushion::Dead) => Some(FELT.into()),
            _ => self.through.then(|| BARS.into()),
        };
        let look =
            look(&self.material.clone().or(own_material), self.tint, &self.model, self.scale);
        look.check()?;
        let shape = match (self.shape, &look.model) {
            (None, Some(model)) => meshes.shape(model, look.scale).quoting(model)?,
            (shape, _) => plain_shape(shape)?,
        };
        let (motion, usual_drive) = match (motion(self.at, &self.motion)?, self.slide) {
            (motion, None) if matches!(self.spin, Some(Spin::Stops { .. })) => {
                (motion, Drive::OneLap)
            }
            (motion, None) => (motion, Drive::Running),
            (Motion::Still { at: from }, Some(slide)) => {
                let (to, duration) = (from + slide, SLIDE_SECONDS);
                (Motion::Line { from, to, duration, start: 0.0 }, Drive::Door { key: None })
            }
            (_, Some(_)) => {
                Err(Diagnostic::new("slide goes with `at`, and not with a motion").at("slide"))?
            }
        };
        let bounce = self.bounce.unwrap_or(Bounce::usual(shape, room));
        let (turn, name, drive) = (self.turn, self.name.clone(), self.drive.clone());
        let drive = drive.unwrap_or(usual_drive);
        let (spin, through) = (self.spin.clone(), self.through);
        let cushion = self.cushion.unwrap_or(if through { Cushion::Plain } else { usual });
        let plain = Body::new(shape, motion, bounce);
        Ok((Body { turn, name, drive, cushion, spin, through, ..plain }, look))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Decor")]
pub(super) struct DecorEntry {
    shape: Option<Shape>,
    at: Option<Vec3>,
    motion: Option<Motion>,
    turn: Turn,
    spin: Option<Spin>,
    material: Option<String>,
    tint: Option<Vec3>,
    model: Option<String>,
    scale: Option<f32>,
}

impl DecorEntry {
    pub fn decor(&self) -> Checked<Decor> {
        // What is drawn if the model is missing.
        let stand_in = self.model.as_ref().map(|_| Shape::Box { size: Vec3::splat(0.5) });
        let (shape, motion) =
            (plain_shape(self.shape.or(stand_in))?, motion(self.at, &self.motion)?);
        let body = Body {
            turn: self.turn,
            spin: self.spin.clone(),
            ..Body::new(shape, motion, Bounce::default())
        };
        Ok(Decor { body, look: look(&self.material, self.tint, &self.model, self.scale) })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Target")]
pub(super) struct TargetEntry {
    width: Option<Vec3>,
    height: Option<Vec3>,
    at: Option<Vec3>,
    motion: Option<Motion>,
    turn: Turn,
    bounce: Bounce,
    bounces: u32,
    through: bool,
    pub name: String,
    drive: Drive,
}

impl TargetEntry {
    pub fn body(&self) -> Checked<Body> {
        let (width, height) = (self.width.unwrap_or(Vec3::X), self.height.unwrap_or(Vec3::Y));
        let (shape, motion) = (Shape::Rectangle { width, height }, motion(self.at, &self.motion)?);
        let Self { turn, bounce, bounces, through, .. } = *self;
        let (name, drive) = (self.name.clone(), self.drive.clone());
        Ok(Body { turn, name, drive, bounces, through, ..Body::new(shape, motion, bounce) })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Crate")]
pub(super) struct CrateEntry {
    at: Vec3,
    size: Option<Vec3>,
    mass: Option<f32>,
    damping: Option<f32>,
    material: Option<String>,
    tint: Option<Vec3>,
    model: Option<String>,
    scale: Option<f32>,
}

impl CrateEntry {
    pub fn split(&self) -> (Crate, Look) {
        let (size, mass) = (self.size.unwrap_or(Vec3::ONE), self.mass.unwrap_or(20.0));
        let it = Crate { at: self.at, size, mass, damping: self.damping.unwrap_or(4.0) };
        let material = self.material.clone().or(Some("crate".into()));
        (it, look(&material, self.tint, &self.model, self.scale))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Trigger")]
pub(super) struct TriggerEntry {
    on: Cause,
    #[serde(default)]
    actions: Vec<Action>,
    hint: Option<String>,
    #[serde(default)]
    once: bool,
    key: Option<String>,
}

impl TriggerEntry {
    /// Takes the place of a trigger that has a mistake, so that the others keep their numbers.
    pub fn stand_in(&self) -> Trigger {
        let (on, key) = (self.on.clone(), self.key.clone());
        Trigger { on, actions: self.actions.clone(), once: self.once, key }
    }

    /// Its words go to `hints`.
    pub fn split(&self, hints: &mut Vec<String>) -> Checked<Trigger> {
        let mut actions = self.actions.clone();
        let is_numbered = actions.iter().any(|action| matches!(action, Action::Hint(_)));
        require!(!is_numbered, at "actions", "give a hint's words as `hint`, beside the actions");
        if let Some(hint) = &self.hint {
            check_hint(hint)?;
            check_controls(hint).under("hint")?;
            actions.push(Action::Hint(hints.len()));
            hints.push(hint.clone());
        }
        require!(!actions.is_empty(), "it needs actions or a hint");
        Ok(Trigger { actions, ..self.stand_in() })
    }
}

/// Takes the place of a solid or a target that has a mistake, so that the others keep their numbers
/// and triggers find its name.
pub(super) fn stand_in(name: &str) -> Body {
    let motion = Motion::Line { from: Vec3::ZERO, to: Vec3::X, duration: 1.0, start: 0.0 };
    let ball = Body::new(Shape::Sphere { radius: 1.0 }, motion, Bounce::default());
    Body { name: name.into(), ..ball }
}

fn plain_shape(shape: Option<Shape>) -> Checked<Shape> {
    let shape = shape.ok_or_else(|| Diagnostic::new("it needs a shape or a model"))?;
    require!(!matches!(shape, Shape::Mesh { .. }), at "shape", "for a mesh, give a model and no shape");
    Ok(shape)
}

fn motion(at: Option<Vec3>, motion: &Option<Motion>) -> Checked<Motion> {
    match (at, motion) {
        (Some(at), None) => Ok(Motion::Still { at }),
        (None, Some(motion)) => Ok(motion.clone()),
        _ => Err(Diagnostic::new("it needs either `at` or a motion").into()),
    }
}

fn look(
    material: &Option<String>,
    tint: Option<Vec3>,
    model: &Option<String>,
    scale: Option<f32>,
) -> Look {
    let plain = material.as_deref().map(Look::of).unwrap_or_default();
    let (tint, scale) = (tint.unwrap_or(plain.tint), scale.unwrap_or(plain.scale));
    Look { tint, model: model.clone(), scale, ..plain }
}
