//! The pages of a race: the grid, the pause and the results.

use super::RaceSession;
use crate::app::menu::{
    Choice, GHOSTS_BUTTON, Launch, Menu, RaceEntry, SETTINGS_BUTTON, Screen, cell, race_title,
};
use crate::app::profile::{Cup, ReplaySlot};
use crate::app::shell::Shell;
use crate::race::{PLAYER, Race};
use crate::view::{Block, Column, Form, Ordinal, Stopwatch, Tone, Widget};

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

impl RaceSession {
    pub(super) fn page(&self, shell: &Shell) -> Menu {
        let (mut menu, mut buttons) = match shell.screen {
            Screen::Briefing => {
                (self.grid_menu(shell), vec![("Start", Choice::Play), SETTINGS_BUTTON])
            }
            Screen::Paused => {
                let mut menu = Menu::new(Form::Panel, "Paused");
                menu.block(shell.legend().of_race());
                let restart = self.cup.is_none().then_some(("Restart", Choice::Restart));
                let buttons = [Some(("Resume", Choice::Play)), restart, Some(SETTINGS_BUTTON)];
                (menu, buttons.into_iter().flatten().collect())
            }
            _ => {
                let go_on = match self.cup {
                    None => ("Race again", Choice::Launch(Launch::Again)),
                    Some(cup) if cup.venue().is_some() => {
                        ("Next race", Choice::Launch(Launch::Next))
                    }
                    Some(_) => ("New cup", Choice::Launch(Launch::Race(RaceEntry::Cup))),
                };
                let courses = shell.has_title.then_some(("Courses", Choice::Courses));
                let buttons =
                    [Some(go_on), Some(("Replay", Choice::Watch(ReplaySlot::Race))), courses];
                (self.results(), buttons.into_iter().flatten().collect())
            }
        };
        if self.cup.is_none() {
            let settings = buttons.iter().position(|it| it.0 == SETTINGS_BUTTON.0);
            buttons.insert(settings.unwrap_or(buttons.len()), GHOSTS_BUTTON);
        }
        buttons.extend(shell.ways_out());
        menu.default.row = menu.page.rows.len();
        menu.backdrop = (shell.screen != Screen::Over).then_some(Choice::Play);
        menu.buttons(buttons);
        menu
    }

    fn grid_menu(&self, shell: &Shell) -> Menu {
        let best = self.best.map(|best| format!(" · best {}", Stopwatch(best)));
        let mut menu =
            Menu::new(Form::Bar, race_title(self.venue(), self.cup) + &best.unwrap_or_default());
        menu.block(shell.legend().of_race());
        menu.row("Ship", [(cell(&self.race.design(PLAYER).name, Widget::Stepper), Choice::Ship)]);
        if self.cup.is_none_or(|cup| cup.raced == 0) {
            let difficulty = cell(self.difficulty.name(), Widget::Stepper);
            menu.row("Opponents", [(difficulty, Choice::Difficulty)]);
        }
        menu
    }

    fn results(&self) -> Menu {
        let (race, ended_cup) = (&self.race, self.cup.filter(|cup| cup.venue().is_none()));
        let place = ended_cup.map_or(race.rank(PLAYER), |cup| cup.place(race));
        let heading = match (place, ended_cup) {
            (1, Some(_)) => "You win the cup!".into(),
            (_, Some(_)) => format!("{} in the cup", Ordinal(place)),
            (1, None) => format!("You win on {}!", self.venue().name()),
            (_, None) => format!("{} on {}", Ordinal(place), self.venue().name()),
        };
        let mut menu = Menu::new(Form::Panel, heading);
        menu.page.tone = if place <= 3 { Tone::Good } else { Tone::Plain };
        let time = time_of(race, PLAYER);
        let mut figures = vec![(Stopwatch(time).to_string(), "TIME")];
        figures.push(match self.best {
            Some(best) if time < best => (format!("−{:.2}", best - time), "NEW BEST!"),
            best => (Stopwatch(best.unwrap_or(time)).to_string(), "BEST"),
        });
        figures.extend(self.cup.map(|cup| (Ordinal(cup.place(race)).to_string(), "IN THE CUP")));
        menu.block(Block::Figures(figures));

        let order = ended_cup.map_or_else(|| race.ranking().collect(), |cup| cup.standings(race));
        let lines = (1..).zip(order).map(|(place, racer)| self.result_line(place, racer)).collect();
        let columns = if self.cup.is_some() { &RESULT_COLUMNS } else { &LONE_RESULT_COLUMNS };
        menu.block(Block::Table { columns, lines, highlight: Some(place - 1) });
        menu
    }

    fn result_line(&self, place: usize, racer: usize) -> Vec<String> {
        let (race, own) = (&self.race, &self.race.state.racers[racer]);
        let winner = race.ranking().next().unwrap_or(racer);
        let last = match self.cup {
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
}

fn time_of(race: &Race, racer: usize) -> f32 {
    race.state.racers[racer].time.unwrap_or(race.seconds())
}
