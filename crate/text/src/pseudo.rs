//! The pseudo-locale: every text as a wordier language might have it, to show where it would be clipped.

use unicode_segmentation::UnicodeSegmentation;

/// `text` in brackets, with two of every five letters doubled. It adds no character but the brackets, so any font that
/// shows the text shows this. White space stays where it is.
pub fn lengthen(text: &str) -> String {
    let inked = text.trim_ascii();
    if inked.is_empty() {
        return text.into();
    }
    let leading = text.len() - text.trim_ascii_start().len();
    let (mut longer, mut letters) = ([&text[..leading], "["].concat(), 0);
    for character in inked.graphemes(true) {
        longer.push_str(character);
        if character.starts_with(char::is_alphabetic) {
            letters += 1;
            if matches!(letters % 5, 2 | 4) {
                longer.push_str(character);
            }
        }
    }
    longer + "]" + &text[leading + inked.len()..]
}
