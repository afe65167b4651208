//! The figures round the edge of a race's picture.

use glam::Vec2;

use super::{Dashboard, livery};
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::race::{Course, Design, PLAYER};
use crate::view::hud::numbers::{Ordinal, Stopwatch};
use crate::view::hud::sheet::{ALARM, AMBER, GOOD, INK, MARGIN, MUTED, Sheet};

const LABEL: Style = Style::new(Face::Regular, 13.0).colored(MUTED).tracked(0.08);
const FIGURE: Style = Style::new(Face::Bold, 20.0).aligned(Align::Right);
const BOOST: Color = Color::hex(0x48d0ff);
/// The size of the cards in the lower corners.
const CARD: Vec2 = Vec2::new(200.0, 88.0);
/// The width of the cards in the upper corners.
const WIDTH: f32 = 168.0;

impl Dashboard<'_> {
    /// The player's rank, and each racer with its metres ahead of the player.
    pub(super) fn draw_standings(&self, sheet: &mut Sheet) {
        let (race, count) = (self.race, self.race.state.racers.len());
        let card = Rect::new(sheet.board().min.x, MARGIN, WIDTH, 64.0 + 19.0 * count as f32);
        sheet.card(card);
        let (left, right) = (card.min.x + 12.0, card.max.x - 12.0);
        let rank = Style::new(Face::Bold, 38.0).colored(AMBER);
        sheet.text(Vec2::new(left, card.min.y + 30.0), rank, Ordinal(race.rank(PLAYER)));
        let small = Style::new(Face::Regular, 14.0).aligned(Align::Right).colored(MUTED);
        sheet.text(Vec2::new(right, card.min.y + 37.0), small, format_args!("of {count}"));
        let station = |racer: usize| race.state.bodies[racer].place.station;
        for (place, racer) in race.ranking().enumerate() {
            let y = card.min.y + 66.0 + 19.0 * place as f32;
            sheet.block(Rect::new(left, y - 6.0, 4.0, 13.0), livery(racer));
            let name = match racer {
                PLAYER => Style::new(Face::Bold, 14.0).colored(AMBER),
                _ => Style::new(Face::Regular, 14.0),
            };
            sheet.text(Vec2::new(left + 10.0, y), name, race.name(racer));
            if race.state.racers[racer].time.is_some() {
                sheet.text(Vec2::new(right, y), small, "home");
            } else if racer != PLAYER {
                let gap = Course::gap(station(PLAYER), station(racer)) as i32;
                sheet.text(Vec2::new(right, y), small, format_args!("{gap:+} m"));
            }
        }
    }

    pub(super) fn draw_progress(&self, sheet: &mut Sheet) {
        let width = (sheet.size().x - 2.0 * (WIDTH + 4.0 * MARGIN)).min(520.0);
        let track = Rect::around(Vec2::new(sheet.size().x / 2.0, 30.0), Vec2::new(width, 5.0));
        sheet.rect(track.grown(2.0), 4.0, INK.faded(0.7));
        sheet.gauge(track, self.race.progress(PLAYER), AMBER);
        sheet.block(Rect::new(track.max.x, 20.0, 3.0, 20.0), Color::WHITE);
        for racer in (0..self.race.state.racers.len()).rev() {
            let centre = Vec2::new(track.min.x + width * self.race.progress(racer), 30.0);
            let (radius, rim) = if racer == PLAYER { (7.0, Color::WHITE) } else { (5.0, INK) };
            sheet.disc(centre, radius + 1.5, rim);
            sheet.disc(centre, radius, livery(racer));
        }
    }

    /// Returns its card.
    pub(super) fn draw_clock(&self, sheet: &mut Sheet) -> Rect {
        let time = self.race.state.racers[PLAYER].time.unwrap_or(self.race.seconds());
        let lines = [("TIME", Some(time), Color::WHITE), ("BEST", self.best, MUTED)];
        let height = if self.best.is_some() { 64.0 } else { 38.0 };
        let card = Rect::new(sheet.board().max.x - WIDTH, MARGIN, WIDTH, height);
        sheet.card(card);
        for ((label, seconds, color), y) in lines.into_iter().zip([31.0, 57.0]) {
            let Some(seconds) = seconds else { continue };
            sheet.text(Vec2::new(card.min.x + 12.0, y), LABEL, label);
            let style = Style { size: 19.0, ..FIGURE }.colored(color);
            sheet.text(Vec2::new(card.max.x - 12.0, y), style, Stopwatch(seconds));
        }
        card
    }

    /// Returns its two cards, which stand on `foot`.
    pub(super) fn draw_ship(&self, sheet: &mut Sheet, foot: f32) -> [Rect; 2] {
        let board = sheet.board();
        let cards = [board.min.x, board.max.x - CARD.x]
            .map(|x| Rect::new(x, foot - CARD.y, CARD.x, CARD.y));
        cards.iter().for_each(|&card| sheet.card(card));
        self.draw_weapon_and_health(sheet, cards[0].grown(-12.0));
        self.draw_speed_and_boost(sheet, cards[1].grown(-12.0));
        cards
    }

    fn draw_weapon_and_health(&self, sheet: &mut Sheet, area: Rect) {
        let (race, racer) = (self.race, &self.race.state.racers[PLAYER]);
        let (name, rounds) =
            (&race.plan.rules.weapons[racer.weapon].name, racer.ammunition[racer.weapon]);
        sheet.text(area.min + Vec2::Y * 18.0, Style::new(Face::Bold, 19.0).colored(AMBER), name);
        let style =
            Style { size: 30.0, ..FIGURE }.colored(if rounds == 0 { ALARM } else { Color::WHITE });
        let anchor = Vec2::new(area.max.x, area.min.y + 18.0);
        match race.truce_left().ceil() {
            0.0 => sheet.text(anchor, style, rounds),
            wait => sheet.text(anchor, FIGURE.colored(MUTED), format_args!("in {wait} s")),
        }
        let health = race.state.bodies[PLAYER].health / race.design(PLAYER).health;
        draw_level(sheet, area, "HEALTH", health, if health < 0.3 { ALARM } else { GOOD });
    }

    fn draw_speed_and_boost(&self, sheet: &mut Sheet, area: Rect) {
        let (body, racer) = (&self.race.state.bodies[PLAYER], &self.race.state.racers[PLAYER]);
        let speed = if body.is_alive() { (3.6 * body.speed.abs()) as u32 } else { 0 };
        let color = if racer.is_boosting { BOOST } else { Color::WHITE };
        let style = Style { size: 42.0, ..FIGURE }.colored(color);
        sheet.text(Vec2::new(area.max.x - 44.0, area.min.y + 18.0), style, speed);
        sheet.text(Vec2::new(area.max.x, area.min.y + 28.0), LABEL.aligned(Align::Right), "km/h");
        let color = if racer.charge >= 1.0 { Color::WHITE } else { BOOST };
        draw_level(sheet, area, "BOOST", racer.charge, color);
    }

    /// The ship on show, against the best of its rivals in each respect.
    pub(super) fn draw_attributes(&self, sheet: &mut Sheet) {
        type Attribute = (&'static str, fn(&Design) -> f32);
        let attributes: [Attribute; 5] = [
            ("SPEED", |it| it.top_speed.powi(4)),
            ("THRUST", |it| it.acceleration.powi(2)),
            ("ROLL", |it| it.roll_rate),
            ("RANGE", |it| it.aim_range),
            ("HEALTH", |it| it.health),
        ];
        let (design, card) =
            (self.race.design(PLAYER), Rect::new(sheet.board().min.x, MARGIN, 230.0, 176.0));
        sheet.card(card);
        let title = Style::new(Face::Bold, 26.0).colored(AMBER);
        sheet.text(card.min + Vec2::new(14.0, 28.0), title, &design.name);
        for (index, (label, measure)) in attributes.into_iter().enumerate() {
            let y = card.min.y + 62.0 + 23.0 * index as f32;
            let most = self.race.plan.rules.ships.iter().map(measure).fold(0.0, f32::max);
            sheet.text(Vec2::new(card.min.x + 14.0, y), LABEL, label);
            let track = Rect::new(card.min.x + 86.0, y - 4.0, 130.0, 9.0);
            sheet.gauge(track, measure(design) / most, BOOST);
        }
    }
}

/// A gauge along the foot of `area`.
fn draw_level(sheet: &mut Sheet, area: Rect, label: &str, share: f32, color: Color) {
    sheet.text(Vec2::new(area.min.x, area.max.y - 7.0), LABEL, label);
    sheet.gauge(Rect::new(area.min.x + 64.0, area.max.y - 12.0, 112.0, 10.0), share, color);
}
