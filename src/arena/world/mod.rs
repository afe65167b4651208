//! The rules of levels that go beyond the classic game: walking, doors, weapons, enemies and fluid.

mod plan;
mod state;
mod triggers_plan;

pub use plan::*;
pub use state::*;
pub use triggers_plan::*;
