//! What a run against the clock keeps besides its game: its rival and its splits.

use std::sync::Arc;

use crate::app::profile::{Profile, Rival};
use crate::app::shell::Shell;
use crate::levels::{Medal, Par};
use crate::physics::ticks_in;
use crate::replay::{GameState, Splits, Track};
use crate::view::{Split, TimeAttack};

/// How long a split stays on screen.
const SPLIT_TICKS: u32 = ticks_in(2.5);

#[derive(Debug, Default)]
pub struct Attack {
    /// The run that the player chose to race in place of their best.
    pub chosen: Option<Arc<Rival>>,
    /// Under which the level's records and its best run are kept, if they are.
    pub key: Option<String>,
    /// See [`TimeAttack::won`]. It is as it was before this run.
    won: Option<Option<Medal>>,
    /// With the index of its track.
    rival: Option<(Arc<Rival>, usize)>,
    splits: Splits,
    is_lined_up: bool,
    has_warned: bool,
}

impl Attack {
    /// For another try, or for another level. It keeps only the choice of a rival.
    pub fn again(&self) -> Self {
        Self { chosen: self.chosen.clone(), ..Self::default() }
    }

    /// Finds the rival, the first time that it is called. Later it warns of one that has gone wrong.
    pub(super) fn line_up(
        &mut self,
        state: GameState,
        key: impl FnOnce() -> Option<String>,
        shell: &mut Shell,
        profile: &mut Profile,
    ) {
        if !std::mem::replace(&mut self.is_lined_up, true) {
            (self.key, self.splits) = (key(), Splits::from(state));
            let best = self.key.as_ref().and_then(|key| profile.best_run(key));
            let record = self.key.as_ref().and_then(|key| profile.records.best(key, par_of(state)));
            self.won = record.map(|best| best.medal.filter(|_| !best.is_outdated));
            let fitting = |rival: Arc<Rival>| Some((rival.clone(), rival.track_for(state).ok()?));
            self.rival = self.chosen.clone().and_then(fitting).or_else(|| fitting(best?));
            self.rival.iter().for_each(|(rival, _)| rival.trace());
        }
        if let Some((rival, _)) = &self.rival
            && let Some(divergence) = rival.ghost().and_then(|ghost| ghost.divergence)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            shell.notify(format!("the ghost of {} stops early: {divergence}", rival.name));
        }
    }

    /// To be called after each tick.
    pub(super) fn note(&mut self, state: GameState) {
        self.splits.note(state);
    }

    /// Those that are known, in order.
    pub(super) fn splits(&self) -> impl Iterator<Item = Split> {
        (0..self.splits.count()).filter_map(|index| self.split(index))
    }

    pub(super) fn view(&self, state: GameState, shell: &Shell) -> TimeAttack<'_> {
        let is_timed = self.key.is_some() || self.rival.is_some();
        let latest = self.splits.count().checked_sub(1).and_then(|index| self.split(index));
        let is_news = |split: &Split| state.run_ticks().saturating_sub(split.ticks) < SPLIT_TICKS;
        TimeAttack {
            rival: self
                .rival
                .as_ref()
                .map(|it| it.0.kind)
                .zip(self.track().and_then(|it| it.finish)),
            ghost: self.track().filter(|_| shell.settings.ghost),
            split: latest.filter(|split| is_timed && is_news(split)),
            full_run: None,
            won: self.won,
        }
    }

    fn track(&self) -> Option<&Track> {
        let (rival, index) = self.rival.as_ref()?;
        rival.ghost()?.tracks.get(*index)
    }

    fn split(&self, index: usize) -> Option<Split> {
        let rival = self.track().and_then(|track| track.splits.at(index));
        Some(Split { ticks: self.splits.at(index)?, rival })
    }
}

fn par_of(state: GameState) -> Option<Par> {
    let GameState::Arena { looks, .. } = state else { return None };
    looks.par
}
