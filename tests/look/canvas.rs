use std::f32::consts::PI;

use carom::internals::canvas::{Align, Canvas, Color, Face, Rect, Style, Typesetter};
use carom::raster::Image;
use glam::Vec2;

use super::{color, extent, total_light};

fn drawn(width: usize, height: usize, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut image = Image::new(width, height);
    draw(&mut Canvas::new(&mut image.frame()));
    image
}

fn draw_everything(canvas: &mut Canvas, corner: Vec2, size: f32) {
    let at = |x, y| corner + Vec2::new(x, y) * size;
    let (rect, paint) = (Rect { min: corner, max: at(1.0, 0.75) }, Color::hex(0xff8040).faded(0.5));
    canvas.fill_pixels(rect, paint);
    canvas.fill_rect(rect, size / 8.0, paint);
    canvas.outline_rect(rect, size / 8.0, 3.0, paint);
    canvas.ring(at(0.5, 0.5), size / 2.0, 2.0, paint);
    canvas.line(&[corner, at(1.0, 1.0), at(0.0, 1.0)], 3.0, paint);
    canvas.triangle([at(0.5, 0.0), at(1.0, 1.0), at(0.0, 0.5)], 1.0, paint);
    Typesetter::default().draw(canvas, at(0.0, 0.5), Style::new(Face::Bold, size / 2.0), "Wg 7é游");
}

#[test]
fn shapes_cover_their_true_area() {
    let (centre, white) = (Vec2::new(50.3, 49.6), Color::WHITE);
    let rect = Rect::new(10.25, 20.5, 70.0, 40.5);
    let corners = [Vec2::new(10.0, 10.0), Vec2::new(90.0, 30.0), Vec2::new(10.0, 70.0)];
    let ends = [Vec2::new(10.0, 20.0), Vec2::new(90.0, 80.0)];
    let check = |area: f32, draw: &dyn Fn(&mut Canvas)| {
        let covered = total_light(&drawn(100, 100, draw));
        assert!((covered / area - 1.0).abs() < 0.01, "{covered} pixels for an area of {area}");
    };
    check(PI * 900.0, &|canvas| canvas.disc(centre, 30.0, white));
    check(PI * (900.0 - 729.0), &|canvas| canvas.ring(centre, 30.0, 3.0, white));
    check(2835.0 - (4.0 - PI) * 100.0, &|canvas| canvas.fill_rect(rect, 10.0, white));
    check(2835.0 - 66.0 * 36.5, &|canvas| canvas.outline_rect(rect, 0.0, 2.0, white));
    check(2835.0 / 4.0, &|canvas| canvas.fill_rect(rect, 0.0, white.faded(0.25)));
    check(2400.0, &|canvas| canvas.triangle(corners, 0.0, white));
    check(400.0 + PI * 4.0, &|canvas| canvas.line(&ends, 4.0, white));
}

#[test]
fn filling_in_runs_equals_filling_pixel_by_pixel() {
    let rect = Rect::new(3.3, 5.7, 81.1, 50.6);
    for radius in [0.0, 0.4, 7.0, 25.0] {
        let image = drawn(90, 60, |canvas| canvas.fill_rect(rect, radius, Color::WHITE));
        for (x, y) in (0..60).flat_map(|y| (0..90).map(move |x| (x, y))) {
            let outside = rect.distance(Vec2::new(x as f32, y as f32) + 0.5, radius);
            let error = color(image.pixel(x, y)).x - (0.5 - outside).clamp(0.0, 1.0);
            assert!(error.abs() < 0.01, "radius {radius} at {x}, {y}");
        }
    }
}

#[test]
fn a_clipped_drawing_is_a_crop_of_the_whole() {
    let whole = drawn(200, 200, |canvas| draw_everything(canvas, Vec2::splat(64.0), 64.0));
    let part = drawn(40, 24, |canvas| draw_everything(canvas, Vec2::new(-16.0, -20.0), 64.0));
    for (x, y) in (0..24).flat_map(|y| (0..40).map(move |x| (x, y))) {
        let difference = color(part.pixel(x, y)) - color(whole.pixel(x + 80, y + 84));
        assert!(difference.abs().max_element() < 0.01, "at {x}, {y}");
    }
}

#[test]
fn what_lies_nowhere_on_the_frame_draws_nothing() {
    for (width, height) in [(0, 0), (0, 9), (9, 0), (1, 1), (33, 17)] {
        for place in [-1e30, -500.0, 500.0, 1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
            for size in [0.0, -5.0, 40.0, f32::NAN] {
                let corner = Vec2::splat(place);
                let image = drawn(width, height, |canvas| draw_everything(canvas, corner, size));
                assert_eq!(total_light(&image), 0.0, "{width}x{height}, at {place}, size {size}");
            }
        }
    }
}

#[test]
fn text_is_smooth_and_sits_on_its_anchor() {
    for (align, edge_of) in [(Align::Left, 0.0), (Align::Centre, 0.5), (Align::Right, 1.0)] {
        let style = Style::new(Face::Regular, 30.0).aligned(align);
        let anchor = Vec2::new(100.0, 30.0);
        let image =
            drawn(200, 60, |canvas| Typesetter::default().draw(canvas, anchor, style, "TOT"));
        let [left, top, right, bottom] = extent(&image, |c| c.x > 0.5).map(|edge| edge as f32);
        assert!((left + (right + 1.0 - left) * edge_of - anchor.x).abs() <= 1.0, "{align:?}");
        assert!(((top + bottom + 1.0) / 2.0 - anchor.y).abs() <= 1.0);
        let greys: std::collections::HashSet<_> = image.pixels().iter().collect();
        assert!(greys.len() > 30);
    }
}

#[test]
fn lines_break_at_newlines_then_spaces_then_anywhere() {
    let (typesetter, style) = (Typesetter::default(), Style::new(Face::Regular, 20.0));
    let width = typesetter.width(style, "one two") + 1.0;
    let split = |text| typesetter.break_line(style, text, width);
    assert_eq!(split("one two"), ("one two", ""));
    assert_eq!(split("one two three"), ("one two", "three"));
    assert_eq!(split("one\ntwo"), ("one", "two"));
    assert_eq!(split("éééééééé"), ("éééééé", "éé"));
    assert_eq!(typesetter.break_line(style, "ab", 0.0), ("a", "b"));
}
