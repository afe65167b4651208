//! The value of `--background`.

use std::str::FromStr;

use glam::Vec3;

const NAMED: [(&str, &str); 7] = [
    ("black", "000"),
    ("white", "fff"),
    ("grey", "808080"),
    ("gray", "808080"),
    ("red", "f00"),
    ("green", "0f0"),
    ("blue", "00f"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    Color(Vec3),
    Transparent,
}

impl FromStr for Background {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        if text == "none" {
            return Ok(Self::Transparent);
        }
        let hex = NAMED.iter().find(|(name, _)| *name == text).map_or(&*text, |(_, hex)| hex);
        let digits = hex.strip_prefix('#').unwrap_or(hex).chars().map(|it| it.to_digit(16));
        let levels = match digits.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[red, green, blue]) => [red, green, blue].map(|digit| digit * 17),
            Some(six @ [_, _, _, _, _, _]) => [0, 2, 4].map(|at| six[at] * 16 + six[at + 1]),
            _ => {
                let names = NAMED.map(|(name, _)| name).join(", ");
                return Err(format!(
                    "give none, a colour such as ff8800 or f80, or one of {names}"
                ));
            }
        };
        Ok(Self::Color(Vec3::from_array(levels.map(|level| level as f32 / 255.0))))
    }
}
