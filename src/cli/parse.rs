//! The values of options, and the error for options that do not go together.

use std::fmt::Display;
use std::ops::RangeInclusive;

use clap::error::ErrorKind;
use glam::{DVec3, Vec2, Vec3};

use crate::app::RenderScale;
use crate::files::printable;
use crate::view::Sight;

/// A mistake that clap cannot see. It is reported as clap's own are, with the exit status 2.
pub fn misuse(message: impl Display) -> anyhow::Error {
    clap::Error::raw(ErrorKind::ArgumentConflict, printable(message) + "\n").into()
}

pub fn finite(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("'{text}' is not a finite number"))
}

pub fn point(text: &str) -> Result<Vec3, String> {
    match text.split(',').map(finite).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z] => Ok(Vec3::new(x, y, z)),
        _ => Err("give three numbers, such as 0,-1.3,4".into()),
    }
}

/// A point of a model, which may be in a map's coordinates.
pub fn place(text: &str) -> Result<DVec3, String> {
    let coordinate = |text: &str| {
        let number = text.trim().parse().ok().filter(|it| Sight::COORDINATES.contains(it));
        number.ok_or_else(|| {
            format!("'{text}' is not a number within {:e} of 0", Sight::COORDINATES.end())
        })
    };
    match text.split(',').map(coordinate).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z] => Ok(DVec3::new(x, y, z)),
        _ => Err("give three numbers, such as 0,-1.3,4".into()),
    }
}

pub fn fov(text: &str) -> Result<f32, String> {
    between(text, *Sight::FOVS.start(), *Sight::FOVS.end())
}

pub fn rate(text: &str) -> Result<f32, String> {
    between(text, 0.001, 1000.0)
}

pub fn ticks(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a first and a last tick, such as 100-300".into()),
    }
}

pub fn angles(text: &str) -> Result<Vec2, String> {
    let (right, up) = text.split_once(',').ok_or("give two numbers, such as 0.6,0.3")?;
    Ok(Vec2::new(finite(right)?, finite(up)?))
}

pub fn zoom(text: &str) -> Result<f32, String> {
    finite(text).ok().filter(|&zoom| zoom > 0.0).ok_or("give a number above 0".into())
}

pub fn seconds(text: &str) -> Result<f32, String> {
    let seconds = finite(text)?;
    if seconds >= 0.0 { Ok(seconds) } else { Err("a time cannot be negative".into()) }
}

pub fn factor(text: &str) -> Result<f32, String> {
    between(text, 0.5, 2.0)
}

pub fn share(text: &str) -> Result<f32, String> {
    between(text, 0.0, 1.0)
}

fn between(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = Some(finite(text)?).filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("give a number from {least} to {most}"))
}

pub fn percent(text: &str) -> Result<u8, String> {
    let (least, most) = RenderScale::PERCENTS.into_inner();
    let percent = text.parse().ok().filter(|percent| RenderScale::PERCENTS.contains(percent));
    percent.ok_or_else(|| format!("give a whole number from {least} to {most}"))
}
