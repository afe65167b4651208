//! Things that went wrong without stopping the game.

use std::time::Duration;

/// How long a notice stays on screen, and how much longer for each letter.
const SHOWN_FOR: Duration = Duration::from_secs(3);
const READING_TIME: Duration = Duration::from_millis(50);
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
        self.show(&notice);
        self.unreported.push(notice);
    }

    /// On screen only.
    pub fn show(&mut self, notice: &str) {
        if self.banner.len() + notice.len() > LONGEST_BANNER {
            self.banner.clear();
        }
        let mut letters = notice.chars();
        if !self.banner.is_empty() {
            self.banner.push(' ');
        }
        self.banner.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        self.banner.extend(letters.chain(['.']));
        self.time_left = SHOWN_FOR + READING_TIME * self.banner.len() as u32;
    }

    /// Returns whether the banner has just gone.
    pub fn age(&mut self, seen_for: Duration) -> bool {
        self.time_left = self.time_left.saturating_sub(seen_for);
        let is_gone = self.time_left.is_zero() && !self.banner.is_empty();
        if is_gone {
            self.banner.clear();
        }
        is_gone
    }

    pub fn banner(&self) -> Option<&str> {
        Some(self.banner.as_str()).filter(|banner| !banner.is_empty())
    }
}
