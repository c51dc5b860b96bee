//! Guessing what a mistyped name was meant to be.

/// Longer words are not compared: the cost is the product of two lengths, and no slip of the hand makes them.
const MAX_LENGTH: usize = 256;

/// The candidate that `word` is most likely a slip for: one that differs in letter case, or by few enough edits.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(word, &mut candidates.into_iter())
}

fn nearest_of<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let (lower, length) = (word.to_lowercase(), word.chars().count());
    let most_edits = (length / 3).min(3);
    let comparable = |other: &&str| length <= MAX_LENGTH && other.chars().count().abs_diff(length) <= most_edits;
    let scored = candidates.filter(|&other| other != word).filter(comparable);
    let (edits, best) = scored.map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other)).min()?;
    (edits <= most_edits).then_some(best)
}

/// The end of a message that offers the [`nearest`] candidate, or nothing if none is near.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_offered() {
        let guess = |word| nearest(word, ["color", "width", "top", "background-color"]);
        let guesses = ["colour", "widht", "TOP", "backgrund-colr", "zoom", "to", "color"].map(guess);
        assert_eq!(guesses, [Some("color"), Some("width"), Some("top"), Some("background-color"), None, None, None]);
    }
}
