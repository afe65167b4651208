//! Tables that fit a terminal, and plots that can be read.

use std::collections::BTreeSet;

use carom::internals::bench::{Measurement, Report, compare, csv, plot, side_by_side, table};

use super::{report, result};

/// The manual's sweep of 24 results, with this name for its second scene.
fn sweep(name: &str) -> Report {
    let mut results = Vec::new();
    for scene in ["lit", name] {
        for (width, height) in [(1280, 720), (7680, 4320)] {
            for simd in ["avx2", "portable"] {
                for threads in [1, 2, 256] {
                    let time = (width * simd.len() * scene.len()) as f64 / threads as f64;
                    let timed = result(scene, &[time, 1.1 * time, 1.2 * time]);
                    results.push(Measurement {
                        width,
                        height,
                        threads,
                        simd: simd.into(),
                        window: true,
                        interval_ms: Some([time / 9.0, time * 9.0]),
                        load_ms: Some(123_456.0),
                        peak_memory_bytes: Some(1 << 36),
                        contention: 0.5,
                        contended: true,
                        cpu_ms: timed.runs_ms.clone(),
                        ..timed
                    });
                }
            }
        }
    }
    Report { cpu: name.into(), ..Report::new(results) }
}

#[test]
fn every_table_fits_80_columns_whatever_the_names() {
    let long = ["a/folder/".repeat(30), "旗".repeat(60), "旗".repeat(7), "\u{1b}[2J\n".repeat(20)];
    for name in long.iter().map(String::as_str).chain(["dense"]) {
        let (mut then, mut now) = (sweep(name), sweep(name));
        (then.results[0].simd, then.results[1].median_ms) = (name.into(), 1e-9);
        then.results.truncate(20);
        compare(&mut now, &then);
        let text = table(&now, Some(&then)) + &side_by_side([name, name], &then, &now);
        for line in text.lines() {
            let width = line.chars().count() + line.matches('旗').count();
            assert!(width <= 80 && !line.contains(char::is_control), "{line}");
        }
        for heading in ["p99 ms", "present", "checksum", "load ms", "verdict", "speed-up"] {
            assert!(
                text.lines().any(|it| it.starts_with("scene") && it.contains(heading)),
                "{heading}"
            );
        }
    }
}

#[test]
fn two_reports_stand_side_by_side() {
    let a = report([result("lit", &[10.0, 10.0]), result("dense", &[30.0, 30.0])]);
    let mut b = report([result("lit", &[8.0, 8.0]), result("race", &[7.0, 7.0])]);
    compare(&mut b, &a);
    let expected = "\
scene  threads   A ms  B ms  speed-up   interval  verdict
lit          2  10.00  8.00     1.25x  1.21-1.29   faster
race         2      -  7.00         -          -        -

Only in A: dense 1920x1080 avx2, 2 threads, 30.00 ms
";
    let text = side_by_side(["a.json", "b.json"], &a, &b);
    assert!(text.contains(expected), "{text}");
}

#[test]
fn the_csv_numbers_the_runs_if_there_are_several() {
    let text = csv(&report([result("lit", &[1.0, 2.0])]));
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "scene,width,height,threads,simd,frame,ms,run");
    assert_eq!(lines[3..5], ["lit,1920,1080,2,avx2,3,1.0000,1", "lit,1920,1080,2,avx2,1,2.0000,2"]);
}

fn attribute<'a>(tag: &'a str, name: &str) -> &'a str {
    tag.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
}

#[test]
fn no_chart_has_two_lines_of_one_colour_and_every_legend_is_on_the_page() {
    let mut report = sweep(&"<b>&\u{7}".repeat(30));
    let many = (1..=16).map(|threads| Measurement { threads, ..result("race", &[5.0]) });
    report.results.extend(many);
    let svg = plot(&report).unwrap();
    assert!(!svg.contains("<b>") && !svg.contains('\u{7}'));
    let number = |tag, name| attribute(tag, name).parse::<f64>().unwrap();
    let (mut colors, mut entries) = (BTreeSet::new(), 0);
    let lines: Vec<_> = svg.lines().collect();
    for window in lines.windows(3) {
        let &[swatch, label, text] = window else { unreachable!() };
        if swatch.starts_with("<polyline") {
            colors.clear();
        } else if swatch.starts_with("<rect") && label.contains("monospace") {
            assert!(colors.insert(attribute(swatch, "fill")), "{text}");
            let letters =
                text.len() - 3 * text.matches("t;").count() - 4 * text.matches("&amp;").count();
            let width = 0.61 * number(label, "font-size") * letters as f64;
            assert!(number(label, "x") % 550.0 + width <= 550.0, "{text}");
            assert!(number(label, "y") + 15.0 <= number(lines[0], "height"), "{text}");
            entries += 1;
        }
    }
    // One for each result, and one for each sweep of threads.
    assert_eq!(entries, 40 + 9);
}
