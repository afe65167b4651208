//! OBJ as exporters write it, made fit for tobj.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

use crate::files::is_blank;
use crate::import::model::ModelSize;

/// What the three numbers of a face's corner count.
const LISTS: [&str; 3] = ["position", "texture coordinate", "normal"];

/// Takes out comments, broken lines, and the variants that tobj refuses or mistakes. It checks each
/// index too, since tobj would give no line for it. Every statement ends on the line that it did.
/// The size that comes with it has no textures.
pub fn tidy(text: String, notice: impl Fn(String)) -> Result<(String, ModelSize)> {
    let starts_statement =
        |rest: &str| rest.trim_start_matches([' ', '\t']).starts_with(['v', 'f']);
    let has_bare_returns = text.split('\r').skip(1).any(starts_statement);
    let text = if has_bare_returns { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    let mut tidy = String::with_capacity(text.len());
    let (mut counts, mut size) = ([0; 3], ModelSize::default());
    // The latest `usemtl`, and whether a face has come since the latest break between parts.
    let (mut material, mut is_in_part) = (String::new(), false);
    let mut statement = String::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        let line = line.trim_matches(|it: char| is_blank(it) || it.is_control());
        statement.push_str(line.strip_suffix('\\').unwrap_or(line));
        statement.push(' ');
        if !line.ends_with('\\') {
            let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or_default();
            let numbers = rest.split('#').next().unwrap_or_default();
            let words = || numbers.split_whitespace();
            match keyword {
                "v" | "vt" | "vn" => {
                    counts[usize::from(keyword == "vt") + 2 * usize::from(keyword == "vn")] += 1;
                    tidy.push_str(keyword);
                    // A colour may have an alpha after it, and a coordinate may lack its v.
                    words().take(6).for_each(|word| tidy.extend([" ", &number(word)]));
                    tidy.push_str(if keyword == "vt" { " 0" } else { "" });
                }
                "f" => {
                    let corners = words().try_fold(0, |corners: usize, corner| {
                        check_corner(corner, counts).map(|()| corners + 1)
                    });
                    let more =
                        corners.with_context(|| format!("line {line_number}"))?.saturating_sub(2);
                    size.stored_triangles += more;
                    size.parts +=
                        usize::from(more > 0 && !std::mem::replace(&mut is_in_part, true));
                    size.check()?;
                    tidy.extend(if more > 0 { ["f ", numbers] } else { [""; 2] });
                }
                "l" | "p" => notice("points and lines are left out".into()),
                "curv" | "surf" => notice("curves and curved surfaces are left out".into()),
                "usemtl" if rest.trim().is_empty() => {}
                "usemtl" => {
                    is_in_part &= material == rest;
                    rest.clone_into(&mut material);
                    tidy.extend([keyword, " ", rest]);
                }
                "o" | "g" | "mtllib" => {
                    is_in_part &= keyword == "mtllib";
                    tidy.extend([keyword, " ", rest]);
                }
                _ => {}
            }
            statement.clear();
        }
        tidy.push('\n');
    }
    Ok((tidy, ModelSize { drawn_triangles: size.stored_triangles, ..size }))
}

/// Exporters that follow their country's custom write a comma for the point.
pub fn number(word: &str) -> Cow<'_, str> {
    match word.bytes().any(|byte| byte == b',') {
        true => word.trim_end_matches(',').replacen(',', ".", 1).into(),
        false => word.into(),
    }
}

fn check_corner(corner: &str, counts: [usize; 3]) -> Result<()> {
    for ((word, count), list) in corner.split('/').zip(counts).zip(LISTS) {
        if word.is_empty() && list != LISTS[0] {
            continue;
        }
        let index: isize =
            word.parse().ok().with_context(|| format!("\"{word:.40}\" is not an index"))?;
        // Some exporters number coordinates and normals that they never write.
        let is_unwritten = list != LISTS[0] && (count == 0 || index == 0);
        let is_known = (1..=count).contains(&index.unsigned_abs());
        let is_harmless = is_unwritten && u32::try_from(index).is_ok();
        ensure!(is_known || is_harmless, "the index {index} is out of range for {count} {list}s");
    }
    Ok(())
}
