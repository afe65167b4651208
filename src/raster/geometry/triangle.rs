//! One triangle on the screen, as edge functions and a plane of depth.

use glam::{DVec3, I64Vec2};

use crate::raster::cells::TILE;
use crate::raster::context::Winding;
use crate::raster::lens::{GUARD_BAND, Lens, SUBPIXEL_BITS, SUBPIXELS};
use crate::raster::rect::Rect;

/// A corner on the screen.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: I64Vec2,
    pub depth: f32,
}

/// A pixel (x, y) is on the inner side if `x * per_x + y * per_y + at_origin` is not negative.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub per_x: i32,
    pub per_y: i32,
    at_origin: i64,
}

#[derive(Debug)]
pub struct Triangle {
    pub edges: [Edge; 3],
    /// The depth's change per pixel in x and in y, and its value at pixel (0, 0).
    pub depth: DVec3,
    /// The pixels of the frame that it may cover.
    pub pixels: Rect,
    /// That of its nearest corner.
    pub nearest: f32,
    /// Its number in its mesh.
    pub number: u32,
}

impl Edge {
    fn new(from: I64Vec2, to: I64Vec2) -> Self {
        let (per_x, per_y) = (from.y - to.y, to.x - from.x);
        // A centre exactly on an edge belongs to the triangle only if that is a top or a left edge.
        let is_top_or_left = per_x > 0 || (per_x == 0 && per_y > 0);
        let exact = -(per_x * from.x + per_y * from.y) - i64::from(!is_top_or_left);
        // Pixel centres lie whole pixels apart, so rounding down changes the sign at none of them.
        Self { per_x: per_x as i32, per_y: per_y as i32, at_origin: exact >> SUBPIXEL_BITS }
    }

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        i64::from(x) * i64::from(self.per_x) + i64::from(y) * i64::from(self.per_y) + self.at_origin
    }

    /// The least and the most that it changes from the top left pixel of a square to any other.
    #[inline(always)]
    pub fn change_within(&self, side: i32) -> (i32, i32) {
        let least = self.per_x.min(0) + self.per_y.min(0);
        let most = self.per_x.max(0) + self.per_y.max(0);
        (least * (side - 1), most * (side - 1))
    }
}

impl Triangle {
    /// `None` if it faces away or covers no pixel for certain.
    #[inline(always)]
    pub fn new(
        mut corners: [Corner; 3],
        winding: Winding,
        number: u32,
        lens: &Lens,
    ) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| corner.position);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        // Clipping keeps it smaller, unless its coordinates were too large to round well.
        let largest = (2 * GUARD_BAND as i64 + 64) << SUBPIXEL_BITS;
        if (high - low).max_element() > largest {
            return None;
        }
        let area = (b - a).perp_dot(c - a);
        if area == 0
            || winding == if area > 0 { Winding::Anticlockwise } else { Winding::Clockwise }
        {
            return None;
        }
        if area < 0 {
            corners.swap(1, 2);
        }
        let ([a, b, c], area) = (corners.map(|corner| corner.position), area.abs());
        let first = ((low + i64::from(SUBPIXELS - 1)) >> SUBPIXEL_BITS).as_ivec2();
        let last = (high >> SUBPIXEL_BITS).as_ivec2();
        let pixels = Rect { left: first.x, top: first.y, right: last.x, bottom: last.y };
        let pixels = pixels.within(lens.width, lens.height)?;

        let [depth_a, depth_b, depth_c] = corners.map(|corner| f64::from(corner.depth));
        let across =
            (b - a).as_dvec2() * (depth_c - depth_a) - (c - a).as_dvec2() * (depth_b - depth_a);
        let slope = across.perp() / area as f64;
        let depth = (slope * f64::from(SUBPIXELS)).extend(depth_a - slope.dot(a.as_dvec2()));
        let edges = [Edge::new(a, b), Edge::new(b, c), Edge::new(c, a)];
        let nearest = depth_a.max(depth_b).max(depth_c) as f32;
        Some(Self { edges, depth, pixels, nearest, number })
    }

    /// Brings it nearer by more than two ways of drawing one triangle can differ in their rounding.
    pub fn lift(&mut self) {
        self.depth *= 1.0 + 4e-6;
        self.depth.z += (self.depth.x.abs() + self.depth.y.abs()) / 32.0;
    }

    /// In pixels, those outside the frame included.
    #[inline(always)]
    pub fn area(&self) -> i64 {
        let [a, b, _] = self.edges.map(|edge| I64Vec2::new(edge.per_x.into(), edge.per_y.into()));
        a.perp_dot(b) >> (2 * SUBPIXEL_BITS + 1)
    }

    /// Whether it is wide enough to fill most of the cells that it touches.
    #[inline(always)]
    pub fn is_broad(&self) -> bool {
        let lengths =
            self.edges.map(|edge| edge.per_x.abs().max(edge.per_y.abs()) >> SUBPIXEL_BITS);
        lengths.into_iter().all(|length| self.area() > 6 * i64::from(length))
    }

    /// A depth that it is no nearer than in the tile whose top left pixel is (x, y). It is infinite if
    /// the triangle covers that tile, which costs next to nothing if it is drawn first.
    #[inline(always)]
    pub fn nearest_in_tile(&self, x: i32, y: i32) -> f32 {
        if self.edges.iter().all(|edge| edge.at(x, y) + i64::from(edge.change_within(TILE).0) >= 0)
        {
            return f32::INFINITY;
        }
        let rise = (self.depth.x.max(0.0) + self.depth.y.max(0.0)) * f64::from(TILE - 1);
        let nearest = self.depth.dot(DVec3::new(x.into(), y.into(), 1.0)) + rise;
        self.nearest.min(nearest as f32)
    }

    /// False if it misses the tile whose top left pixel is (x, y).
    #[inline(always)]
    pub fn may_touch_tile(&self, x: i32, y: i32) -> bool {
        self.edges.iter().all(|edge| edge.at(x, y) + i64::from(edge.change_within(TILE).1) >= 0)
    }
}
