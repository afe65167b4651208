//! A run through all the levels of a pack, on one clock that counts every try.

use anyhow::Result;

use super::ArenaSession;
use crate::app::profile::{FullRun, LevelList, Profile, Records};
use crate::arena::Outcome;

impl ArenaSession {
    pub fn full_run_of(list: &LevelList) -> Result<Self> {
        let full_run = Some(FullRun { key: list.key.clone(), splits: Vec::new(), spent: 0 });
        Ok(Self { full_run, ..Self::in_pack(list.pack.clone(), 0)? })
    }

    /// The run's clock.
    pub(super) fn full_run_ticks(&self) -> Option<u32> {
        Some(self.full_run.as_ref()?.spent.saturating_add(self.game.ticks()))
    }

    /// The run as the next try or the next level takes it up, unless it is over.
    pub(super) fn full_run_after(&self) -> Option<FullRun> {
        if self.game.outcome() != Some(Outcome::Won) {
            return self.full_run_with_try_spent();
        }
        self.next_position().filter(|_| !self.editing.has_jumped_in)?;
        let (mut run, spent) = (self.full_run.clone()?, self.full_run_ticks()?);
        run.splits.push(spent);
        Some(FullRun { spent, ..run })
    }

    /// The run as another try at this level takes it up.
    pub(super) fn full_run_with_try_spent(&self) -> Option<FullRun> {
        let (run, ticks) = (self.full_run.clone()?, self.full_run_ticks()?);
        // To try the first level again is to start the run again.
        Some(FullRun { spent: if run.splits.is_empty() { 0 } else { ticks }, ..run })
    }

    /// Notes the level that has just been won, and keeps the run if that was its last.
    pub(super) fn keep_full_run(&mut self, profile: &mut Profile) {
        let (Some(run), Some((pack, _))) = (&self.full_run, &self.source) else { return };
        self.earlier_full_run = profile.records.full_run(&run.key).unwrap_or_default().into();
        let splits = Vec::from_iter(run.splits.iter().copied().chain(self.full_run_ticks()));
        // The pack may have been edited since the run began.
        if splits.len() == pack.levels.len() && LevelList::new(pack.clone()).key == run.key {
            let full_runs = [(run.key.clone(), splits)].into();
            profile.add_records(Records { full_runs, ..Records::default() });
        }
    }
}
