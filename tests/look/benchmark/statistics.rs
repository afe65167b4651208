//! Intervals, and the score.

use carom::internals::bench::{Points, Report, SUITE, Series, StandardError, median, student_t};

use super::{Noise, result};

#[test]
fn students_t_is_that_of_the_tables() {
    let cases = [
        (0.95, 1, 12.706),
        (0.95, 2, 4.303),
        (0.95, 5, 2.571),
        (0.99, 10, 3.169),
        (0.95, 1000, 1.962),
    ];
    for (confidence, freedom, t) in cases {
        assert!((student_t(confidence, freedom) - t).abs() < 1e-3, "{freedom}");
    }
}

#[test]
fn about_95_intervals_in_100_hold_the_truth() {
    let mut noise = Noise::new(1);
    for count in [2, 3, 5, 7, 10, 30] {
        let holds = |_: &i32| {
            let runs: Vec<_> = (0..count).map(|_| 8.0 * noise.factor(0.05)).collect();
            let [low, high] =
                StandardError::of_median(&runs).unwrap().interval(median(&runs), 0.95);
            (low..high).contains(&8.0)
        };
        let held = (0..2000).filter(holds).count();
        assert!((1860..1960).contains(&held), "{held} of 2000, with {count} runs");
    }
}

#[test]
fn one_run_has_no_interval_and_one_wild_run_does_not_widen_it() {
    assert!(StandardError::of_median(&[5.0]).is_none());
    let interval =
        |last| StandardError::of_median(&[4.9, 5.0, 5.0, 5.1, last]).unwrap().interval(5.0, 0.95);
    assert_eq!(interval(5.2), interval(50.0));
}

#[test]
fn frames_that_jump_alike_in_every_run_are_not_noise() {
    assert!(!Series([5.0, 9.0, 5.0].repeat(3)).has_noisy_runs(3));
    assert!(Series(vec![5.0, 9.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.0]).has_noisy_runs(3));
}

#[test]
fn points_are_ten_times_the_geometric_mean_of_the_frame_rates() {
    let points = Points::new(1, &[&[10.0, 5.0, 20.0], &[40.0, 20.0, 80.0]]);
    assert_eq!(Vec::from_iter(points.runs.iter().map(|it| it.round())), [500.0, 1000.0, 250.0]);
    let [low, high] = points.interval.unwrap();
    assert!(points.value.round() == 500.0 && low < 250.0 && high > 1000.0);
}

#[test]
fn the_first_suite_stays_as_it_was_published() {
    let scenes = Vec::from_iter(SUITE.scenes.iter().map(ToString::to_string)).join(" ");
    assert_eq!(scenes, "classic lit dense overdraw shadows lights particles skinned atrium");
    let work = (SUITE.size, SUITE.plan.warm_up, SUITE.plan.frames);
    assert_eq!((SUITE.version, work), (1, ([1920, 1080], 1, 6)));
}

#[test]
fn a_sweep_has_its_speed_up_over_the_fewest_threads() {
    let mut results = vec![result("lit", &[3.0]), result("lit", &[12.0]), result("dense", &[9.0])];
    (results[0].threads, results[1].threads) = (8, 1);
    let speedups = Report::new(results).results.into_iter().map(|it| it.thread_speedup);
    assert_eq!(Vec::from_iter(speedups), [Some(4.0), Some(1.0), None]);
}
