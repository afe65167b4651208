//! Names that stand for nothing, and what may have been meant.

/// More names than this are not worth listing beside the nearest.
const MAX_LISTED: usize = 12;

/// The diagnostic for a `kind` of thing called `name`, which is none of the `known`.
#[cfg(feature = "game")]
pub fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> super::Diagnostic {
    super::Diagnostic::new(no_such(kind, name, known)).quoting(name)
}

/// Says that there is no `kind` of thing called `name`, and which of the `known` may be meant.
pub fn no_such<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    no_such_among(kind, name, known.into_iter().collect())
}

fn no_such_among(kind: &str, name: &str, mut known: Vec<&str>) -> String {
    known.sort_unstable();
    known.dedup();
    let shown: String = name.chars().take(100).collect();
    let advice = match nearest(&shown, &known) {
        Some(nearest) => format!("; did you mean \"{nearest}\"?"),
        None if known.is_empty() => String::new(),
        None if known.len() > 3 * MAX_LISTED => {
            format!("; try {}…", known[..MAX_LISTED].join(", "))
        }
        None => format!("; the choices are {}", known.join(", ")),
    };
    format!("there is no {kind} \"{shown}\"{advice}")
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
