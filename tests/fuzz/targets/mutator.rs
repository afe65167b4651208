//! Changes RON, JSON and OBJ text a value or a field at a time, so that most mutants still parse.

use std::ops::Range;

use carom::internals::physics::Dice;

/// The ends of our ranges and of the machine's, and what lies just within them.
#[rustfmt::skip]
const NUMBERS: [&str; 48] = [
    "0", "0", "0", "1", "1", "2", "3", "-1", "-0.0", "1e-45", "1e-30", "1e-12", "1e-6", "0.001",
    "0.01", "0.0101", "0.05", "0.1", "0.5", "0.999", "1.5707964", "3.1415927", "10", "20", "50",
    "99", "100", "200", "255", "256", "500", "999", "1000", "-1000", "3600", "10000", "65535",
    "1000000", "1e19", "3e38", "-3e38", "1e999", "inf", "NaN", "2147483647", "4294967295",
    "9223372036854775808", "18446744073709551615",
];
const FLOATS: [f32; 8] = [0.0, -1.0, 1e-40, 1e-20, 1e19, f32::MAX, f32::INFINITY, f32::NAN];
const WORDS: [&str; 8] =
    ["None", "true", "false", "[]", "\"\"", "\"é\u{202e}{\"", "\"..\"", "\"\\n\\u{0}\""];
/// A longer string is Base64, which libFuzzer's own mutations suit better.
const LONGEST_TOKEN: usize = 80;

type Span = Range<usize>;

pub struct Mutator {
    /// The seeds, which lend their words and fields.
    donors: Vec<(Vec<u8>, Outline)>,
}

#[derive(Default)]
struct Outline {
    numbers: Vec<Span>,
    words: Vec<Span>,
    /// What lies between two commas or brackets of one depth.
    items: Vec<Span>,
}

impl Mutator {
    pub fn new(seeds: Vec<Vec<u8>>) -> Self {
        let outlined = seeds.into_iter().map(|seed| (Outline::of(&seed), seed));
        let texts = outlined.filter(|(_, seed)| seed.first_chunk::<8>().is_some_and(is_text));
        Self { donors: texts.map(|(outline, seed)| (seed, outline)).collect() }
    }

    /// `None` leaves it to libFuzzer.
    pub fn mutate(&self, input: &[u8], seed: u64) -> Option<Vec<u8>> {
        let dice = &mut Dice::new(seed, 0);
        let (donor, lent) = any(dice, &self.donors)?;
        let own = Outline::of(input);
        let (span, new) = match dice.below(20) {
            0..7 => {
                let span = any(dice, &own.numbers)?;
                (span.clone(), number_for(&input[span.clone()], dice).into())
            }
            7 => (any(dice, &own.numbers)?.clone(), input[any(dice, &own.numbers)?.clone()].into()),
            8 | 9 => {
                let item = any(dice, &own.items)?;
                (item.clone(), with_all_numbers(&input[item.clone()], dice.pick(&NUMBERS)))
            }
            10 => {
                let span = any(dice, &own.words)?;
                let is_alike = |it: &&Span| kind(donor[it.start]) == kind(input[span.start]);
                let alike: Vec<_> = lent.words.iter().filter(is_alike).cloned().collect();
                let word = any(dice, &alike).filter(|_| dice.chance(0.8));
                let word = word.map_or(dice.pick(&WORDS).as_bytes(), |it| &donor[it.clone()]);
                (span.clone(), word.into())
            }
            11 => {
                let item = any(dice, &own.items)?;
                (item.start..item.end + usize::from(input[item.end] == b','), Vec::new())
            }
            12 => {
                let item = any(dice, &own.items)?;
                let copies = [&input[item.clone()], b","].concat().repeat(dice.pick(&[1, 2, 40]));
                (item.start..item.start, copies)
            }
            13..16 => graft((input, &own), (donor, lent), dice)?,
            16 => {
                let start = dice.below(input.len().checked_sub(4)? + 1);
                (start..start + 4, dice.pick(&FLOATS).to_le_bytes().into())
            }
            _ => return None,
        };
        Some([&input[..span.start], &new, &input[span.end..]].concat())
    }
}

/// Takes the value that the donor has for one of the input's fields, or the field beside that.
fn graft(
    (input, own): (&[u8], &Outline),
    (donor, lent): (&[u8], &Outline),
    dice: &mut Dice,
) -> Option<(Span, Vec<u8>)> {
    let item = any(dice, &own.items)?;
    let is_twin = |it: &&Span| key(&donor[(*it).clone()]) == key(&input[item.clone()]);
    let twin = *any(dice, &Vec::from_iter(lent.items.iter().filter(is_twin)))?;
    match lent.items.iter().find(|next| next.start == twin.end + 1).filter(|_| dice.chance(0.5)) {
        Some(next) => Some((item.start..item.start, [&donor[next.clone()], b","].concat())),
        None => Some((item.clone(), donor[twin.clone()].into())),
    }
}

/// The first word of an item: a field's name, or that of the first field within it.
fn key(item: &[u8]) -> &[u8] {
    let mut words = item.split(|&byte| !byte.is_ascii_alphabetic() && byte != b'_');
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

fn number_for(old: &[u8], dice: &mut Dice) -> String {
    let old: f64 = String::from_utf8_lossy(old).parse().unwrap_or_default();
    let near = [old + 1.0, old - 1.0, -old, old * 2.0, old / 2.0, old * 30.0, old / 30.0];
    if dice.chance(0.35) { dice.pick(&near).to_string() } else { dice.pick(&NUMBERS).into() }
}

fn with_all_numbers(text: &[u8], number: &str) -> Vec<u8> {
    let mut changed = text.to_vec();
    for span in Outline::of(text).numbers.into_iter().rev() {
        changed.splice(span, number.bytes());
    }
    changed
}

fn any<'a, T>(dice: &mut Dice, choices: &'a [T]) -> Option<&'a T> {
    choices.get(dice.below(choices.len()))
}

/// Tells strings, variants and the names of fields apart.
fn kind(first: u8) -> [bool; 2] {
    [first == b'"', first.is_ascii_uppercase()]
}

fn is_text(bytes: &[u8; 8]) -> bool {
    bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
}

impl Outline {
    fn of(text: &[u8]) -> Self {
        let (mut outline, mut item_starts, mut at) = (Self::default(), Vec::new(), 0);
        while at < text.len() {
            let end_of = |goes_on: fn(u8) -> bool| {
                at + 1 + text[at + 1..].iter().take_while(|&&byte| goes_on(byte)).count()
            };
            let (end, tokens) = match text[at] {
                b'0'..=b'9' | b'-' => {
                    (end_of(|it| b"0123456789.e-".contains(&it)), Some(&mut outline.numbers))
                }
                b'a'..=b'z' | b'A'..=b'Z' => (
                    end_of(|it| it.is_ascii_alphanumeric() || it == b'_'),
                    Some(&mut outline.words),
                ),
                b'"' => {
                    let end = end_of(|it| it != b'"' && it != b'\n') + 1;
                    (end.min(text.len()), Some(&mut outline.words))
                }
                b'(' | b'[' | b'{' => {
                    item_starts.push(at + 1);
                    (at + 1, None)
                }
                byte @ (b',' | b')' | b']' | b'}') => {
                    let item = item_starts.pop().map(|start| start..at);
                    outline
                        .items
                        .extend(item.filter(|it| !text[it.clone()].trim_ascii().is_empty()));
                    item_starts.extend((byte == b',').then_some(at + 1));
                    (at + 1, None)
                }
                _ => (at + 1, None),
            };
            if let Some(tokens) = tokens.filter(|_| end - at <= LONGEST_TOKEN) {
                tokens.push(at..end);
            }
            at = end;
        }
        outline
    }
}
