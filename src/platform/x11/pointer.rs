//! Tells a mouse, whose raw events are counts, from a device whose raw events are positions.

use glam::Vec2;
use x11rb::protocol::xinput::{
    ConnectionExt as _, DeviceClassData, DeviceId, RawMotionEvent, ValuatorMode,
};
use x11rb::protocol::xproto::{self, ConnectionExt as _};

use super::Server;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position {
    pub in_window: Vec2,
    pub on_screen: Vec2,
}

impl Position {
    /// `None` if the window has gone, which an event will report.
    pub fn query(server: &Server, window: xproto::Window) -> Option<Self> {
        let reply = server.connection.query_pointer(window).ok()?.reply().ok()?;
        Some(Self {
            in_window: Vec2::new(reply.win_x.into(), reply.win_y.into()),
            on_screen: Vec2::new(reply.root_x.into(), reply.root_y.into()),
        })
    }
}

/// Whether the pointer is over a part of `window` that no other window covers.
pub(super) fn is_over(server: &Server, window: xproto::Window) -> bool {
    let sibling_under_pointer = || {
        let parent = server.connection.query_tree(window).ok()?.reply().ok()?.parent;
        Some(server.connection.query_pointer(parent).ok()?.reply().ok()?.child)
    };
    sibling_under_pointer() == Some(window)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Relative,
    Absolute,
}

/// Whether the device says that it is absolute, as pens and the tablets of virtual machines do.
pub(super) fn admits_to_being_absolute(server: &Server, device: DeviceId) -> bool {
    let reply = server.connection.xinput_xi_query_device(device).ok().and_then(|c| c.reply().ok());
    reply.iter().flat_map(|reply| &reply.infos).flat_map(|info| &info.classes).any(|class| {
        matches!(&class.data, DeviceClassData::Valuator(axis)
            if axis.number == 0 && axis.mode == ValuatorMode::ABSOLUTE)
    })
}

/// TigerVNC's pointer claims to be relative, but sends positions on the screen. `values` are a
/// device's raw ones, among them those that brought the pointer to `position`. They settle nothing
/// if the edge of the window, which is of size `window`, may have held the pointer back.
pub(super) fn judge(values: &[Vec2], position: Position, window: Vec2) -> Option<Kind> {
    let corner = position.on_screen - position.in_window;
    let is_pointer = |value: Vec2| value.abs_diff_eq(position.on_screen, 1.0);
    let held_back = |value: Vec2| value.min(corner + window - 1.0).max(corner);
    if values.iter().any(|value| value.min_element() < 0.0) {
        Some(Kind::Relative)
    } else if values.iter().any(|&value| is_pointer(value)) {
        // From the screen's corner a mouse's counts would equal its position too.
        (position.on_screen.max_element() > 64.0).then_some(Kind::Absolute)
    } else {
        (!values.iter().any(|&value| is_pointer(held_back(value)))).then_some(Kind::Relative)
    }
}

/// The event has a value only for each axis in its mask. A wheel's has neither of ours.
pub(super) fn raw_values(raw: &RawMotionEvent) -> Option<Vec2> {
    let mask = raw.valuator_mask.first().copied().filter(|mask| mask & 0b11 != 0)?;
    let mut values = raw.axisvalues_raw.iter();
    Some(Vec2::from([0, 1].map(|axis| {
        let value = if mask & (1 << axis) == 0 { None } else { values.next() };
        value.map_or(0.0, |fixed| f64::from(fixed.integral) + f64::from(fixed.frac) / 2f64.powi(32))
            as f32
    })))
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_device_is_judged_only_on_evidence() {
        let corner = vec2(10.0, 20.0);
        for (value, pointer, verdict) in [
            ((500.0, 400.0), (500.0, 400.0), Some(Kind::Absolute)),
            ((3.0, 1.0), (500.0, 400.0), Some(Kind::Relative)),
            ((1500.0, 20.0), (649.0, 420.0), Some(Kind::Relative)),
            ((-3.0, -1.0), (10.0, 20.0), Some(Kind::Relative)),
            ((900.0, 400.0), (649.0, 400.0), None),
            ((12.0, 22.0), (12.0, 22.0), None),
        ] {
            let on_screen = Vec2::from(pointer);
            let position = Position { in_window: on_screen - corner, on_screen };
            assert_eq!(judge(&[value.into()], position, vec2(640.0, 480.0)), verdict, "{value:?}");
        }
    }
}
