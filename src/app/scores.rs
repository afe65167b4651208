//! The records that are kept between runs.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::arena::{Score, within};
use crate::content::Campaign;
use crate::store::Stored;

/// The records of the classic game. They have their own file, so that a bad save cannot harm them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub best: Option<Score>,
}

impl Stored for Scores {
    const NAME: &str = "scores";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<()> {
        let levels = self.best.map_or(0, |best| best.levels as usize);
        within("levels", levels, 0..=Campaign::CLASSIC_LEVELS)
    }
}
