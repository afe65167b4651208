//! One view for either game, so that the window, `render` and `bench` each draw in one way.

use std::ops::Range;

use super::arena::{ArenaMoment, ArenaView, cue};
use super::ghost::GhostArt;
use super::race::{RaceView, Viewpoint, race_cue};
use super::{Dashboard, Hud, Preferences, Readiness, Status, TimeAttack};
use crate::levels::Quality;
use crate::physics::{Pose, TICK};
use crate::race::PLAYER;
use crate::raster::{Post, Scene};
use crate::replay::GameState;
use crate::sound::Cue;
use crate::textures::TextureSet;

/// What is to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub state: GameState<'a>,
    /// From 0, the tick before, to 1, the latest tick.
    pub blend: f32,
    /// Where the player of a shooting game looks, if they have turned since the latest tick.
    pub aim: Option<Pose>,
    /// What a shooting game is seen through, if not the player's eye.
    pub camera: Option<FreeCamera>,
    /// See [`RaceView::showroom`].
    pub showroom: Option<f32>,
    /// See [`Dashboard::best`].
    pub best: Option<f32>,
    pub attack: TimeAttack<'a>,
}

/// A camera that is nobody's eye, and so shows nothing of the player's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeCamera {
    pub pose: Pose,
    /// In place of the one in [`Preferences`].
    pub field_of_view: Option<f32>,
    /// From 0 to 1: how far the picture has faded to black.
    pub fade: f32,
}

impl<'a> Moment<'a> {
    /// The latest tick, as the player sees it.
    pub fn latest(state: GameState<'a>) -> Self {
        Self {
            state,
            blend: 1.0,
            aim: None,
            camera: None,
            showroom: None,
            best: None,
            attack: TimeAttack::default(),
        }
    }
}

/// Keeps art and buffers from frame to frame, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct View {
    pub texture_set: TextureSet,
    pub quality: Quality,
    /// The height in pixels at which the scene will be drawn, which shadow maps are sized by.
    pub rows: usize,
    /// See [`ArenaView::aspect`].
    pub aspect: Option<f32>,
    pub preferences: Preferences,
    pub viewpoint: Viewpoint,
    arena: ArenaView,
    race: RaceView,
    ghost: GhostArt,
}

impl View {
    /// Hears of the latest tick, and starts its effects.
    pub fn witness(&mut self, state: GameState) {
        match state {
            GameState::Arena { game, events, .. } => self.arena().witness(&game.arena, events),
            GameState::Race { race, events } => self.race().witness(race, events),
        }
    }

    /// Has the art for `state` painted on other threads, and frees that of the other game.
    pub fn prepare(&mut self, state: GameState) -> Readiness {
        match state {
            GameState::Arena { game, looks, .. } => {
                self.race.unload();
                self.arena().prepare(&game.arena.level, looks)
            }
            GameState::Race { race, .. } => {
                self.arena.unload();
                self.race().prepare(race)
            }
        }
    }

    /// The scene at `moment`. Art that is not [prepared](Self::prepare) is painted first.
    pub fn scene(&mut self, moment: Moment) -> &Scene {
        self.compose(moment);
        let Moment { state, blend, mut attack, .. } = moment;
        attack.ghost.take_if(|_| moment.camera.is_some());
        match state {
            GameState::Arena { game, .. } => {
                let scene = self.arena.scene_mut();
                self.ghost.add_runner(attack, game.arena.time_at(blend) / TICK, scene);
                scene
            }
            GameState::Race { race, .. } => {
                let ship = attack.ghost.and_then(|track| track.ship.as_deref());
                let (scene, model) = self.race.scene_and_model(ship);
                if let Some(model) = model {
                    let tick = race.state.ticks as f32 - 1.0 + blend;
                    self.ghost.add_ship(attack, tick, (model, race.position(PLAYER)), scene);
                }
                scene
            }
        }
    }

    /// The scene of the game itself.
    fn compose(&mut self, moment: Moment) -> &Scene {
        let Moment { state, blend, aim, camera, showroom, .. } = moment;
        match state {
            GameState::Arena { game, looks, .. } => {
                let pose = camera.map(|it| it.pose);
                let Pose { yaw, pitch, .. } = pose.or(aim).unwrap_or(game.arena.player);
                let latest = ArenaMoment::latest(&game.arena, looks);
                let (view, eye) = (self.arena(), pose.map(|it| it.position));
                if let Some(degrees) = camera.and_then(|it| it.field_of_view) {
                    (view.preferences.field_of_view, view.preferences.classic_field_of_view) =
                        (degrees, degrees);
                }
                view.scene(ArenaMoment { blend, yaw, pitch, eye, ..latest })
            }
            GameState::Race { race, .. } => {
                self.race.showroom = showroom;
                self.race().scene(race, blend)
            }
        }
    }

    /// Which instances of the latest scene, which was of `state`, the player holds.
    pub fn held(&self, state: GameState) -> Range<usize> {
        if matches!(state, GameState::Arena { .. }) { self.arena.held.clone() } else { 0..0 }
    }

    /// A scene that holds no art.
    pub fn empty_scene(&mut self) -> &Scene {
        self.arena.clear()
    }

    /// What is to be done to the scene of `state` once it is drawn.
    pub fn post(&mut self, state: GameState) -> Post {
        match state {
            GameState::Arena { .. } => self.arena().post(),
            GameState::Race { .. } => self.race().post(),
        }
    }

    /// What the game itself shows over the latest scene, which was of `moment`.
    pub fn hud<'a>(&'a self, Moment { state, blend, best, attack, .. }: Moment<'a>) -> Hud<'a> {
        let loading = self.arena.progress().or(self.race.progress());
        let hud = Hud { loading, attack, preferences: self.preferences, ..Hud::default() };
        match state {
            GameState::Arena { game, looks, .. } => {
                let (status, marker) = (Some(Status::of(game, looks)), self.arena.marker);
                let hud = Hud { guide: self.arena.guide.as_ref(), ..hud };
                Hud { status, marker, crosshair: true, ..hud }.with_feedback(self.arena.feedback)
            }
            GameState::Race { race, .. } => {
                let dashboard = Dashboard { race, blend, view: &self.race, best };
                Hud { race: self.race.has_art().then_some(dashboard), ..hud }
            }
        }
    }

    fn arena(&mut self) -> &mut ArenaView {
        let view = &mut self.arena;
        (view.texture_set, view.rows, view.aspect) = (self.texture_set, self.rows, self.aspect);
        (view.quality, view.preferences) = (self.quality, self.preferences);
        view
    }

    fn race(&mut self) -> &mut RaceView {
        let view = &mut self.race;
        (view.quality, view.preferences) = (self.quality, self.preferences);
        view.viewpoint = self.viewpoint;
        view
    }
}

/// Calls `play` with each sound of the latest tick.
pub fn for_each_cue(state: GameState, play: impl FnMut(Cue)) {
    match state {
        GameState::Arena { game, events, .. } => {
            events.iter().filter_map(|&event| cue(event, &game.arena)).for_each(play);
        }
        GameState::Race { race, events } => {
            events.iter().filter_map(|&event| race_cue(event, race)).for_each(play);
        }
    }
}
