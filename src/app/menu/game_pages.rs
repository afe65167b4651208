//! The pages that are shown over a game: the briefing, the pause, the results, and a replay's bar.

use super::{Choice, Menu, accuracy, cell, duration};
use crate::app::bindings::{Action, Bindings};
use crate::app::listen::Device;
use crate::app::{App, Group, Screen};
use crate::arena::{Game, LevelResult, Outcome};
use crate::content::{Campaign, Looks};
use crate::replay::Player;
use crate::view::{Block, Column, Form, Page, Tone, Widget};

const RESULT_COLUMNS: [Column; 5] = [
    Column::words("LEVEL", 0.44),
    Column::numbers("HITS", 0.12),
    Column::numbers("SHOTS", 0.13),
    Column::numbers("ACCURACY", 0.17),
    Column::numbers("TIME", 0.14),
];

const TOUCH_LEGEND: [(&str, &str); 4] =
    [("Lower left", "move"), ("Drag", "aim"), ("Lower right", "fire"), ("Top", "pause")];

impl App {
    /// The page that `game`, a game of `campaign`, would show if it were stopped now.
    pub fn page_of(game: &Game, campaign: &Campaign) -> Option<Page> {
        let mut app = Self::new(campaign.clone());
        app.run.game = game.clone();
        if game.outcome().is_some() {
            app.show(Screen::Over)
        } else {
            app.show_game()
        }
        app.page()
    }

    /// The briefing or the pause.
    pub(super) fn stopped_menu(&self) -> Menu {
        let (mut menu, go) = match self.screen {
            Screen::Briefing => (briefing(self.game(), self.run.looks()), "Start"),
            _ => (Menu::new(Form::Panel, "Paused"), "Resume"),
        };
        menu.block(legend(&self.settings.bindings, self.device()));
        let mut buttons = vec![(go, Choice::Play)];
        if !self.is_ranked() && self.run.is_under_way() {
            buttons.push(("Restart", Choice::StartOver));
        }
        buttons.push(("Settings", Choice::Open(Screen::Settings(Group::Aim))));
        menu.buttons(buttons.into_iter().chain(self.ways_out()));
        menu
    }

    pub(super) fn results_menu(&self) -> Menu {
        let (game, score) = (self.game(), self.game().score());
        let won = game.outcome() == Some(Outcome::Won);
        let mut menu = Menu::new(Form::Panel, if won { "You win!" } else { "Time’s up" });
        menu.page.tone = if won { Tone::Good } else { Tone::Bad };
        let mut figures = vec![
            (score.hits.to_string(), "HITS"),
            (accuracy(score.hits, score.shots), "ACCURACY"),
            (score.levels.to_string(), "LEVELS FINISHED"),
        ];
        let best = self.scores.best().filter(|_| self.is_ranked());
        figures.extend(best.map(|best| (best.hits.to_string(), "BEST HITS")));
        menu.block(Block::Figures(figures));
        menu.block(level_table(game, &self.run.campaign));

        let mut buttons = vec![("Play again", Choice::StartOver)];
        let signature = self.signature.as_ref();
        if let Some(place) = signature.and_then(|it| self.scores.place_of(&it.record)) {
            menu.block(Block::Text(match place {
                0 => "A new high score!".into(),
                _ => format!("This game is number {} in the top ten.", place + 1),
            }));
            buttons.insert(0, ("Enter name", Choice::Open(Screen::Name)));
        }
        if self.demo.is_some() {
            buttons.push(("Scores", Choice::Open(Screen::Scores)));
        }
        menu.buttons(buttons.into_iter().chain(self.ways_out()));
        menu
    }

    fn ways_out(&self) -> impl Iterator<Item = (&'static str, Choice)> {
        let title = self.demo.is_some().then_some(("Title", Choice::Title));
        title.into_iter().chain([("Quit", Choice::Quit)])
    }
}

fn briefing(game: &Game, looks: &Looks) -> Menu {
    let heading = match game.level_count {
        1 if looks.name.is_empty() => "Get ready".into(),
        1 => looks.name.clone(),
        _ => format!("Level {} · {}", game.level_index() + 1, looks.name),
    };
    let mut menu = Menu::new(Form::Panel, heading);
    menu.block(Block::Text(looks.briefing.clone()));
    let mut figures = vec![(format!("{:.1}", game.arena.level.time_limit), "SECONDS")];
    if game.arena.bonus > 0.0 {
        figures.push((format!("+{:.1}", game.arena.bonus), "BONUS SECONDS"));
    }
    menu.block(Block::Figures(figures));
    menu
}

/// The controls as they are bound now, on the device in hand.
fn legend(bindings: &Bindings, device: Device) -> Block {
    use Action::{Back, FineAim, Fire, Forward, LookUp, Rise, Sink, StepLeft, StepRight, TurnLeft};
    if device == Device::Touch {
        return Block::Legend(TOUCH_LEGEND.map(|(place, action)| (place.into(), action)).into());
    }
    let on_pad = device == Device::Pad;
    let names = |actions: &[Action], most: usize, separator: &str| {
        let controls = actions.iter().flat_map(|&action| {
            bindings.of(action).iter().filter(|it| it.is_on_a_pad() == on_pad).take(most)
        });
        let mut names: Vec<_> = controls.map(|control| control.short_name()).collect();
        names.dedup();
        if names.is_empty() { "–".into() } else { names.join(separator) }
    };
    let aim = if on_pad { names(&[TurnLeft, LookUp], 1, ", ") } else { "Mouse".into() };
    Block::Legend(vec![
        (names(&[Forward, StepLeft, Back, StepRight], 1, " "), "move"),
        (aim, "aim"),
        (names(&[Fire], 2, ", "), "fire"),
        (names(&[Rise, Sink], 1, ", "), "rise, sink"),
        (names(&[FineAim], 1, ""), "fine aim"),
        (names(&[Action::Pause], 1, ""), "pause"),
    ])
}

fn level_table(game: &Game, campaign: &Campaign) -> Block {
    let arena = &game.arena;
    let last = LevelResult { hits: arena.hits, shots: arena.shots, ticks: arena.ticks };
    let levels = game.results.iter().chain([&last]).zip(campaign.stages()).zip(1..);
    let lines = levels.map(|((&LevelResult { hits, shots, ticks }, stage), number)| {
        let name = &stage.looks.name;
        let name = if game.level_count > 1 { format!("{number}  {name}") } else { name.clone() };
        vec![name, hits.to_string(), shots.to_string(), accuracy(hits, shots), duration(ticks)]
    });
    Block::Table { columns: &RESULT_COLUMNS, lines: lines.collect(), highlight: None }
}

pub(super) fn replay_menu(player: &Player) -> Menu {
    let heading = match player.divergence() {
        Some(divergence) => format!("Stopped: {divergence}"),
        None => format!("Replay of {} at {}× speed", duration(player.length()), player.speed()),
    };
    let mut menu = Menu::new(Form::Bar, heading);
    let share = player.position() as f32 / player.length().max(1) as f32;
    menu.row("", [(cell(duration(player.position()), Widget::Slider { share }), Choice::Seek)]);
    let toggle = if player.paused || player.is_over() { "Play" } else { "Pause" };
    menu.buttons([
        (toggle, Choice::ToggleReplay),
        ("Slower", Choice::Slower),
        ("Faster", Choice::Faster),
        ("Close", Choice::Back),
    ]);
    menu
}
