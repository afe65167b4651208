//! The settings screen.

use std::path::Path;

use super::{Choice, Cursor, Menu, Question, Screen, around, cell};
use crate::app::input::{Action, Bindings, SLOTS};
use crate::app::settings::{Group, Kind, SETTINGS, Setting, Settings};
use crate::view::{Cell, Form, Widget};

const TABS: [(Group, &str); 6] = [
    (Group::Aim, "Aim"),
    (Group::Bindings, "Controls"),
    (Group::View, "View"),
    (Group::Hud, "HUD"),
    (Group::Picture, "Picture"),
    (Group::Sound, "Sound"),
];
/// The title of each page, and how many of the actions, in their order, it holds.
pub const ACTION_PAGES: [(&str, usize); 8] = [
    ("Moving", 6),
    ("Aiming", 6),
    ("The game", 7),
    ("Weapons and bait", 3),
    ("Weapons 1 to 4", 4),
    ("Weapons 5 to 9", 5),
    ("Racing", 6),
    ("Boost, cameras, target", 4),
];

/// `file` is where the settings are kept.
pub fn settings_menu(
    group: Group,
    settings: &Settings,
    cursor: &Cursor,
    file: Option<&Path>,
) -> Menu {
    let mut menu = Menu::new(Form::Tabbed, "Settings");
    let tab = |(it, name)| (cell(name, Widget::Tab { is_open: it == group }), Choice::Tab(it));
    menu.row("", TABS.map(tab));
    let open = TABS.iter().position(|tab| tab.0 == group).unwrap_or(0);
    menu.default.column = open;
    menu.tabs = Some([-1, 1].map(|way| Choice::Tab(TABS[around(open, way, TABS.len())].0)));
    if group == Group::Bindings {
        add_bindings(&mut menu, &settings.input.bindings, cursor);
    }
    // The settings among the controls are about moving, and go on that page.
    let has_settings = group != Group::Bindings || cursor.action_page == 0;
    for setting in SETTINGS.iter().filter(|setting| has_settings && setting.group == group) {
        let cell = setting_cell(setting, settings);
        menu.row(setting.label, [(cell, Choice::Adjust(setting))]);
    }
    let defaults = Choice::Open(Screen::Question(Question::Defaults(group)));
    menu.buttons([("Back", Choice::Back), ("Restore the defaults", defaults)]);
    let usual = file.map(|path| format!("Kept in {}", path.display()));
    menu.with_hints(usual.unwrap_or_default(), |choice| match choice {
        Choice::Adjust(setting) => Some(setting.hint.into()),
        Choice::Bind(action, slot) => {
            Some(binding_hint(action, slot, &settings.input.bindings, cursor))
        }
        _ => None,
    })
}

fn add_bindings(menu: &mut Menu, bindings: &Bindings, cursor: &Cursor) {
    let page = cursor.action_page;
    let conflicts = |action, control| bindings.conflicts(action, control).count() > 0;
    let clashing = Action::all()
        .filter(|&action| bindings.of(action).iter().any(|&control| conflicts(action, control)));
    let label = if clashing.count() > 0 { "Actions (some share a control)" } else { "Actions" };
    menu.row(label, [(cell(ACTION_PAGES[page].0, Widget::Stepper), Choice::ActionPage)]);

    let earlier = ACTION_PAGES[..page].iter().map(|page| page.1).sum();
    for action in Action::all().skip(earlier).take(ACTION_PAGES[page].1) {
        let cells = (0..SLOTS).map(|slot| {
            let (text, conflicts) = match bindings.of(action).get(slot) {
                _ if is_capturing(cursor, action, slot) => ("Press…".into(), false),
                Some(&control) => (control.to_string(), conflicts(action, control)),
                None => (String::new(), false),
            };
            (cell(text, Widget::Binding { conflicts }), Choice::Bind(action, slot))
        });
        menu.row(action.label(), cells);
    }
}

fn binding_hint(action: Action, slot: usize, bindings: &Bindings, cursor: &Cursor) -> String {
    if is_capturing(cursor, action, slot) {
        return "Press a key or a button, or move an axis. Escape, or waiting, cancels".into();
    }
    let Some(&control) = bindings.of(action).get(slot) else {
        return "Choose this to add a control".into();
    };
    let others: Vec<_> = bindings.conflicts(action, control).map(Action::label).collect();
    if others.is_empty() {
        "Choose this to change it. Delete, a right click or the pad’s west button clears it".into()
    } else {
        format!("Conflict: {control} is also bound to {}", others.join(", "))
    }
}

fn is_capturing(cursor: &Cursor, action: Action, slot: usize) -> bool {
    cursor.capture.as_ref().is_some_and(|it| (it.action, it.slot) == (action, slot))
}

fn setting_cell(setting: &Setting, settings: &Settings) -> Cell {
    let widget = match setting.kind {
        Kind::Switch => Widget::Switch { is_on: setting.is_on(settings) },
        Kind::Slider { .. } => Widget::Slider { share: setting.share(settings) },
        Kind::Options(_) => Widget::Stepper,
    };
    cell(setting.show(settings), widget)
}
