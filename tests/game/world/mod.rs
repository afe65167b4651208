//! The rules of levels that have a world.

mod bot;
mod caroms;
mod enemies;
mod fluid;
mod machines;
mod random;
mod shielding;
mod shooting;
mod walking;
mod whole;
mod yard;
