//! Text as people save it and paste it, made fit for the parser. Every column stays.

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use crate::files::tokens::{Kind, Token, tokens};
use crate::files::{decode, is_blank};

/// Text that ends in one of these is a path, whose backslashes escape nothing. One more would change
/// the meaning of text in levels that exist.
const FILE_EXTENSIONS: [&str; 9] =
    ["ron", "png", "jpg", "jpeg", "gltf", "glb", "obj", "wav", "ogg"];
const NOT_A_ZIP: &str = "an archive; a pack is a zip, or a folder";
/// How other kinds of file start.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"{\\rtf", "Rich Text; save it as plain text"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"PK\x03\x04", "a word processor's file, or a zip whose name does not end in .zip"),
    (b"7z\xbc\xaf", NOT_A_ZIP),
    (b"Rar!", NOT_A_ZIP),
    (b"\x1f\x8b", NOT_A_ZIP),
    (b"\x89PNG", "a picture, and not text"),
    (b"\xff\xd8", "a picture, and not text"),
    (b"CAROMREP", "a replay, which `carom replay --headless` checks"),
];

/// Takes any encoding and line ending that editors save.
pub(super) fn text_of(bytes: &[u8]) -> Result<(String, &'static Encoding)> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        bail!("it is {kind}");
    }
    let (text, encoding) = decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok((tidied(text.trim_end_matches('\0')), encoding))
}

/// `text` without what Windows paths, web pages and East Asian keyboards bring.
fn tidied(text: &str) -> String {
    let (mut tidy, mut done) = (String::with_capacity(text.len()), 0);
    for token in tokens(text).filter(|token| token.kind == Kind::Text) {
        tidy.extend(text[done..token.span.start].chars().map(plain));
        done = token.span.end;
        let string = &text[token.span];
        let extension = string.trim_end_matches(['"', '#']).rsplit_once('.').unwrap_or_default().1;
        let is_path = FILE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        tidy.extend(string.chars().map(|it| if is_path && it == '\\' { '/' } else { it }));
    }
    tidy.extend(text[done..].chars().map(plain));
    tidy
}

fn plain(letter: char) -> char {
    match letter {
        '−' | '–' => '-',
        '，' => ',',
        '：' => ':',
        '（' => '(',
        '）' => ')',
        '\n' => letter,
        _ if is_blank(letter) => ' ',
        _ => letter,
    }
}

/// `text` with each `Variant((…))` as `Variant( … )`, since the parser takes only one of the two.
pub(super) fn without_inner_brackets(text: &str) -> String {
    let all: Vec<_> = tokens(text).collect();
    let mut plain = text.to_owned();
    let is = |token: &Token, words: &str| text[token.span.clone()] == *words;
    for (index, run) in all.windows(3).enumerate() {
        if run[0].kind != Kind::Word || !is(&run[1], "(") || !is(&run[2], "(") {
            continue;
        }
        let mut after = all[index + 3..].iter().skip_while(|token| token.depth > run[2].depth);
        let (close, next) = (after.next(), after.next());
        if let Some(close) = close.filter(|it| is(it, ")") && next.is_some_and(|it| is(it, ")"))) {
            plain.replace_range(run[2].span.clone(), " ");
            plain.replace_range(close.span.clone(), " ");
        }
    }
    plain
}
