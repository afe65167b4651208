//! The text of the settings file: read field by field, and changed in place.

use anyhow::{Result, ensure};

use super::outline::Outline;
use super::table::{from_text, to_text};
use super::{Group, SETTINGS, Setting, Settings};
use crate::app::input::{Action, Control, SLOTS};
use crate::check::unknown;
use crate::files::check_version;

pub(super) const VERSION: u32 = 1;
/// A mistake is quoted up to this many characters.
const QUOTED_LENGTH: usize = 40;

/// A field of the file.
#[derive(Clone, Copy, Debug)]
pub(super) enum Entry {
    Setting(&'static Setting),
    Binding(Action),
}

impl Entry {
    pub fn all() -> impl Iterator<Item = Self> {
        SETTINGS.iter().map(Self::Setting).chain(Action::all().map(Self::Binding))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Setting(setting) => setting.name,
            Self::Binding(action) => action.name(),
        }
    }

    pub fn group(self) -> Group {
        match self {
            Self::Setting(setting) => setting.group,
            Self::Binding(_) => Group::Bindings,
        }
    }

    pub fn get(self, settings: &Settings) -> String {
        match self {
            Self::Setting(setting) => setting.get(settings),
            Self::Binding(action) => to_text(&settings.input.bindings.of(action)),
        }
    }

    pub fn differs(self, one: &Settings, other: &Settings) -> bool {
        self.get(one) != self.get(other)
    }

    pub fn copy(self, from: &Settings, to: &mut Settings) {
        // What one `Settings` holds is valid in another.
        self.set(to, &self.get(from)).ok();
    }

    fn set(self, settings: &mut Settings, text: &str) -> Result<()> {
        match self {
            Self::Setting(setting) => setting.set(settings, text),
            Self::Binding(action) => {
                let controls: Vec<Control> = from_text(text)?;
                ensure!(controls.len() <= SLOTS, "an action has at most {SLOTS} controls");
                settings.input.bindings.set(action, controls);
                Ok(())
            }
        }
    }
}

/// Applies every good field to `settings`, and returns the mistakes in the order of their lines.
pub(super) fn read(text: &str, outline: &Outline, settings: &mut Settings) -> Vec<String> {
    let mut mistakes = Vec::new();
    for (index, field) in outline.fields.iter().enumerate() {
        let name = &text[field.name.clone()];
        let applied = if outline.fields[..index].iter().any(|it| text[it.name.clone()] == *name) {
            Err(anyhow::anyhow!("it is set on an earlier line"))
        } else {
            apply(name, &field.code, settings)
        };
        if let Err(error) = applied {
            mistakes.push((field.name.start..field.value.end, format!("{error:#}")));
        }
    }
    // A whole file with only one field of view means it for every game.
    let field = |name: &str| outline.fields.iter().find(|it| text[it.name.clone()] == *name);
    if let (Some(only), None) = (field("field_of_view"), field("classic_field_of_view"))
        && outline.is_closed
    {
        apply("classic_field_of_view", &only.code, settings).ok();
    }
    // An action that a whole file leaves out keeps only those of its usual controls that are free.
    let is_set =
        |action: &Action| outline.fields.iter().any(|it| text[it.name.clone()] == *action.name());
    let left_out = Action::all().filter(|action| outline.is_closed && !is_set(action));
    left_out.for_each(|action| settings.input.bindings.give_way(action));
    let strays = outline.strays.iter().map(|stray| (stray.clone(), "expected name: value".into()));
    mistakes.extend(strays);
    mistakes.sort_by_key(|mistake| mistake.0.start);
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let describe = |(range, cause): (std::ops::Range<usize>, String)| {
        let line = 1 + text[..range.start].matches(line_end).count();
        let printable = text[range].trim_end().chars().filter(|letter| !letter.is_control());
        let quote: String = printable.take(QUOTED_LENGTH).collect();
        format!("line {line}: ignoring `{quote}`: {cause}")
    };
    mistakes.into_iter().map(describe).collect()
}

fn apply(name: &str, value: &str, settings: &mut Settings) -> Result<()> {
    match Entry::all().find(|entry| entry.name() == name) {
        Some(entry) => entry.set(settings, value),
        None if name == "version" => check_version(from_text(value)?, VERSION),
        None => Err(unknown("setting", name, Entry::all().map(Entry::name)).into()),
    }
}

/// `text` with `entry` as it is in `settings`, and all else untouched. `None` if it has no brackets
/// to hold a field.
pub(super) fn edited(text: &str, entry: Entry, settings: &Settings) -> Option<String> {
    let outline = Outline::of(text);
    let start = outline.start.filter(|_| outline.is_closed)?;
    let (name, value) = (entry.name(), entry.get(settings));
    let mut text = text.to_owned();
    match outline.fields.iter().find(|field| text[field.name.clone()] == *name) {
        Some(field) => text.replace_range(field.value.clone(), &value),
        None => {
            let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
            text.insert_str(start, &format!("{newline}    {name}: {value},"));
        }
    }
    // The classic field of view would otherwise follow this one, when the file is next read.
    let classic = Entry::all().find(|it| it.name() == "classic_field_of_view")?;
    let has_classic =
        Outline::of(&text).fields.iter().any(|it| text[it.name.clone()] == *classic.name());
    if name == "field_of_view" && !has_classic {
        return edited(&text, classic, settings);
    }
    Some(text)
}

/// A new file, with every setting explained.
pub(super) fn written(settings: &Settings) -> String {
    let mut text = format!(
        "// Carom's settings. Edit them freely: the game keeps your comments and your layout.\n\
         (\n    version: {VERSION},\n"
    );
    for setting @ Setting { name, hint, .. } in SETTINGS {
        let (values, value) = (setting.values(), setting.get(settings));
        text += &format!("\n    // {hint}.\n    // It takes {values}.\n    {name}: {value},\n");
    }
    text += &format!("\n    // Each action takes up to {SLOTS} controls.\n");
    for entry in Action::all().map(Entry::Binding) {
        text += &format!("    {}: {},\n", entry.name(), entry.get(settings));
    }
    text + ")\n"
}
