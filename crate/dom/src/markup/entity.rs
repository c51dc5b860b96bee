//! Character references such as `&lt;` and `&#8364;`.

use std::borrow::Cow;

const NAMED: [(&str, char); 5] = [("lt", '<'), ("gt", '>'), ("amp", '&'), ("quot", '"'), ("nbsp", '\u{a0}')];

/// The longest reference between its `&` and `;`, which bounds the search for that `;`.
const MAX_LENGTH: usize = 12;

/// `markup` as text, with its character references decoded.
pub fn decode_entities(markup: &str) -> Cow<'_, str> {
    if !markup.contains('&') {
        return markup.into();
    }
    let mut text = String::new();
    decode_into(&mut text, markup);
    text.into()
}

/// Appends `markup` to `text`, with references decoded and each CRLF as one line feed. An unknown reference stays.
pub(super) fn decode_into(text: &mut String, mut markup: &str) {
    while let Some(at) = memchr::memchr2(b'&', b'\r', markup.as_bytes()) {
        let (plain, rest) = markup.split_at(at);
        let (character, length) = match rest.as_bytes() {
            [b'\r', b'\n', ..] => ('\n', 2),
            [b'\r', ..] => ('\r', 1),
            _ => reference(rest).unwrap_or(('&', 1)),
        };
        text.push_str(plain);
        text.push(character);
        markup = &rest[length..];
    }
    text.push_str(markup);
}

/// The character that the reference at the start of `markup` stands for, and the reference's length.
fn reference(markup: &str) -> Option<(char, usize)> {
    let end = markup.bytes().take(MAX_LENGTH + 2).position(|byte| byte == b';')?;
    let name = &markup[1..end];
    let character = match name.strip_prefix('#') {
        None => NAMED.iter().find(|(known, _)| *known == name)?.1,
        Some(number) => {
            let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |digits| (digits, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok().filter(|&code| code != 0)?)?
        }
    };
    Some((character, end + 1))
}

/// Appends `text` to `markup` so that it reads back as the same text, in content or between double quotes.
pub(super) fn encode_into(markup: &mut String, text: &str) {
    for character in text.chars() {
        match NAMED.iter().find(|(_, known)| *known == character) {
            Some((name, _)) => markup.extend(["&", name, ";"]),
            None => markup.push(character),
        }
    }
}

/// `text` as XML, in content or between double quotes. XML has no `&nbsp;`.
pub fn encode_xml(text: &str) -> String {
    let mut markup = String::new();
    encode_into(&mut markup, text);
    markup.replace("&nbsp;", "\u{a0}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(markup: &str) -> String {
        let mut text = String::new();
        decode_into(&mut text, markup);
        text
    }

    #[test]
    fn named_and_numeric_references_are_decoded_once() {
        assert_eq!(decode("&lt;&gt;&quot;&nbsp;&#8364;&#x20ac;&amp;lt;\r\n"), "<>\"\u{a0}€€&lt;\n");
    }

    #[test]
    fn an_unknown_reference_stays_text() {
        let markup = "a && b &copy; &#; &#0; &#xD800; &#99999999999; &é; &";
        assert_eq!(decode(markup), markup);
    }
}
