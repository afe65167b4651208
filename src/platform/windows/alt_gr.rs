//! On most layouts outside the US, Windows reports AltGr as left Ctrl and then right Alt, both with
//! one time stamp. That Ctrl would fire.

use crate::app::{Input, Key};

#[derive(Default)]
pub struct AltGrFilter {
    last_time: i32,
}

impl AltGrFilter {
    /// Adds a key's `input` to `inputs`, and takes back the Ctrl before it if that was false.
    pub fn push(&mut self, input: Input, time: i32, inputs: &mut Vec<Input>) {
        // Its release is let through: that may be a real Ctrl's, and otherwise does nothing.
        if input == Input::Pressed(Key::RightAlt) && time == self.last_time {
            inputs.pop_if(|last| *last == Input::Pressed(Key::LeftControl));
        }
        inputs.push(input);
        self.last_time = time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Input::{Pressed, Released};
    use Key::{LeftAlt, LeftControl, RightAlt};

    fn filtered(keys: &[(Input, i32)]) -> Vec<Input> {
        let (mut filter, mut inputs) = (AltGrFilter::default(), Vec::new());
        keys.iter().for_each(|&(input, time)| filter.push(input, time, &mut inputs));
        inputs
    }

    #[test]
    fn alt_gr_presses_right_alt_alone_and_no_release_is_lost() {
        let down = [(Pressed(LeftControl), 5), (Pressed(RightAlt), 5)];
        let up = [(Released(LeftControl), 90), (Released(RightAlt), 90)];
        assert_eq!(
            filtered(&[down, up].concat()),
            [Pressed(RightAlt), Released(LeftControl), Released(RightAlt)]
        );
    }

    #[test]
    fn a_real_control_key_stays() {
        for (alt, time) in [(RightAlt, 21), (LeftAlt, 5)] {
            let keys = [(Pressed(LeftControl), 5), (Pressed(alt), time)];
            assert_eq!(filtered(&keys), keys.map(|(input, _)| input));
        }
    }
}
