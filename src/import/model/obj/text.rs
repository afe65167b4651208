//! The lines, words and numbers of OBJ and MTL files, as exporters write them.

use anyhow::{Context, Result};

use crate::files::is_blank;

/// Each line after its number, trimmed. Lines may end as they do on any system.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(|it: char| is_blank(it) || it.is_control())))
}

/// The first word of a line, and the rest.
pub fn split_keyword(line: &str) -> (&str, &str) {
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword, rest.trim())
}

/// The words up to any comment. Some exporters put commas between them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split('#').next().unwrap_or_default().split_whitespace();
    words.map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty())
}

/// A number within the range of `f32`. Exporters that follow their country's custom write a comma
/// for the point.
pub fn number(word: &str) -> Result<f64> {
    let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f64>()).ok();
    let finite = number.filter(|&it| (it as f32).is_finite());
    finite.with_context(|| format!("\"{word:.40}\" is not a number"))
}

/// The next `N` of `words`.
pub fn numbers<'a, const N: usize>(words: &mut impl Iterator<Item = &'a str>) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for it in &mut numbers {
        *it = number(words.next().context("a number is missing")?)?;
    }
    Ok(numbers)
}
