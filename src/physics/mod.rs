//! Shapes, contacts, motions and bouncing balls, in metres and seconds.
//!
//! Results must be the same bits on every platform, so this module and its users keep to `Vec3`,
//! plain arithmetic and `libm`.

mod ball;
mod motion;
pub mod particles;
mod pose;
mod room;
mod shape;

pub use ball::{Ball, Bounce};
pub use motion::Motion;
pub use pose::Pose;
pub use room::Room;
pub use shape::{Contact, Mesh, Shape, Turn};
