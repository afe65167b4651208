//! RON text as people save it, and how its mistakes are reported.

use anyhow::Result;
use carom::internals::check::{Quantity, check_each, unknown, within};
use carom::internals::files::Document;
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shelf {
    version: u32,
    title: String,
    boxes: Vec<Box>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Box {
    width: f32,
    picture: Option<String>,
    lid: Option<Lid>,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Lid {
    Hinged,
}

const CLEAN: &str = r#"// A (shelf
(
    version: 1,
    title: "Café – 5 €",
    boxes: [
        (width: 1.0, picture: "new/top.png"),
        (width: -2.0, lid: Hinged),
    ],
)
"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<Shelf> {
    Document::new(bytes.as_ref())?.read(1, |shelf: Shelf| {
        check_each("boxes", "box", &shelf.boxes, 9, |it| {
            within(Quantity::of("the size of ", "width"), it.width.abs(), 0.0..=9.0)?;
            match it.picture.as_deref() {
                None | Some("new/top.png") => Ok(()),
                Some(other) => Err(unknown("picture", other, ["new/top.png", "old.png"]).into()),
            }
        })?;
        Ok(shelf)
    })
}

#[test]
fn text_as_people_save_it_reads_like_clean_text() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let windows_1252 = |letter| match letter {
        '–' => 0x96,
        '€' => 0x80,
        _ => letter as u8,
    };
    let marked = format!("\u{feff}{CLEAN}");
    let variants: [Vec<u8>; 14] = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        CLEAN.chars().map(windows_1252).collect(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace("    ", "\t").into(),
        CLEAN.replace("    ", "\u{a0}").into(),
        CLEAN.replace(".0", "").into(),
        CLEAN.replace("-2", "−2").into(),
        CLEAN.replace("new/", "new\\").into(),
        CLEAN.replace("\"new/top.png\"", "r#\"new\\top.png\"#").into(),
        CLEAN.replace("// A (shelf", "/* A /* 3\" */ \" (shelf */").into(),
        CLEAN.replace(": ", "：").replace(", ", "，").into(),
    ];
    let clean = read(CLEAN).unwrap();
    assert_eq!(clean.title, "Café – 5 €");
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(read(variant).unwrap(), clean, "variant {index}");
    }
}

#[test]
fn a_mistake_has_its_line_its_column_its_text_and_the_nearest_match() {
    let mistakes = [
        ("lid:", "lids:", "line 7, column 23, at `lids: Hinged),`", "did you mean \"lid\"?"),
        ("Hinged", "hinged", "line 7, column 28, at `hinged),`", "did you mean \"Hinged\"?"),
        ("lid:", "colour:", "line 7, column 23", "the choices are lid, picture, width"),
        ("-2.0", "wide", "line 7, column 17, at `wide, ", "expected a number"),
        ("-2.0", "NaN", "line 7, column 10, at `width: NaN`", "box 2: the size of width is NaN"),
        ("top", "tip", "line 6, column 31, at `\"new/tip.png\"`", "did you mean \"new/top.png\"?"),
        ("width: -2.0, ", "", "line 7, column 9, at `(lid", "\"width\" is missing"),
        ("png\"),", "png\")", "line 7, column 9, at `(width: -2", "expected a comma"),
        ("\"Café", "“Café", "line 4, column 12", "plain double quotes"),
        ("-2.0", "-2,5", "line 7, column 20, at `5, lid", "a fraction has a point"),
        ("// A", "{\\rtf1", "it is Rich Text", "plain text"),
        ("version: 1", "legs: 4, version: 2", "it is from a newer Carom", "version 2"),
    ];
    for (right, wrong, place, cause) in mistakes {
        let message = format!("{:#}", read(CLEAN.replace(right, wrong)).unwrap_err());
        assert!(message.starts_with(place) && message.contains(cause), "{wrong}: {message}");
    }
}

#[test]
fn text_that_is_cut_anywhere_is_refused_with_a_place() {
    for length in 0..CLEAN.trim_end().len() {
        let message = format!("{:#}", read(&CLEAN.as_bytes()[..length]).unwrap_err());
        assert!(message.starts_with("line "), "{length}: {message}");
    }
}

#[test]
fn lists_that_would_fill_the_memory_are_refused_unparsed() {
    let list = |item: &str, count| format!("[{}],", item.repeat(count));
    for (text, cause) in [
        (list("(1,2),", 200_001), "a list has more than 200000 items"),
        (list("(),", 50_001).repeat(2), "more than 100000 items in all"),
    ] {
        let message = format!("{:#}", read(format!("(boxes: {text})")).unwrap_err());
        assert!(message.starts_with("line 1, ") && message.contains(cause), "{message}");
    }
    let save = format!("(version: 1, data: {})", list("(),", 200_001));
    let warned = crate::commands::carom("status", &[("save.ron", &save)]).stderr;
    assert!(warned.contains("a list has more than 200000 items"), "{warned}");
}

#[test]
fn text_that_is_not_unicode_earns_a_warning() {
    let doubt = |bytes: &[u8]| Document::new(bytes).unwrap().encoding_warning();
    let message = doubt(b"(a: \"a\", b: \"\xcf\xf0\xe8\xe2\xe5\xf2, \xec\xe8\xf0\")").unwrap();
    assert!(message.contains("Привет, мир") && message.contains("windows-1251"), "{message}");
    assert!(message.starts_with("line 1, column 13") && message.contains("UTF-8"), "{message}");
    assert!(doubt(CLEAN.as_bytes()).or(doubt(b"// \xe9\n(a: \"a\")")).is_none());
}
