//! What time does to the screen that is up.

use std::time::Duration;

use super::clock::LONGEST_FRAME;
use super::menu::Signature;
use super::{App, Audio, Screen};
use crate::arena::{Arena, Event};
use crate::view::{Feedback, cue};

/// Three seconds.
pub(super) const AUTOSAVE_TICKS: u32 = 1000;

impl App {
    /// Lets `elapsed` pass.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_menu(elapsed);
        self.update_files();
        self.reload_if_changed(elapsed);
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.easel.stale |= self.devices.has_focus && self.notices.age(elapsed);
        if !self.is_animating() {
            return;
        }
        self.easel.stale = true;
        if self.race().is_some() {
            return self.update_race(elapsed);
        }
        match (self.screen, &mut self.demo, &mut self.player) {
            (Screen::Title, Some(demo), _) => demo.update(elapsed, &mut self.easel.view),
            (Screen::Watching, _, Some(player)) => {
                player.update(elapsed, &mut self.events);
                self.easel.view.witness(&player.game().arena, &self.events);
                let arena = &player.game().arena;
                perceive(&mut self.events, arena, &mut self.feedback, &mut self.audio);
            }
            _ => self.play_for(elapsed),
        }
    }

    pub(super) fn play_for(&mut self, elapsed: Duration) {
        self.controls.turn_for(elapsed.as_secs_f32(), &self.settings);
        self.clock.add(elapsed);
        let mut ticked = false;
        while self.is_playing() && self.clock.take_tick() {
            self.tick();
            ticked = true;
        }
        if ticked {
            self.controls.forget_taps();
            self.fingers.forget_taps();
        }
    }

    pub(super) fn tick(&mut self) {
        if self.race().is_some() {
            return self.tick_race();
        }
        self.run.tick(self.command(), &mut self.events);
        let arena = &self.run.game.arena;
        self.easel.view.witness(arena, &self.events);
        perceive(&mut self.events, arena, &mut self.feedback, &mut self.audio);
        if arena.outcome.is_some() {
            self.end_level();
        } else if arena.ticks.is_multiple_of(AUTOSAVE_TICKS) {
            self.save();
        }
    }

    fn end_level(&mut self) {
        if self.run.advance() {
            self.show_game();
        } else {
            self.signature = self.is_ranked().then(|| Signature::new(self.game(), &self.scores));
            self.keep_result();
            self.show(Screen::Over);
        }
        self.cursor.guard();
        self.save();
    }
}

/// Turns `events` into what the player sees on the HUD and hears.
fn perceive(
    events: &mut Vec<Event>,
    arena: &Arena,
    feedback: &mut Feedback,
    audio: &mut Vec<Audio>,
) {
    for event in events.drain(..) {
        feedback.note(event, arena);
        audio.extend(cue(event, arena).map(Audio::Play));
    }
}
