//! How a run stands against its rival: the latest split, and the times to beat.

use glam::Vec2;

use super::numbers::{Gap, Stopwatch};
use super::sheet::{ALARM, AMBER, GOOD, MARGIN, MUTED, Sheet};
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::view::attack::{Split, TimeAttack};

const WIDTH: f32 = 184.0;
const LINE: f32 = 22.0;
const PADDING: f32 = 14.0;
/// Below the top edge: clear of the touch boxes and a race's progress, and of the aim.
const SPLIT_HEIGHT: f32 = 92.0;

pub(super) fn gap_color(gap: Gap) -> Color {
    [GOOD, Color::WHITE, ALARM][(1 + gap.0.signum()) as usize]
}

impl TimeAttack<'_> {
    /// Takes its room from the top of `free`.
    pub(super) fn draw(self, sheet: &mut Sheet, free: &mut Rect) {
        self.split.into_iter().for_each(|split| draw_split(sheet, split));
        let rival = self.rival.map(|(kind, ticks)| {
            (["BEST", "AUTHOR", "GHOST"][kind as usize], ticks, Color::hex(kind.color()))
        });
        let lines = [rival, self.full_run.map(|ticks| ("FULL RUN", ticks, AMBER))];
        let count = lines.iter().flatten().count();
        if count == 0 {
            return;
        }
        let height = count as f32 * LINE + 10.0;
        let card = Rect::new(sheet.board().max.x - WIDTH, free.min.y - 6.0, WIDTH, height);
        sheet.card(card);
        for (index, (label, ticks, color)) in lines.into_iter().flatten().enumerate() {
            let y = card.min.y + 16.0 + index as f32 * LINE;
            let style = Style::new(Face::Regular, 13.0).colored(MUTED).tracked(0.08);
            sheet.text(Vec2::new(card.min.x + PADDING, y), style, label);
            let style = Style::new(Face::Bold, 16.0).colored(color).aligned(Align::Right);
            sheet.text(Vec2::new(card.max.x - PADDING, y), style, Stopwatch::of(ticks));
        }
        free.min.y = card.max.y + MARGIN;
    }
}

fn draw_split(sheet: &mut Sheet, Split { ticks, rival }: Split) {
    let (style, gap) = (Style::new(Face::Bold, 22.0), rival.map(|it| Gap::between(ticks, it)));
    let gap_width = gap.map_or(0.0, |gap| sheet.text_width(style, gap) + PADDING);
    let width = sheet.text_width(style, Stopwatch::of(ticks)) + gap_width + 2.0 * PADDING;
    let card = Rect::around(Vec2::new(sheet.size().x / 2.0, SPLIT_HEIGHT), Vec2::new(width, 34.0));
    sheet.card(card);
    sheet.text(Vec2::new(card.min.x + PADDING, SPLIT_HEIGHT), style, Stopwatch::of(ticks));
    if let Some(gap) = gap {
        let style = style.colored(gap_color(gap)).aligned(Align::Right);
        sheet.text(Vec2::new(card.max.x - PADDING, SPLIT_HEIGHT), style, gap);
    }
}
