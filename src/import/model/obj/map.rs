//! What follows `map_Kd` and its like: a picture's path among its options.

use glam::DVec2;

use super::text::number;
use crate::import::model::remap::{Remap, Source};

#[derive(Clone)]
pub struct MapStatement {
    pub path: String,
    pub mapping: Mapping,
    /// From `-mm` and `-imfchan`.
    pub remap: Remap,
    /// From `-bm`.
    pub bump_scale: f32,
}

/// How a picture lies on a surface, from `-s`, `-o` and `-clamp`.
#[derive(Clone, Copy, PartialEq)]
pub struct Mapping {
    scale: DVec2,
    offset: DVec2,
    pub is_clamped: bool,
}

impl Mapping {
    pub const PLAIN: Self = Self { scale: DVec2::ONE, offset: DVec2::ZERO, is_clamped: false };

    pub fn apply(&self, uv: DVec2) -> DVec2 {
        uv * self.scale + self.offset
    }
}

impl MapStatement {
    /// `None` if it names no file. Options may stand before the path and after it.
    pub fn parse(text: &str) -> Option<Self> {
        let mut map = Self {
            path: String::new(),
            mapping: Mapping::PLAIN,
            remap: Remap::NONE,
            bump_scale: 1.0,
        };
        let (mut rest, mut path_start, mut path_end) = (text, None, 0);
        while let Some(word) = next_word(&mut rest) {
            if word == "#" && path_start.is_some() {
                break;
            }
            let mut arguments = rest;
            if map.option(word, &mut arguments).is_some() {
                rest = arguments;
            } else {
                path_end = text.len() - rest.len();
                path_start.get_or_insert(path_end - word.len());
            }
        }
        map.path = text[path_start?..path_end].into();
        Some(map)
    }

    /// Takes the arguments of an option from `rest`. `None` if `name` is none, or has none.
    fn option(&mut self, name: &str, rest: &mut &str) -> Option<()> {
        match &*name.strip_prefix('-')?.to_ascii_lowercase() {
            // A scale of 0 is what some exporters write for none.
            "s" => {
                let [u, v, _] = numbers(rest, 1.0)?.map(|it| if it == 0.0 { 1.0 } else { it });
                self.mapping.scale = DVec2::new(u, v);
            }
            "o" => self.mapping.offset = DVec2::from_slice(&numbers::<3>(rest, 0.0)?),
            "clamp" => self.mapping.is_clamped = switch(rest)?,
            "bm" => self.bump_scale = numbers::<1>(rest, 1.0)?[0] as f32,
            "mm" => {
                let [base, gain] = numbers(rest, 1.0)?;
                (self.remap.base, self.remap.gain) = (base as f32, gain as f32);
            }
            "imfchan" => self.remap.source = source(next_word(rest)?)?,
            "t" => _ = numbers::<3>(rest, 0.0)?,
            "boost" | "texres" => _ = numbers::<1>(rest, 0.0)?,
            "blendu" | "blendv" | "cc" => _ = switch(rest)?,
            "type" | "colorspace" => _ = next_word(rest)?,
            _ => return None,
        }
        Some(())
    }
}

fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_start();
    let word = text.split_whitespace().next()?;
    *rest = &text[word.len()..];
    Some(word)
}

/// At least one number. Those that are not written are `usual`.
fn numbers<const N: usize>(rest: &mut &str, usual: f64) -> Option<[f64; N]> {
    let mut next = || {
        let mut after = *rest;
        let number = number(next_word(&mut after)?).ok()?;
        *rest = after;
        Some(number)
    };
    let numbers = [(); N].map(|()| next());
    numbers[0].map(|_| numbers.map(|it| it.unwrap_or(usual)))
}

fn switch(rest: &mut &str) -> Option<bool> {
    match &*next_word(rest)?.to_ascii_lowercase() {
        "on" | "1" | "true" => Some(true),
        "off" | "0" | "false" => Some(false),
        _ => None,
    }
}

fn source(letter: &str) -> Option<Source> {
    Some(match &*letter.to_ascii_lowercase() {
        "r" => Source::Channel(0),
        "g" => Source::Channel(1),
        "b" => Source::Channel(2),
        "m" | "a" => Source::Channel(3),
        "l" => Source::Luminance,
        "z" => Source::Color,
        _ => return None,
    })
}
