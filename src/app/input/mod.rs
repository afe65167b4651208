//! Keys, axes and fingers to actions. It knows nothing of which game is on.

mod axes;
mod bindings;
mod controls;
mod devices;
mod event;
mod key;
mod settings;
mod touch;

pub use axes::Axes;
pub use bindings::{Action, Bindings, Control, SLOTS, Travel};
pub use controls::Controls;
pub use devices::{Device, Devices, is_alt};
pub use event::{Input, Phase, Touch};
pub use key::{Axis, Button, Key};
pub use settings::{InputSettings, PointerMode};
pub use touch::{Fingers, Gesture};
