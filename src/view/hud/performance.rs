//! The overlay for those who care about speed: frame rate, frame times and time by stage.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec2;

use super::sheet::{ALARM, MUTED, Sheet};
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::raster::Stats;

const FRAMES_KEPT: usize = 120;
const STAGES: [(&str, Color); 7] = [
    ("ticks", Color::hex(0xcc79a7)),
    ("scene", Color::hex(0xa08cff)),
    ("geometry", Color::hex(0xf0e442)),
    ("visibility", Color::hex(0x2fc79a)),
    ("shading", Color::hex(0x56b4e9)),
    ("HUD", Color::hex(0xffffff)),
    ("present", Color::hex(0xe69f00)),
];
const WIDTH: f32 = 268.0;
const LINE: f32 = 19.0;
const LABEL: Style = Style::new(Face::Regular, 14.0).colored(MUTED);

/// Where the time of one frame went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameTimes {
    /// From the start of the frame before to the start of this one, waiting included.
    pub interval: Duration,
    /// Input and simulation.
    pub ticks: Duration,
    /// Building the scene and the page.
    pub scene: Duration,
    pub raster: Stats,
    pub hud: Duration,
    pub present: Duration,
}

impl FrameTimes {
    /// All the work, without the wait for the next frame.
    pub fn total(&self) -> Duration {
        self.stages().into_iter().sum()
    }

    /// In the order of [`STAGES`].
    pub fn stages(&self) -> [Duration; STAGES.len()] {
        let Stats { geometry, visibility, shading, .. } = self.raster;
        [self.ticks, self.scene, geometry, visibility, shading, self.hud, self.present]
    }
}

/// The latest frames, oldest first.
#[derive(Clone, Debug)]
pub struct FrameLog(VecDeque<FrameTimes>);

impl Default for FrameLog {
    fn default() -> Self {
        Self(VecDeque::with_capacity(FRAMES_KEPT))
    }
}

impl FrameLog {
    pub fn push(&mut self, frame: FrameTimes) {
        if self.0.len() == FRAMES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(frame);
    }

    /// Frames over their total time.
    pub fn fps(&self) -> f32 {
        let mean = self.mean_ms(|frame| frame.interval);
        if mean > 0.0 { 1000.0 / mean } else { 0.0 }
    }

    fn mean_ms(&self, part: impl Fn(&FrameTimes) -> Duration) -> f32 {
        ms(self.0.iter().map(part).sum()) / self.0.len().max(1) as f32
    }

    /// In the top right corner of `free`, and without the list of stages where that is too low.
    pub(super) fn draw(&self, sheet: &mut Sheet, free: Rect) {
        let height = |lines: usize| 130.0 + LINE * lines as f32;
        let lines = if height(STAGES.len()) <= free.size().y { STAGES.len() } else { 0 };
        let card = Rect::new(free.max.x - WIDTH, free.min.y, WIDTH, height(lines));
        sheet.card(card);
        let Rect { min, max } = card.grown(-14.0);
        let worst = ms(self.0.iter().map(|frame| frame.interval).max().unwrap_or_default());
        let figure = LABEL.aligned(Align::Right);
        let fps = format_args!("{:.0} fps", self.fps());
        sheet.text(min + Vec2::Y * 8.0, Style::new(Face::Bold, 20.0), fps);
        sheet.text(Vec2::new(max.x, min.y + 9.0), figure, format_args!("worst {worst:.1} ms"));
        self.draw_graph(sheet, Rect::new(min.x, min.y + 26.0, max.x - min.x, 70.0), worst);
        for (stage, (name, color)) in STAGES.into_iter().take(lines).enumerate() {
            let y = min.y + 113.0 + LINE * stage as f32;
            let mean = self.mean_ms(|frame| frame.stages()[stage]);
            sheet.disc(Vec2::new(min.x + 5.0, y), 5.0, color);
            sheet.text(Vec2::new(min.x + 18.0, y), LABEL, name);
            sheet.text(Vec2::new(max.x, y), figure, format_args!("{mean:.2} ms"));
        }
    }

    /// A bar a frame: its stages stacked in front of its whole interval. A line marks 60 fps.
    fn draw_graph(&self, sheet: &mut Sheet, graph: Rect, worst_ms: f32) {
        const SIXTY_FPS_MS: f32 = 1000.0 / 60.0;
        let full_ms = if worst_ms > 20.0 { 50.0 } else { 20.0 };
        let y_of = |ms: f32| graph.max.y - graph.size().y * (ms / full_ms).min(1.0);
        let bar_width = graph.size().x / FRAMES_KEPT as f32;
        sheet.block(graph, Color::BLACK.faded(0.4));
        for (age, frame) in self.0.iter().rev().enumerate() {
            let left = graph.max.x - bar_width * (age + 1) as f32;
            let mut bar = |from: f32, to: f32, color| {
                if y_of(from) - y_of(to) > 0.25 {
                    sheet.block(Rect::new(left, y_of(to), bar_width, y_of(from) - y_of(to)), color);
                }
            };
            bar(0.0, ms(frame.interval), Color::hex(0x4a5566));
            let mut below = 0.0;
            for (time, (_, color)) in frame.stages().into_iter().zip(STAGES) {
                bar(below, below + ms(time), color);
                below += ms(time);
            }
        }
        sheet.block(Rect::new(graph.min.x, y_of(SIXTY_FPS_MS), graph.size().x, 1.0), ALARM);
    }
}

fn ms(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}
