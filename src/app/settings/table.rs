//! Every setting, once: its name in the file, its place on the screen, and its values.
//!
//! Values pass through here as RON text, so that the file and the screen need no code for any one.

use anyhow::{Result, anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Settings;

const MAX_FPS: u32 = 1000;

/// A tab of the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Aim,
    Bindings,
    View,
    Hud,
    Picture,
    Sound,
}

#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub hint: &'static str,
    pub group: Group,
    pub kind: Kind,
    access: Access,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    /// It is shown as a percentage, unless it is in degrees.
    Slider {
        least: f32,
        most: f32,
        step: f32,
        in_degrees: bool,
    },
    /// Values and their labels. The file may hold others that are valid.
    Options(&'static [(&'static str, &'static str)]),
}

#[derive(Debug)]
struct Access {
    get: fn(&Settings) -> String,
    set: fn(&mut Settings, &str) -> Result<()>,
}

macro_rules! access {
    ($($field:ident).+) => {
        Access {
            get: |settings| to_text(&settings.$($field).+),
            set: |settings, text| from_text(text).map(|value| settings.$($field).+ = value),
        }
    };
}

const fn share(least: f32, most: f32, step: f32) -> Kind {
    Kind::Slider { least, most, step, in_degrees: false }
}

const VOLUME: Kind = share(0.0, 1.0, 0.05);

// A `static` would have all its parsers compiled into the unit tests, which never use it.
#[rustfmt::skip] // It reads best as a table.
pub const SETTINGS: &[Setting] = &[
    Setting { name: "sensitivity", label: "Mouse sensitivity", group: Group::Aim,
        hint: "How far the view turns for a move of the mouse or a finger",
        access: access!(input.sensitivity), kind: share(0.1, 6.0, 0.05) },
    Setting { name: "invert_mouse", label: "Invert the mouse", group: Group::Aim,
        hint: "Push the mouse away to look down",
        access: access!(input.invert_mouse), kind: Kind::Switch },
    Setting { name: "pointer", label: "Pointer", group: Group::Aim,
        hint: "Absolute suits VNC and virtual machines; Touch makes the mouse a finger",
        access: access!(input.pointer), kind: Kind::Options(&[("Auto", "Automatic"),
            ("Relative", "Relative"), ("Absolute", "Absolute"), ("Touch", "Touch")]) },
    Setting { name: "key_speed", label: "Turning by keys", group: Group::Aim,
        hint: "A tap nudges the view, and a held key turns it this fast",
        access: access!(input.key_speed), kind: share(0.2, 3.0, 0.1) },
    Setting { name: "stick_speed", label: "Turning by stick", group: Group::Aim,
        hint: "How fast a stick turns the view",
        access: access!(input.stick_speed), kind: share(0.2, 3.0, 0.1) },
    Setting { name: "invert_stick", label: "Invert the stick", group: Group::Aim,
        hint: "Push the stick away to look down",
        access: access!(input.invert_stick), kind: Kind::Switch },
    Setting { name: "dead_zone", label: "Dead zone", group: Group::Aim,
        hint: "Raise it if you drift while the sticks are at rest",
        access: access!(input.dead_zone), kind: share(0.0, 0.6, 0.01) },

    Setting { name: "toggle_crouch", label: "Crouch as a toggle", group: Group::Bindings,
        hint: "One press crouches, and another or a jump stands up",
        access: access!(input.toggle_crouch), kind: Kind::Switch },

    Setting { name: "field_of_view", label: "Field of view", group: Group::View,
        hint: "From the top of the window to the bottom; a wider window sees more to the sides",
        access: access!(view.field_of_view),
        kind: Kind::Slider { least: 45.0, most: 120.0, step: 1.0, in_degrees: true } },
    Setting { name: "classic_field_of_view", label: "Classic field of view", group: Group::View,
        hint: "The same for the classic game and the race",
        access: access!(view.classic_field_of_view),
        kind: Kind::Slider { least: 45.0, most: 120.0, step: 1.0, in_degrees: true } },
    Setting { name: "textures", label: "Room", group: Group::View,
        hint: "What the classic game’s walls, floor and ceiling look like",
        access: access!(textures),
        kind: Kind::Options(&[("Default", "Steel"), ("Night", "Night"), ("Day", "Day")]) },
    Setting { name: "less_motion", label: "Less motion and flashing", group: Group::View,
        hint: "Stills the scene behind the menus and the next target’s mark; no sparks or trails",
        access: access!(view.less_motion), kind: Kind::Switch },
    Setting { name: "retro", label: "Retro look", group: Group::View,
        hint: "As in 1996: large square pixels that fill the window, in 256 colours",
        access: access!(picture.retro), kind: Kind::Options(&[("Off", "Off"),
            ("Size320x200", "320 × 200"), ("Size320x240", "320 × 240"),
            ("Size400x300", "400 × 300"), ("Size512x384", "512 × 384"),
            ("Size640x360", "640 × 360"), ("Size640x400", "640 × 400"),
            ("Size640x480", "640 × 480")]) },
    Setting { name: "scanlines", label: "Scanlines", group: Group::View,
        hint: "Dark lines across the scene, as on a picture tube",
        access: access!(picture.scanlines), kind: share(0.0, 1.0, 0.05) },
    Setting { name: "stereo", label: "Stereo 3D", group: Group::Picture,
        hint: "For glasses with red over the left eye, or for a 3D screen",
        access: access!(picture.stereo), kind: Kind::Options(&[("Off", "Off"),
            ("RedCyan", "Red and cyan"), ("SideBySide", "Side by side")]) },
    Setting { name: "brightness", label: "Brightness", group: Group::View,
        hint: "Of the whole scene",
        access: access!(picture.brightness), kind: share(0.5, 2.0, 0.05) },
    Setting { name: "gamma", label: "Gamma", group: Group::View,
        hint: "More lightens the shadows, and leaves black and white as they are",
        access: access!(picture.gamma), kind: share(0.5, 2.0, 0.05) },

    Setting { name: "hud_size", label: "Size of the HUD", group: Group::Hud,
        hint: "The cards and figures over a game; menus keep their size",
        access: access!(view.hud_size), kind: share(0.7, 1.5, 0.05) },
    Setting { name: "crosshair", label: "Crosshair", group: Group::Hud,
        hint: "The mark in the middle of the window",
        access: access!(view.crosshair), kind: Kind::Options(&[("Cross", "Cross"),
            ("Ring", "Ring"), ("Dot", "Dot"), ("Hidden", "Hidden")]) },
    Setting { name: "crosshair_color", label: "Crosshair colour", group: Group::Hud,
        hint: "It has a dark edge in every colour",
        access: access!(view.crosshair_color), kind: Kind::Options(&[("White", "White"),
            ("Green", "Green"), ("Cyan", "Cyan"), ("Yellow", "Yellow"), ("Red", "Red"),
            ("Magenta", "Magenta")]) },
    Setting { name: "weapon_in_hand", label: "Weapon in hand", group: Group::Hud,
        hint: "Shows what you hold, outside the classic game",
        access: access!(view.weapon_in_hand), kind: Kind::Switch },
    Setting { name: "ghost", label: "Show the ghost", group: Group::Hud,
        hint: "Your best run, or the one that you chose, runs beside you",
        access: access!(ghost), kind: Kind::Switch },
    Setting { name: "guide", label: "Guide", group: Group::Hud,
        hint: "Shows where a shot will first bounce, and which way it goes on",
        access: access!(view.guide), kind: Kind::Switch },
    Setting { name: "hints", label: "Hints", group: Group::Hud,
        hint: "The advice that a level gives as you play",
        access: access!(view.hints), kind: Kind::Switch },

    Setting { name: "fullscreen", label: "Fullscreen", group: Group::Picture,
        hint: "Fill the screen",
        access: access!(fullscreen), kind: Kind::Switch },
    Setting { name: "quality", label: "Quality", group: Group::Picture,
        hint: "Original is plain, Low adds sparks and skies, and High shadows and glow",
        access: access!(picture.quality), kind: Kind::Options(&[("Auto", "Automatic"),
            ("Original", "Original"), ("Low", "Low"), ("High", "High")]) },
    Setting { name: "max_fps", label: "Frame cap", group: Group::Picture,
        hint: "The most frames that are drawn in a second",
        access: access!(max_fps), kind: Kind::Options(&[("30", "30"), ("60", "60"), ("75", "75"),
            ("90", "90"), ("120", "120"), ("144", "144"), ("240", "240"), ("0", "None")]) },
    Setting { name: "render_scale", label: "Render scale", group: Group::Picture,
        hint: "Automatic lowers the filter, and then the scale, to hold the frame cap",
        access: access!(picture.render_scale), kind: Kind::Options(&[("Auto", "Automatic"),
            ("Percent(25)", "25%"), ("Percent(33)", "33%"), ("Percent(50)", "50%"),
            ("Percent(67)", "67%"), ("Percent(75)", "75%"), ("Percent(85)", "85%"),
            ("Percent(100)", "100%")]) },
    Setting { name: "filter", label: "Texture filter", group: Group::Picture,
        hint: "Nearest is the fastest; anisotropic keeps floors sharp",
        access: access!(picture.filter), kind: Kind::Options(&[("Nearest", "Nearest"),
            ("Bilinear", "Bilinear"), ("Trilinear", "Trilinear"),
            ("Anisotropic", "Anisotropic")]) },
    Setting { name: "anti_aliasing", label: "Smooth edges", group: Group::Picture,
        hint: "Hides jagged steps, at some cost in speed",
        access: access!(picture.anti_aliasing), kind: Kind::Switch },
    Setting { name: "bloom", label: "Bloom", group: Group::Picture,
        hint: "The glow round bright things, at High quality",
        access: access!(picture.bloom), kind: Kind::Switch },

    Setting { name: "volume", label: "Volume", group: Group::Sound,
        hint: "Of all sound",
        access: access!(volumes.master), kind: VOLUME },
    Setting { name: "effects_volume", label: "Effects", group: Group::Sound,
        hint: "Shots, bounces, hits and all else that happens",
        access: access!(volumes.effects), kind: VOLUME },
    Setting { name: "music_volume", label: "Music", group: Group::Sound,
        hint: "The music, and the fanfares that start and end a level",
        access: access!(volumes.music), kind: VOLUME },
];

impl Setting {
    pub fn get(&self, settings: &Settings) -> String {
        (self.access.get)(settings)
    }

    /// Leaves `settings` alone if `text` is not a valid value.
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<()> {
        let mut changed = settings.clone();
        (self.access.set)(&mut changed, text).map_err(|_| anyhow!("expected {}", self.values()))?;
        if let Kind::Slider { least, most, .. } = self.kind {
            let is_in_range = (least..=most).contains(&self.number(&changed));
            ensure!(is_in_range, "expected {}", self.values());
        }
        ensure!(changed.max_fps <= MAX_FPS, "expected {}", self.values());
        changed.picture.render_scale.check()?;
        *settings = changed;
        Ok(())
    }

    /// What the file may hold, which for the frame cap is more than the screen offers.
    pub(super) fn values(&self) -> String {
        match self.name {
            "max_fps" => format!("a whole number from 0 to {MAX_FPS}"),
            _ => self.kind.describe(),
        }
    }

    /// The value as the screen shows it.
    pub fn show(&self, settings: &Settings) -> String {
        let text = self.get(settings);
        match self.kind {
            Kind::Switch => if self.is_on(settings) { "On" } else { "Off" }.into(),
            Kind::Slider { in_degrees: true, .. } => format!("{:.0}°", self.number(settings)),
            Kind::Slider { .. } => format!("{:.0}%", 100.0 * self.number(settings)),
            Kind::Options(options) => {
                options.iter().find(|option| option.0 == text).map_or(text, |it| it.1.into())
            }
        }
    }

    pub fn is_on(&self, settings: &Settings) -> bool {
        self.get(settings) == "true"
    }

    /// Where a slider stands, from 0 to 1.
    pub fn share(&self, settings: &Settings) -> f32 {
        let Kind::Slider { least, most, .. } = self.kind else { return 0.0 };
        (self.number(settings) - least) / (most - least)
    }

    /// Moves a slider to the step that is nearest to `share`.
    pub fn slide(&self, settings: &mut Settings, share: f32) -> Result<()> {
        let Kind::Slider { least, most, step, .. } = self.kind else { return Ok(()) };
        let value = least + (share * (most - least) / step).round() * step;
        self.set(settings, &format!("{:.2}", value.clamp(least, most)))
    }

    /// Goes to the next value, or to the one before if `way` is -1. Options go round.
    pub fn step(&self, settings: &mut Settings, way: isize) -> Result<()> {
        match self.kind {
            Kind::Switch => self.set(settings, &to_text(&!self.is_on(settings))),
            Kind::Slider { least, most, step, .. } => {
                self.slide(settings, self.share(settings) + way as f32 * step / (most - least))
            }
            Kind::Options(options) => {
                let text = self.get(settings);
                let now = options.iter().position(|option| option.0 == text);
                let next = now.map_or(0, |now| now as isize + way);
                self.set(settings, options[next.rem_euclid(options.len() as isize) as usize].0)
            }
        }
    }

    fn number(&self, settings: &Settings) -> f32 {
        self.get(settings).parse().unwrap_or(f32::NAN)
    }
}

impl Kind {
    /// The values, for someone who edits the file.
    pub fn describe(self) -> String {
        match self {
            Self::Switch => "true or false".into(),
            Self::Slider { least, most, .. } => format!("a number from {least} to {most}"),
            Self::Options(options) => {
                let values: Vec<_> = options.iter().map(|option| option.0).collect();
                format!("one of {}", values.join(", "))
            }
        }
    }
}

/// On one line, with a space after each comma.
pub(super) fn to_text(value: &impl Serialize) -> String {
    ron::to_string(value).expect("settings are plain data").replace(',', ", ")
}

pub(super) fn from_text<T: DeserializeOwned>(text: &str) -> Result<T> {
    ron::from_str(text).map_err(|error| anyhow!("{}", error.code))
}
