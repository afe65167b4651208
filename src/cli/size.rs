//! Picture sizes on the command line.

use std::fmt;
use std::str::FromStr;

/// A width and a height in pixels, at most 8K either way up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

const MAX_SIDE: usize = 7680;
const MAX_PIXELS: usize = 7680 * 4320;
const NAMED: [(&str, &str); 6] = [
    ("480p", "640x480"),
    ("720p", "1280x720"),
    ("1080p", "1920x1080"),
    ("1440p", "2560x1440"),
    ("4k", "3840x2160"),
    ("8k", "7680x4320"),
];

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let text = NAMED.iter().find(|(name, _)| *name == text).map_or(&*text, |(_, size)| size);
        let sides = text.split_once('x').map(|(width, height)| (width.parse(), height.parse()));
        let Some((Ok(width), Ok(height))) = sides else {
            let names = NAMED.map(|(name, _)| name).join(", ");
            return Err(format!("give WIDTHxHEIGHT, such as 1280x720, or one of {names}"));
        };
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("each side must be from 1 to {MAX_SIDE} pixels"));
        }
        if width * height > MAX_PIXELS {
            return Err("the most pixels allowed are those of 7680x4320".into());
        }
        Ok(Self { width, height })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}
