//! The player's choices of how the picture is made.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::check::{Checked, called, within};
use crate::levels::Quality;
use crate::raster::Filter;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureSettings {
    pub quality: QualityChoice,
    /// The best filter that is used. [`RenderScale::Auto`] may choose a cheaper one.
    pub filter: TextureFilter,
    pub render_scale: RenderScale,
    pub retro: Retro,
    pub stereo: Stereo,
    /// Whether a quality that has a glow round bright things may show it.
    pub bloom: bool,
    /// These four are as in [`Post`](crate::raster::Post), and leave the HUD alone.
    pub anti_aliasing: bool,
    pub brightness: f32,
    pub gamma: f32,
    pub scanlines: f32,
}

impl Default for PictureSettings {
    fn default() -> Self {
        let (quality, filter, render_scale, retro, stereo) = Default::default();
        Self {
            quality,
            filter,
            render_scale,
            retro,
            stereo,
            bloom: true,
            anti_aliasing: false,
            brightness: 1.0,
            gamma: 1.0,
            scanlines: 0.0,
        }
    }
}

/// A [`Quality`], or leave for the game to choose one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum QualityChoice {
    /// The best that holds the frame cap
    #[default]
    Auto,
    Original,
    Low,
    High,
}

impl QualityChoice {
    pub fn fixed(self) -> Option<Quality> {
        match self {
            Self::Auto => None,
            Self::Original => Some(Quality::Original),
            Self::Low => Some(Quality::Low),
            Self::High => Some(Quality::High),
        }
    }
}

/// A [`Filter`] as it is stored and typed.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
pub enum TextureFilter {
    Nearest,
    Bilinear,
    #[default]
    Trilinear,
    Anisotropic,
}

impl From<TextureFilter> for Filter {
    fn from(filter: TextureFilter) -> Self {
        match filter {
            TextureFilter::Nearest => Self::Nearest,
            TextureFilter::Bilinear => Self::Bilinear,
            TextureFilter::Trilinear => Self::Trilinear,
            TextureFilter::Anisotropic => Self::Anisotropic,
        }
    }
}

/// The size at which the scene is drawn. The HUD is always drawn at full size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RenderScale {
    /// The filter and then the scale are lowered as far as it takes to hold the frame cap.
    #[default]
    Auto,
    /// This share of each side, within [`RenderScale::PERCENTS`]. Nothing adapts.
    Percent(u8),
}

impl RenderScale {
    pub const PERCENTS: RangeInclusive<u8> = 25..=100;

    pub fn check(self) -> Checked {
        let Self::Percent(percent) = self else { return Ok(()) };
        within(called("the render scale"), percent, Self::PERCENTS)
    }
}

/// The window filled with large square pixels in 256 colours, about this many across and down. It
/// overrides the render scale and the filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Retro {
    #[default]
    Off,
    #[value(name = "320x200")]
    Size320x200,
    #[value(name = "320x240")]
    Size320x240,
    #[value(name = "400x300")]
    Size400x300,
    #[value(name = "512x384")]
    Size512x384,
    #[value(name = "640x360")]
    Size640x360,
    #[value(name = "640x400")]
    Size640x400,
    #[value(name = "640x480")]
    Size640x480,
}

impl Retro {
    /// Width and height, unless it is off.
    pub fn size(self) -> Option<[usize; 2]> {
        Some(match self {
            Self::Off => return None,
            Self::Size320x200 => [320, 200],
            Self::Size320x240 => [320, 240],
            Self::Size400x300 => [400, 300],
            Self::Size512x384 => [512, 384],
            Self::Size640x360 => [640, 360],
            Self::Size640x400 => [640, 400],
            Self::Size640x480 => [640, 480],
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Stereo {
    #[default]
    Off,
    /// For glasses with red over the left eye
    RedCyan,
    /// The left eye's picture in the left half, and the right eye's in the right
    SideBySide,
}
