//! The settings screen.

use super::{Choice, Menu, Question, cell};
use crate::app::bindings::{Action, SLOTS};
use crate::app::{App, Group, Kind, SETTINGS, Screen, Setting, Settings};
use crate::view::{Cell, Form, Widget};

pub(super) const TABS: [(Group, &str); 5] = [
    (Group::Aim, "Aim"),
    (Group::Bindings, "Controls"),
    (Group::View, "View"),
    (Group::Picture, "Picture"),
    (Group::Sound, "Sound"),
];
/// The title of each page, and how many of the actions, in their order, it holds.
pub(super) const ACTION_PAGES: [(&str, usize); 7] = [
    ("Moving", 6),
    ("Aiming", 6),
    ("The game", 5),
    ("Weapons and bait", 3),
    ("Weapons by number", 4),
    ("Racing", 6),
    ("Boost, cameras, target", 4),
];

impl App {
    pub(super) fn settings_menu(&self, group: Group) -> Menu {
        let mut menu = Menu::new(Form::Tabbed, "Settings");
        let tab = |(it, name)| (cell(name, Widget::Tab { is_open: it == group }), Choice::Tab(it));
        menu.row("", TABS.map(tab));
        menu.default.column = TABS.iter().position(|tab| tab.0 == group).unwrap_or(0);
        for setting in SETTINGS.iter().filter(|setting| setting.group == group) {
            let cell = setting_cell(setting, &self.settings);
            menu.row(setting.label, [(cell, Choice::Adjust(setting))]);
        }
        if group == Group::Bindings {
            self.add_bindings(&mut menu);
        }
        let defaults = Choice::Open(Screen::Question(Question::Defaults(group)));
        menu.buttons([("Back", Choice::Back), ("Restore the defaults", defaults)]);
        let file = self.keeping.as_ref().map(|keeping| keeping.settings_file.path().display());
        menu.page.hint = Some(file.map(|path| format!("Kept in {path}")).unwrap_or_default());
        menu
    }

    fn add_bindings(&self, menu: &mut Menu) {
        let (bindings, page) = (&self.settings.bindings, self.cursor.action_page);
        let conflicts = |action, control| bindings.conflicts(action, control).count() > 0;
        let clashing = Action::all().filter(|&action| {
            bindings.of(action).iter().any(|&control| conflicts(action, control))
        });
        let label = if clashing.count() > 0 { "Actions (some share a control)" } else { "Actions" };
        menu.row(label, [(cell(ACTION_PAGES[page].0, Widget::Stepper), Choice::ActionPage)]);

        let earlier = ACTION_PAGES[..page].iter().map(|page| page.1).sum();
        for action in Action::all().skip(earlier).take(ACTION_PAGES[page].1) {
            let cells = (0..SLOTS).map(|slot| {
                let (text, conflicts) = match bindings.of(action).get(slot) {
                    _ if self.cursor.is_capturing(action, slot) => ("Press…".into(), false),
                    Some(&control) => (control.to_string(), conflicts(action, control)),
                    None => (String::new(), false),
                };
                (cell(text, Widget::Binding { conflicts }), Choice::Bind(action, slot))
            });
            menu.row(action.label(), cells);
        }
    }

    pub(super) fn binding_hint(&self, action: Action, slot: usize) -> String {
        if self.cursor.is_capturing(action, slot) {
            return "Press a key or a button, or move an axis. Escape, or waiting, cancels".into();
        }
        let bindings = &self.settings.bindings;
        let Some(&control) = bindings.of(action).get(slot) else {
            return "Choose this to add a control".into();
        };
        let others: Vec<_> = bindings.conflicts(action, control).map(Action::label).collect();
        if others.is_empty() {
            "Choose this to change it. Delete, a right click or the pad’s west button clears it"
                .into()
        } else {
            format!("Conflict: {control} is also bound to {}", others.join(", "))
        }
    }
}

fn setting_cell(setting: &Setting, settings: &Settings) -> Cell {
    let widget = match setting.kind {
        Kind::Switch => Widget::Switch { is_on: setting.is_on(settings) },
        Kind::Slider { .. } => Widget::Slider { share: setting.share(settings) },
        Kind::Options(_) => Widget::Stepper,
    };
    cell(setting.show(settings), widget)
}
