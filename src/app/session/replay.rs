//! Watching a replay of either game.

use std::time::{Duration, Instant};

use super::Session;
use crate::app::input::Action;
use crate::app::menu::{Choice, Menu, Pick, Screen, Stroke, cell, duration};
use crate::app::profile::Profile;
use crate::app::shell::Shell;
use crate::physics::{TICK, ticks_in};
use crate::replay::{Playback, Replay};
use crate::view::{Form, Moment, Widget};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const SKIP_TICKS: i32 = ticks_in(5.0) as i32;
/// A seek plays every tick on its way. It takes this much of a frame, and goes on in the next.
const SEEK_TIME: Duration = Duration::from_millis(12);

#[derive(Debug)]
pub struct ReplaySession {
    playback: Playback,
    is_paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Ticks that are due but not played yet; less than one between frames.
    owed: f32,
    /// Where a seek is heading.
    goal: Option<u32>,
    /// What closing it goes back to.
    pub behind: Option<Box<dyn Session>>,
}

impl ReplaySession {
    pub fn new(replay: Replay) -> Self {
        let playback = Playback::new(replay);
        Self {
            playback,
            is_paused: false,
            speed: NORMAL_SPEED,
            owed: 0.0,
            goal: None,
            behind: None,
        }
    }

    fn is_running(&self) -> bool {
        !self.is_paused && !self.playback.is_over()
    }

    /// As the bar shows it.
    fn position(&self) -> u32 {
        self.goal.unwrap_or(self.playback.position())
    }

    /// Pauses, plays on, or at the end starts again.
    fn toggle(&mut self) {
        let is_at_end = self.playback.is_over() && self.goal.is_none();
        self.is_paused = !self.is_paused && !is_at_end;
        self.goal = is_at_end.then_some(0).or(self.goal);
    }

    fn seek_toward(&mut self, goal: u32) {
        let (playback, started) = (&mut self.playback, Instant::now());
        playback.jump_toward(goal);
        while playback.position() < goal && playback.step() {
            if started.elapsed() > SEEK_TIME {
                return;
            }
        }
        self.goal = None;
    }
}

impl Session for ReplaySession {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn moment(&self, _: &Shell) -> Moment<'_> {
        let blend = if self.playback.is_over() { 1.0 } else { self.owed };
        Moment { blend, ..Moment::latest(self.playback.state()) }
    }

    fn enter(&mut self, shell: &mut Shell, _: &Profile) {
        if self.behind.is_some() {
            shell.open(Screen::Watching)
        } else {
            shell.show(Screen::Watching)
        }
    }

    fn menu(&self, _: &Shell, _: &Profile) -> Option<Menu> {
        let (position, length) = (self.position(), self.playback.length());
        let heading = match self.playback.divergence() {
            Some(divergence) => format!("Stopped: {divergence}"),
            None => format!("Replay of {} at {}× speed", duration(length), SPEEDS[self.speed]),
        };
        let mut menu = Menu::new(Form::Bar, heading);
        let share = position as f32 / length.max(1) as f32;
        menu.row("", [(cell(duration(position), Widget::Slider { share }), Choice::Seek)]);
        menu.buttons([
            (if self.is_running() { "Pause" } else { "Play" }, Choice::ToggleReplay),
            ("Slower", Choice::Speed(-1)),
            ("Faster", Choice::Speed(1)),
            ("Close", Choice::Back),
        ]);
        menu.tabs = Some([-1, 1].map(Choice::Speed));
        Some(menu)
    }

    fn pick(&mut self, pick: Pick, _: &mut Shell, _: &mut Profile) {
        let length = self.playback.length();
        match pick {
            (Choice::Seek, Stroke::Slide(share)) => {
                self.goal = Some((share * length as f32) as u32)
            }
            (Choice::Seek, Stroke::Step(way)) => {
                let goal = self.position().saturating_add_signed(way as i32 * SKIP_TICKS);
                self.goal = Some(goal.min(length));
            }
            (Choice::Speed(way), _) => {
                self.speed = self.speed.saturating_add_signed(way).min(SPEEDS.len() - 1);
            }
            _ => self.toggle(),
        }
    }

    fn act(&mut self, action: Action, _: &mut Shell) {
        if action == Action::Pause {
            self.toggle();
        }
    }

    fn moves_by_itself(&self, _: &Shell) -> bool {
        self.is_running() || self.goal.is_some()
    }

    fn animate(&mut self, elapsed: Duration, shell: &mut Shell) {
        if let Some(goal) = self.goal {
            return self.seek_toward(goal);
        }
        let due = self.owed + elapsed.as_secs_f32() * SPEEDS[self.speed] / TICK;
        self.owed = due.fract();
        for _ in 0..due as u32 {
            if self.playback.step() {
                shell.witness(self.playback.state());
            }
        }
    }

    fn leave(&mut self) -> Option<Box<dyn Session>> {
        self.behind.take()
    }
}
