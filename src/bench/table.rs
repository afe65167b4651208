//! Reports as text.

use super::baseline::is_same_work;
use super::layout::{Column, grid, paragraph};
use super::measurement::count_of;
use super::score::{Points, Score};
use super::verdict::{Clock, Verdict};
use super::{Measurement, Report};
use crate::files::printable;

/// A column's heading, and its cell for one result. A column with no cells is left out.
type Figure = (&'static str, fn(&Measurement) -> Option<String>);

/// A column of these whose cells are all alike is said once, above the tables.
const SETUP: [fn(&Measurement) -> String; 2] =
    [|m| format!("{}x{}", m.width, m.height), |m| m.simd.clone()];

const MEDIAN: Figure = ("median ms", |m| {
    let mark = [(m.contended, '!'), (m.noisy, '*')].iter().find(|it| it.0).map_or(' ', |it| it.1);
    Some(format!("{:.2}{mark}", m.median_ms))
});
const MARGIN: Figure =
    ("+/-", |m| Some(format!("{:.1}%", 100.0 * (m.interval_ms?[1] / m.median_ms - 1.0))));
const FPS: Figure = ("fps", |m| Some(format!("{:.1}", m.fps)));
const SPEEDUP: Figure = ("speed-up", |m| Some(format!("{:.2}x", m.thread_speedup?)));

const SPEED: [Figure; 5] = [
    MEDIAN,
    MARGIN,
    ("p99 ms", |m| Some(format!("{:.2}", m.p99_ms))),
    ("worst ms", |m| Some(format!("{:.2}", m.worst_ms))),
    FPS,
];

const THROUGHPUT: [Figure; 4] = [
    ("Mpixel/s", |m| Some(format!("{:.0}", m.pixels_per_second / 1e6))),
    ("Mtri/s", |m| Some(format!("{:.2}", m.triangles_per_second / 1e6))),
    ("load ms", |m| Some(format!("{:.0}", m.load_ms?))),
    ("peak MB", |m| m.load_ms.and(m.peak_memory_bytes).map(|bytes| (bytes >> 20).to_string())),
];

const STAGES: [Figure; 5] = [
    ("geometry", |m| Some(format!("{:.2}", m.stages_ms.geometry))),
    ("visibility", |m| Some(format!("{:.2}", m.stages_ms.visibility))),
    ("shading", |m| Some(format!("{:.2}", m.stages_ms.shading))),
    ("present", |m| m.window.then(|| format!("{:.2}", m.stages_ms.present))),
    ("serial", |m| Some(format!("{:.1}%", 100.0 * m.serial_ms / m.median_ms))),
];

const CHECKSUM: Figure = ("checksum", |m| Some(m.checksum.clone()));

const CHANGE: [Figure; 4] = [
    ("machine", |m| Some(format!("{:.2}x", 1.0 / m.change?.drift?))),
    ("speed-up", |m| {
        let ratio = m.change.map_or(m.median_ms / m.baseline_median_ms?, |change| change.ratio);
        Some(format!("{:.2}x", 1.0 / ratio))
    }),
    ("interval", |m| {
        let [least, most] = m.change?.interval.map(|[low, high]| [1.0 / high, 1.0 / low])?;
        Some(if most < 100.0 { format!("{least:.2}-{most:.2}") } else { format!(">{least:.2}") })
    }),
    ("verdict", |m| {
        let verdict = match m.change?.verdict {
            Verdict::Faster => "faster",
            Verdict::Slower => "slower",
            Verdict::Noise => "noise",
            Verdict::Unknown => "unknown",
        };
        Some(format!("{verdict}{}", if m.change?.clock == Clock::Cpu { " (cpu)" } else { "" }))
    }),
];

/// A line for below the tables, and whether a result needs it.
type Note = (&'static str, fn(&Measurement) -> bool);

const DEFINITIONS: &str = "\
p99: 99 frames in 100 took no longer. fps: frames over total time.
Mtri/s: all triangles, seen or not. Stages: median ms.
serial: the part of a frame that more threads cannot shorten.
checksum: of the middle picture; it holds for one processor and back end.
";

const NOTES: [Note; 5] = [
    ("peak MB: of the whole process so far. Time a model alone to get its own.", |m| {
        m.load_ms.and(m.peak_memory_bytes).is_some()
    }),
    ("+/-: the 95% interval, from the spread between runs.", |m| m.interval_ms.is_some()),
    ("speed-up: over the fewest threads.", |m| m.thread_speedup.is_some()),
    ("*: its frame times were uneven.", |m| m.noisy && !m.contended),
    ("!: other programs took over a tenth of its time.", |m| m.contended),
];

const CHANGE_NOTES: [Note; 5] = [
    ("These times leave out runs that took over 15% longer than the quickest.", |m| {
        m.change.is_some_and(|change| change.interval.is_some() && change.drift.is_none())
    }),
    ("machine: its own change of speed, by a fixed loop. The speed-up leaves it out.", |m| {
        m.change.is_some_and(|change| change.drift.is_some())
    }),
    ("noise: the 95% interval of the speed-up includes 1.", |m| {
        m.change.is_some_and(|change| change.verdict == Verdict::Noise)
    }),
    ("unknown: one run on each side cannot show the noise; give --runs.", |m| {
        m.change.is_some_and(|change| change.verdict == Verdict::Unknown)
    }),
    ("(cpu): by processor time, since other programs were running.", |m| {
        m.change.is_some_and(|change| change.clock == Clock::Cpu)
    }),
];

/// What `carom bench` prints. `report` has been compared with the `baseline`, if there is one.
pub fn table(report: &Report, baseline: Option<&Report>) -> String {
    let results = &report.results;
    let mut parts = vec![provenance("", report) + &conditions(results)];
    if report.score.is_some() {
        parts.push(figures(results, &[MEDIAN, MARGIN, FPS, SPEEDUP]));
        parts.push(notes(results, &NOTES));
    } else {
        parts.push(figures(results, &[&SPEED[..], &[SPEEDUP]].concat()));
        parts.push(figures(results, &STAGES));
        parts.push(figures(results, &[&THROUGHPUT[..], &[CHECKSUM]].concat()));
        parts.push(DEFINITIONS.to_owned() + &notes(results, &NOTES));
    }
    if let Some(baseline) = baseline {
        parts.push(provenance("Baseline: ", baseline));
        parts.push(changes(results, ["then ms", "now ms"]));
        parts.push(notes(results, &CHANGE_NOTES));
        parts.extend(baseline.score.as_ref().map(|it| score("Baseline's score", it)));
    }
    parts.extend(report.score.as_ref().map(|it| score("Carom score", it)));
    join(parts)
}

/// What `carom compare` prints of two files, given their names. `b` has been compared with `a`.
pub fn side_by_side([a_name, b_name]: [&str; 2], a: &Report, b: &Report) -> String {
    let is_missing = |then: &&Measurement| {
        !b.results.iter().any(|now| {
            is_same_work(then, now) && now.baseline_ran_on.as_ref() == Some(&then.ran_on())
        })
    };
    let missing = (a.results.iter().filter(is_missing))
        .map(|it| paragraph(&format!("Only in A: {}, {:.2} ms", it.full_label(), it.median_ms)));
    let mut parts = vec![
        paragraph(&format!("A: {a_name}")) + &provenance("", a),
        paragraph(&format!("B: {b_name}")) + &provenance("", b) + &conditions(&b.results),
        changes(&b.results, ["A ms", "B ms"]),
        missing.collect(),
        "speed-up: of B over A.\n".to_owned() + &notes(&b.results, &CHANGE_NOTES),
    ];
    parts.extend(a.score.as_ref().map(|it| score("A's score", it)));
    parts.extend(b.score.as_ref().map(|it| score("B's score", it)));
    join(parts)
}

fn join(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// The machine and the build.
fn provenance(title: &str, report: &Report) -> String {
    let mut lines = vec![format!("{title}{}", report.cpu)];
    if let Some(machine) = &report.machine {
        let cores = machine.physical_cores.map(|cores| format!("{}, ", count_of(cores, "core")));
        let (cores, threads) =
            (cores.unwrap_or_default(), count_of(machine.logical_cores, "thread"));
        let gigabytes = machine.memory_bytes as f64 / f64::from(1 << 30);
        lines[0] += &format!("; {cores}{threads}; {gigabytes:.1} GB");
        let caches = machine.cache_bytes.iter().map(|(name, &bytes)| match bytes % (1 << 20) {
            0 => format!("{name} {} MB", bytes >> 20),
            _ => format!("{name} {} KB", bytes >> 10),
        });
        lines.extend([Vec::from_iter(caches).join(", "), machine.system.clone()]);
    }
    let commit = report.commit.as_ref().map(|commit| format!(", commit {commit}"));
    lines.push(format!("{}{}", report.build, commit.unwrap_or_default()));
    lines.extend(report.compiler.clone());
    lines.iter().map(|line| paragraph(line)).collect()
}

/// What the results have in common.
fn conditions(results: &[Measurement]) -> String {
    let Some(first) = results.first() else { return String::new() };
    let mut words: Vec<_> = SETUP.iter().filter_map(|&cell| shared(results, cell)).collect();
    let mut frames: Vec<_> = results.iter().map(|result| result.frames.to_string()).collect();
    frames.dedup();
    let runs = if first.runs > 1 { format!("{} runs of ", first.runs) } else { String::new() };
    words.push(format!("{runs}{} frames", frames.join(", then ")));
    words.push(format!("{} filter", first.filter));
    words.push(if first.exact { "every pixel lit" } else { "lit on a grid" }.into());
    paragraph(&words.join("; "))
}

fn shared(results: &[Measurement], cell: fn(&Measurement) -> String) -> Option<String> {
    results.first().map(cell).filter(|first| results.iter().all(|it| cell(it) == *first))
}

fn figures(results: &[Measurement], figures: &[Figure]) -> String {
    let mut keys = Vec::new();
    for (heading, cell) in ["size", "simd"].into_iter().zip(SETUP) {
        if shared(results, cell).is_none() {
            keys.push(Column::new(heading, results.iter().map(cell)));
        }
    }
    keys.push(Column::new("threads", results.iter().map(|it| it.threads.to_string())));
    let filled = figures.iter().filter(|(_, cell)| results.iter().any(|it| cell(it).is_some()));
    let columns = filled.map(|(heading, cell)| {
        Column::new(heading, results.iter().map(|it| cell(it).unwrap_or("-".into())))
    });
    let names = Column::new("scene", results.iter().map(|it| it.scene.clone()));
    grid(&names, &keys, &Vec::from_iter(columns))
}

fn changes(results: &[Measurement], [then, now]: [&'static str; 2]) -> String {
    let times: [Figure; 3] = [
        ("against", |m| m.baseline_ran_on.clone().filter(|then| *then != m.ran_on())),
        (then, |m| {
            Some(format!("{:.2}", m.change.map_or(m.baseline_median_ms?, |it| it.compared_ms[0])))
        }),
        (now, |m| Some(format!("{:.2}", m.change.map_or(m.median_ms, |it| it.compared_ms[1])))),
    ];
    figures(results, &[&times[..], &CHANGE].concat())
}

fn notes(results: &[Measurement], notes: &[Note]) -> String {
    let needed = notes.iter().filter(|(_, is_needed)| results.iter().any(is_needed));
    needed.map(|(note, _)| paragraph(note)).collect()
}

fn score(title: &str, score: &Score) -> String {
    let line = |name: &str, points: &Points| {
        let interval = match points.interval {
            Some([low, high]) => format!("95% interval {low:.0} to {high:.0}"),
            None => "one run gives no interval".into(),
        };
        paragraph(&format!("  {name:<18}{:>6.0}   ({interval})", points.value))
    };
    paragraph(&format!("{title}, version {}", score.version))
        + &line("One thread", &score.single)
        + &line(&format!("All threads ({})", score.multi.threads), &score.multi)
}

/// One line for each frame. Several runs add a column.
pub fn csv(report: &Report) -> String {
    let has_runs = report.results.iter().any(|result| result.runs > 1);
    let mut text = String::from("scene,width,height,threads,simd,frame,ms");
    text += if has_runs { ",run\n" } else { "\n" };
    for Measurement { scene, width, height, threads, simd, frames, series, .. } in &report.results {
        let scene = csv_text(scene);
        for (index, time) in series.0.iter().enumerate() {
            let (run, frame) = (index / frames + 1, index % frames + 1);
            let run = if has_runs { format!(",{run}") } else { String::new() };
            text += &format!("{scene},{width},{height},{threads},{simd},{frame},{time:.4}{run}\n");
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
