//! Tells gamepads from wheels, pedals and joysticks, whose controls gilrs names as a gamepad's.

/// Whose reports gilrs reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    Mac,
}

/// What gilrs knows of a device.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    pub has_south_button: bool,
    /// It is in SDL's list of gamepads.
    pub is_listed: bool,
    pub has_uuid: bool,
    pub vendor: u16,
    pub product: u16,
}

const MICROSOFT: u16 = 0x045e;
/// Microsoft's joysticks and wheels have lower numbers.
const FIRST_WIRELESS_XBOX_PAD: u16 = 0x02e0;

impl System {
    pub const THIS: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::Mac,
        _ => Self::Linux,
    };

    /// Only Linux's drivers name buttons. Elsewhere gilrs calls one of any device's South.
    pub fn is_gamepad(self, device: Evidence) -> bool {
        device.has_south_button
            && match self {
                Self::Linux => true,
                // gilrs gives no UUID to what Windows itself calls a gamepad.
                Self::Windows => device.is_listed || !device.has_uuid,
                // The list goes by firmware there, so each update of an Xbox pad drops it out.
                Self::Mac => {
                    device.is_listed
                        || (device.vendor == MICROSOFT && device.product >= FIRST_WIRELESS_XBOX_PAD)
                }
            }
    }

    /// Whether `code` is an axis's, though gilrs reports it as a trigger or a bumper.
    pub fn is_axis(self, code: u32) -> bool {
        let kind = code >> 16;
        match self {
            // EV_ABS
            Self::Linux => kind == 3,
            Self::Windows => kind == 1,
            // The HID page of simulation controls
            Self::Mac => kind == 2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_south_button_proves_a_gamepad_only_on_linux() {
        let verdicts = |device| {
            [System::Linux, System::Windows, System::Mac].map(|system| system.is_gamepad(device))
        };
        let unlisted = Evidence {
            has_south_button: true,
            is_listed: false,
            has_uuid: true,
            vendor: MICROSOFT,
            product: 0x001b,
        };
        assert_eq!(verdicts(unlisted), [true, false, false]);
        assert_eq!(verdicts(Evidence { has_uuid: false, ..unlisted }), [true, true, false]);
        assert_eq!(verdicts(Evidence { product: 0x0b13, ..unlisted }), [true, false, true]);
        assert_eq!(verdicts(Evidence { is_listed: true, ..unlisted }), [true; 3]);
        assert_eq!(verdicts(Evidence { has_south_button: false, ..unlisted }), [false; 3]);
    }
}
