//! The rules of levels that have a world.

mod enemies;
mod fluid;
mod machines;
mod shooting;
mod walking;
mod yard;
