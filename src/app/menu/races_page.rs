//! The page of the beam race's cup and courses.

use super::figures::progress;
use super::{Choice, GHOSTS_BUTTON, Launch, Menu, RaceEntry};
use crate::app::profile::{BestTimes, Profile, ReplaySlot, SaveSlot};
use crate::levels::Venue;
use crate::race::Difficulty;
use crate::view::{Form, Ordinal, Stopwatch};

/// How many courses beyond the named ones are offered again.
const RECENT_COURSES: usize = 6;

pub fn races_menu(profile: &Profile) -> Menu {
    let (mut menu, times) = (Menu::new(Form::Panel, "Beam race"), &profile.race_times);
    let enter = |entry| Choice::Launch(Launch::Race(entry));
    if profile.saves.holds_game(SaveSlot::Race) {
        menu.buttons([("Continue", Choice::Launch(Launch::Continue(SaveSlot::Race)))]);
    }
    menu.buttons([("The cup", enter(RaceEntry::Cup))]);
    let others = times.courses.iter().rev().map(|best| Venue(best.seed));
    let others = others.filter(|venue| !Venue::CUP.contains(venue)).take(RECENT_COURSES);
    let venues: Vec<_> = Venue::CUP.into_iter().chain(others).collect();
    for pair in venues.chunks(2) {
        menu.buttons(pair.iter().map(|&venue| {
            let best = times.on(venue).map(|best| format!(" · {}", Stopwatch(best.seconds)));
            (venue.name() + &best.unwrap_or_default(), enter(RaceEntry::Course(venue)))
        }));
    }
    menu.buttons([("A new course", enter(RaceEntry::Surprise))]);
    let watch = ("Watch the last race", Choice::Watch(ReplaySlot::Race));
    let watch = profile.has_replay(ReplaySlot::Race).then_some(watch);
    menu.buttons([("Back", Choice::Back), GHOSTS_BUTTON].into_iter().chain(watch));
    menu.with_hints("", |choice| match choice {
        Choice::Launch(Launch::Continue(slot)) => progress(&profile.saves, slot),
        Choice::Launch(Launch::Race(entry)) => Some(entry_hint(entry, times)),
        _ => None,
    })
}

fn entry_hint(entry: RaceEntry, times: &BestTimes) -> String {
    match entry {
        RaceEntry::Cup => {
            let places = Difficulty::ALL.into_iter().zip(times.cups);
            let places = places.filter_map(|(difficulty, place)| {
                Some(format!(" · {} on {}", Ordinal(place?), difficulty.name()))
            });
            format!("The four named courses, for points{}", places.collect::<String>())
        }
        RaceEntry::Course(venue) => {
            let best = times.on(venue).map(|best| format!(" · best in the {}", best.ship));
            format!("race:{}{}", venue.0, best.unwrap_or_default())
        }
        RaceEntry::Surprise => "From a seed that is picked by chance".into(),
    }
}
