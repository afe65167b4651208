//! The rules, the screens, saving and the commands. None of it needs a display or a sound card.

#[path = "../common/allocations.rs"]
mod allocations;
mod attack;
#[path = "../common/binary.rs"]
mod binary;
mod campaign;
mod commands;
mod controls;
mod documents;
mod dropping;
mod flow;
mod fuzzing;
mod hands;
mod installing;
mod keeping;
mod legibility;
mod levels;
mod making;
mod menus;
mod mishaps;
mod outputs;
mod particles;
mod peek;
mod race;
mod reference;
mod release;
mod replays;
mod rules;
mod saving;
mod series;
mod settings;
mod soak;
mod support;
mod title;
mod touch;
mod trials;
mod walls;
mod world;
