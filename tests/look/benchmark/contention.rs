//! What the system's clocks say of a second of drawing.

use carom::internals::bench::{Usage, machine_ticks};

#[test]
fn only_time_that_went_to_others_is_contention() {
    let cases = [
        ("alone", 1, 1.0, Some(0.0), 0.0, 0),
        ("a steady rival", 1, 0.5, Some(0.5), 0.0, 50),
        ("a rival on one core of four", 4, 3.0, Some(1.0), 0.0, 25),
        ("threads with too little work", 16, 4.0, Some(0.0), 0.0, 0),
        ("more threads than cores", 2, 2.0, Some(6.0), 0.0, 0),
        ("stolen time, and not charged to us", 1, 0.7, Some(0.0), 30.0, 30),
        ("stolen time, and charged to us", 1, 1.0, Some(0.0), 30.0, 30),
        ("a rival, and no clock of the queue", 1, 0.6, None, 0.0, 40),
        ("the serial fifth, and no such clock", 2, 1.8, None, 0.0, 0),
    ];
    for (name, cores, cpu, queued, stolen_ticks, percent) in cases {
        let usage = Usage { cpu, queued, wanted_ticks: 100.0, stolen_ticks };
        assert_eq!((100.0 * usage.contention(1.0, cores, 0.2)).round() as i32, percent, "{name}");
    }
}

#[test]
fn a_moment_is_too_short_to_judge() {
    let usage = Usage { cpu: 0.001, queued: Some(0.001), wanted_ticks: 1.0, stolen_ticks: 1.0 };
    assert_eq!(usage.contention(0.002, 1, 0.0), 0.0);
}

#[test]
fn idle_ticks_are_not_wanted() {
    assert_eq!(machine_ticks("cpu  100 20 30 9000 80 1 2 7 0 0\ncpu0 1"), Some([160.0, 7.0]));
    assert_eq!(machine_ticks("cpu  100 20 30 9000"), None);
}
