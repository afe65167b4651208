//! The bar under a replay of either game.

use super::{Choice, Menu, cell, duration};
use crate::replay::Counter;
use crate::view::{Form, Widget};

pub(super) fn replay_menu(counter: Counter) -> Menu {
    let Counter { position, length, speed, is_running, divergence } = counter;
    let heading = match divergence {
        Some(divergence) => format!("Stopped: {divergence}"),
        None => format!("Replay of {} at {speed}× speed", duration(length)),
    };
    let mut menu = Menu::new(Form::Bar, heading);
    let share = position as f32 / length.max(1) as f32;
    menu.row("", [(cell(duration(position), Widget::Slider { share }), Choice::Seek)]);
    let toggle = if is_running { "Pause" } else { "Play" };
    menu.buttons([
        (toggle, Choice::ToggleReplay),
        ("Slower", Choice::Slower),
        ("Faster", Choice::Faster),
        ("Close", Choice::Back),
    ]);
    menu
}
