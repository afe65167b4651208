//! The foot of the window in a level with a world: health, the weapon in hand, keys and bait.

use glam::Vec2;

use super::feedback::Feedback;
use super::notice::draw_side_hint;
use super::sheet::{ALARM, AMBER, EDGE, GOOD, INK, MARGIN, MUTED, Sheet};
use crate::arena::{Arena, Rule, TargetState, WorldDef, WorldState};
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::levels::{Looks, key_color};
use crate::view::touch::{TouchBoxes, TouchButton};
use crate::view::weapon_keys::{WEAPON_KEYS, arsenal, weapon_on_key};

const HEIGHT: f32 = 58.0;
const GAP: f32 = 8.0;
const HEALTH_WIDTH: f32 = 170.0;
const WEAPON_WIDTH: f32 = 200.0;
const ITEM_WIDTH: f32 = 58.0;
const MAX_KEYS_SHOWN: usize = 5;
/// Below this share the health turns red.
const LOW_HEALTH: f32 = 0.3;
/// News is this far down the window, and reaches this far to each side.
const NEWS_HEIGHT: f32 = 0.76;
const NEWS_REACH: f32 = 160.0;
const LABEL: Style = Style::new(Face::Regular, 14.0).colored(MUTED);
const FIGURE: Style = Style::new(Face::Bold, 22.0).aligned(Align::Right);

#[derive(Clone, Copy, Debug)]
pub struct WorldStatus<'a> {
    /// The words that a trigger has put up.
    pub hint: Option<&'a str>,
    feedback: Feedback,
    arena: &'a Arena,
    pub(super) plan: &'a WorldDef,
    state: &'a WorldState,
}

impl<'a> WorldStatus<'a> {
    /// `None` under the classic rules.
    pub fn of(arena: &'a Arena, looks: &'a Looks) -> Option<Self> {
        let (plan, state) = (arena.level.world.as_ref()?, arena.world.as_ref()?);
        let hint = state.hint.and_then(|hint| looks.hints.get(hint.index)).map(String::as_str);
        let mut status = Self { hint, feedback: Feedback::default(), arena, plan, state };
        status.hear(Feedback::default());
        Some(status)
    }

    /// Takes in what has lately happened, and drops a hint that no longer applies.
    pub fn hear(&mut self, feedback: Feedback) {
        self.feedback = feedback.at(self.arena);
        let applies = |words: &&str| {
            let deeds = self.feedback.deeds;
            self.state.hint.is_some_and(|hint| deeds.leave_open(hint, words, self.arena))
        };
        self.hint = self.hint.filter(applies);
    }

    /// How many targets are cleared, and of how many, if clearing them is the aim.
    pub(super) fn targets(self) -> Option<(usize, usize)> {
        let states = &self.arena.targets;
        let cleared = states.iter().filter(|&&state| state == TargetState::Cleared).count();
        let is_the_aim = self.arena.level.rule != Rule::Endless && !states.is_empty();
        is_the_aim.then_some((cleared, states.len()))
    }

    /// Takes its room from the foot of `free`.
    pub(super) fn draw(self, sheet: &mut Sheet, less_motion: bool, free: &mut Rect) {
        self.feedback.draw(sheet, self.arena, less_motion);
        let (size, top) = (sheet.size(), free.max.y - HEIGHT);
        self.draw_cards(sheet, Rect { min: free.min.with_y(top), ..*free });
        free.max.y = top - GAP;
        let mut news = Vec2::new(size.x / 2.0, (NEWS_HEIGHT * size.y).min(top - 2.0 * MARGIN));
        if let Some(hint) = self.hint {
            let card = draw_side_hint(sheet, hint, *free);
            if card.max.x > news.x - NEWS_REACH && card.min.y < news.y + MARGIN {
                let above = card.min.y - 1.5 * MARGIN;
                let has_room = above - MARGIN > size.y * 2.0 / 3.0;
                news.y = if has_room { above } else { top + HEIGHT / 2.0 };
            }
            free.max.y = card.min.y - GAP;
        }
        self.feedback.draw_news(sheet, self.arena, news);
    }

    /// Raises the bottom of `free`, since the boxes have the lower corners.
    pub(super) fn keep_above_touch_boxes(self, sheet: &Sheet, free: &mut Rect) {
        let scale = sheet.pixels_per_unit();
        let corner = TouchBoxes::new(sheet.size() * scale).button(TouchButton::Bait).min / scale;
        if (sheet.size().x + self.width()) / 2.0 > corner.x {
            free.max.y = corner.y - MARGIN;
        } else {
            (free.min.x, free.max.x) = (sheet.size().x - corner.x, corner.x);
        }
    }

    /// The width of all the cards together.
    fn width(self) -> f32 {
        let inventory = &self.state.inventory;
        let items = inventory.keys.len().min(MAX_KEYS_SHOWN) + usize::from(inventory.bait > 0);
        let weapon_width = inventory.weapon.map_or(0.0, |_| WEAPON_WIDTH + GAP);
        HEALTH_WIDTH + weapon_width + items as f32 * (ITEM_WIDTH + GAP)
    }

    /// The weapon's is at the right end of `row`, and the others are at the left.
    fn draw_cards(self, sheet: &mut Sheet, row: Rect) {
        let inventory = &self.state.inventory;
        let keys = &inventory.keys[inventory.keys.len().saturating_sub(MAX_KEYS_SHOWN)..];
        let mut corner = row.min;
        let mut card = |sheet: &mut Sheet, width: f32| {
            let card = Rect::new(corner.x, corner.y, width, HEIGHT);
            corner.x += width + GAP;
            sheet.card(card);
            card
        };
        let area = card(sheet, HEALTH_WIDTH);
        self.draw_health(sheet, area.grown(-12.0));
        if let Some(weapon) = inventory.weapon {
            let area = Rect::new(row.max.x - WEAPON_WIDTH, row.min.y, WEAPON_WIDTH, HEIGHT);
            sheet.card(area);
            self.draw_weapon(sheet, area.grown(-12.0), weapon);
        }
        for key in keys {
            let area = card(sheet, ITEM_WIDTH);
            draw_key(sheet, area, key);
        }
        if inventory.bait > 0 {
            let area = card(sheet, ITEM_WIDTH);
            let anchor = area.centre() - Vec2::Y * 9.0;
            sheet.text(anchor, FIGURE.aligned(Align::Centre), inventory.bait);
            draw_caption(sheet, area, "bait");
        }
    }

    fn draw_health(self, sheet: &mut Sheet, area: Rect) {
        let share = (self.state.health / self.plan.health).clamp(0.0, 1.0);
        let is_low = share < LOW_HEALTH;
        let y = area.min.y + 8.0;
        sheet.text(Vec2::new(area.min.x, y), LABEL.tracked(0.08), "HEALTH");
        let style = FIGURE.colored(if is_low { ALARM } else { Color::WHITE });
        sheet.text(Vec2::new(area.max.x, y), style, self.state.health.ceil());
        let track = Rect::new(area.min.x, area.max.y - 8.0, area.size().x, 8.0);
        sheet.gauge(track, share, if is_low { ALARM } else { GOOD });
    }

    fn draw_weapon(self, sheet: &mut Sheet, area: Rect, in_hand: usize) {
        let (weapon, slots) = (&self.plan.weapons[in_hand], &self.state.inventory.slots);
        let count = arsenal(self.plan).count();
        let y = if count > 1 { area.min.y + 6.0 } else { area.centre().y };
        let name = Rect::new(area.min.x, y - 10.0, area.size().x - 62.0, 20.0);
        sheet.fitted_text(name, Style::new(Face::Bold, 17.0).colored(AMBER), &weapon.name);
        let anchor = Vec2::new(area.max.x, y);
        match weapon.rounds.map(|_| slots[in_hand].rounds) {
            None => sheet.text(anchor, FIGURE, "∞"),
            Some(0) => sheet.text(anchor, FIGURE.colored(ALARM), 0),
            Some(rounds) => sheet.text(anchor, FIGURE, rounds),
        }
        let shown = (0..WEAPON_KEYS).filter_map(|key| Some((key, weapon_on_key(self.plan, key)?)));
        for (place, (key, weapon)) in shown.enumerate().filter(|_| count > 1) {
            let tab = Rect::new(area.min.x + 20.0 * place as f32, area.max.y - 12.0, 18.0, 17.0);
            let (fill, ink) = match (weapon == in_hand, slots[weapon].owned) {
                (true, _) => (AMBER, INK),
                (_, true) => (EDGE, Color::WHITE),
                _ => (EDGE.faded(0.3), MUTED.faded(0.35)),
            };
            sheet.rect(tab, 4.0, fill);
            let style = Style::new(Face::Bold, 13.0).aligned(Align::Centre).colored(ink);
            sheet.text(tab.centre(), style, key + 1);
        }
    }
}

fn draw_key(sheet: &mut Sheet, card: Rect, name: &str) {
    let color = Color::hex(key_color(name));
    let at = |x: f32, y: f32| card.centre() + Vec2::new(x, y - 9.0);
    sheet.ring(at(-9.0, 0.0), 8.0, 3.5, color);
    sheet.line(&[at(-2.0, 0.0), at(15.0, 0.0), at(15.0, 6.0)], 3.5, color);
    sheet.line(&[at(8.0, 0.0), at(8.0, 5.0)], 3.5, color);
    draw_caption(sheet, card, name);
}

fn draw_caption(sheet: &mut Sheet, card: Rect, caption: &str) {
    let area = Rect::new(card.min.x + 4.0, card.max.y - 24.0, card.size().x - 8.0, 18.0);
    sheet.fitted_text(area, LABEL.aligned(Align::Centre), caption);
}
