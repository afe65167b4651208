//! What is kept of the beam race.

use serde::{Deserialize, Serialize};

use crate::check::{Checked, called, require, within};
use crate::levels::Venue;
use crate::race::{Difficulty, MAX_RACERS, PLAYER, Race};
use crate::replay::Replay;
use crate::store::Stored;

/// The player's choices, and the race or the cup that is under way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRace {
    pub ship: usize,
    pub difficulty: Difficulty,
    pub cup: Option<Cup>,
    /// Of the race under way.
    pub replay: Option<Replay>,
}

impl SavedRace {
    pub fn is_under_way(&self) -> bool {
        self.cup.is_some() || self.replay.is_some()
    }

    /// The course that resuming leads to.
    pub fn venue(&self) -> Option<Venue> {
        let racing = self.replay.as_ref().and_then(Replay::plan).map(|plan| Venue(plan.seed));
        racing.or_else(|| self.cup?.venue())
    }
}

impl Stored for SavedRace {
    const VERSION: u32 = 3;

    fn check(&self) -> Checked {
        require!(self.replay.iter().all(|it| it.plan().is_some()), "its replay is not of a race");
        let Some(Cup { raced, points }) = self.cup else { return Ok(()) };
        within("raced", raced, 0..=Venue::CUP.len() - 1)?;
        let most = Cup::POINTS[0] * raced as u32;
        points
            .into_iter()
            .try_for_each(|points| within(called("a racer's points"), points, 0..=most))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cup {
    /// How many of its races are over.
    pub raced: usize,
    /// By racer.
    pub points: [u32; MAX_RACERS],
}

impl Cup {
    /// By place.
    pub const POINTS: [u32; MAX_RACERS] = [10, 7, 5, 3, 2, 1];

    /// That of its next race.
    pub fn venue(self) -> Option<Venue> {
        Venue::CUP.get(self.raced).copied()
    }

    pub fn score(&mut self, race: &Race) {
        self.raced += 1;
        race.ranking().zip(Self::POINTS).for_each(|(racer, points)| self.points[racer] += points);
    }

    /// The racers, the leader first. The latest `race` settles ties.
    pub fn standings(self, race: &Race) -> Vec<usize> {
        let mut racers: Vec<_> = race.ranking().collect();
        racers.sort_by_key(|&racer| std::cmp::Reverse(self.points[racer]));
        racers
    }

    /// The player's, from 1.
    pub fn place(self, race: &Race) -> usize {
        1 + self.standings(race).into_iter().take_while(|&racer| racer != PLAYER).count()
    }
}

/// They have their own file, so that a bad save cannot harm them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestTimes {
    /// One for each course, the latest to be finished last.
    pub courses: Vec<BestTime>,
    /// The best place in the cup at each difficulty.
    pub cups: [Option<usize>; Difficulty::ALL.len()],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestTime {
    pub seed: u64,
    pub seconds: f32,
    pub ship: String,
}

impl BestTimes {
    pub fn on(&self, venue: Venue) -> Option<&BestTime> {
        self.courses.iter().find(|best| best.seed == venue.0)
    }

    /// Keeps the better of each record.
    pub fn merge(&mut self, news: &Self) {
        for new in &news.courses {
            let old = self.on(Venue(new.seed)).filter(|old| old.seconds <= new.seconds);
            let best = old.unwrap_or(new).clone();
            self.courses.retain(|it| it.seed != new.seed);
            self.courses.push(best);
        }
        for (place, new) in self.cups.iter_mut().zip(news.cups) {
            *place = [*place, new].into_iter().flatten().min();
        }
    }
}

impl Stored for BestTimes {
    const VERSION: u32 = 1;

    fn check(&self) -> Checked {
        let is_placed = |place: &usize| (1..=MAX_RACERS).contains(place);
        require!(self.cups.iter().flatten().all(is_placed), "a place in the cup is impossible");
        self.courses.iter().try_for_each(|best| within("seconds", best.seconds, 0.0..=1e6))
    }
}
