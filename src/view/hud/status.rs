//! The top corners: the game's name at the left; score, clock and levels at the right.

use std::fmt::Display;

use glam::Vec2;

use super::logo::draw_logo;
use super::medal::{medal_color, medal_name};
use super::numbers::Stopwatch;
use super::sheet::{ALARM, AMBER, INK, MARGIN, MUTED, Sheet};
use super::world_status::WorldStatus;
use crate::arena::Game;
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::levels::{Looks, Medal, Par};

const SCORE_WIDTH: f32 = 184.0;
const WIDEST_NAME: f32 = 400.0;
const PADDING: f32 = 14.0;
const LINE_HEIGHT: f32 = 25.0;
/// With fewer seconds than this the clock turns red.
const HURRY: f32 = 5.0;

/// How the game stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Status<'a> {
    pub level_name: &'a str,
    /// From 1.
    pub level: usize,
    /// A level played by itself is 1 of 1, and shows no row of numbers.
    pub level_count: usize,
    pub hits: u32,
    pub shots: u32,
    /// In seconds.
    pub time_left: f32,
    /// The seconds played, in a level that is played for its time.
    pub time: Option<f32>,
    /// What its medals take.
    pub par: Option<Par>,
    /// Present in a level that goes beyond the classic rules.
    pub kit: Option<WorldStatus<'a>>,
}

impl<'a> Status<'a> {
    pub fn of(game: &'a Game, looks: &'a Looks) -> Self {
        let is_timed = game.level_count == 1 && (looks.par.is_some() || game.arena.world.is_some());
        let score = game.score();
        Self {
            level_name: &looks.name,
            level: game.level_index() + 1,
            level_count: game.level_count,
            hits: score.hits,
            shots: score.shots,
            time_left: game.arena.time_left(),
            time: is_timed.then(|| game.arena.time()),
            par: looks.par,
            kit: WorldStatus::of(&game.arena, looks),
        }
    }

    /// `held` is the best medal that the player has of the level.
    pub(super) fn draw(&self, sheet: &mut Sheet, held: Option<Medal>, free: &mut Rect) {
        self.draw_title(sheet);
        free.min.y = free.min.y.max(self.draw_score(sheet, held).max.y + MARGIN);
    }

    fn draw_title(&self, sheet: &mut Sheet) {
        const TEXT_LEFT: f32 = 60.0;
        let title = Style::new(Face::Bold, 20.0).tracked(0.16);
        let subtitle = Style::new(Face::Regular, 15.0).colored(MUTED);
        let name = self.level_name;
        let text_width = sheet.text_width(title, "CAROM").max(sheet.text_width(subtitle, name));
        let text_width = text_width.ceil().min(WIDEST_NAME);
        let card = Rect::new(sheet.board().min.x, MARGIN, TEXT_LEFT + text_width + PADDING, 60.0);
        sheet.card(card);
        draw_logo(sheet, card.min + 30.0, 1.0);
        let title_height = if name.is_empty() { 30.0 } else { 20.0 };
        sheet.text(card.min + Vec2::new(TEXT_LEFT, title_height), title, "CAROM");
        let line = Rect::new(card.min.x + TEXT_LEFT, card.min.y + 32.0, text_width, 20.0);
        sheet.fitted_text(line, subtitle, name);
    }

    /// The best medal that can still be won, and the seconds left for it. The author's is held out
    /// only to a player who has gold.
    fn medal_in_reach(&self, held: Option<Medal>) -> Option<(Medal, f32)> {
        let (par, time) = self.par.zip(self.time)?;
        let is_in_reach = |&(medal, left): &(Medal, f32)| {
            left >= 0.0
                && par.shots_for(medal).is_none_or(|most| self.shots <= most)
                && (medal != Medal::Author || held >= Some(Medal::Gold))
        };
        par.times().map(|(medal, seconds)| (medal, seconds - time)).find(is_in_reach)
    }

    /// Returns its card.
    fn draw_score(&self, sheet: &mut Sheet, held: Option<Medal>) -> Rect {
        let has_levels = self.level_count > 1;
        let left = sheet.board().max.x - SCORE_WIDTH;
        let height = if has_levels { 124.0 } else { 92.0 + self.time.map_or(0.0, |_| LINE_HEIGHT) };
        let card = Rect::new(left, MARGIN, SCORE_WIDTH, height);
        sheet.card(card);
        let inside = card.grown(-PADDING);
        let mut line = |index: f32, label: &str, value: &dyn Display, color: Color| {
            let y = card.min.y + 21.0 + index * LINE_HEIGHT;
            let label_style = Style::new(Face::Regular, 15.0).colored(MUTED).tracked(0.08);
            let value_style = Style::new(Face::Bold, 20.0).colored(color).aligned(Align::Right);
            sheet.text(Vec2::new(inside.min.x, y), label_style, label);
            let room = inside.size().x - sheet.text_width(label_style, label) - 6.0;
            let size = value_style.size * (room / sheet.text_width(value_style, value)).min(1.0);
            sheet.text(Vec2::new(inside.max.x, y), Style { size, ..value_style }, value);
        };
        let clock_color = if self.time_left < HURRY { ALARM } else { AMBER };
        match self.kit.and_then(|kit| kit.targets()) {
            Some((cleared, all)) => {
                line(0.0, "TARGETS", &format_args!("{cleared}/{all}"), Color::WHITE)
            }
            None => line(0.0, "HITS", &self.hits, Color::WHITE),
        }
        let left = self.time_left.max(0.0);
        if let Some(time) = self.time {
            let (medal, golf) = (self.medal_in_reach(held), self.par.and_then(|par| par.shots));
            if let Some(most) = golf {
                let color = if self.shots > most { ALARM } else { Color::WHITE };
                line(1.0, "SHOTS", &format_args!("{} of {most}", self.shots), color);
            } else {
                line(1.0, "LEFT", &format_args!("{left:.2}"), clock_color);
            }
            line(2.0, "TIME", &Stopwatch(time), Color::WHITE);
            match medal.filter(|_| golf.is_none() || left >= HURRY) {
                Some((medal, left)) => {
                    line(3.0, medal_name(medal), &format_args!("{left:.2}"), medal_color(medal))
                }
                None if golf.is_none() => line(3.0, "SHOTS", &self.shots, Color::WHITE),
                None => line(3.0, "LEFT", &format_args!("{left:.2}"), clock_color),
            }
        } else {
            // The classic game keeps its clock.
            let places = if self.kit.is_some() { 2 } else { 1 };
            line(1.0, "SHOTS", &self.shots, Color::WHITE);
            line(2.0, "TIME", &format_args!("{left:.places$}"), clock_color);
        }
        if has_levels {
            let row = Rect::new(inside.min.x, card.max.y - 33.0, inside.size().x, 22.0);
            self.draw_levels(sheet, row);
        }
        card
    }

    fn draw_levels(&self, sheet: &mut Sheet, row: Rect) {
        let radius = row.size().y / 2.0;
        let spacing = (row.size().x - 2.0 * radius) / (self.level_count - 1) as f32;
        let style = Style::new(Face::Bold, 13.0).aligned(Align::Centre);
        if spacing < 2.0 * radius {
            let words = format_args!("LEVEL {} OF {}", self.level, self.level_count);
            return sheet.text(row.centre(), style.colored(AMBER), words);
        }
        for level in 1..=self.level_count {
            let centre = row.min + radius + Vec2::X * spacing * (level - 1) as f32;
            if level == self.level {
                sheet.disc(centre, radius, AMBER);
                sheet.text(centre, style.colored(INK), level);
            } else {
                let color = if level < self.level { AMBER } else { MUTED.faded(0.75) };
                sheet.ring(centre, radius, 1.3, color);
                sheet.text(centre, style.colored(color), level);
            }
        }
    }
}
