//! The rules, the screens, saving and the commands. None of it needs a display or a sound card.

#[path = "../look/allocations.rs"]
mod allocations;
mod commands;
mod flow;
mod levels;
mod mishaps;
mod reference;
mod replays;
mod rules;
mod saving;
mod support;
