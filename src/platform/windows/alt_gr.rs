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
        let false_control = match input {
            Input::Pressed(Key::RightAlt) => Some(Input::Pressed(Key::LeftControl)),
            Input::Released(Key::RightAlt) => Some(Input::Released(Key::LeftControl)),
            _ => None,
        };
        inputs.pop_if(|last| Some(*last) == false_control && time == self.last_time);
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
    fn alt_gr_is_right_alt_alone() {
        let down = [(Pressed(LeftControl), 5), (Pressed(RightAlt), 5)];
        let up = [(Released(LeftControl), 90), (Released(RightAlt), 90)];
        assert_eq!(filtered(&[down, up].concat()), [Pressed(RightAlt), Released(RightAlt)]);
    }

    #[test]
    fn a_real_control_key_stays() {
        for (alt, time) in [(RightAlt, 21), (LeftAlt, 5)] {
            let keys = [(Pressed(LeftControl), 5), (Pressed(alt), time)];
            assert_eq!(filtered(&keys), keys.map(|(input, _)| input));
        }
    }
}
