//! Bytes to text, and text that is safe to print.

use std::borrow::Cow;
use std::fmt::Display;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The text, and the encoding that it was read in.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    // Guessing takes far longer than checking, and would come to the same.
    if str::from_utf8(bytes).is_ok() {
        return (UTF_8.decode_with_bom_removal(bytes).0, UTF_8);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// Whether an editor shows nothing for it.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '\u{1a}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// Whether a terminal would obey it, XML forbids it, or it reorders or breaks the line.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Prints `label: text` as one line of standard error. Unlike `eprintln!` it outlives the terminal.
#[cfg(feature = "game")]
pub fn report(label: &str, text: impl Display) {
    use std::io::Write;
    writeln!(std::io::stderr(), "{label}: {}", printable(text)).ok();
}

/// `text` as one line, with an escape such as `\n` or `\u{1b}` for each unprintable letter.
pub fn printable(text: impl Display) -> String {
    let mut line = String::new();
    for letter in text.to_string().chars() {
        match is_unprintable(letter) {
            true => line.extend(letter.escape_default()),
            false => line.push(letter),
        }
    }
    line
}
