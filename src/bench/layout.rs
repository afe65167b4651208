//! Text that fits a terminal: paragraphs, and tables of any number of columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::files::printable;

const WIDTH: usize = 80;
const GAP: usize = 2;
/// A longer name gets a line of its own, above its rows.
const MAX_NAME: usize = 14;
const MAX_KEY: usize = 9;
const MAX_CELL: usize = 24;

/// A heading, and then a cell for each row.
#[derive(Debug)]
pub struct Column(Vec<String>);

impl Column {
    pub fn new(heading: &str, cells: impl IntoIterator<Item = String>) -> Self {
        Self([heading.to_owned()].into_iter().chain(cells).map(printable).collect())
    }

    fn width(&self) -> usize {
        self.0.iter().map(|cell| cell.width()).max().unwrap_or(0)
    }

    fn shortened(&self, width: usize) -> Self {
        Self(self.0.iter().map(|cell| shorten(cell, width)).collect())
    }
}

/// A table whose rows are known by their `names` and by up to three `keys`. The `figures` that do
/// not fit go on in another table below, with the names and keys again.
pub fn grid(names: &Column, keys: &[Column], figures: &[Column]) -> String {
    let widths = names.0.iter().map(|name| name.width());
    let name_width = widths.filter(|&width| width <= MAX_NAME).max().unwrap_or(0);
    let keys: Vec<_> = keys.iter().map(|key| key.shortened(MAX_KEY)).collect();
    let room = WIDTH - name_width - keys.iter().map(|key| GAP + key.width()).sum::<usize>();
    let (mut blocks, mut used) = (Vec::<Vec<Column>>::new(), 0);
    for column in figures.iter().map(|column| column.shortened(MAX_CELL)) {
        used += GAP + column.width();
        match blocks.last_mut() {
            Some(block) if used <= room => block.push(column),
            _ => {
                used = GAP + column.width();
                blocks.push(vec![column]);
            }
        }
    }
    let blocks = blocks.iter().map(|it| block(names, name_width, keys.iter().chain(it).collect()));
    Vec::from_iter(blocks).join("\n")
}

fn block(names: &Column, name_width: usize, columns: Vec<&Column>) -> String {
    let widths: Vec<_> = columns.iter().map(|column| GAP + column.width()).collect();
    let mut text = String::new();
    for (row, name) in names.0.iter().enumerate() {
        let is_long = name.width() > name_width;
        if is_long && names.0[row - 1] != *name {
            text += &paragraph(name);
        }
        let name = if is_long { "" } else { name };
        let mut line = format!("{name}{}", " ".repeat(name_width - name.width()));
        for (column, width) in columns.iter().zip(&widths) {
            line += &" ".repeat(width - column.0[row].width());
            line += &column.0[row];
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// `text` in lines that fit, broken at spaces where it has any.
pub fn paragraph(text: &str) -> String {
    let (text, mut lines) = (printable(text), String::new());
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let fitting = start_of(rest, WIDTH);
        let is_cut = fitting.len() < rest.len() && !rest[fitting.len()..].starts_with(' ');
        let end = fitting.rfind(' ').filter(|_| is_cut).unwrap_or(fitting.len());
        lines += rest[..end].trim_end();
        lines.push('\n');
        rest = rest[end..].trim_start_matches(' ');
    }
    lines
}

/// `text` in at most `width` columns, with dots in place of its start, which in a path says least.
pub fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let reversed: String = text.chars().rev().collect();
    "...".chars().chain(start_of(&reversed, width.saturating_sub(3)).chars().rev()).collect()
}

fn start_of(text: &str, width: usize) -> &str {
    let mut used = 0;
    let beyond = text.char_indices().find(|&(_, letter)| {
        // This selector makes the letter before it a wide emoji.
        used += if letter == '\u{fe0f}' { 1 } else { letter.width().unwrap_or(0) };
        used > width
    });
    &text[..beyond.map_or(text.len(), |(at, _)| at)]
}
