//! The HUD of a race.

mod dials;
mod sights;

use glam::Vec2;

use super::sheet::{ALARM, AMBER, INK, MARGIN, Sheet};
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::content::race::LIVERIES;
use crate::physics::TICK;
use crate::race::{COUNTDOWN_TICKS, PLAYER, Race};
use crate::view::race::{Headline, News, RaceView, Viewpoint};

const TIP: &str = "Lean into bends: keep the pointer in the arc";
const GOOD: Color = Color::hex(0x6fffa0);

#[derive(Clone, Copy, Debug)]
pub struct Dashboard<'a> {
    pub race: &'a Race,
    pub blend: f32,
    /// It has made the scene of this moment.
    pub view: &'a RaceView,
    /// The player's best time on this course, in seconds.
    pub best: Option<f32>,
}

impl Dashboard<'_> {
    pub(super) fn draw(&self, sheet: &mut Sheet, from_bottom: f32) {
        if self.race.state.ticks == 0 && self.view.showroom.is_some() {
            return self.draw_attributes(sheet);
        }
        self.draw_wound(sheet);
        self.draw_sights(sheet);
        self.draw_standings(sheet);
        self.draw_progress(sheet);
        self.draw_clock(sheet);
        self.draw_news(sheet);
        if !self.race.has_started() {
            let (style, from_bottom) = (Style::new(Face::Regular, 17.0), sheet.size().y - 118.0);
            super::draw_notice(sheet, TIP, style, from_bottom);
        }
        self.draw_ship(sheet, from_bottom);
    }

    /// Red bars at the sides, after a hit.
    fn draw_wound(&self, sheet: &mut Sheet) {
        let freshness = News::freshness(self.race, self.view.news.hurt, 0.35);
        if freshness == 0.0 || self.view.preferences.less_motion {
            return;
        }
        let size = sheet.size();
        for step in 0..8 {
            let (inset, color) =
                (6.0 * step as f32, ALARM.faded(freshness * (8 - step) as f32 / 16.0));
            sheet.block(Rect::new(inset, 0.0, 6.0, size.y), color);
            sheet.block(Rect::new(size.x - inset - 6.0, 0.0, 6.0, size.y), color);
        }
    }

    fn draw_news(&self, sheet: &mut Sheet) {
        let (race, middle) = (self.race, sheet.size().x / 2.0);
        let mut say = |y: f32, size: f32, color: Color, words: &dyn std::fmt::Display| {
            let style = Style::new(Face::Bold, size).aligned(Align::Centre).colored(color);
            shadowed(sheet, Vec2::new(middle, y), style, words);
        };
        if let Some(left) = COUNTDOWN_TICKS.checked_sub(race.state.ticks + 1) {
            say(180.0, 110.0, Color::WHITE, &((left as f32 * TICK) as u32 + 1));
        } else if race.seconds() < 0.8 {
            say(180.0, 110.0, GOOD.faded((4.0 * (0.8 - race.seconds())).min(1.0)), &"GO");
        } else if race.state.racers[PLAYER].time.is_some() {
            say(180.0, 72.0, AMBER, &format_args!("{} place", Ordinal(race.rank(PLAYER))));
        } else if let Some((headline, tick)) = self.view.news.headline {
            let opacity = (4.0 * News::freshness(race, Some(tick), 1.7)).min(1.0);
            let (color, verb, body) = match headline {
                Headline::Collected(body) => (GOOD, "+", body),
                Headline::Destroyed(body) => (AMBER, "Destroyed", body),
                Headline::DestroyedBy(body) => (ALARM, "Wrecked by", body),
            };
            say(120.0, 26.0, color.faded(opacity), &format_args!("{verb} {}", race.name(body)));
        }
        let caption = match self.view.viewpoint {
            Viewpoint::Back => "LOOKING BACK",
            Viewpoint::Leader => "THE LEADER",
            _ if self.is_hunted() => "TURRET AHEAD: HOP OR SHOOT",
            _ => return,
        };
        let color = if self.is_hunted() { ALARM } else { Color::WHITE };
        say(MARGIN + 58.0, 15.0, color, &caption);
    }

    /// Whether a turret is after the player.
    fn is_hunted(&self) -> bool {
        let mut turrets = self.race.in_play().filter(|it| self.race.role(it.0).is_turret());
        turrets.any(|(turret, _)| self.race.quarry(turret) == Some(PLAYER))
    }
}

/// A place in a race, shown as "1st".
pub struct Ordinal(pub usize);

impl std::fmt::Display for Ordinal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}{}", self.0, ["th", "st", "nd", "rd"].get(self.0).unwrap_or(&"th"))
    }
}

fn livery(racer: usize) -> Color {
    Color::hex(LIVERIES[racer])
}

/// Text that can be read with no card behind it.
fn shadowed(sheet: &mut Sheet, anchor: Vec2, style: Style, words: &dyn std::fmt::Display) {
    if style.color.opacity > 0.0 {
        let drop = 1.0 + style.size / 40.0;
        sheet.text(anchor + drop, style.colored(INK.faded(0.8 * style.color.opacity)), words);
        sheet.text(anchor, style, words);
    }
}
