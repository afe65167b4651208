//! Typed text.

/// Windows delivers a character beyond U+FFFF in two halves.
#[derive(Debug, Default)]
pub(super) struct Decoder {
    first_half: Option<u16>,
}

impl Decoder {
    /// `unit` is a whole character or a UTF-16 half.
    pub fn add(&mut self, unit: u32) -> Option<char> {
        let first_half = self.first_half.take();
        char::from_u32(unit).or_else(|| {
            let half = u16::try_from(unit).ok()?;
            let pair = first_half.and_then(|first| char::decode_utf16([first, half]).next()?.ok());
            self.first_half = pair.is_none().then_some(half);
            pair
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_joined_and_strays_are_dropped() {
        let mut decoder = Decoder::default();
        let units = [0xdfb7, 0xd842, 0xdfb7, 0xd842, 0x416, 0xdfb7, 0x1f600, u32::MAX];
        let text: String = units.into_iter().filter_map(|unit| decoder.add(unit)).collect();
        assert_eq!(text, "𠮷Ж😀");
    }
}
