//! The file that `--record` names. A game never replaces one that ended better.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::arena::Outcome;
use crate::replay::{Playback, Replay};
use crate::store;

#[derive(Debug)]
pub(super) struct RecordFile {
    path: PathBuf,
    /// Of the game in the file, once it has been looked at.
    standing: Option<Standing>,
    /// The file that was last written in its stead.
    spare: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Unfinished,
    Lost,
    Won,
    /// We cannot tell how it ended.
    Newer,
}

impl RecordFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, standing: None, spare: None }
    }

    /// A lesser game goes beside the file, as `NAME.lost.replay` or `NAME.unfinished.replay`.
    pub fn write(
        &mut self,
        replay: &Replay,
        outcome: Option<Outcome>,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let standing = Standing::of(outcome);
        let kept = *self.standing.get_or_insert_with(|| Standing::of_file(&self.path));
        let spare = (standing < kept).then(|| self.beside(standing));
        replay.save(spare.as_ref().unwrap_or(&self.path))?;
        self.standing = Some(kept.max(standing));
        if spare != self.spare {
            if let Some(start) =
                self.spare.take().filter(|it| *it == self.beside(Standing::Unfinished))
            {
                // The whole game has now been written.
                fs::remove_file(start).ok();
            }
            if let Some(spare) = &spare {
                let (path, kept, spare) = (self.path.display(), kept.name(), spare.display());
                notices.push(format!("{path} keeps its {kept} game; this one goes to {spare}"));
            }
            self.spare = spare;
        }
        Ok(())
    }

    fn beside(&self, standing: Standing) -> PathBuf {
        store::sibling(&self.path.with_extension("replay"), standing.name())
    }
}

impl Standing {
    fn of(outcome: Option<Outcome>) -> Self {
        match outcome {
            None => Self::Unfinished,
            Some(Outcome::Lost) => Self::Lost,
            Some(Outcome::Won) => Self::Won,
        }
    }

    fn of_file(path: &Path) -> Self {
        let played = || {
            // Reading a pipe would never end.
            let replay = path.is_file().then(|| Replay::read(path))?.ok()??;
            Playback::new(replay).finish().ok()?.outcome()
        };
        if Replay::is_newer(path) { Self::Newer } else { Self::of(played()) }
    }

    fn name(self) -> &'static str {
        ["unfinished", "lost", "won", "newer Carom's"][self as usize]
    }
}
