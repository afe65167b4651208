//! Rectangles of pixels, cells or tiles.

/// A rectangle of pixels, tiles or cells, its last column and row included.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// The part within a grid of this size, if any.
    #[inline(always)]
    pub fn within(self, width: i32, height: i32) -> Option<Self> {
        let (left, right) = (self.left.max(0), self.right.min(width - 1));
        let (top, bottom) = (self.top.max(0), self.bottom.min(height - 1));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }

    /// The same place, measured from (x, y).
    #[inline(always)]
    pub fn relative_to(self, x: i32, y: i32) -> Self {
        Self {
            left: self.left - x,
            top: self.top - y,
            right: self.right - x,
            bottom: self.bottom - y,
        }
    }

    /// The squares of `side` pixels that these pixels, none of them negative, touch.
    #[inline(always)]
    pub fn in_squares(self, side: i32) -> Self {
        let square = |at: i32| (at as u32 / side as u32) as i32;
        let Self { left, top, right, bottom } = self;
        Self { left: square(left), top: square(top), right: square(right), bottom: square(bottom) }
    }
}
