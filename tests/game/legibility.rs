//! On every screen, at the usual sizes of window, all text can be read and nothing covers it.

use std::time::Duration;

use crate::making::level_with;
use crate::peek::Peek;
use crate::support::{at_title, choose, in_a_window, launch, lose, tap, wait};
use carom::internals::app::panel;
use carom::internals::app::{App, Button, DataFolder, Input, Key, Record, Scores, Screen};
use carom::internals::arena::{Outcome, Score};
use carom::internals::canvas::{Rect, Typesetter};
use carom::internals::levels::Selection;
use carom::internals::levels::{LevelSequence, LoadedLevel, Pack, Venue};
use carom::internals::replay::Simulation;
use carom::internals::view::race::RaceView;
use carom::internals::view::{Dashboard, FrameLog, Hud, Mark, MarkKind, Page, Preferences, Status};
use glam::{Vec2, vec2};
use tempfile::tempdir;

const WINDOWS: [Vec2; 3] = [vec2(640.0, 480.0), vec2(1920.0, 1080.0), vec2(3440.0, 1440.0)];
/// The coarsest grid of the retro look, and those of the usual windows.
const RETRO_GRIDS: [(Vec2, usize); 4] = [
    (vec2(320.0, 200.0), 4),
    (vec2(320.0, 240.0), 2),
    (vec2(384.0, 216.0), 5),
    (vec2(427.0, 240.0), 3),
];
/// In pixels to the em.
const SMALLEST_TYPE: f32 = 8.8;
const NOTICE: &str = "Playing without sound: no audio device could be opened.";
const LONG_NOTICE: &str = "Cannot read /home/someone/.local/share/carom/save.ron: line 12, column 3: \
    the file ends too soon. It is kept as /home/someone/.local/share/carom/save.damaged-1.ron, and \
    the last good save is used in its place.";

fn overlap(one: Rect, other: Rect) -> bool {
    (one.max.min(other.max) - one.min.max(other.min)).min_element() > 0.5
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.grown(0.5).contains(inner.min) && outer.grown(0.5).contains(inner.max)
}

/// A thing may lie on another only if that is a backing which holds all of it.
fn faults(marks: &[Mark], window: Vec2, is_retro: bool) -> Vec<String> {
    let mut faults = Vec::new();
    let marks = Vec::from_iter(marks.iter().filter(|it| !matches!(it.kind, MarkKind::Label(_))));
    for (index, mark) in marks.iter().enumerate() {
        match mark.kind {
            MarkKind::Cut(_) => faults.push(format!("{mark:?}")),
            MarkKind::Words { size, .. } if size < SMALLEST_TYPE && !is_retro => {
                faults.push(format!("too small: {mark:?}"));
            }
            _ if !holds(Rect { min: Vec2::ZERO, max: window }, mark.area) => {
                faults.push(format!("off the edge: {mark:?}"));
            }
            _ => {}
        }
        let bears = |under: &Mark| under.kind == MarkKind::Backing && holds(under.area, mark.area);
        let covered = marks[..index].iter().filter(|it| overlap(it.area, mark.area) && !bears(it));
        faults.extend(covered.map(|under| format!("{mark:?} lies on {under:?}")));
    }
    faults
}

#[derive(Default)]
struct Reader {
    typesetter: Typesetter,
    log: FrameLog,
    faults: Vec<String>,
}

impl Reader {
    /// With a notice and the timings as well.
    fn read(&mut self, hud: Hud) {
        let hud = Hud { notice: hud.notice.or(Some(NOTICE)), performance: Some(&self.log), ..hud };
        // The largest HUD and a retro frame have no room for the extras as well.
        let bare = Hud { notice: None, performance: None, ..hud };
        let large = Hud { preferences: Preferences { hud_size: 1.5, ..bare.preferences }, ..bare };
        let usual = WINDOWS.into_iter().flat_map(|window| [(hud, window), (large, window)]);
        let retro = RETRO_GRIDS.map(|(grid, zoom)| (Hud { zoom: Some(zoom), ..bare }, grid));
        for (hud, window) in usual.chain(retro) {
            let found =
                faults(&hud.proof(window, &mut self.typesetter), window, hud.zoom.is_some());
            let heading = hud.page.map_or("play", |page| &page.heading);
            self.faults.extend(found.iter().map(|fault| format!("{heading}, {window}: {fault}")));
        }
    }

    /// With the focus, and so the hint, on each row in turn.
    fn read_menu(&mut self, app: &mut App) {
        for _ in app.page().unwrap().rows {
            self.read(Hud { page: app.page().as_ref(), ..Hud::default() });
            tap(app, Key::Down);
        }
    }

    fn assert_content(mut self) {
        self.faults.sort();
        self.faults.dedup();
        assert!(self.faults.is_empty(), "{}", self.faults[..self.faults.len().min(60)].join("\n"));
    }
}

#[test]
fn every_page_that_the_title_leads_to_can_be_read() {
    let (folder, mut reader) = (tempdir().unwrap(), Reader::default());
    let (files, mut scores) = (DataFolder::new(folder.path()), Scores::default());
    for ended in 0..12 {
        let score = Score { hits: 100 + ended as u32, shots: 800, levels: 6 };
        scores.add(&Record { name: "Bartholomew Smith".into(), score, ticks: 50_000, ended });
    }
    files.scores.write(&scores, &mut Vec::new()).unwrap();
    std::fs::create_dir(&files.levels).unwrap();
    for number in 0..17 {
        std::fs::write(files.levels.join(format!("{number}.ron")), level_with("par: 9")).unwrap();
    }
    let mut app = at_title(folder.path());
    reader.read_menu(&mut app);
    tap(&mut app, Key::Enter);
    tap(&mut app, Key::Enter);
    wait(&mut app, 9);
    tap(&mut app, Key::Escape);
    choose(&mut app, "Title");
    reader.read_menu(&mut app);
    reader.read(Hud { page: app.page().as_ref(), notice: Some(LONG_NOTICE), ..Hud::default() });
    choose(&mut app, "More");
    reader.read_menu(&mut app);
    let pages = "Classic game, Campaign, Trials, Endless, Beam race, Your levels, Practice, Scores, Credits";
    for button in pages.split(", ") {
        choose(&mut app, button);
        reader.read_menu(&mut app);
        tap(&mut app, Key::Escape);
    }
    reader.assert_content();
}

#[test]
fn every_page_of_the_settings_can_be_read_and_a_long_notice_spares_its_buttons() {
    let (mut app, mut reader) = (
        in_a_window(App::new(Selection::Levels(LevelSequence::classic(), None))),
        Reader::default(),
    );
    choose(&mut app, "Settings");
    for _ in &app.page().unwrap().rows[0].cells {
        reader.read_menu(&mut app);
        tap(&mut app, Key::PageDown);
    }
    choose(&mut app, "Controls");
    tap(&mut app, Key::Down);
    let actions = |app: &App| app.page().unwrap().rows[1].clone();
    let first = actions(&app);
    tap(&mut app, Key::Right);
    while actions(&app) != first {
        reader.read_menu(&mut app);
        tap(&mut app, Key::Right);
    }

    let page = app.page().unwrap();
    let hud = Hud { page: Some(&page), notice: Some(LONG_NOTICE), ..Hud::default() };
    for window in WINDOWS {
        let marks = hud.proof(window, &mut reader.typesetter);
        let card = marks.iter().rfind(|mark| mark.kind == MarkKind::Backing).unwrap().area;
        let mut down =
            (card.min.y as u32..card.max.y as u32).map(|y| card.centre().with_y(y as f32));
        assert!(down.all(|pixel| page.hit(window, pixel).is_none()), "{window}");
    }
    reader.assert_content();
}

/// The page of `app` for a player at a keyboard, and for one with a gamepad.
fn for_each_device(app: &mut App) -> [Page; 2] {
    [Key::F7, Key::Pad(Button::Guide)].map(|key| {
        tap(app, key);
        app.page().unwrap()
    })
}

#[test]
fn the_briefing_the_hints_and_the_result_of_every_level_can_be_read() {
    let (pack, classic, mut reader) =
        (Pack::built_in(), LevelSequence::classic(), Reader::default());
    let campaign = (0..pack.levels.len()).map(|index| pack.outline(index).unwrap());
    for stage in
        classic.levels().iter().cloned().chain(campaign).chain([LoadedLevel::endless(1, 9)])
    {
        let (looks, alone) = (stage.looks.clone(), LevelSequence::single(stage));
        let mut app = in_a_window(App::new(Selection::Levels(alone.clone(), None)));
        let mut game = app.game().clone();
        let status = Status::of(&game, &looks);
        for page in for_each_device(&mut app) {
            reader.read(Hud { status: Some(status), page: Some(&page), ..Hud::default() });
        }
        for hint in looks.hints.iter().map(|hint| app.shell.legend().spell_out(hint)) {
            let mut status = status;
            status.kit.iter_mut().for_each(|kit| kit.hint = Some(&hint));
            reader.read(Hud { status: Some(status), ..Hud::default() });
        }
        reader.read(Hud { status: Some(status), has_touch_boxes: true, ..Hud::default() });
        game.arena.outcome = Some(Outcome::Won);
        reader
            .read(Hud { page: panel(Simulation::of_game(game, alone)).as_ref(), ..Hud::default() });
    }
    reader.assert_content();
}

#[test]
fn the_pages_of_a_classic_game_can_be_read() {
    let (folder, mut reader) = (tempdir().unwrap(), Reader::default());
    let (mut app, classic) = (launch(folder.path()), LevelSequence::classic());
    let game = app.game().clone();
    let status = Some(Status::of(&game, classic.looks(&game)));
    reader.read(Hud { status, page: app.page().as_ref(), ..Hud::default() });
    lose(&mut app);
    reader.read_menu(&mut app);
    choose(&mut app, "Enter name");
    "Bartholomew Smith".chars().for_each(|letter| app.handle(Input::Text(letter)));
    reader.read_menu(&mut app);
    assert!(app.finish());

    let mut app = at_title(folder.path());
    ["Scores", "Watch the last game"].into_iter().for_each(|text| choose(&mut app, text));
    while app.screen() != Screen::Watching {
        assert_eq!(app.take_notices().next(), None);
        app.update(Duration::ZERO);
    }
    reader.read(Hud { status, page: app.page().as_ref(), ..Hud::default() });
    reader.assert_content();
}

#[test]
fn the_pages_and_the_dials_of_a_race_can_be_read() {
    let (mut app, mut reader) =
        (in_a_window(App::new(Selection::Race(Venue(u64::MAX)))), Reader::default());
    let mut read = |app: &App, page: Option<Page>, has_touch_boxes| {
        let mut view = RaceView::default();
        view.showroom = Some(0.0);
        let race =
            app.race().map(|race| Dashboard { race, blend: 1.0, view: &view, best: Some(70.0) });
        reader.read(Hud { race, page: page.as_ref(), has_touch_boxes, ..Hud::default() });
    };
    for _ in ["on the grid", "paused"] {
        for page in for_each_device(&mut app) {
            read(&app, Some(page), false);
        }
        tap(&mut app, Key::Enter);
        wait(&mut app, 9);
        [false, true].into_iter().for_each(|has_touch_boxes| read(&app, None, has_touch_boxes));
        tap(&mut app, Key::Escape);
    }
    tap(&mut app, Key::Enter);
    app.handle(Input::Pressed(Key::W));
    while app.screen() == Screen::Playing {
        wait(&mut app, 100);
        app.take_audio().count();
    }
    read(&app, app.page(), false);
    choose(&mut app, "Replay");
    wait(&mut app, 1100);
    read(&app, app.page(), false);
    reader.assert_content();
}

#[test]
fn a_name_too_long_for_its_place_keeps_both_ends() {
    let page =
        Page { heading: format!("Start {} end", "Рене é".repeat(40)), ..Page::default() };
    let marks =
        Hud { page: Some(&page), ..Hud::default() }.proof(WINDOWS[0], &mut Typesetter::default());
    let Some(Mark { area, kind: MarkKind::Words { text, size } }) = marks.last() else { panic!() };
    assert!(text.starts_with("Start") && text.contains('…') && text.ends_with("end"), "{text}");
    assert!(holds(marks[0].area, *area) && *size >= SMALLEST_TYPE);
}

#[test]
fn the_pages_of_a_run_against_the_clock_can_be_read() {
    use crate::attack::{await_rival, folder_with_level, in_mine, win_after};
    let folder = folder_with_level(r#"par: 9, shots: 12, author: (time: 5, run: "a.replay")"#);
    let (ghosts, mut reader) = (DataFolder::new(folder.path()).ghosts, Reader::default());
    std::fs::create_dir(&ghosts).unwrap();
    for number in 0..7 {
        let file = ghosts.join(format!("a-friends-run-{number}.replay"));
        std::fs::copy(crate::replays::committed("heavy-cargo"), file).unwrap();
    }
    let mut app = in_mine(folder.path());
    win_after(&mut app, 400);
    tap(&mut app, Key::R);
    await_rival(&app);
    win_after(&mut app, 0);
    reader.read_menu(&mut app);
    let (moment, view) = (app.session.moment(&app.shell), carom::internals::view::View::default());
    let mut hud = view.hud(moment);
    hud.attack.full_run = Some(200_000);
    assert!(hud.attack.split.is_some());
    reader.read(hud);
    choose(&mut app, "Ghosts");
    reader.read_menu(&mut app);
    reader.assert_content();
}
