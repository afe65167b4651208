//! The HUD of a race.

mod dials;
mod sights;

use glam::Vec2;

use super::notice::draw_hint;
use super::numbers::Ordinal;
use super::sheet::{ALARM, AMBER, GOOD, MARGIN, Sheet};
use super::vignette::draw_vignette;
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::physics::TICK;
use crate::race::{COUNTDOWN_TICKS, PLAYER, Race};
use crate::view::race::art::LIVERIES;
use crate::view::race::{Headline, News, RaceView, Viewpoint};

const TIP: &str = "Lean into bends: keep the pointer in the arc";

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
    /// Takes its room from the top and the foot of `free`.
    pub(super) fn draw(&self, sheet: &mut Sheet, free: &mut Rect) {
        if self.race.state.ticks == 0 && self.view.showroom.is_some() {
            return self.draw_attributes(sheet);
        }
        let hurt = News::freshness(self.race, self.view.news.hurt, 0.35);
        if hurt > 0.0 && !self.view.preferences.less_motion {
            draw_vignette(sheet, hurt);
        }
        self.draw_sights(sheet);
        self.draw_standings(sheet);
        self.draw_progress(sheet);
        free.min.y = self.draw_clock(sheet).max.y + MARGIN;
        self.draw_news(sheet);
        let [left, right] = self.draw_ship(sheet, free.max.y);
        if !self.race.has_started() && self.view.preferences.hints && self.best.is_none() {
            let mut between = Rect {
                min: left.min.with_x(left.max.x + MARGIN),
                max: right.max.with_x(right.min.x - MARGIN),
            };
            draw_hint(sheet, TIP, 17.0, &mut between);
        }
        free.max.y = left.min.y - MARGIN;
    }

    fn draw_news(&self, sheet: &mut Sheet) {
        let (race, middle) = (self.race, sheet.size().x / 2.0);
        let mut say = |y: f32, size: f32, color: Color, words: &dyn std::fmt::Display| {
            let style = Style::new(Face::Bold, size).aligned(Align::Centre).colored(color);
            sheet.label(Vec2::new(middle, y), style, words);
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

fn livery(racer: usize) -> Color {
    Color::hex(LIVERIES[racer])
}
