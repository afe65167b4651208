//! Things that went wrong without stopping the game.

use std::time::Duration;

/// How much playing time a notice stays on screen for. It waits while play is stopped.
const SHOWN_FOR: Duration = Duration::from_secs(5);
/// Older notices make way for a new one, rather than cover the picture.
const LONGEST_BANNER: usize = 600;

#[derive(Debug, Default)]
pub(super) struct Notices {
    /// Not yet passed on to the terminal.
    pub unreported: Vec<String>,
    banner: String,
    time_left: Duration,
}

impl Notices {
    pub fn add(&mut self, notice: String) {
        if self.banner.len() + notice.len() > LONGEST_BANNER {
            self.banner.clear();
        }
        let mut letters = notice.chars();
        if !self.banner.is_empty() {
            self.banner.push(' ');
        }
        self.banner.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        self.banner.extend(letters.chain(['.']));
        self.time_left = SHOWN_FOR;
        self.unreported.push(notice);
    }

    pub fn age(&mut self, played: Duration) {
        self.time_left = self.time_left.saturating_sub(played);
        if self.time_left.is_zero() {
            self.banner.clear();
        }
    }

    pub fn banner(&self) -> Option<&str> {
        Some(self.banner.as_str()).filter(|banner| !banner.is_empty())
    }
}
