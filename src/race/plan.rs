//! What a race is set up as.

use serde::{Deserialize, Serialize};

use super::{Course, Knot, Rules};
use crate::physics::Dice;

/// All that never changes during a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub seed: u64,
    pub rules: Rules,
    /// The racers, from the back of the grid.
    pub entrants: Vec<Entrant>,
    pub trail: Vec<Knot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    pub name: String,
    /// An index into the rules' ships.
    pub ship: usize,
}

impl Plan {
    /// The course of `seed`, for a player in `ship`, or else the first, and the rules' rivals.
    pub fn new(rules: Rules, seed: u64, ship: usize) -> Self {
        let first = Dice::new(seed, 1).below(rules.ships.len());
        let rival = |(name, number): (&String, usize)| Entrant {
            name: name.clone(),
            ship: number % rules.ships.len(),
        };
        let ship = if ship < rules.ships.len() { ship } else { 0 };
        let mut entrants = vec![Entrant { name: "You".into(), ship }];
        entrants.extend(rules.rivals.iter().zip(first..).map(rival));
        Self { seed, trail: Course::trail(seed, rules.length), entrants, rules }
    }
}
