//! Shapes, each given by the signed distance to its edge.

use glam::Vec2;

use super::{Canvas, Color, Rect, touched};

impl Canvas<'_> {
    /// Fills every pixel that `rect` touches, with no soft edge.
    pub fn fill_pixels(&mut self, rect: Rect, color: Color) {
        let columns = touched(rect.min.x, rect.max.x, self.width);
        for y in touched(rect.min.y, rect.max.y, self.height) {
            color.cover(&mut self.row(y)[columns.clone()], 1.0);
        }
    }

    pub fn fill_rect(&mut self, rect: Rect, corner_radius: f32, color: Color) {
        let radius = corner_radius.min(rect.size().min_element() / 2.0);
        self.fill(rect, radius + 1.0, color, |point| rect.distance(point, radius));
    }

    /// A border of `thickness` just inside `rect`.
    pub fn outline_rect(&mut self, rect: Rect, corner_radius: f32, thickness: f32, color: Color) {
        let radius = corner_radius.min(rect.size().min_element() / 2.0);
        let (ends, half) = (radius.max(thickness) + 1.0, thickness / 2.0);
        self.fill(rect, ends, color, |point| (rect.distance(point, radius) + half).abs() - half);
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
        self.fill(bounds_of(points).grown(half), f32::INFINITY, color, |point| {
            let to_each = points.windows(2).map(|ends| segment_distance(point, ends[0], ends[1]));
            to_each.fold(f32::INFINITY, f32::min) - half
        });
    }

    /// A triangle of either winding, larger by `margin` on every side.
    pub fn triangle(&mut self, corners: [Vec2; 3], margin: f32, color: Color) {
        let [a, b, c] = corners;
        let edges = [(a, b), (b, c), (c, a)];
        self.fill(bounds_of(&corners).grown(margin), f32::INFINITY, color, |point| {
            let sides = edges.map(|(from, to)| (to - from).perp_dot(point - from));
            let inside = sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&s| s < 0.0);
            let to_each = edges.iter().map(|&(from, to)| segment_distance(point, from, to));
            let nearest = to_each.fold(f32::INFINITY, f32::min);
            (if inside { -nearest } else { nearest }) - margin
        });
    }

    /// Paints the shape within `bounds`, in runs of like pixels. A row is alike between its two
    /// `ends`, if they leave room, and a pixel far from the edge is like those that follow it.
    fn fill(&mut self, bounds: Rect, ends: f32, color: Color, distance: impl Fn(Vec2) -> f32) {
        let columns = touched(bounds.min.x, bounds.max.x, self.width);
        let has_hard_edges = self.has_hard_edges;
        let alike = (bounds.min.x + ends).ceil() as usize..(bounds.max.x - ends) as usize;
        for y in touched(bounds.min.y, bounds.max.y, self.height) {
            let row = &mut self.row(y)[..columns.end];
            let mut x = columns.start;
            while x < row.len() {
                let outside = distance(Vec2::new(x as f32, y as f32) + 0.5);
                let run =
                    if alike.contains(&x) { alike.end - x } else { (outside.abs() + 0.5) as usize };
                let end = x + run.clamp(1, row.len() - x);
                let coverage =
                    if has_hard_edges { f32::from(outside <= 0.0) } else { 0.5 - outside };
                if coverage > 0.0 {
                    color.cover(&mut row[x..end], coverage.min(1.0));
                }
                x = end;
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
    point.distance(from + along * share.clamp(0.0, 1.0))
}
