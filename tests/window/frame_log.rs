//! `--frame-log`.

use std::fs;

use crate::desk::{Desk, Process, until};

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn each_frame_has_a_line_whose_stages_add_up() {
    let desk = Desk::new();
    let log = || fs::read_to_string(desk.folder.path().join("frames.csv")).unwrap();
    let (game, _) = desk.open(&mut desk.carom("--mute --quality low --frame-log frames.csv"));
    desk.go_on();
    until("a frame of play", || log().contains(",classic,playing,640,480,low,"));
    crate::terminate(&desk, game);

    let log = log();
    let (header, lines) = log.split_once('\n').unwrap();
    assert!(include_str!("../../docs/benchmarking.md").contains(header));
    for (frame, line) in lines.lines().enumerate() {
        let cells: Vec<_> = line.split(',').collect();
        assert_eq!((cells[0], cells.len()), (&*frame.to_string(), header.split(',').count()));
        let ms: Vec<f32> = cells[9..].iter().map(|cell| cell.parse().unwrap()).collect();
        assert!(ms[0] > 0.0 && (ms[0] - ms[1..8].iter().sum::<f32>()).abs() < 0.01, "{line}");
    }

    let mut refused = Process::start(&mut desk.carom("--frame-log nowhere/a.csv"));
    assert_eq!(refused.exit_status().code(), Some(1));
    assert!(desk.stderr().contains("cannot write the frame log nowhere/a.csv"));
}
