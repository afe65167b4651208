//! Whose work the game is made of.

use super::{Choice, Menu};
use crate::view::{Block, Column, Form};

const CREDIT_COLUMNS: [Column; 2] = [Column::words("WHAT", 0.33), Column::words("FROM", 0.67)];
const CREDITS: [[&str; 2]; 8] = [
    ["The classic game", "Microsoft’s Direct3D shooting game sample"],
    ["Code, art and sound", "The Carom project, under the MIT licence"],
    ["Type", "DejaVu Sans, after Bitstream Vera, with ab_glyph"],
    ["Window and input", "minifb, x11rb and gilrs"],
    ["Sound output", "rodio and cpal"],
    ["Mathematics", "glam and libm"],
    ["Threads", "rayon"],
    ["Files", "serde, ron, image, zip and lewton"],
];

pub fn credits_menu() -> Menu {
    let mut menu = Menu::new(Form::Panel, "Credits");
    let version = env!("CARGO_PKG_VERSION");
    menu.block(Block::Text(format!("Carom {version}. Your processor draws every pixel.")));
    let lines = CREDITS.map(|line| line.map(String::from).into()).into();
    menu.block(Block::Table { columns: &CREDIT_COLUMNS, lines, highlight: None });
    menu.buttons([("Back", Choice::Back)]);
    menu.page.hint = Some("The command “carom licenses” prints all their licences".into());
    menu
}
