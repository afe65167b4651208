//! Mistakes, in words for someone who has never heard of serde.

use crate::check::unknown;

const THREE_NUMBERS: &str = "expected three numbers in round brackets, like (0, 1.5, -2)";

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
