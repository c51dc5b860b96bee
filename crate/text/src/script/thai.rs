//! Where a line may break in Thai, with no dictionary: where the spelling shows that a syllable starts.
//!
//! So a break may fall inside a word of several syllables, and a syllable with no written vowel stays with its
//! neighbour. A syllable itself is not split.

fn is_consonant(character: char) -> bool {
    ('ก'..='ฮ').contains(&character)
}

/// A vowel that is written before its consonant.
fn is_leading_vowel(character: char) -> bool {
    ('เ'..='ไ').contains(&character)
}

fn is_tone_mark(character: char) -> bool {
    ('\u{e48}'..='\u{e4b}').contains(&character)
}

/// A vowel or mark that makes the consonant before it the start of a syllable.
fn is_following_vowel(character: char) -> bool {
    ('ะ'..='\u{e39}').contains(&character) || character == '\u{e47}' || is_tone_mark(character)
}

/// Whether two consonants can start a syllable together.
fn is_cluster(first: char, second: char) -> bool {
    match second {
        'ร' => "กขคตปพบดฟทจซศสห".contains(first),
        'ล' => "กขคปผพบฟหฉตถส".contains(first),
        'ว' => "กขคหสถท".contains(first),
        'ง' | 'ญ' | 'น' | 'ม' => "หขสถฉ".contains(first),
        'ย' => "หอขส".contains(first),
        _ => first == 'ส',
    }
}

pub(super) fn may_start_word(character: char) -> bool {
    is_consonant(character) || is_leading_vowel(character)
}

/// The first place inside `text` where a syllable starts.
pub(super) fn first_break(text: &str) -> Option<usize> {
    let (mut prior, mut has_vowel) = (' ', false);
    for (at, character) in text.char_indices() {
        let follows_thai = ('ก'..='\u{e4e}').contains(&prior) && !is_leading_vowel(prior);
        if follows_thai && starts_syllable(prior, character, &text[at + character.len_utf8()..], has_vowel) {
            return Some(at);
        }
        // In เปลี่ยน or ความ the vowel is not complete until its second consonant has passed.
        has_vowel |= is_following_vowel(character) || (is_consonant(prior) && is_consonant(character));
        prior = character;
    }
    None
}

fn starts_syllable(prior: char, character: char, rest: &str, has_vowel: bool) -> bool {
    if !is_consonant(character) {
        return is_leading_vowel(character);
    }
    let mut rest = rest.chars();
    let [next, second, third] = [(); 3].map(|()| rest.next().unwrap_or(' '));
    let is_silent = [next, second].contains(&'\u{e4c}');
    // These two stand only in the middle of a syllable, so the consonant after them is its last.
    let needs_final = matches!(prior, '\u{e31}' | '\u{e37}');
    if is_silent || needs_final || !has_vowel {
        return false;
    }
    let ends_syllable = matches!(prior, 'ะ' | 'ำ' | 'ๆ' | 'ฯ' | '\u{e4c}');
    let starts_cluster = is_cluster(character, next) && is_following_vowel(second) && third != '\u{e4c}';
    let continues_cluster = is_cluster(prior, character);
    ends_syllable || starts_cluster || (is_following_vowel(next) && !continues_cluster)
}
