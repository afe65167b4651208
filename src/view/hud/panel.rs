//! The panel in the middle of the window, shown whenever play is stopped.

use std::fmt::Display;

use glam::Vec2;

use super::sheet::{ALARM, AMBER, INK, MUTED, Sheet};
use crate::arena::{Game, Score};
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::content::Looks;

const SIZE: Vec2 = Vec2::new(750.0, 380.0);
const SIDE_MARGIN: f32 = 36.0;

const CONTROLS: [(&str, &str); 5] = [
    ("W A S D", "move"),
    ("Mouse, arrows", "aim"),
    ("Click, Ctrl", "fire"),
    ("Space, X", "rise, sink"),
    ("P, Esc", "pause"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel<'a> {
    Loading,
    HighScore(Score),
    /// `level` counts from 1, and is absent for a level played by itself. Times are in seconds.
    Briefing {
        level: Option<usize>,
        name: &'a str,
        aim: &'a str,
        time_limit: f32,
        bonus: f32,
    },
    Paused,
    /// `best_hits` already counts this game, and is absent where no record is kept.
    Over {
        won: bool,
        score: Score,
        best_hits: Option<u32>,
    },
}

impl<'a> Panel<'a> {
    /// The briefing for the level that `game` is on.
    pub fn briefing(game: &Game, looks: &'a Looks) -> Self {
        Self::Briefing {
            level: (game.level_count > 1).then(|| game.level_index() + 1),
            name: &looks.name,
            aim: &looks.briefing,
            time_limit: game.arena.level.time_limit,
            bonus: game.arena.bonus,
        }
    }

    pub(super) fn draw(self, sheet: &mut Sheet) {
        let page = &mut Page::open(sheet);
        match self {
            Self::Loading => {
                page.heading("Loading", Color::WHITE);
                page.prompt("One moment…");
            }
            Self::HighScore(best) => {
                page.heading("High score", Color::WHITE);
                page.tally("Your best game so far. Can you beat it?", best, None);
                page.prompt("Click or press Enter for a new game");
            }
            Self::Briefing { level, name, aim, time_limit, bonus } => {
                page.level_heading(level, name);
                page.briefing(aim, time_limit, bonus);
                page.prompt("Click or press Enter to start");
            }
            Self::Paused => {
                page.heading("Paused", Color::WHITE);
                page.controls(172.0);
                page.prompt("Click or press Enter to go on");
            }
            Self::Over { won, score, best_hits } => {
                let (heading, color) =
                    if won { ("You win!", AMBER) } else { ("Time’s up", ALARM) };
                page.heading(heading, color);
                page.tally(verdict(won, score, best_hits), score, best_hits);
                page.prompt("Click or press Enter to play again");
            }
        }
    }
}

fn verdict(won: bool, score: Score, best_hits: Option<u32>) -> &'static str {
    if score.hits > 0 && best_hits == Some(score.hits) {
        "No game of yours has scored more."
    } else if won {
        "Fine shooting."
    } else {
        "The clock ran out with targets still standing."
    }
}

/// The panel's face. Heights are measured from its top.
struct Page<'s, 'a> {
    sheet: &'s mut Sheet<'a>,
    rect: Rect,
}

impl<'s, 'a> Page<'s, 'a> {
    const HEADING: Style = Style::new(Face::Bold, 32.0).aligned(Align::Centre);
    const BODY: Style = Style::new(Face::Regular, 22.0).aligned(Align::Centre);
    const CAPTION: Style = Style::new(Face::Regular, 15.0).aligned(Align::Centre).colored(MUTED);

    fn open(sheet: &'s mut Sheet<'a>) -> Self {
        let rect = Rect::around(sheet.size() / 2.0, SIZE);
        sheet.block(Rect { min: Vec2::ZERO, max: sheet.size() }, INK.faded(0.35));
        sheet.rect(rect, 16.0, INK);
        sheet.outline(rect, 16.0, Color::hex(0x3c4759));
        let page = Self { sheet, rect };
        for height in [76.0, 326.0] {
            page.sheet.block(page.band(height, 1.0), Color::hex(0x283140));
        }
        page
    }

    /// The full width between the margins.
    fn band(&self, top: f32, height: f32) -> Rect {
        let corner = self.rect.min + Vec2::new(SIDE_MARGIN, top);
        Rect::new(corner.x, corner.y, SIZE.x - 2.0 * SIDE_MARGIN, height)
    }

    /// The middle of column `index` of `count`.
    fn column(&self, index: usize, count: usize, height: f32) -> Vec2 {
        let band = self.band(height, 0.0);
        band.min + band.size() * (index as f32 + 0.5) / count as f32
    }

    fn heading(&mut self, text: impl Display, color: Color) {
        self.sheet.text(self.column(0, 1, 41.0), Self::HEADING.colored(color), text);
    }

    fn level_heading(&mut self, level: Option<usize>, name: &str) {
        let name = self.sheet.first_line(Self::HEADING, name, 490.0);
        match level {
            Some(level) => self.heading(format_args!("Level {level} · {name}"), Color::WHITE),
            None if name.is_empty() => self.heading("Get ready", Color::WHITE),
            None => self.heading(name, Color::WHITE),
        }
    }

    fn prompt(&mut self, text: &str) {
        self.sheet.text(self.column(0, 1, 352.0), Self::BODY.colored(AMBER), text);
    }

    fn briefing(&mut self, aim: &str, time_limit: f32, bonus: f32) {
        let area = self.band(84.0, 84.0);
        // A long aim is set smaller until it fits.
        let fitting = |size: f32| {
            let style = Style { size, ..Self::BODY };
            (style, self.sheet.measure(style, aim, area.size().x, 1.27 * size).y)
        };
        let sizes = [22.0, 19.0, 16.0, 13.0].map(fitting);
        let (style, height) = sizes.into_iter().find(|s| s.1 <= area.size().y).unwrap_or(sizes[3]);
        let width = self.sheet.balanced_width(style, aim, area.size().x);
        let block = Rect::around(area.centre(), Vec2::new(width, height.min(area.size().y)));
        self.sheet.paragraph(block, style, aim, 1.27 * style.size);

        let figures: [(&str, &dyn Display); 2] = [
            ("SECONDS", &format_args!("{time_limit:.1}")),
            ("BONUS SECONDS", &format_args!("+{bonus:.1}")),
        ];
        self.figures(&figures[..if bonus > 0.0 { 2 } else { 1 }], 196.0, 42.0);
        self.controls(264.0);
    }

    fn tally(&mut self, remark: &str, score: Score, best_hits: Option<u32>) {
        self.sheet.text(self.column(0, 1, 124.0), Self::BODY, remark);
        let figures: [(&str, &dyn Display); 4] = [
            ("LEVELS FINISHED", &score.levels),
            ("HITS", &score.hits),
            ("SHOTS", &score.shots),
            ("BEST HITS", &best_hits.unwrap_or(0)),
        ];
        self.figures(&figures[..3 + usize::from(best_hits.is_some())], 212.0, 64.0);
    }

    /// Large numbers over their labels, side by side about the middle.
    fn figures(&mut self, figures: &[(&str, &dyn Display)], height: f32, size: f32) {
        let style = Style::new(Face::Light, size).aligned(Align::Centre);
        for (index, (label, value)) in figures.iter().enumerate() {
            let from_middle = index as f32 - (figures.len() - 1) as f32 / 2.0;
            let anchor = self.column(0, 1, height) + Vec2::X * 172.0 * from_middle;
            self.sheet.text(anchor, style, value);
            self.sheet.text(anchor + Vec2::Y * 0.8 * size, Self::CAPTION.tracked(0.08), label);
        }
    }

    fn controls(&mut self, top: f32) {
        for (index, (keys, action)) in CONTROLS.into_iter().enumerate() {
            let centre = self.column(index, CONTROLS.len(), top + 14.0);
            self.sheet.rect(
                Rect::around(centre, Vec2::new(126.0, 28.0)),
                6.0,
                Color::hex(0x232c3b),
            );
            self.sheet.text(centre, Self::CAPTION.colored(Color::WHITE), keys);
            self.sheet.text(centre + Vec2::Y * 28.0, Self::CAPTION, action);
        }
    }
}
