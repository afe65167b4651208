//! Mistakes, in words for someone who has never heard of serde.

use anyhow::{Error, anyhow};

/// More names than this are not worth listing beside the nearest.
const MAX_LISTED: usize = 12;
const THREE_NUMBERS: &str = "expected three numbers in round brackets, like (0, 1.5, -2)";

/// The error for a `kind` of thing called `name`, which is none of the `known`.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let mut known: Vec<_> = known.into_iter().collect();
    known.sort_unstable();
    known.dedup();
    let name: String = name.chars().take(100).collect();
    let advice = match nearest(&name, &known) {
        Some(nearest) => format!("; did you mean \"{nearest}\"?"),
        None if known.is_empty() => String::new(),
        None if known.len() > 3 * MAX_LISTED => {
            format!("; try {}…", known[..MAX_LISTED].join(", "))
        }
        None => format!("; the choices are {}", known.join(", ")),
    };
    anyhow!("there is no {kind} \"{name}\"{advice}")
}

fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness = |it: &str| strsim::normalized_damerau_levenshtein(&name, &it.to_lowercase());
    // Comparing takes the product of the lengths.
    let comparable = known.iter().filter(|it| it.len().max(name.len()) <= 100).take(5000);
    let scored = comparable.map(|&it| (likeness(it), it));
    let (likeness, best) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
    (likeness >= 0.5).then_some(best)
}

pub(super) fn missing(field: &str) -> String {
    format!("the field \"{field}\" is missing")
}

/// What the parser's `error` means. The text is split where it stopped.
pub(super) fn explain(error: &ron::Error, (before, rest): (&str, &str)) -> String {
    use ron::Error::*;
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_after_decimal_comma = before.strip_suffix(',').is_some_and(|it| it.ends_with(is_digit))
        && rest.starts_with(is_digit);
    match error {
        _ if rest.trim_start().starts_with(['“', '”', '„', '‘', '’', '\'']) => {
            "text goes between plain double quotes, like \"this\"".into()
        }
        _ if rest.trim_start().starts_with('#') => "a comment starts with //".into(),
        NoSuchStructField { expected, found, .. } => {
            unknown("field", found, expected.iter().copied()).to_string()
        }
        NoSuchEnumVariant { expected, found, .. } => {
            unknown("choice", found, expected.iter().copied()).to_string()
        }
        MissingStructField { field, .. } => missing(field),
        DuplicateStructField { field, .. } => format!("the field \"{field}\" is given twice"),
        ExpectedFloat => "expected a number".into(),
        ExpectedNamedStructLike("Vec3") => THREE_NUMBERS.into(),
        ExpectedDifferentLength { expected, .. } if expected.contains("3 f32") => {
            THREE_NUMBERS.into()
        }
        ExpectedStructLikeEnd if rest.starts_with(|it: char| it.is_ascii_digit() || it == '-') => {
            "there are too many numbers; a fraction has a point, as in 0.5".into()
        }
        ExpectedIdentifier | SuggestRawIdentifier(_) | ExpectedDifferentLength { .. }
            if is_after_decimal_comma =>
        {
            "a fraction has a point, as in 0.5".into()
        }
        ExpectedNamedStructLike(_) | ExpectedStructLike => "expected fields between ( and )".into(),
        ExpectedArray => "expected a list between [ and ]".into(),
        ExpectedMapColon => "expected a colon after the name".into(),
        ExpectedInteger => "expected a whole number".into(),
        ExpectedBoolean => "expected true or false".into(),
        ExpectedString => "expected text between double quotes".into(),
        ExpectedIdentifier => "expected a name, without quotes".into(),
        ExpectedComma => "expected a comma or a closing bracket".into(),
        InvalidEscape(_) => "a backslash in text is written twice, as \\\\".into(),
        Eof => "the file ends too soon".into(),
        TrailingCharacters => "there is text after the last closing bracket".into(),
        Message(message) => message.clone(),
        other => {
            let mut words = other.to_string();
            words.get_mut(..1).map(str::make_ascii_lowercase);
            words
        }
    }
}
