//! The courses of the beam race, by name and by seed.

/// A course, known by its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Venue(pub u64);

impl Venue {
    /// The cup's courses, in order. Each has another theme.
    pub const CUP: [Self; 4] = [Self(4), Self(1), Self(2), Self(3)];
    const NAMES: [&str; 4] = ["Halcyon Drift", "Ember Reach", "Viridian Coil", "Last Light"];

    pub fn name(self) -> String {
        let place = Self::CUP.iter().position(|&it| it == self);
        place.map_or_else(|| format!("Course {}", self.0), |place| Self::NAMES[place].into())
    }
}
