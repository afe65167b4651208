//! Rectangles on the screen: where a new window goes, and where the cursor is kept.

use glam::IVec2;

/// In pixels. `max` is just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    /// The part of it that is in `other`, or all of it if none is.
    pub fn preferably_within(self, other: Self) -> Self {
        let common = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if common.size().min_element() > 0 { common } else { self }
    }

    pub fn centre_pixel(self) -> Self {
        let min = self.min + self.size() / 2;
        Self { min, max: min + 1 }
    }

    /// This window, moved and shrunk as little as will bring it inside `work_area`. `picture` is
    /// its size without the frame, and keeps its shape.
    pub fn fitted(self, picture: IVec2, work_area: Self) -> Self {
        let frame = self.size() - picture;
        let room = (work_area.size() - frame).max(IVec2::ONE);
        let scale = (room.as_dvec2() / picture.max(IVec2::ONE).as_dvec2()).min_element().min(1.0);
        let size = (picture.as_dvec2() * scale).round().as_ivec2().max(IVec2::ONE) + frame;
        let min = self.min.min(work_area.max - size).max(work_area.min);
        Self { min, max: min + size }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    fn area(left: i32, top: i32, right: i32, bottom: i32) -> Area {
        Area { min: ivec2(left, top), max: ivec2(right, bottom) }
    }

    #[test]
    fn a_new_window_is_moved_and_shrunk_only_as_far_as_the_work_area_demands() {
        let fitted = |work_area| area(200, 200, 1496, 959).fitted(ivec2(1280, 720), work_area);
        assert_eq!(fitted(area(0, 0, 1920, 1040)), area(200, 200, 1496, 959));
        assert_eq!(fitted(area(0, 0, 1440, 860)), area(144, 101, 1440, 860));
        // A picture of 1225 by 689 on a small laptop, with the taskbar below it or above it.
        assert_eq!(fitted(area(0, 0, 1366, 728)), area(125, 0, 1366, 728));
        assert_eq!(fitted(area(-1366, 40, 0, 768)), area(-1241, 40, 0, 768));
    }

    #[test]
    fn the_cursor_rests_in_the_middle_of_what_the_taskbar_leaves_of_the_window() {
        let rest = |window: Area| window.preferably_within(area(0, 0, 1000, 700)).centre_pixel();
        assert_eq!(rest(area(100, 100, 500, 400)), area(300, 250, 301, 251));
        assert_eq!(rest(area(100, 600, 500, 900)), area(300, 650, 301, 651));
        assert_eq!(rest(area(100, 700, 500, 900)), area(300, 800, 301, 801));
    }
}
