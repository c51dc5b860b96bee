//! Finds functions in a value's text, at any depth, without reading the value.

use super::scanner::quoted_length;

/// The bytes of `text` that are not in a string, with their offsets.
pub(crate) fn unquoted_bytes(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (bytes, mut next) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        while matches!(bytes.get(next)?, b'"' | b'\'') {
            next += quoted_length(&bytes[next..]).unwrap_or(1);
        }
        next += 1;
        Some((next - 1, bytes[next - 1]))
    })
}

/// The name of each function, and the offset at which its arguments begin.
pub(crate) fn calls(text: &str) -> impl Iterator<Item = (&str, usize)> {
    // Most values have none.
    let text = if text.contains('(') { text } else { "" };
    unquoted_bytes(text).filter(|&(_, byte)| byte == b'(').map(move |(open, _)| {
        let before_name = text[..open].trim_end_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_');
        (&text[before_name.len()..open], open + 1)
    })
}

/// The offset of the first `wanted` that is outside all strings and parentheses of `text`.
pub(crate) fn find_outermost(text: &str, wanted: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let is_wanted = |&(_, byte): &(usize, u8)| {
        let found = depth == 0 && wanted.contains(&byte);
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        found
    };
    unquoted_bytes(text).find(is_wanted).map(|(offset, _)| offset)
}
