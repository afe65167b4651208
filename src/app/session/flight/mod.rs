//! A level maker's flight: through walls, with the clock stopped, reading off places and names.
//!
//! The game waits behind it. No tick of the flight reaches that game, its replay or its save.

mod model_pieces;
mod things;

use std::mem;
use std::time::Duration;

use anyhow::Result;
use glam::Vec3;

use super::{OwnLevel, Session};
use crate::app::input::Action;
use crate::app::menu::{Choice, Menu, SETTINGS_BUTTON, Screen};
use crate::app::profile::{Profile, SaveSlot};
use crate::app::shell::{Audio, Shell};
use crate::levels::Pack;
use crate::physics::{Pose, TICK};
use crate::replay::GameState;
use crate::sound::{Cue, Sound};
use crate::view::{Block, Form, FreeCamera, Moment, Readout};
use things::Things;

/// In metres a second.
const SPEEDS: [f32; 6] = [0.5, 2.0, 4.0, 8.0, 16.0, 40.0];
const USUAL_SPEED: usize = 3;
/// The share of the speed that is left while aiming finely.
const FINE_SPEED: f32 = 0.2;
/// The time in which the eye takes up most of a change of speed.
const EASING_SECONDS: f32 = 0.06;
/// How far outside the room the eye may go, in metres, and still see it.
const RANGE: f32 = 200.0;

#[derive(Debug)]
pub struct FlightSession {
    /// `None` only once it has landed.
    game: Option<Box<dyn Session>>,
    eye: Pose,
    velocity: Vec3,
    /// An index into [`SPEEDS`].
    speed: usize,
    things: Things,
    /// Of the level that `things` are from.
    revision: Option<u32>,
    /// The controls, in words.
    help: String,
}

impl FlightSession {
    /// Starts at the eye of the player of `game`.
    pub fn over(game: Box<dyn Session>) -> Self {
        let (eye, velocity, things, revision, help) = Default::default();
        Self { game: Some(game), eye, velocity, speed: USUAL_SPEED, things, revision, help }
    }

    fn game(&self) -> &dyn Session {
        self.game.as_deref().expect("a flight that has landed is dropped")
    }

    fn game_mut(&mut self) -> &mut dyn Session {
        self.game.as_deref_mut().expect("a flight that has landed is dropped")
    }

    /// Where the game's own player stands.
    fn player(&self, shell: &Shell) -> Pose {
        let GameState::Arena { game, .. } = self.game().moment(shell).state else {
            return self.eye;
        };
        game.arena.player
    }

    /// As it is drawn, between two ticks.
    fn pose(&self, shell: &Shell) -> Pose {
        let position = self.eye.position - self.velocity * TICK * (1.0 - shell.blend());
        Pose { position, ..if shell.is_playing() { shell.controls.view } else { self.eye } }
    }

    /// Lists the level's things, unless that is done for the level as it is now.
    fn take_stock(&mut self, shell: &Shell) {
        let Some(level) = self.game().own_level().filter(|it| Some(it.revision) != self.revision)
        else {
            return;
        };
        if let GameState::Arena { game, looks, .. } = self.game().moment(shell).state {
            (self.things, self.revision) =
                (Things::of(&game.arena, looks, level), Some(level.revision));
        }
    }

    fn print(&self, shell: &mut Shell) {
        let lines = self.readout(shell).map(|readout| readout.for_pasting()).unwrap_or_default();
        shell.printed.push(lines);
        shell.notices.show("printed in the terminal");
        shell.audio.push(Audio::Play(Cue::new(Sound::MenuChoose)));
    }
}

impl Session for FlightSession {
    fn name(&self) -> &'static str {
        "flight"
    }

    fn moment(&self, shell: &Shell) -> Moment<'_> {
        let camera = Some(FreeCamera { pose: self.pose(shell), field_of_view: None, fade: 0.0 });
        Moment { camera, ..Moment::latest(self.game().moment(shell).state) }
    }

    fn enter(&mut self, shell: &mut Shell, _: &Profile) {
        self.eye = self.player(shell);
        self.take_stock(shell);
        self.start(shell);
        shell.show(Screen::Paused);
    }

    fn menu(&self, shell: &Shell, _: &Profile) -> Option<Menu> {
        let mut menu = Menu::new(Form::Panel, "Flying");
        let text = "The clock is stopped, and walls do not hold you. A game that has been flown \
            about in earns no record.";
        menu.block(Block::Text(text.into()));
        menu.block(shell.legend().of_flight());
        menu.buttons([
            ("Fly on", Choice::Play),
            ("Play from here", Choice::PlayFromHere),
            ("Back to the game", Choice::Fly),
        ]);
        menu.buttons([SETTINGS_BUTTON].into_iter().chain(shell.ways_out()));
        menu.backdrop = Some(Choice::Play);
        Some(menu)
    }

    /// It saves nothing there, but the game's claim to its slot must outlast it.
    fn slot(&self) -> Option<SaveSlot> {
        self.game().slot()
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        match action {
            _ if !shell.is_playing() => {}
            Action::Fire => self.print(shell),
            Action::NextWeapon => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::PreviousWeapon => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    fn start(&mut self, shell: &mut Shell) {
        (shell.controls.view, self.velocity) = (self.eye, Vec3::ZERO);
        let help = "{fire}: print · {bait}: play from here · {fly}: back to the game";
        self.help = shell.legend().spell_out(help);
    }

    fn tick(&mut self, shell: &mut Shell, _: &mut Profile) {
        let (view, stick) = (shell.controls.view, shell.fingers.stick());
        let asked = shell.controls.command(&shell.settings.input).movement;
        let way = view.right() * (asked.x + stick.x)
            + Vec3::Y * asked.y
            + view.forward() * (asked.z + stick.y);
        let speed =
            SPEEDS[self.speed] * if shell.is_held(Action::FineAim) { FINE_SPEED } else { 1.0 };
        self.velocity =
            self.velocity.lerp(way.clamp_length_max(1.0) * speed, TICK / EASING_SECONDS);
        if way == Vec3::ZERO && self.velocity.length() < 0.01 {
            self.velocity = Vec3::ZERO;
        }
        let position =
            self.things.room.grown(RANGE).nearest(self.eye.position + self.velocity * TICK);
        self.eye = Pose { position, ..view };
    }

    fn pack(&self) -> Option<&Pack> {
        self.game().pack()
    }

    /// The game takes the level in as if nobody were flying, and the eye stays where it is.
    fn reload(&mut self, elapsed: Duration, shell: &mut Shell) {
        let (screen, player) = (shell.screen, self.player(shell));
        let view = mem::replace(&mut shell.controls.view, player);
        self.game_mut().reload(elapsed, shell);
        shell.controls.view = view;
        if shell.screen != screen {
            shell.show(if screen == Screen::Playing { screen } else { Screen::Paused });
        }
        self.take_stock(shell);
    }

    fn edit(&self) -> Option<&Result<(), String>> {
        self.game().edit()
    }

    fn own_level(&self) -> Option<OwnLevel<'_>> {
        self.game().own_level()
    }

    fn jump_in(&mut self, pose: Option<Pose>) -> Result<()> {
        self.game_mut().jump_in(pose)
    }

    fn land(&mut self) -> Option<Box<dyn Session>> {
        self.game.take()
    }

    fn readout(&self, shell: &Shell) -> Option<Readout<'_>> {
        let (eye, speed) = (self.pose(shell), SPEEDS[self.speed]);
        Some(Readout { eye, sighted: self.things.sighted(eye), speed, help: &self.help })
    }
}
