//! A replay reduced to where its player and their shots were, so that racing it costs no simulation.

use glam::{Quat, Vec3};

use super::{Divergence, GameState, Playback, Replay, Splits};
use crate::arena::{Arena, MAX_BALLS, Numbering, Outcome};
use crate::race::PLAYER;
use crate::weapons::Round;

/// The ticks from one sample to the next.
const STRIDE: u32 = 4;
/// Anyone who moves more metres than this between samples was put there.
const LONGEST_STEP: f32 = 6.0;

#[derive(Debug)]
pub struct Ghost {
    /// One for each level that the replay reached, or for its race.
    pub tracks: Vec<Track>,
    /// The last track ends here.
    pub divergence: Option<Divergence>,
}

/// Its times are in ticks of its level, or of its race with the countdown.
#[derive(Debug)]
pub struct Track {
    pub splits: Splits,
    /// The [ticks](GameState::run_ticks) after which its player finished, if they did.
    pub finish: Option<u32>,
    /// The name of its ship's design, in a race.
    pub ship: Option<String>,
    first_tick: u32,
    /// There is at least one.
    samples: Vec<Sample>,
    /// The id and the place of each shot in flight, sample after sample.
    shots: Vec<(u32, Vec3)>,
}

#[derive(Clone, Copy, Debug)]
pub struct GhostPose {
    /// Of the eye, or of the ship.
    pub position: Vec3,
    pub turn: Quat,
    /// How far the feet are below the eye; 0 for one who flies.
    pub stature: f32,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    pose: GhostPose,
    /// Where its shots begin in the track's list.
    first_shot: usize,
}

impl Ghost {
    /// Plays `replay` through, unless it is no longer wanted on the way.
    pub fn trace(replay: Replay, is_wanted: impl Fn() -> bool) -> Self {
        let mut playback = Playback::new(replay);
        let (mut tracks, mut track) = (Vec::new(), Track::new(playback.state()));
        let (mut level, mut latest) = (level_of(playback.state()), track.first_tick);
        while is_wanted() && playback.step() {
            let state = playback.state();
            let before = std::mem::replace(&mut latest, tick_of(state));
            if level_of(state) != std::mem::replace(&mut level, level_of(state)) {
                tracks.push(std::mem::replace(&mut track, Track::new(state)));
            } else if latest <= before {
                // The level is over, and the replay holds no next one.
                break;
            } else if latest - track.first_tick == track.samples.len() as u32 * STRIDE {
                track.sample(state);
            }
            track.splits.note(state);
            track.finish = has_finished(state).then(|| state.run_ticks());
            // A race goes on until all are home.
            if state.outcome().is_some() {
                break;
            }
        }
        tracks.push(track);
        Self { tracks, divergence: playback.divergence() }
    }
}

impl Track {
    /// The most shots that it shows at once, which are the newest.
    pub const MAX_SHOTS: usize = 12;

    fn new(state: GameState) -> Self {
        let ship = match state {
            GameState::Race { race, .. } => Some(race.design(PLAYER).name.clone()),
            GameState::Arena { .. } => None,
        };
        let (splits, first_tick) = (Splits::from(state), tick_of(state));
        let mut track =
            Self { splits, finish: None, ship, first_tick, samples: Vec::new(), shots: Vec::new() };
        track.sample(state);
        track
    }

    pub fn last_tick(&self) -> u32 {
        self.first_tick + (self.samples.len() as u32 - 1) * STRIDE
    }

    /// After its end it stays where it ended.
    pub fn pose_at(&self, tick: f32) -> GhostPose {
        let (index, next, share) = self.samples_round(tick);
        let [from, to] = [index, next].map(|it| self.samples[it].pose);
        if from.position.distance(to.position) > LONGEST_STEP {
            return from;
        }
        GhostPose {
            position: from.position.lerp(to.position, share),
            turn: from.turn.lerp(to.turn, share),
            stature: from.stature + (to.stature - from.stature) * share,
        }
    }

    /// The ids of the shots that are in flight.
    pub fn shots_at(&self, tick: f32) -> impl Iterator<Item = u32> {
        self.shots_of(self.samples_round(tick).0).iter().map(|shot| shot.0)
    }

    /// Where the shot `id` is, if it is in flight.
    pub fn shot_at(&self, id: u32, tick: f32) -> Option<Vec3> {
        let (index, next, share) = self.samples_round(tick);
        let place = |index| Some(self.shots_of(index).iter().find(|shot| shot.0 == id)?.1);
        let from = place(index)?;
        Some(from.lerp(place(next).unwrap_or(from), share))
    }

    /// The samples before and after `tick`, and how far it is from one to the other.
    fn samples_round(&self, tick: f32) -> (usize, usize, f32) {
        let last = self.samples.len() - 1;
        let place = ((tick - self.first_tick as f32) / STRIDE as f32).clamp(0.0, last as f32);
        (place as usize, (place as usize + 1).min(last), place.fract())
    }

    fn shots_of(&self, index: usize) -> &[(u32, Vec3)] {
        let end = self.samples.get(index + 1).map_or(self.shots.len(), |next| next.first_shot);
        &self.shots[self.samples[index].first_shot..end]
    }

    fn sample(&mut self, state: GameState) {
        let first_shot = self.shots.len();
        let pose = match state {
            GameState::Arena { game, .. } => {
                let arena = &game.arena;
                match arena.level.world.as_ref().zip(arena.world.as_ref()) {
                    Some((plan, world)) => {
                        self.add_rounds(&world.rounds, Numbering::of(&arena.level, plan).player)
                    }
                    None => self.add_balls(arena),
                }
                pose_in(arena)
            }
            GameState::Race { race, .. } => {
                self.add_rounds(&race.state.rounds, PLAYER);
                let frame = race.pose(PLAYER, 1.0);
                let turn = Quat::from_mat3a(&frame.transform().matrix3).normalize();
                GhostPose { position: frame.position, turn, stature: 0.0 }
            }
        };
        self.samples.push(Sample { pose, first_shot });
    }

    fn add_rounds(&mut self, rounds: &[Round], player: usize) {
        let own = rounds.iter().rev().filter(|it| it.shooter == player && it.resting.is_none());
        self.shots.extend(own.take(Self::MAX_SHOTS).map(|round| (round.id, round.position)));
    }

    fn add_balls(&mut self, arena: &Arena) {
        let newest = (0..arena.shots).rev().take(Self::MAX_SHOTS.min(MAX_BALLS));
        let ball = |shot: u32| Some((shot, arena.balls.get(shot as usize % MAX_BALLS)?.position));
        self.shots.extend(newest.filter_map(ball));
    }
}

fn pose_in(arena: &Arena) -> GhostPose {
    let eye = arena.player;
    let walker = arena.world.as_ref().map(|world| world.player.walker);
    let standing = walker.filter(|walker| walker.height > 2.0 * walker.radius);
    GhostPose {
        position: eye.position,
        turn: Quat::from_rotation_y(eye.yaw) * Quat::from_rotation_x(-eye.pitch),
        stature: standing.map_or(0.0, |walker| eye.position.y - walker.feet.y),
    }
}

fn tick_of(state: GameState) -> u32 {
    match state {
        GameState::Arena { game, .. } => game.arena.ticks,
        GameState::Race { race, .. } => race.state.ticks,
    }
}

fn level_of(state: GameState) -> usize {
    match state {
        GameState::Arena { game, .. } => game.level_index(),
        GameState::Race { .. } => 0,
    }
}

/// Whether the player has won the level, or is home in any place.
fn has_finished(state: GameState) -> bool {
    match state {
        GameState::Arena { game, .. } => game.arena.outcome == Some(Outcome::Won),
        GameState::Race { .. } => state.outcome().is_some(),
    }
}
