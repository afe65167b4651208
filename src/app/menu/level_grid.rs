//! The lists of levels, with their pictures and records: a pack's, and those in the player's folder.

use std::ops::Range;

use super::figures::{duration, progress, shots};
use super::{Choice, GHOSTS_BUTTON, Launch, Menu, Screen, around, cell};
use crate::app::profile::{BestResult, Found, Label, LevelList, Profile, Records};
use crate::app::profile::{SaveSlot, Series};
use crate::levels::{Medal, Pack};
use crate::view::{Block, Card, Cell, Form, Grid, Spot, Stopwatch, Widget};

/// The most rows of the most columns. Six levels or fewer have larger pictures.
const PER_PAGE: usize = 12;
/// With more sets than this there is no room for a tab for each.
const MAX_TABS: usize = 5;
/// A page with tabs has room for two rows.
const PER_TAB: usize = 8;

type Button = (&'static str, Choice);

/// `page` is the one that the player has turned to, if any.
pub fn levels_menu(list: &LevelList, page: Option<usize>, profile: &Profile) -> Menu {
    let (LevelList { pack, labels, key }, records) = (list, &profile.records);
    let (series, mut menu) = (Series::of(pack), Menu::new(Form::Panel, &pack.name));
    let bookmark = profile.saves.bookmark(series);
    let in_turn = bookmark.place.as_ref().and_then(|place| pack.index_of(place.level()?));
    let due = in_turn.or_else(|| labels.iter().position(|label| best(label, records).is_none()));
    let pages = pages_of(pack);
    let holds_due = pages.iter().position(|it| it.1.contains(&due.unwrap_or(0)));
    let page = page.or(holds_due).unwrap_or(0).min(pages.len() - 1);
    let (set, shown) = pages[page].clone();

    let mut buttons = vec![("Back", Choice::Back)];
    if has_tabs(pack) {
        let tab = |(index, (name, _)): (usize, &(&str, _))| {
            (cell(*name, Widget::Tab { is_open: index == page }), Choice::Set(index))
        };
        menu.row("", pages.iter().enumerate().map(tab));
        menu.tabs = Some([-1, 1].map(|way| Choice::Set(around(page, way, pages.len()))));
    } else {
        menu.page.heading.extend((!set.is_empty()).then(|| format!(" · {set}")));
        buttons.extend(page_turner(&mut menu, page, pages.len()));
    }
    let cells = shown.clone().map(|index| {
        let text = format!("{}  {}", index + 1, labels[index].name);
        (level_cell(text, &labels[index], records), Choice::Launch(Launch::Level(index)))
    });
    let fullest = pages.iter().map(|it| it.1.len()).max().unwrap_or(0);
    add_cards(&mut menu, cells.collect(), fullest, due.and_then(|it| it.checked_sub(shown.start)));

    let slot = SaveSlot::Series(series);
    if in_turn.is_some() && bookmark.full_run.is_some() && bookmark.is_under_way() {
        buttons.push(("Continue run", Choice::Launch(Launch::Continue(slot))));
    }
    buttons.extend((labels.len() > 1).then_some(("Full run", Choice::Launch(Launch::FullRun))));
    buttons.push(GHOSTS_BUTTON);
    if series == Series::Campaign {
        buttons.push(("Your levels", Choice::Open(Screen::Yours)));
    }
    menu.buttons(buttons);
    let byline = pack.author.as_ref().map(|author| format!("by {author} · "));
    menu.page.subheading = byline.unwrap_or_default() + &totals(labels.iter(), records);
    let full_run = records.full_run(key).and_then(<[u32]>::last).map(|&ticks| duration(ticks));
    menu.page.subheading.extend(full_run.map(|time| format!(" · full run {time}")));
    menu.with_hints("", |choice| match choice {
        Choice::Launch(Launch::Level(index)) => {
            let is_under_way = in_turn == Some(index) && bookmark.is_under_way();
            Some(details(&labels[index], records, is_under_way.then(|| "Under way".into())))
        }
        Choice::Set(index) => Some(totals(labels[pages[index].1.clone()].iter(), records)),
        Choice::Launch(Launch::FullRun) => {
            Some("Every level in turn on one clock, which counts failed tries too".into())
        }
        Choice::Launch(_) => progress(&profile.saves, slot),
        _ => ghosts_hint(choice),
    })
}

pub fn yours_menu(found: &[Found], page: Option<usize>, profile: &Profile) -> Menu {
    let (mut menu, records) = (Menu::new(Form::Panel, "Your levels"), &profile.records);
    if found.is_empty() {
        let text = "Put level files and packs in the folder below, and they will be here.";
        menu.block(Block::Text(text.into()));
    }
    let pages = found.len().div_ceil(PER_PAGE).max(1);
    let page = page.unwrap_or(0).min(pages - 1);
    let shown = found.iter().enumerate().skip(page * PER_PAGE).take(PER_PAGE);
    let cells = shown.map(|(index, found)| {
        let cell = match &found.label {
            Some(label) => level_cell(label.name.clone(), label, records),
            None => Cell {
                text: format!("{} …", found.credit.clone().unwrap_or(found.file_name())),
                widget: Widget::Level { best: None, is_outdated: false },
                card: Some(Card { picture: found.picture.clone(), figures: String::new() }),
            },
        };
        (cell, Choice::Found(index))
    });
    add_cards(&mut menu, cells.collect(), found.len(), None);
    let mut buttons = vec![("Back", Choice::Back)];
    buttons.extend(page_turner(&mut menu, page, pages));
    let slot = SaveSlot::Series(Series::Yours);
    if profile.saves.holds_game(slot) {
        buttons.push(("Continue", Choice::Launch(Launch::Continue(slot))));
    }
    menu.buttons(buttons);
    menu.page.subheading = totals(found.iter().filter_map(|it| it.label.as_ref()), records);
    let folder = profile.folder().map(|folder| folder.levels.display().to_string());
    menu.with_hints(folder.unwrap_or_default(), |choice| match choice {
        Choice::Found(index) => {
            let file = found[index].file_name();
            match (&found[index].label, &found[index].credit) {
                (Some(label), _) => Some(details(label, records, Some(file))),
                (None, credit) => Some(format!("{file} · {}", credit.as_ref()?)),
            }
        }
        Choice::Launch(_) => progress(&profile.saves, slot),
        _ => None,
    })
}

/// Numbers the page in its heading, and returns the button that turns it, if there are others.
pub(super) fn page_turner(menu: &mut Menu, page: usize, pages: usize) -> Option<Button> {
    (pages > 1).then(|| {
        menu.page.heading += &format!(" ({} of {pages})", page + 1);
        ("Next page", Choice::TurnPage((page + 1) % pages))
    })
}

fn ghosts_hint(choice: Choice) -> Option<String> {
    matches!(choice, Choice::Open(Screen::Ghosts)).then(|| "Race or watch a friend’s replay".into())
}

fn has_tabs(pack: &Pack) -> bool {
    (1..=MAX_TABS).contains(&pack.sets.len())
        && pack.sets.iter().all(|it| it.levels.len() <= PER_TAB)
}

/// The name of each page's set, which may be empty, and its levels. There is at least one.
fn pages_of(pack: &Pack) -> Vec<(&str, Range<usize>)> {
    let mut sets = Vec::from_iter(pack.sets.iter().map(|it| (it.name.as_str(), it.levels.clone())));
    sets.extend(sets.is_empty().then_some(("", 0..pack.levels.len())));
    let pages = sets.into_iter().flat_map(|(name, Range { start, end })| {
        let starts = (start..end.max(1)).step_by(PER_PAGE);
        starts.map(move |start| (name, start..end.min(start + PER_PAGE)))
    });
    pages.collect()
}

/// Adds `cells`, with the focus on the one at `due`. They are sized for a page that has `fullest`.
fn add_cards(menu: &mut Menu, cells: Vec<(Cell, Choice)>, fullest: usize, due: Option<usize>) {
    let (first, columns) = (menu.choices.len(), if fullest <= PER_PAGE / 2 { 3 } else { 4 });
    cells.chunks(columns).for_each(|row| menu.row("", row.iter().cloned()));
    (menu.page.grid, menu.page.grid_rows) = (Grid::Cards(columns), first..menu.choices.len());
    let due = due.filter(|&due| due < cells.len()).unwrap_or(0);
    menu.default = Spot { row: first + due / columns, column: due % columns };
}

fn best(label: &Label, records: &Records) -> Option<BestResult> {
    records.best(&label.key, label.par)
}

fn level_cell(text: String, label: &Label, records: &Records) -> Cell {
    let (won, golf) = (best(label, records), label.par.and_then(|par| par.shots));
    let figures = match (won, golf) {
        (Some(won), Some(_)) => format!("{} · {}", duration(won.ticks), shots(won.shots)),
        (Some(won), None) => duration(won.ticks),
        (None, Some(par)) => format!("Par {par}"),
        (None, None) => "Not won yet".into(),
    };
    let is_outdated = won.is_some_and(|won| won.is_outdated);
    let widget = Widget::Level { best: won.map(|won| won.medal), is_outdated };
    Cell { text, widget, card: Some(Card { picture: label.picture.clone(), figures }) }
}

fn details(label: &Label, records: &Records, first: Option<String>) -> String {
    let outdated = best(label, records).filter(|best| best.is_outdated);
    let outdated = outdated.map(|_| "Won on an earlier version".into());
    let golf = label.par.and_then(|par| Some(format!("Par {}", par.shots?)));
    let medals = label.par.iter().flat_map(|par| par.times());
    let medals = medals.map(|(medal, seconds)| format!("{medal:?} {}", Stopwatch(seconds)));
    Vec::from_iter([first, outdated, golf].into_iter().flatten().chain(medals)).join(" · ")
}

/// The wins and the medals among `labels`, and the sums of their best times and their fewest shots.
fn totals<'a>(labels: impl Iterator<Item = &'a Label>, records: &Records) -> String {
    let all = Vec::from_iter(labels.map(|label| (label, best(label, records))));
    let won = Vec::from_iter(all.iter().filter_map(|&(label, best)| Some((label, best?))));
    let with = |medal| won.iter().filter(|it| it.1.medal >= Some(medal)).count();
    let over_par = |(label, best): &(&Label, BestResult)| {
        Some(i64::from(best.shots) - i64::from(label.par?.shots?))
    };
    let ticks = won.iter().map(|it| it.1.ticks).reduce(u32::saturating_add);
    let parts = [
        (!all.is_empty()).then(|| format!("{} of {} won", won.len(), all.len())),
        ticks.map(|_| format!("{} gold", with(Medal::Gold))),
        (with(Medal::Author) > 0).then(|| format!("{} author", with(Medal::Author))),
        ticks.map(|ticks| format!("total time {}", duration(ticks))),
        won.iter().filter_map(over_par).reduce(|sum, over| sum + over).map(|over| match over {
            0 => "level par".into(),
            ..0 => format!("{} under par", -over),
            _ => format!("{over} over par"),
        }),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
