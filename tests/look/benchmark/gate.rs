//! The gate, on seeded noise.

use carom::internals::bench::{Clock, Measurement, Report, Verdict, compare, gate};

use super::{Noise, report, result};

const TRIES: usize = 1000;

fn fails(then: &Report, mut now: Report) -> bool {
    compare(&mut now, then);
    gate(&now, 10.0).is_err()
}

/// How many of the tries fail. `scene` makes one scene of a list, then and now.
fn failures(scenes: usize, scene: impl Fn(&mut Noise, usize) -> [Measurement; 2]) -> usize {
    let mut noise = Noise::new(15);
    let one_try = |_: &usize| {
        let pairs = (0..scenes).map(|index| {
            scene(&mut noise, index).map(|it| Measurement { scene: index.to_string(), ..it })
        });
        let (then, now): (Vec<_>, Vec<_>) = pairs.map(Into::into).unzip();
        fails(&report(then), report(now))
    };
    (0..TRIES).filter(one_try).count()
}

fn quiet(noise: &mut Noise, true_ms: f64, runs: usize) -> Measurement {
    let runs = noise.runs(true_ms, runs);
    Measurement { cpu_ms: runs.clone(), ..result("", &runs) }
}

/// Another program has half of the core, all the time.
fn contended(noise: &mut Noise, true_ms: f64) -> Measurement {
    let cpu_ms = noise.runs(true_ms, 10);
    Measurement { cpu_ms, contention: 0.5, ..result("", &noise.runs(2.0 * true_ms, 10)) }
}

#[test]
fn the_same_program_passes() {
    let alarms = failures(10, |noise, _| [quiet(noise, 10.0, 10), quiet(noise, 10.0, 10)]);
    assert!(alarms <= TRIES / 100, "{alarms}");
    // A bare threshold on single runs is what cries wolf.
    let alarms = failures(10, |noise, _| [quiet(noise, 10.0, 1), quiet(noise, 10.0, 1)]);
    assert!(alarms > TRIES / 2, "{alarms}");
}

#[test]
fn a_true_fifth_is_caught() {
    let all_slower = failures(10, |noise, _| [quiet(noise, 10.0, 10), quiet(noise, 12.0, 10)]);
    assert_eq!(all_slower, TRIES);
    let lone = failures(1, |noise, _| [quiet(noise, 10.0, 10), quiet(noise, 12.0, 10)]);
    let one_of_ten = failures(10, |noise, index| {
        [quiet(noise, 10.0, 10), quiet(noise, if index == 3 { 12.0 } else { 10.0 }, 10)]
    });
    assert!(lone >= TRIES * 88 / 100 && one_of_ten >= TRIES * 80 / 100, "{lone}, {one_of_ten}");
}

#[test]
fn a_steady_rival_neither_fails_the_gate_nor_hides_a_slowdown() {
    let alarms = failures(10, |noise, _| [quiet(noise, 10.0, 10), contended(noise, 10.0)]);
    let caught = failures(10, |noise, _| [contended(noise, 10.0), quiet(noise, 12.0, 10)]);
    assert!(alarms <= TRIES / 100 && caught == TRIES, "{alarms}, {caught}");
}

/// As measured on a virtual machine whose cores are halves of the host's: a run is at full speed
/// or takes half as long again.
#[test]
fn runs_of_two_speeds_neither_fail_the_gate_nor_hide_a_slowdown() {
    let shared = |noise: &mut Noise, true_ms: f64| {
        let run = |_| true_ms * noise.factor(0.03) * if noise.uniform() < 0.55 { 1.5 } else { 1.0 };
        result("", &Vec::from_iter((0..20).map(run)))
    };
    let alarms = failures(3, |noise, _| [shared(noise, 10.0), shared(noise, 10.0)]);
    let caught = failures(3, |noise, _| [shared(noise, 10.0), shared(noise, 12.0)]);
    assert!(alarms <= TRIES / 100 && caught >= TRIES * 99 / 100, "{alarms}, {caught}");
}

/// Every run of a process falls in one spell, which slows the scene by about as much as the loop.
fn in_spell(noise: &mut Noise, true_ms: f64, spell: f64) -> Measurement {
    let power = 0.85 + 0.3 * noise.uniform();
    let runs = noise.runs(true_ms * spell.powf(power), 20);
    let calibration_ms = runs.iter().map(|_| 0.1 * spell * noise.factor(0.02)).collect();
    Measurement { calibration_ms, ..result("", &runs) }
}

#[test]
fn a_slow_spell_that_outlasts_a_benchmark_neither_fails_the_gate_nor_hides_a_slowdown() {
    let alarms = failures(3, |noise, _| [in_spell(noise, 10.0, 1.0), in_spell(noise, 10.0, 1.35)]);
    let caught = failures(3, |noise, _| [in_spell(noise, 10.0, 1.35), in_spell(noise, 12.0, 1.0)]);
    assert!(alarms <= TRIES / 100 && caught >= TRIES * 95 / 100, "{alarms}, {caught}");
}

#[test]
fn another_processor_or_compiler_keeps_all_of_its_gain() {
    let timed = |ms: f64| Measurement { calibration_ms: vec![ms; 3], ..result("lit", &[ms; 3]) };
    let (then, now) = (report([timed(10.0)]), report([timed(5.0)]));
    for (mut now, ratio) in [
        (now.clone(), 1.0),
        (Report { cpu: "6502".into(), ..now.clone() }, 0.5),
        (Report { compiler: Some("rustc 2".into()), ..now }, 0.5),
    ] {
        compare(&mut now, &then);
        assert_eq!(now.results[0].change.unwrap().ratio, ratio);
    }
}

#[test]
fn a_baseline_with_no_runs_or_processor_time_still_serves() {
    let old = || Measurement { runs_ms: Vec::new(), ..result("", &[10.0]) };
    let alarms = failures(10, |noise, _| [old(), contended(noise, 10.0)]);
    let caught = failures(10, |noise, _| [old(), quiet(noise, 13.0, 10)]);
    assert!(alarms <= TRIES / 100 && caught >= TRIES * 99 / 100, "{alarms}, {caught}");
}

#[test]
fn a_slowdown_must_be_over_both_the_percentage_and_the_noise() {
    let then = report([result("lit", &[10.0, 10.0, 10.0])]);
    for (runs, verdict, passes, doubts) in [
        ([10.5, 10.5, 10.5], Verdict::Slower, true, 0),
        ([11.5, 11.5, 11.5], Verdict::Slower, false, 0),
        ([9.0, 11.5, 14.0], Verdict::Noise, true, 1),
        ([5.0, 5.0, 5.1], Verdict::Faster, true, 0),
    ] {
        let mut now = report([result("lit", &runs)]);
        assert!(compare(&mut now, &then).is_empty());
        assert_eq!(now.results[0].change.unwrap().verdict, verdict, "{runs:?}");
        assert_eq!(gate(&now, 10.0).ok().map(|it| it.len()), passes.then_some(doubts), "{runs:?}");
    }
}

#[test]
fn an_edited_median_is_a_budget_by_either_clock() {
    let timed = contended(&mut Noise::new(2), 10.0);
    let budget = Measurement { median_ms: timed.median_ms / 2.0, ..timed.clone() };
    let mut now = report([timed]);
    compare(&mut now, &report([budget]));
    let change = now.results[0].change.unwrap();
    assert!(change.clock == Clock::Cpu && (change.ratio - 2.0).abs() < 1e-9, "{change:?}");
}

#[test]
fn one_thread_is_not_held_against_two_that_were_timed_again() {
    let two = result("lit", &[5.0, 5.0]);
    let one = Measurement { threads: 1, ..result("lit", &[10.0, 10.0]) };
    assert!(!fails(&report([two.clone()]), report([one.clone(), two.clone()])));
    assert!(fails(&report([two]), report([one])));
}

#[test]
fn it_says_what_differs() {
    let then = report([result("lit", &[5.0])]);
    let changed = Measurement { checksum: "0".into(), ..result("lit", &[5.0]) };
    let mut now = Report { cpu: "6502".into(), ..report([changed, result("dense", &[5.0])]) };
    assert_eq!(
        compare(&mut now, &then),
        [
            "the processor differs: the baseline ran on Z80, not 6502",
            "the picture of lit 1920x1080 avx2, 2 threads differs from the baseline's",
            "the baseline has no run of dense 1920x1080 avx2 with these options",
        ]
    );
}

#[test]
fn it_warns_of_a_baseline_that_was_noisy_or_saw_other_views() {
    let then = Measurement { frames: 977, noisy: true, ..result("lit", &[5.0]) };
    assert_eq!(
        compare(&mut report([result("lit", &[5.0])]), &report([then])),
        [
            "the baseline of lit 1920x1080 avx2, 2 threads has 977 frames, and so other views",
            "the baseline of lit 1920x1080 avx2, 2 threads was noisy",
        ]
    );
}
