//! A report against an earlier one: which results belong together, and whether any got slower.

use anyhow::{Result, ensure};

use super::measurement::count_of;
use super::verdict::{Change, Timing, Verdict};
use super::{Measurement, Report};

/// Gives each result of `report` its change since `baseline`, if that has the same work. Returns
/// warnings of what makes the two hard to compare.
pub fn compare(report: &mut Report, baseline: &Report) -> Vec<String> {
    let mut warnings = differences(baseline, report);
    // Otherwise the calibration loop would cancel the very difference that is being measured.
    let is_same_rig = warnings.is_empty() && baseline.compiler == report.compiler;
    let results = &report.results;
    let partners: Vec<_> = results.iter().map(|now| partner(now, &baseline.results)).collect();
    // One thread is not slower for being held against two, if two were timed as well.
    let is_fair = |now: &Measurement, then: &Measurement| {
        is_same_setup(then, now)
            || !results.iter().any(|other| is_same_setup(then, other) && is_same_work(then, other))
    };
    let judged: Vec<_> = (results.iter().zip(&partners))
        .map(|(now, then)| then.is_some_and(|then| is_fair(now, then)))
        .collect();
    let count = judged.iter().filter(|&&is_judged| is_judged).count();
    for ((now, then), is_judged) in report.results.iter_mut().zip(partners).zip(judged) {
        let Some(then) = then else {
            warnings.push(why_unmatched(now, &baseline.results));
            continue;
        };
        let (label, is_alike) = (now.full_label(), is_same_setup(then, now));
        let is_same_picture = then.checksum == now.checksum;
        if !is_alike {
            warnings.push(format!("the baseline of {label} ran on {}", then.ran_on()));
        }
        if then.frames != now.frames {
            let frames = count_of(then.frames, "frame");
            warnings.push(format!("the baseline of {label} has {frames}, and so other views"));
        }
        if then.noisy {
            warnings.push(format!("the baseline of {label} was noisy"));
        }
        // Each back end rounds in its own way.
        if !is_same_picture && then.simd == now.simd {
            warnings.push(format!("the picture of {label} differs from the baseline's"));
        }
        let timing = |result| timing(result, is_alike, is_same_rig);
        now.change = is_judged.then(|| Change::between(timing(then), timing(now), count));
        now.baseline_median_ms = Some(then.median_ms);
        now.baseline_ran_on = Some(then.ran_on());
        now.baseline_same_picture = Some(is_same_picture);
    }
    warnings
}

/// Fails if a result of a compared `report` is slower by more than `percent` and more than the
/// noise, or if none was matched. Otherwise it returns warnings of what it could not tell.
pub fn gate(report: &Report, percent: f64) -> Result<Vec<String>> {
    let changes: Vec<_> = report.results.iter().filter_map(|it| Some((it, it.change?))).collect();
    ensure!(!changes.is_empty(), "nothing matched the baseline, so nothing was checked");
    let list = |is_wanted: &dyn Fn(&Change) -> bool| {
        let wanted = changes.iter().filter(|(_, change)| is_wanted(change));
        Vec::from_iter(wanted.map(|(result, change)| {
            format!("{} ({:+.1}%)", result.full_label(), 100.0 * (change.ratio - 1.0))
        }))
    };
    let failures = list(&|change| change.fails(percent));
    ensure!(
        failures.is_empty(),
        "slower than the baseline by more than {percent}%: {}",
        failures.join("; ")
    );
    let doubts = list(&|change| change.is_in_doubt(percent)).into_iter();
    let mut warnings: Vec<_> = doubts
        .map(|it| format!("{it} passes only for the noise; use a quiet machine, or more --runs"))
        .collect();
    if changes.iter().any(|(_, change)| change.verdict == Verdict::Unknown) {
        warnings.push("with one run on each side, the noise is not known; give --runs".into());
    }
    Ok(warnings)
}

/// Whether any of `results` seems slower than the `baseline` by more than `percent`.
pub fn seems_slower(results: Vec<Measurement>, baseline: &Report, percent: f64) -> bool {
    let mut report = Report::new(results);
    compare(&mut report, baseline);
    let mut changes = report.results.iter().filter_map(|result| result.change);
    changes.any(|change| change.fails(percent) || change.is_in_doubt(percent))
}

/// Processor times compare only between alike setups, and the calibration only on one rig too.
fn timing(result: &Measurement, is_alike: bool, is_same_rig: bool) -> Timing<'_> {
    let &Measurement { median_ms, contention, .. } = result;
    let cpu_ms = if is_alike { &result.cpu_ms[..] } else { &[] };
    let calibration_ms = if is_alike && is_same_rig { &result.calibration_ms[..] } else { &[] };
    Timing { median_ms, runs_ms: &result.runs_ms, cpu_ms, calibration_ms, contention }
}

fn differences(then: &Report, now: &Report) -> Vec<String> {
    let processor = |report: &Report| match (&then.machine, &now.machine, &report.machine) {
        (Some(_), Some(_), Some(it)) => {
            format!("{} with {}", report.cpu, count_of(it.logical_cores, "logical core"))
        }
        _ => report.cpu.clone(),
    };
    let mut warnings = Vec::new();
    if processor(then) != processor(now) {
        let (then, now) = (processor(then), processor(now));
        warnings.push(format!("the processor differs: the baseline ran on {then}, not {now}"));
    }
    if then.build.contains(" debug ") != now.build.contains(" debug ") {
        warnings.push("a debug build is compared with a release build".into());
    }
    if then.score.as_ref().zip(now.score.as_ref()).is_some_and(|(a, b)| a.version != b.version) {
        warnings.push("the scores are of different suites, and do not compare".into());
    }
    warnings
}

/// Of several, it prefers the same threads, and then the same back end; so a run on one machine
/// compares with that on another.
fn partner<'a>(now: &Measurement, earlier: &'a [Measurement]) -> Option<&'a Measurement> {
    let same_work = earlier.iter().filter(|then| is_same_work(then, now));
    same_work
        .max_by_key(|it| (it.threads == now.threads, it.simd == now.simd, it.scene == now.scene))
}

fn is_same_setup(a: &Measurement, b: &Measurement) -> bool {
    (a.threads, &a.simd) == (b.threads, &b.simd)
}

pub fn is_same_work(a: &Measurement, b: &Measurement) -> bool {
    let is_same_scene = || match (&a.content, &b.content) {
        (Some(a), Some(b)) => a == b,
        _ if a.triangles != b.triangles => false,
        // The first release stored no fingerprint, so a file's name or its picture has to do.
        _ => {
            let ((a_file, a_options), (b_file, b_options)) = (parts(&a.scene), parts(&b.scene));
            let is_file = a.content.is_some() || b.content.is_some();
            a_options == b_options && (a_file == b_file || is_file && a.checksum == b.checksum)
        }
    };
    (a.width, a.height, &a.filter, a.exact, a.window)
        == (b.width, b.height, &b.filter, b.exact, b.window)
        && is_same_scene()
}

/// A result's name as a file without its folder, and options.
fn parts(scene: &str) -> (&str, &str) {
    let (path, options) = scene.split_once(" --").unwrap_or((scene, ""));
    (path.rsplit(['/', '\\']).next().unwrap_or(path), options)
}

fn why_unmatched(now: &Measurement, earlier: &[Measurement]) -> String {
    let mut namesakes = earlier.iter().filter(|then| then.scene == now.scene).peekable();
    let has_changed = namesakes.peek().is_some()
        && namesakes.all(|then| then.content.is_some() && then.content != now.content);
    match has_changed {
        true => format!("the files of {} have changed since the baseline", now.scene),
        false => format!("the baseline has no run of {} with these options", now.label()),
    }
}
