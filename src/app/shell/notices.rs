//! Things that went wrong without stopping the game.

use std::collections::VecDeque;
use std::time::Duration;

/// How long a notice stays on screen, and how much longer for each letter.
const SHOWN_FOR: Duration = Duration::from_secs(3);
const READING_TIME: Duration = Duration::from_millis(50);
/// Further notices wait their turn, rather than cover the picture.
const LONGEST_BANNER: usize = 600;

#[derive(Debug, Default)]
pub struct Notices {
    /// Not yet passed on to the terminal.
    pub unreported: Vec<String>,
    banner: String,
    waiting: VecDeque<String>,
    time_left: Duration,
}

impl Notices {
    pub fn add(&mut self, notice: String) {
        self.show(&notice);
        self.unreported.push(notice);
    }

    /// On screen only.
    pub fn show(&mut self, notice: &str) {
        let mut sentence = format!("{notice}{}", if notice.ends_with('?') { "" } else { "." });
        let starts_with_path = notice.split(' ').next().is_some_and(|it| it.contains(['/', '.']));
        if let Some(first) = sentence.get_mut(..1).filter(|_| !starts_with_path) {
            first.make_ascii_uppercase();
        }
        if !self.banner.contains(&sentence) && !self.waiting.contains(&sentence) {
            self.waiting.push_back(sentence);
            self.fill_banner();
        }
    }

    /// Returns whether the banner has just changed.
    pub fn age(&mut self, seen_for: Duration) -> bool {
        self.time_left = self.time_left.saturating_sub(seen_for);
        let is_over = self.time_left.is_zero() && !self.banner.is_empty();
        if is_over {
            self.banner.clear();
            self.fill_banner();
        }
        is_over
    }

    fn fill_banner(&mut self) {
        while let Some(next) = self.waiting.front() {
            if !self.banner.is_empty() {
                if self.banner.len() + next.len() > LONGEST_BANNER {
                    return;
                }
                self.banner.push(' ');
            }
            self.banner.extend(self.waiting.pop_front());
            self.time_left = SHOWN_FOR + READING_TIME * self.banner.len() as u32;
        }
    }

    pub fn banner(&self) -> Option<&str> {
        Some(self.banner.as_str()).filter(|banner| !banner.is_empty())
    }
}
