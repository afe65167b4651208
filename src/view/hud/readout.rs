//! What a level maker reads off while flying, written as a level file would have it.

use std::fmt::{self, Display, Formatter};

use glam::{Vec2, Vec3};

use super::sheet::{AMBER, MARGIN, MUTED, Sheet};
use crate::canvas::{Align, Face, Rect, Style};
use crate::physics::Pose;

const WIDTH: f32 = 720.0;
const PADDING: f32 = 12.0;
const LINE: f32 = 22.0;
const FIGURES: Style = Style::new(Face::Regular, 17.0);
const NOTE: Style = Style::new(Face::Regular, 14.0).colored(MUTED);

#[derive(Clone, Copy, Debug)]
pub struct Readout<'a> {
    pub eye: Pose,
    pub sighted: Option<Sighted<'a>>,
    /// In metres a second.
    pub speed: f32,
    pub help: &'a str,
}

/// What is under the crosshair.
#[derive(Clone, Copy, Debug)]
pub struct Sighted<'a> {
    /// On its surface.
    pub point: Vec3,
    pub normal: Vec3,
    pub distance: f32,
    /// What it is, and where its file has it.
    pub title: &'a str,
    /// How its entry starts.
    pub text: &'a str,
}

impl Readout<'_> {
    /// A line for the eye and one for what is sighted, each of which is a field of a level file.
    pub fn for_pasting(&self) -> String {
        let sighted = self.sighted.map(|Sighted { point, normal, title, .. }| {
            format!("\nat: {}, // on {title}; facing {}", Point(point), Point(normal))
        });
        format!("{},{}", Start(self.eye), sighted.unwrap_or_default())
    }

    /// Takes its room from the top and the foot of `free`.
    pub(super) fn draw(&self, sheet: &mut Sheet, free: &mut Rect) {
        let size = |lines: f32| Vec2::new(WIDTH.min(free.size().x), lines * LINE + PADDING);
        let top = Rect::around(free.centre().with_y(free.min.y + size(2.0).y / 2.0), size(2.0));
        let foot = Rect::around(free.centre().with_y(free.max.y - size(4.0).y / 2.0), size(4.0));
        (free.min.y, free.max.y) = (top.max.y + MARGIN, foot.min.y - MARGIN);

        sheet.card(top);
        sheet.text(left(line(top, 0.0)), FIGURES, Start(self.eye));
        let (speed, help) = (format_args!("{} m/s", self.speed), line(top, 1.0));
        sheet.text(right(help), NOTE.aligned(Align::Right), speed);
        sheet.fitted_text(Rect { max: help.max - Vec2::X * 70.0, ..help }, NOTE, self.help);

        let Some(Sighted { point, normal, distance, title, text }) = self.sighted else { return };
        sheet.card(foot);
        sheet.fitted_text(
            line(foot, 0.0),
            Style { face: Face::Bold, ..FIGURES }.colored(AMBER),
            title,
        );
        sheet.text(left(line(foot, 1.0)), FIGURES, format_args!("at: {}", Point(point)));
        let more = format_args!("facing {}, {distance:.1} m away", Point(normal));
        sheet.text(right(line(foot, 1.0)), NOTE.aligned(Align::Right), more);
        let entry = Rect { min: line(foot, 2.0).min, max: line(foot, 3.0).max };
        sheet.paragraph(entry, NOTE, text, LINE);
    }
}

fn line(card: Rect, index: f32) -> Rect {
    let top = card.min.y + PADDING / 2.0 + index * LINE;
    Rect::new(card.min.x + PADDING, top, card.size().x - 2.0 * PADDING, LINE)
}

fn left(line: Rect) -> Vec2 {
    line.centre().with_x(line.min.x)
}

fn right(line: Rect) -> Vec2 {
    line.centre().with_x(line.max.x)
}

struct Start(Pose);

impl Display for Start {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let [yaw, pitch] = [self.0.yaw, self.0.pitch].map(|angle| rounded(angle, 1000.0));
        write!(out, "start: (position: {}, yaw: {yaw}, pitch: {pitch})", Point(self.0.position))
    }
}

/// To the centimetre.
struct Point(Vec3);

impl Display for Point {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let [x, y, z] = self.0.to_array().map(|it| rounded(it, 100.0));
        write!(out, "({x}, {y}, {z})")
    }
}

/// To the nearest of so many `parts` of 1. Adding 0 takes the sign off -0.
fn rounded(number: f32, parts: f32) -> f32 {
    (number * parts).round() / parts + 0.0
}
