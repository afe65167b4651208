//! A firing range: one small level, played and drawn as the window does.

use carom::internals::app::{Picture, PictureSettings};
use carom::internals::arena::{Arena, Command, Event, ticks_in};
use carom::internals::levels::{LevelSequence, Pack, Quality};
use carom::internals::replay::{GameState, Simulation};
use carom::internals::view::{Hud, Moment, View};
use carom::raster::{Image, Options, Scene};

pub const FIRE: Command = Command { fire: true, ..IDLE };
pub const IDLE: Command = Command {
    yaw: 0.0,
    pitch: 0.0,
    movement: glam::Vec3::ZERO,
    fire: false,
    jump: false,
    crouch: false,
    throw_bait: false,
    weapon: None,
};

pub struct Range {
    simulation: Simulation,
    pub view: View,
    pub settings: PictureSettings,
}

impl Range {
    /// A dim room, 16 m across, with these further fields. The player is at z = -6 and faces +z.
    pub fn new(fields: &str, quality: Quality) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text = format!(
            r#"(version: 2, time_limit: 99, start: (position: (0, 1.6, -6)), {fields},
                room: (floor: "plain", walls: "plain", ceiling: "none"), ambient: (0.3, 0.3, 0.3),
                exit: Sphere(at: (7, 1, -7), radius: 0.5))"#
        );
        std::fs::write(&file, text).unwrap();
        let levels = LevelSequence::single(Pack::open(file.path()).unwrap().load(0).unwrap());
        let mut view = View::default();
        view.quality = quality;
        let simulation = Simulation::of_game(levels.new_game(), levels);
        let mut range = Self { simulation, view, settings: PictureSettings::default() };
        range.act(0.1, IDLE);
        range
    }

    pub fn arena(&self) -> &Arena {
        let GameState::Arena { game, .. } = self.simulation.state() else { unreachable!() };
        &game.arena
    }

    pub fn tick(&mut self, command: Command) -> &[Event] {
        self.simulation.tick(|_| command.into());
        self.view.witness(self.simulation.state());
        let GameState::Arena { events, .. } = self.simulation.state() else { unreachable!() };
        events
    }

    pub fn act(&mut self, seconds: f32, command: Command) {
        (0..ticks_in(seconds)).for_each(|_| _ = self.tick(command));
    }

    pub fn act_until(&mut self, command: Command, wanted: impl Fn(&Event) -> bool) {
        assert!((0..2000).any(|_| self.tick(command).iter().any(&wanted)), "it never happened");
    }

    pub fn scene(&mut self) -> &Scene {
        self.view.scene(Moment::latest(self.simulation.state()))
    }

    /// How many instances of the latest scene are the weapon's.
    pub fn held(&self) -> usize {
        self.view.held(self.simulation.state()).len()
    }

    pub fn hud(&self) -> Hud<'_> {
        self.view.hud(Moment::latest(self.simulation.state()))
    }

    /// Without the HUD.
    pub fn picture(&mut self, [width, height]: [usize; 2]) -> Image {
        let mut picture = Picture::new(Options::default(), self.settings);
        let mut image = Image::new(width, height);
        self.view.aspect = Some(picture.fit(&image.frame()));
        picture.set_scene(self.scene());
        let state = self.simulation.state();
        (picture.post, picture.held) = (self.view.post(state), self.view.held(state));
        picture.draw(&mut image.frame(), |_| {});
        image
    }
}
