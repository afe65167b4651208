//! Shapes, each given by the signed distance to its edge.

use glam::Vec2;

use super::{Canvas, Color, Rect, touched};

impl Canvas<'_> {
    pub fn fill_rect(&mut self, rect: Rect, corner_radius: f32, color: Color) {
        let radius = corner_radius.min(rect.size().min_element() / 2.0);
        self.fill(rect, color, |point| rect.distance(point, radius));
    }

    /// A border of `thickness` just inside `rect`.
    pub fn outline_rect(&mut self, rect: Rect, corner_radius: f32, thickness: f32, color: Color) {
        let radius = corner_radius.min(rect.size().min_element() / 2.0);
        let half = thickness / 2.0;
        self.fill(rect, color, |point| (rect.distance(point, radius) + half).abs() - half);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.fill_rect(Rect::around(centre, Vec2::splat(2.0 * radius)), radius, color);
    }

    /// A border of `thickness` just inside a circle.
    pub fn ring(&mut self, centre: Vec2, radius: f32, thickness: f32, color: Color) {
        let square = Rect::around(centre, Vec2::splat(2.0 * radius));
        self.outline_rect(square, radius, thickness, color);
    }

    /// A line through `points`, with round ends and joints.
    pub fn line(&mut self, points: &[Vec2], thickness: f32, color: Color) {
        let half = thickness / 2.0;
        self.fill(bounds_of(points).grown(half), color, |point| {
            let to_each = points.windows(2).map(|ends| segment_distance(point, ends[0], ends[1]));
            to_each.fold(f32::INFINITY, f32::min) - half
        });
    }

    /// A triangle of either winding, larger by `margin` on every side.
    pub fn triangle(&mut self, corners: [Vec2; 3], margin: f32, color: Color) {
        let [a, b, c] = corners;
        let edges = [(a, b), (b, c), (c, a)];
        self.fill(bounds_of(&corners).grown(margin), color, |point| {
            let sides = edges.map(|(from, to)| (to - from).perp_dot(point - from));
            let inside = sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&s| s < 0.0);
            let to_each = edges.iter().map(|&(from, to)| segment_distance(point, from, to));
            let nearest = to_each.fold(f32::INFINITY, f32::min);
            (if inside { -nearest } else { nearest }) - margin
        });
    }

    /// Paints the shape within `bounds`. A pixel that is far from the edge proves that the next
    /// ones are on the same side of it, so only the pixels near the edge are looked at singly.
    fn fill(&mut self, bounds: Rect, color: Color, distance: impl Fn(Vec2) -> f32) {
        let columns = touched(bounds.min.x, bounds.max.x, self.width);
        for y in touched(bounds.min.y, bounds.max.y, self.height) {
            let row = &mut self.row(y)[..columns.end];
            let mut x = columns.start;
            while x < row.len() {
                let outside = distance(Vec2::new(x as f32, y as f32) + 0.5);
                let run = ((outside.abs() + 0.5) as usize).clamp(1, row.len() - x);
                if outside < 0.5 {
                    let coverage = (0.5 - outside).min(1.0);
                    for pixel in &mut row[x..x + run] {
                        *pixel = color.over(*pixel, coverage);
                    }
                }
                x += run;
            }
        }
    }
}

fn bounds_of(points: &[Vec2]) -> Rect {
    let min = points.iter().copied().fold(Vec2::INFINITY, Vec2::min);
    let max = points.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
    Rect { min, max }
}

fn segment_distance(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    point.distance_squared(from + along * share.clamp(0.0, 1.0)).sqrt()
}
