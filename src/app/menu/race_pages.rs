//! The pages of the beam race: its courses, the grid, the pause and the results.

use super::{Choice, Menu, Question, SETTINGS_BUTTON, cell};
use crate::app::race::Heat;
use crate::app::{App, Cup, Outing, Screen};
use crate::levels::Venue;
use crate::physics::TICK;
use crate::race::{COUNTDOWN_TICKS, Difficulty, PLAYER, Race};
use crate::view::{Block, Column, Form, Ordinal, Stopwatch, Tone, Widget};

/// How many courses beyond the named ones are offered again.
const RECENT_COURSES: usize = 6;
const RESULT_COLUMNS: [Column; 7] = [
    Column::words("", 0.08),
    Column::words("PILOT", 0.18),
    Column::words("SHIP", 0.18),
    Column::numbers("TIME", 0.14),
    Column::numbers("KILLS", 0.12),
    Column::numbers("WRECKS", 0.14),
    Column::numbers("CUP", 0.16),
];
const LONE_RESULT_COLUMNS: [Column; 7] = {
    let mut columns = RESULT_COLUMNS;
    columns[6].title = "BEHIND";
    columns
};

impl App {
    pub(super) fn races_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Beam race");
        let (saved, times) = (&self.paddock.saved, &self.paddock.times);
        let enter = |outing| match saved.is_under_way() {
            true => Choice::Open(Screen::Question(Question::DropRace(outing))),
            false => Choice::Enter(outing),
        };
        if saved.is_under_way() {
            menu.buttons([("Continue", Choice::ContinueRace)]);
        }
        menu.buttons([("The cup", enter(Outing::Cup))]);
        let others = times.courses.iter().rev().map(|best| Venue(best.seed));
        let others = others.filter(|venue| !Venue::CUP.contains(venue)).take(RECENT_COURSES);
        let venues: Vec<_> = Venue::CUP.into_iter().chain(others).collect();
        for pair in venues.chunks(2) {
            menu.buttons(pair.iter().map(|&venue| {
                let best = times.on(venue).map(|best| format!(" · {}", Stopwatch(best.seconds)));
                (venue.name() + &best.unwrap_or_default(), enter(Outing::Course(venue)))
            }));
        }
        menu.buttons([("A new course", enter(Outing::Surprise))]);
        let is_stored = self.keeping.as_ref().is_some_and(|it| it.files.race_replay.exists());
        let watch = ("Watch the last race", Choice::WatchRace);
        let watch = (is_stored || self.paddock.last.is_some()).then_some(watch);
        menu.buttons([("Back", Choice::Back)].into_iter().chain(watch));
        menu.page.hint = Some(String::new());
        menu
    }

    pub(super) fn outing_hint(&self, outing: Outing) -> String {
        let times = &self.paddock.times;
        match outing {
            Outing::Cup => {
                let places = Difficulty::ALL.into_iter().zip(times.cups);
                let places = places.filter_map(|(difficulty, place)| {
                    Some(format!(" · {} on {}", Ordinal(place?), difficulty.name()))
                });
                format!("The four named courses, for points{}", places.collect::<String>())
            }
            Outing::Course(venue) => {
                let best = times.on(venue).map(|best| format!(" · best in the {}", best.ship));
                format!("race:{}{}", venue.0, best.unwrap_or_default())
            }
            Outing::Surprise => "From a seed that is picked by chance".into(),
        }
    }

    /// How far the saved race has got.
    pub(super) fn race_progress(&self) -> String {
        let saved = &self.paddock.saved;
        let ticks = saved.replay.as_ref().map(|it| it.ticks().saturating_sub(COUNTDOWN_TICKS));
        let time = ticks.map(|ticks| format!(" · {}", Stopwatch(ticks as f32 * TICK)));
        let title = saved.venue().map(|venue| title(venue, saved.cup));
        title.unwrap_or_default() + &time.unwrap_or_default()
    }

    /// The grid, the pause or the results.
    pub(super) fn heat_menu(&self, heat: &Heat) -> Menu {
        let (mut menu, mut buttons) = match self.screen {
            Screen::Briefing => {
                (self.grid_menu(heat), vec![("Start", Choice::Play), SETTINGS_BUTTON])
            }
            Screen::Paused => {
                let mut menu = Menu::new(Form::Panel, "Paused");
                menu.block(self.race_legend());
                let restart = heat.cup.is_none().then_some(("Restart", Choice::RaceOn));
                let buttons = [Some(("Resume", Choice::Play)), restart, Some(SETTINGS_BUTTON)];
                (menu, buttons.into_iter().flatten().collect())
            }
            _ => {
                let go_on = match heat.cup {
                    None => ("Race again", Choice::RaceOn),
                    Some(cup) if cup.venue().is_some() => ("Next race", Choice::RaceOn),
                    Some(_) => ("New cup", Choice::Enter(Outing::Cup)),
                };
                let courses = self.demo.is_some().then_some(("Courses", Choice::Courses));
                let buttons = [Some(go_on), Some(("Replay", Choice::WatchRace)), courses];
                (results(heat), buttons.into_iter().flatten().collect())
            }
        };
        buttons.extend(self.ways_out());
        menu.default.row = menu.choices.len();
        menu.buttons(buttons);
        menu
    }

    fn grid_menu(&self, heat: &Heat) -> Menu {
        let best = heat.best.map(|best| format!(" · best {}", Stopwatch(best)));
        let mut menu =
            Menu::new(Form::Bar, title(heat.venue(), heat.cup) + &best.unwrap_or_default());
        menu.block(self.race_legend());
        menu.row("Ship", [(cell(&heat.race.design(PLAYER).name, Widget::Stepper), Choice::Ship)]);
        if heat.cup.is_none_or(|cup| cup.raced == 0) {
            let difficulty = cell(heat.difficulty.name(), Widget::Stepper);
            menu.row("Opponents", [(difficulty, Choice::Difficulty)]);
        }
        menu
    }
}

fn title(venue: Venue, cup: Option<Cup>) -> String {
    let round = cup.map(|cup| format!("Race {} of {} · ", cup.raced + 1, Venue::CUP.len()));
    round.unwrap_or_default() + &venue.name()
}

fn results(heat: &Heat) -> Menu {
    let (race, ended_cup) = (&heat.race, heat.cup.filter(|cup| cup.venue().is_none()));
    let place = ended_cup.map_or(race.rank(PLAYER), |cup| cup.place(race));
    let heading = match (place, ended_cup) {
        (1, Some(_)) => "You win the cup!".into(),
        (_, Some(_)) => format!("{} in the cup", Ordinal(place)),
        (1, None) => format!("You win on {}!", heat.venue().name()),
        (_, None) => format!("{} on {}", Ordinal(place), heat.venue().name()),
    };
    let mut menu = Menu::new(Form::Panel, heading);
    menu.page.tone = if place <= 3 { Tone::Good } else { Tone::Plain };
    let time = time_of(race, PLAYER);
    let mut figures = vec![(Stopwatch(time).to_string(), "TIME")];
    figures.push(match heat.best {
        Some(best) if time < best => (format!("−{:.2}", best - time), "NEW BEST!"),
        best => (Stopwatch(best.unwrap_or(time)).to_string(), "BEST"),
    });
    figures.extend(heat.cup.map(|cup| (Ordinal(cup.place(race)).to_string(), "IN THE CUP")));
    menu.block(Block::Figures(figures));

    let order = ended_cup.map_or_else(|| race.ranking().collect(), |cup| cup.standings(race));
    let lines = (1..).zip(order).map(|(place, racer)| result_line(heat, place, racer)).collect();
    let columns = if heat.cup.is_some() { &RESULT_COLUMNS } else { &LONE_RESULT_COLUMNS };
    menu.block(Block::Table { columns, lines, highlight: Some(place - 1) });
    menu
}

fn result_line(heat: &Heat, place: usize, racer: usize) -> Vec<String> {
    let (race, own) = (&heat.race, &heat.race.state.racers[racer]);
    let winner = race.ranking().next().unwrap_or(racer);
    let last = match heat.cup {
        Some(cup) => format!("{} (+{})", cup.points[racer], Cup::POINTS[race.rank(racer) - 1]),
        None if racer == winner => String::new(),
        None => format!("+{:.2}", time_of(race, racer) - time_of(race, winner)),
    };
    vec![
        Ordinal(place).to_string(),
        race.name(racer).into(),
        race.design(racer).name.clone(),
        Stopwatch(time_of(race, racer)).to_string(),
        own.kills.to_string(),
        own.wrecks.to_string(),
        last,
    ]
}

fn time_of(race: &Race, racer: usize) -> f32 {
    race.state.racers[racer].time.unwrap_or(race.seconds())
}
