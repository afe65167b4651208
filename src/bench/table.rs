//! A report as text.

use super::{Measurement, Report};
use crate::files::printable;

/// A column's heading, and its cell for one measurement.
type Column = (&'static str, fn(&Measurement) -> String);

const SUBJECT: [Column; 4] = [
    ("scene", |m| printable(&m.scene)),
    ("size", |m| format!("{}x{}", m.width, m.height)),
    ("simd", |m| m.simd.into()),
    ("threads", |m| m.threads.to_string()),
];

const SPEED: [Column; 6] = [
    ("median ms", |m| format!("{:.2}{}", m.median_ms, if m.noisy { "*" } else { " " })),
    ("p99 ms", |m| format!("{:.2}", m.p99_ms)),
    ("worst ms", |m| format!("{:.2}", m.worst_ms)),
    ("fps", |m| format!("{:.1}", m.fps)),
    ("Mpixel/s", |m| format!("{:.0}", m.pixels_per_second / 1e6)),
    ("Mtri/s", |m| format!("{:.2}", m.triangles_per_second / 1e6)),
];

const BASELINE: [Column; 3] = [
    ("baseline", |m| printable(m.baseline_ran_on.as_deref().unwrap_or("-"))),
    ("baseline ms", |m| m.baseline_median_ms.map_or("-".into(), |then| format!("{then:.2}"))),
    ("speed-up", |m| {
        m.baseline_median_ms.map_or("-".into(), |then| format!("{:.2}x", then / m.median_ms))
    }),
];

const STAGES: [Column; 6] = [
    ("geometry", |m| format!("{:.2}", m.stages_ms.geometry)),
    ("visibility", |m| format!("{:.2}", m.stages_ms.visibility)),
    ("shading", |m| format!("{:.2}", m.stages_ms.shading)),
    ("present", |m| if m.window { format!("{:.2}", m.stages_ms.present) } else { "-".into() }),
    ("serial", |m| format!("{:.1}%", 100.0 * m.serial_ms / m.median_ms)),
    ("checksum", |m| m.checksum.clone()),
];

const DEFINITIONS: &str = "\
p99: 99 frames in 100 took no longer. fps: frames over total time. Mtri/s: all triangles, seen or not.
Stages: median ms. serial: the part of a frame that more threads cannot shorten.
checksum: of the middle picture; it holds for one kind of processor and one back end.
";

pub fn table(report: &Report) -> String {
    let Report { cpu, build, results, .. } = report;
    let Some(first) = results.first() else { return String::new() };
    let lighting = if first.exact { "every pixel lit" } else { "flat surfaces lit on a grid" };
    let has_baseline = results.iter().any(|result| result.baseline_median_ms.is_some());
    let speed = [&SUBJECT[..], &SPEED[..], if has_baseline { &BASELINE } else { &[] }].concat();
    let mut frames: Vec<_> = results.iter().map(|result| result.frames.to_string()).collect();
    frames.dedup();
    format!(
        "{cpu}; {build}\n{} frames; {} filter; {lighting}\n\n{}\n{}\n{DEFINITIONS}",
        frames.join(", then "),
        first.filter,
        align(&speed, results),
        align(&[&SUBJECT, &STAGES[..]].concat(), results),
    )
}

/// Lines of cells, with the first column to the left and the others to the right.
fn align(columns: &[Column], results: &[Measurement]) -> String {
    let mut lines = vec![String::new(); results.len() + 1];
    for (index, (heading, cell)) in columns.iter().enumerate() {
        let cells: Vec<_> =
            [heading.to_string()].into_iter().chain(results.iter().map(cell)).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line +=
                &if index == 0 { format!("{cell:<width$}") } else { format!("  {cell:>width$}") };
        }
    }
    lines.join("\n") + "\n"
}

/// One line for each frame.
pub fn csv(report: &Report) -> String {
    let mut text = String::from("scene,width,height,threads,simd,frame,ms\n");
    for Measurement { scene, width, height, threads, simd, series, .. } in &report.results {
        let scene = csv_text(scene);
        for (frame, time) in (1..).zip(&series.0) {
            text += &format!("{scene},{width},{height},{threads},{simd},{frame},{time:.4}\n");
        }
    }
    text
}

/// A file is named by its path, which may hold anything.
fn csv_text(name: &str) -> String {
    // A spreadsheet would take these for the start of a formula, and this is the same path.
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let name = printable(format_args!("{}{name}", if is_formula { "./" } else { "" }));
    if name.contains([',', ';', '"']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}
