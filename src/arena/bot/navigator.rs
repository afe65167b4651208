//! Knowing where it is: the map, and the legs that follow a path over it.

use glam::Vec3;

use super::Sight;
use super::legs::Legs;
use super::map::Map;
use super::moves::Effort;
use super::search::{MAX_PLACES, Search};
use crate::arena::Movement;
use crate::physics::Thing;

/// How often it checks that its map is up to date.
const CHECK_TICKS: u32 = 32;

#[derive(Clone, Debug, Default)]
pub struct Navigator {
    pub map: Option<Map>,
    pub legs: Legs,
}

impl Navigator {
    /// Throws away a map that is out of date, and says whether it did.
    pub fn check_map(&mut self, sight: Sight) -> bool {
        let is_due = sight.arena.ticks.is_multiple_of(CHECK_TICKS) && !self.legs.is_leaping();
        is_due && self.map.take_if(|map| !map.is_current(sight)).is_some()
    }

    /// A search from where the player is, unless they are in the air or are being taken somewhere.
    pub fn start_search(&mut self, sight: Sight) -> Option<Search> {
        let walker = sight.walker();
        let is_carried = match walker.ground {
            Some(Thing::Body(body)) => {
                sight.state.mover(body).is_some_and(|it| sight.is_settling(it))
            }
            Some(Thing::Room) => false,
            None => sight.plan.movement == Movement::Walk,
        };
        if is_carried {
            return None;
        }
        // On a long journey it forgets the ground behind it, or the map would grow without end.
        self.map.take_if(|map| map.places.len() > MAX_PLACES || !map.is_current(sight));
        let start = self.map.get_or_insert_with(|| Map::new(sight)).locate(walker)?;
        Some(Search::from(start))
    }
}

/// For when it stands where the map has no place: hops about until it is somewhere else.
pub fn unstick(sight: Sight) -> Effort {
    let walker = sight.walker();
    if walker.footing == 0.0 || walker.carry(sight.space) != Vec3::ZERO || sight.arena.ticks < 100 {
        return Effort::default();
    }
    let (sin, cos) = libm::sincosf((sight.arena.ticks / 200) as f32 * 2.4);
    Effort { way: Vec3::new(sin, 0.0, cos) / 2.0, jump: walker.ground.is_none(), crouch: false }
}
