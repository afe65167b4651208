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
    let (middle, style) = (sheet.size().x / 2.0, Style::new(Face::Bold, 24.0));
    let at = |x: f32| Vec2::new(middle + x, SPLIT_HEIGHT);
    let Some(gap) = rival.map(|rival| Gap::between(ticks, rival)) else {
        return sheet.label(at(0.0), style.aligned(Align::Centre), Stopwatch::of(ticks));
    };
    sheet.label(at(0.0), style.aligned(Align::Right), Stopwatch::of(ticks));
    sheet.label(at(14.0), style.colored(gap_color(gap)), gap);
}
